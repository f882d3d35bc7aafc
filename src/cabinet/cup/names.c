// Asking the entrants' names. All who have buttons spell theirs at once, each on their own card.
// Then those who play by touch have the keyboard in turn.
#include "cabinet/cup/entrant_card.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/name_entry.h"

enum { IGNORE_INPUT_TICKS = TICKS_FROM_MS(400), LINGER_TICKS = TICKS_FROM_MS(700) };
enum { SECONDS_PER_LETTER = 6 };

struct cup_names {
    struct name_entry entries[MAX_PLAYERS];
    int named_at[MAX_PLAYERS], last_named_at; // ticks
};

static bool plays_by_touch(const struct cup *cup, int entrant)
{
    return cup->roster.seats[cup_seat_of(cup, entrant)].style == STYLE_TOUCH;
}

// Says whether an entrant has the buttons now. Those who share a seat have them in order.
static bool is_spelling(const struct cup *cup, int entrant)
{
    for (int i = 0; i < entrant; i++)
        if (!cup->names[i].asked && cup_seat_of(cup, i) == cup_seat_of(cup, entrant))
            return false;
    return !cup->names[entrant].asked && !plays_by_touch(cup, entrant);
}

// Returns who has the keyboard, or -1.
static int at_keyboard(const struct cup *cup)
{
    int first = -1;
    for (int i = cup->entrants - 1; i >= 0; i--) {
        if (is_spelling(cup, i))
            return -1;
        first = cup->names[i].asked ? first : i;
    }
    return first;
}

static bool all_are_asked(const struct cup *cup)
{
    for (int i = 0; i < cup->entrants; i++)
        if (!cup->names[i].asked)
            return false;
    return true;
}

static void keep_name(struct cup *cup, int entrant, const char *name)
{
    cup->names[entrant].asked = true;
    TEXT_COPY(cup->names[entrant].letters, name);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct cup_names *names = scene->state;
    struct cup *cup = &cabinet->cup;
    cabinet->requests.cues.music = "cabinet/theme";
    if (all_are_asked(cup))
        return scene->ticks - names->last_named_at < LINGER_TICKS ? NEXT_STAY : NEXT_ON;
    if (scene->ticks < IGNORE_INPUT_TICKS)
        return NEXT_STAY;
    // From the last, so that the press which ends one's turn is not also the next one's.
    const int typist = at_keyboard(cup);
    for (int i = cup->entrants - 1; i >= 0; i--) {
        struct name_entry *entry = &names->entries[i];
        const struct pad *pad = &input->pads[cup_seat_of(cup, i)];
        if (i == typist ? name_entry_tick_keyboard(entry, cabinet, pad, input)
                        : is_spelling(cup, i) && name_entry_tick_wheel(entry, cabinet, pad)) {
            keep_name(cup, i, entry->name);
            names->named_at[i] = names->last_named_at = scene->ticks;
            cues_add(&cabinet->requests.cues, character_chirp(i));
        }
    }
    return NEXT_STAY;
}

// One who dawdles does not cost the others their cup.
static enum next time_up(struct cabinet *cabinet, struct scene *scene)
{
    const struct cup_names *names = scene->state;
    for (int i = 0; i < cabinet->cup.entrants; i++)
        if (!cabinet->cup.names[i].asked)
            keep_name(&cabinet->cup, i, name_entry_so_far(&names->entries[i], cabinet));
    return NEXT_ON;
}

static void draw_card(const struct cabinet *cabinet, const struct cup_names *names,
                      const struct stage *stage, struct rect card, int entrant)
{
    const struct cup *cup = &cabinet->cup;
    const struct name_entry *entry = &names->entries[entrant];
    const bool spelling = is_spelling(cup, entrant), asked = cup->names[entrant].asked;
    const bool typed = !asked && *entry->name;
    const struct rect strip =
        entrant_card_draw(stage, card, entrant, cup_seconds_since(stage, names->named_at[entrant]),
                          spelling ? 76 : 36);
    widget_label(stage,
                 entry->refusal_ticks ? scene_word(cabinet, "cabinet/name-refused")
                 : typed              ? entry->name
                                      : cup_name(cup, stage->theme, entrant),
                 vec(rect_centre(strip).x, strip.y + 18), 16,
                 asked   ? "kit/mint"
                 : typed ? "kit/gold"
                         : "kit/dim",
                 ALIGN_CENTRE, strip.width - 12);
    if (spelling)
        name_entry_draw_wheel(entry, cabinet, stage, vec(rect_centre(strip).x, strip.y + 53));
}

static void draw_keyboard(const struct cabinet *cabinet, const struct scene *scene,
                          const struct stage *stage, int entrant)
{
    const struct cup_names *names = scene->state;
    const struct name_entry *entry = &names->entries[entrant];
    const struct rect board = name_entry_board(stage->view.bounds);
    const vec2 foot = vec(board.x + board.width - 68, board.y + 74);
    name_entry_draw_keyboard(entry, cabinet, stage, board, entrant, STYLE_TOUCH);
    widget_ribbon(stage, scene->game, name_entry_heading(entry, cabinet),
                  vec(rect_centre(board).x, board.y - 21), 24, board.width);
    character_draw_jumping(stage, NULL, entrant, foot, 56,
                           cup_seconds_since(stage, names->last_named_at));
    widget_label(stage, cup_name(&cabinet->cup, stage->theme, entrant), vec(foot.x, foot.y + 13),
                 11, "kit/dim", ALIGN_CENTRE, 104);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct cup *cup = &cabinet->cup;
    const struct rect page = cup_page(stage->view.bounds);
    scene->game->draw_backdrop(stage);
    if (at_keyboard(cup) >= 0) {
        draw_keyboard(cabinet, scene, stage, at_keyboard(cup));
        return;
    }
    struct grid cards = grid_fit((struct rect){16, page.y + 70, page.width - 32, page.height - 144},
                                 cup->entrants, 0.95f, 10);
    cards.cell = vec(fminf(cards.cell.x, 200), fminf(cards.cell.y, 210));
    widget_heading(stage, scene_word(cabinet, "cup/names"), page.y + 38);
    for (int i = 0; i < cup->entrants; i++)
        draw_card(cabinet, scene->state, stage, grid_cell(&cards, i), i);
    if (!all_are_asked(cup))
        widget_hint(stage, nav_hint(cabinet, roster_pad_style(cabinet)), page.y + page.height - 54);
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return !cabinet->settings.scores.names || all_are_asked(&cabinet->cup);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct cup_names *names = scene->state;
    const struct cup *cup = &cabinet->cup;
    const int seats = roster_count(&cup->roster);
    cabinet->roster.open = false;
    for (int i = 0; i < cup->entrants; i++) {
        names->entries[i] =
            name_entry_make(cabinet, i < seats ? cup->roster.seats[cup_seat_of(cup, i)].name : "");
        // One press keeps the character's own name.
        names->entries[i].cursor = NAME_KEY_DONE;
        scene->age_limit_seconds += names->entries[i].letters * SECONDS_PER_LETTER;
    }
}

const struct screen cup_names_screen = {
    .name = "cup-names",
    .state_size = sizeof(struct cup_names),
    .idle_limit_seconds = 15,
    .age_limit_seconds = 30,
    .is_busy = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
    .time_up = time_up,
};
