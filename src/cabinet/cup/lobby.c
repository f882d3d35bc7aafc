// Gathering for a cup. Anyone with a button joins by pressing it, and the first player adds the
// others, chooses the number of rounds and starts it.
#include <string.h>

#include "base/ease.h"
#include "cabinet/cup/entrant_card.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/nav.h"

enum { IGNORE_INPUT_TICKS = TICKS_FROM_MS(500) };

enum lobby_item { ITEM_ADD, ITEM_REMOVE, ITEM_ROUNDS, ITEM_START, ITEM_BACK, ITEM_COUNT };

struct lobby {
    int capacity;
    int host; // the seat that works the cursor
    int cursor;
    struct nav nav;
    int jumped_at[MAX_PLAYERS]; // ticks, by entrant
};

struct lobby_layout {
    struct grid cards;
    struct rect items[ITEM_COUNT];
    float heading_y, hint_y;
};

static struct lobby_layout lay_out(const struct lobby *lobby, struct rect screen)
{
    static const float WIDTHS[ITEM_BACK] = {64, 64, 152, 140}, GAP = 12, ROW_WIDTH = 456;
    const struct rect page = cup_page(screen);
    const float row_y = page.y + page.height - 96;
    struct lobby_layout layout = {
        .cards = grid_fit((struct rect){16, page.y + 76, page.width - 32, page.height - 216},
                          lobby->capacity, 1.2f, 10),
        .items[ITEM_BACK] = {14, page.y + 16, 52, 48},
        .heading_y = page.y + 40,
        .hint_y = row_y - 24,
    };
    float x = (page.width - ROW_WIDTH) / 2;
    for (int i = 0; i < ITEM_BACK; x += WIDTHS[i++] + GAP)
        layout.items[i] = (struct rect){x, row_y, WIDTHS[i], 54};
    return layout;
}

// Someone who is added by touch gets a lane of the screen, and anyone else takes turns.
static void add_entrant(struct cabinet *cabinet, struct lobby *lobby, bool by_touch)
{
    struct cup *cup = &cabinet->cup;
    if (cup->entrants == lobby->capacity) {
        scene_sound(cabinet, "cabinet/denied");
        return;
    }
    lobby->jumped_at[cup->entrants++] = cabinet->scene->ticks;
    if (!roster_admit(cabinet, NULL, &(struct input_frame){0}, by_touch))
        scene_sound(cabinet, "cabinet/join");
}

// Frees the last seats, though never the host's, until none is without an entrant.
static void trim_roster(struct cabinet *cabinet, const struct lobby *lobby)
{
    for (int seat = MAX_PLAYERS - 1; roster_count(&cabinet->roster) > cabinet->cup.entrants; seat--)
        if (seat != lobby->host)
            cabinet->roster.seats[seat] = (struct seat){0};
}

static void remove_entrant(struct cabinet *cabinet, const struct lobby *lobby)
{
    const bool enough = cabinet->cup.entrants > CUP_FEWEST_ENTRANTS;
    scene_sound(cabinet, enough ? "cabinet/back" : "cabinet/denied");
    cabinet->cup.entrants -= enough;
    trim_roster(cabinet, lobby);
}

// Names go with the entrants' numbers, so those of the last cup hold only if nobody's has changed.
static void start(struct cabinet *cabinet)
{
    struct cup *cup = &cabinet->cup;
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        if (cup->roster.seats[seat].taken != cabinet->roster.seats[seat].taken)
            memset(cup->names, 0, sizeof cup->names);
    cup_start(cup, cabinet);
}

static enum next choose(struct cabinet *cabinet, struct lobby *lobby, int item, bool by_touch)
{
    struct cup *cup = &cabinet->cup;
    switch (item) {
    case ITEM_ADD:
        add_entrant(cabinet, lobby, by_touch);
        return NEXT_STAY;
    case ITEM_REMOVE:
        remove_entrant(cabinet, lobby);
        return NEXT_STAY;
    case ITEM_ROUNDS:
        cup->rounds = cup->rounds == CUP_FEW_ROUNDS ? CUP_MANY_ROUNDS : CUP_FEW_ROUNDS;
        scene_sound(cabinet, "cabinet/letter");
        return NEXT_STAY;
    case ITEM_START:
        start(cabinet);
        scene_sound(cabinet, "cabinet/start");
        return NEXT_ON;
    default:
        scene_sound(cabinet, "cabinet/back");
        return NEXT_BACK;
    }
}

// A newcomer takes the place of someone who was to take turns. A press shows whose character is
// whose, and the second button leaves.
static void follow_pads(struct cabinet *cabinet, struct lobby *lobby,
                        const struct input_frame *input)
{
    struct roster *roster = &cabinet->roster;
    struct cup *cup = &cabinet->cup;
    const struct roster before = *roster;
    if (roster_count(roster) < lobby->capacity)
        roster_admit(cabinet, NULL, input, false);
    cup->entrants = CLAMP(roster_count(roster), cup->entrants, lobby->capacity);
    trim_roster(cabinet, lobby);
    for (int i = roster_count(roster) - 1; i >= 0; i--) {
        const int seat = roster_seat_of(roster, i);
        const unsigned pressed = seat == lobby->host ? 0 : input->pads[seat].pressed;
        if (pressed & BUTTON_B && before.seats[seat].taken &&
            roster_pad_style(cabinet) == STYLE_STICK) {
            roster_leave(cabinet, seat);
            cup->entrants = MAX(cup->entrants - 1, CUP_FEWEST_ENTRANTS);
        } else if (pressed & BUTTONS_PUSH) {
            lobby->jumped_at[i] = cabinet->scene->ticks;
            cues_add(&cabinet->requests.cues, character_chirp(i));
        }
    }
}

static enum next touch(struct cabinet *cabinet, struct lobby *lobby, vec2 at)
{
    const struct lobby_layout layout = lay_out(lobby, scene_screen(cabinet).bounds);
    for (int i = 0; i < ITEM_COUNT; i++)
        if (rect_contains(rect_grow(layout.items[i], 6), at))
            return choose(cabinet, lobby, i, true);
    const int card = grid_find(&layout.cards, at);
    if (card >= cabinet->cup.entrants) {
        add_entrant(cabinet, lobby, true);
    } else if (card >= 0) {
        lobby->jumped_at[card] = cabinet->scene->ticks;
        cues_add(&cabinet->requests.cues, character_chirp(card));
    }
    return NEXT_STAY;
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct lobby *lobby = scene->state;
    cabinet->requests.cues.music = "cabinet/theme";
    // The settings can change under it.
    if (cup_capacity(cabinet) != lobby->capacity)
        return NEXT_ATTRACT;
    follow_pads(cabinet, lobby, input);
    if (scene->ticks < IGNORE_INPUT_TICKS)
        return NEXT_STAY;
    vec2 at;
    if (scene_tap(cabinet, input, &at))
        return touch(cabinet, lobby, at);
    const struct nav_action action =
        nav_tick(&lobby->nav, &input->pads[lobby->host], roster_pad_style(cabinet));
    nav_move(cabinet, action, &lobby->cursor, ITEM_COUNT, 1);
    if (action.choose || action.back)
        return choose(cabinet, lobby, action.back ? ITEM_BACK : lobby->cursor, false);
    return NEXT_STAY;
}

static void draw_card(const struct cabinet *cabinet, const struct lobby *lobby,
                      const struct stage *stage, struct rect card, int entrant)
{
    const struct roster *roster = &cabinet->roster;
    if (entrant >= cabinet->cup.entrants) {
        draw_round_rect(&stage->view, card, 16,
                        colour_fade(theme_colour(stage->theme, "kit/ink"), 0.4f));
        widget_label(stage, "+", rect_centre(card), 36, "kit/dim", ALIGN_CENTRE, 0);
        return;
    }
    const char *how = entrant >= roster_count(roster) ? "cup/takes-turns"
                      : roster->seats[roster_seat_of(roster, entrant)].style == STYLE_TOUCH
                          ? "cup/by-touch"
                          : "cup/by-button";
    const struct rect strip = entrant_card_draw(
        stage, card, entrant, cup_seconds_since(stage, lobby->jumped_at[entrant]), 26);
    widget_label(stage, scene_word(cabinet, how), rect_centre(strip), 11,
                 entrant >= roster_count(roster) ? "kit/gold" : "kit/paper", ALIGN_CENTRE,
                 strip.width - 12);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct lobby *lobby = scene->state;
    const struct lobby_layout layout = lay_out(lobby, stage->view.bounds);
    const enum control_style style = cabinet->roster.seats[lobby->host].style;
    scene->game->draw_backdrop(stage);
    widget_heading(stage, scene_word(cabinet, "cup/who"), layout.heading_y);
    for (int i = 0; i < lobby->capacity; i++) {
        struct rect card = grid_cell(&layout.cards, i);
        card.y = lerp(stage->view.bounds.height + 20, card.y,
                      ease_pop(ease_progress(stage->seconds, 0.05f + 0.03f * i, 0.45f)));
        draw_card(cabinet, lobby, stage, card, i);
    }

    const bool invites = roster_has_room(cabinet, NULL, false) && (int)stage->seconds % 6 >= 3;
    widget_hint(stage,
                invites ? scene_word(cabinet, "cup/join-button")
                : style == STYLE_TOUCH && cabinet->cup.entrants < lobby->capacity
                    ? scene_word(cabinet, "cup/join-touch")
                    : nav_hint(cabinet, style),
                layout.hint_y);
    if (style != STYLE_TOUCH)
        widget_cursor(stage, layout.items[lobby->cursor], nav_hold(&lobby->nav));
    widget_button(stage, layout.items[ITEM_ADD], "+", "kit/cream");
    widget_button(stage, layout.items[ITEM_REMOVE], "−", "kit/cream");
    widget_button(stage, layout.items[ITEM_ROUNDS],
                  text_fill_number(scene_word(cabinet, "cup/rounds"), cabinet->cup.rounds).chars,
                  "kit/cream");
    widget_button(stage, layout.items[ITEM_START], scene_word(cabinet, "cup/start"), "kit/mint");
    widget_arrow(stage, layout.items[ITEM_BACK], 2);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct lobby *lobby = scene->state;
    struct roster *roster = &cabinet->roster;
    struct cup *cup = &cabinet->cup;
    lobby->capacity = cup_capacity(cabinet);
    lobby->host = roster_seat_of(roster, 0);
    lobby->cursor = ITEM_START;
    roster->open = true;
    if (!cup->rounds && roster_count(roster) == 1 &&
        roster->seats[lobby->host].style == STYLE_TOUCH)
        roster_admit(cabinet, NULL, &(struct input_frame){0}, true);
    cup->rounds = MAX(cup->rounds, CUP_FEW_ROUNDS);
    cup->entrants =
        MAX(MIN(MAX(cup->entrants, roster_count(roster)), lobby->capacity), CUP_FEWEST_ENTRANTS);
}

const struct screen cup_lobby_screen = {
    .name = "cup-lobby",
    .state_size = sizeof(struct lobby),
    .idle_limit_seconds = 30,
    .age_limit_seconds = 120,
    .enter = enter,
    .tick = tick,
    .draw = draw,
};
