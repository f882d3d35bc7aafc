// Before each heat: which game it is, how it is played, and who is to take the controls. It starts
// when they have all pressed, or a while after anyone has.
#include "base/ease.h"
#include "cabinet/cup/entrant_card.h"
#include "cabinet/game_assets.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/character.h"

enum {
    IGNORE_INPUT_TICKS = TICKS_FROM_MS(800), // the last heat's players are still pressing
    SHORTEST_TICKS = 3 * TICKS_PER_SECOND,
    ALL_READY_TICKS = TICKS_FROM_MS(700),
    PATIENCE_TICKS = 10 * TICKS_PER_SECOND,
    COUNTED_SECONDS = 5,
};

static const float MARGIN = 8, WIDEST_PLATE = 130;

struct briefing {
    int pressed_at[MAX_PLAYERS]; // ticks, by player
    int starts_at;               // a tick, or 0 until somebody presses
};

static enum control_style style_of(const struct cup *cup, int player)
{
    return cup->roster.seats[cup_seat_of(cup, cup->first + player)].style;
}

static float player_room(const struct cup *cup, float width)
{
    return fminf((width - 2 * MARGIN) / cup_heat_size(cup), WIDEST_PLATE);
}

// Each stands in the middle of their lane of a touchscreen.
static float player_x(const struct cup *cup, float width, int player)
{
    const int size = cup_heat_size(cup);
    const float pitch = style_of(cup, 0) == STYLE_TOUCH ? width / size : player_room(cup, width);
    return width / 2 + (player - (size - 1) / 2.0f) * pitch;
}

static unsigned who_pressed(const struct cabinet *cabinet, const struct input_frame *input)
{
    const struct cup *cup = &cabinet->cup;
    const float width = scene_screen(cabinet).bounds.width;
    unsigned players = 0;
    for (int i = 0; i < cup_heat_size(cup); i++)
        if (input->pads[cup_seat_of(cup, cup->first + i)].pressed & BUTTONS_PUSH)
            players |= 1u << i;
    for (int finger = 0; finger < MAX_FINGERS; finger++) {
        float least = INFINITY;
        unsigned nearest = 0;
        for (int i = 0; input->fingers[finger].pressed && i < cup_heat_size(cup); i++) {
            const float distance =
                fabsf(input->fingers[finger].at.x * width - player_x(cup, width, i));
            if (style_of(cup, i) == STYLE_TOUCH && distance < least) {
                least = distance;
                nearest = 1u << i;
            }
        }
        players |= nearest;
    }
    return players;
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct briefing *briefing = scene->state;
    struct cup *cup = &cabinet->cup;
    cabinet->requests.cues.music = game_music(cabinet, scene->game);
    if (scene->ticks < IGNORE_INPUT_TICKS)
        return NEXT_STAY;
    const unsigned pressed = who_pressed(cabinet, input);
    bool all_ready = true;
    for (int i = 0; i < cup_heat_size(cup); i++) {
        if (pressed >> i & 1) {
            briefing->pressed_at[i] = scene->ticks;
            cues_add(&cabinet->requests.cues, character_chirp(cup->first + i));
        }
        all_ready &= briefing->pressed_at[i] != 0;
    }
    if (scene->idle_ticks == 0 && !briefing->starts_at)
        briefing->starts_at = scene->ticks + PATIENCE_TICKS;
    if (all_ready)
        briefing->starts_at =
            MIN(briefing->starts_at, MAX(scene->ticks + ALL_READY_TICKS, SHORTEST_TICKS));
    if (!briefing->starts_at || scene->ticks < briefing->starts_at)
        return NEXT_STAY;
    // A free cup must not go on where plays have come to cost money.
    if (!cup_capacity(cabinet))
        return NEXT_ATTRACT;
    cup_begin_heat(cup, cabinet);
    return NEXT_ON;
}

static void draw_how_to(const struct cup *cup, const struct scene *scene, const struct stage *stage,
                        struct rect card)
{
    const struct rect window = {card.x + 9, card.y + 9, card.width - 18, card.height - 24};
    hud_box(stage, card, game_asset(scene->game, "accent").chars);
    draw_round_rect(&stage->view, rect_grow(window, 3), 5, theme_colour(stage->theme, "kit/ink"));
    struct stage picture = *stage;
    picture.view = view_inset(&stage->view, window);
    picture.seconds = fmodf(stage->seconds, HOW_TO_SECONDS);
    scene->game->draw_how_to(&picture, style_of(cup, 0));
}

static void draw_player(const struct cup *cup, const struct scene *scene, const struct stage *stage,
                        int player, float y)
{
    const struct briefing *briefing = scene->state;
    const int entrant = cup->first + player, seats = roster_count(&cup->roster);
    const float width = stage->view.bounds.width, room = player_room(cup, width) - 2;
    const float arrived = ease_pop(ease_progress(stage->seconds, 0.2f + 0.05f * player, 0.4f));
    const vec2 foot =
        vec(player_x(cup, width, player), lerp(stage->view.bounds.height + 90, y, arrived));
    const bool ready = briefing->pressed_at[player];
    character_draw_jumping(stage, scene->game, entrant, foot, fminf(60, floorf(room * 0.8f)),
                           cup_seconds_since(stage, briefing->pressed_at[player]));
    const struct rect plate = rect_around(vec(foot.x, foot.y + 15), room - 2, 32);
    widget_button(stage, plate, cup_name(cup, stage->theme, entrant),
                  ready ? text_format("kit/player-%d", entrant + 1).chars : "kit/row");
    // These hang below the plate, where even the narrowest has room for both.
    const float lip = plate.y + plate.height + 2;
    skin_player_badge(&stage->view, stage->theme, entrant, vec(foot.x - (ready ? 11 : 0), lip), 10);
    if (ready)
        draw_sprite(&stage->view, "cup/ready", vec(foot.x + 11, lip));
    if (entrant >= seats && seats > 1)
        hud_text(stage,
                 text_fill(theme_word(stage->theme, "cup/seat-of"),
                           cup_name(cup, stage->theme, entrant % seats), NULL)
                     .chars,
                 vec(foot.x, foot.y + 53), "kit/gold", 11,
                 cup_heat_size(cup) > 1 ? room - 10 : width / 2);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct briefing *briefing = scene->state;
    const struct cup *cup = &cabinet->cup;
    const struct rect page = cup_page(stage->view.bounds);
    const bool tall = page.height > 640;
    const float bottom = page.y + page.height, middle = page.width / 2;
    const float top = page.y + (tall ? 190 : 74), foot_y = bottom - (tall ? 136 : 98);
    const float logo_width = tall ? 0 : fminf(220, page.width - 440);
    const struct rect card = {middle - 210 + logo_width / 2, top, 420, foot_y - 76 - top};
    scene->game->draw_backdrop(stage);
    draw_how_to(cup, scene, stage, card);
    widget_logo(stage, scene->game,
                tall ? rect_around(vec(middle, top - 56), 280, 104)
                     : (struct rect){card.x - logo_width, top, logo_width - 12, card.height});
    widget_ribbon(stage, scene->game, cup_round_title(cup, stage->theme, cup->round).chars,
                  vec(middle, page.y + 38), 22, page.width - 8);
    for (int i = 0; i < cup_heat_size(cup); i++)
        draw_player(cup, scene, stage, i, foot_y);

    const int left = (briefing->starts_at - scene->ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const char *prompt = style_of(cup, 0) == STYLE_TOUCH ? "cup/ready-touch" : "cup/ready-button";
    widget_hint(stage,
                briefing->starts_at && left <= COUNTED_SECONDS
                    ? text_fill_number(scene_word(cabinet, "cabinet/starts-in"), MAX(left, 1)).chars
                    : scene_word(cabinet, prompt),
                foot_y + (tall ? 84 : 78));
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return cabinet->cup.round == cabinet->cup.rounds;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    scene->game = cabinet->handover.game = cabinet->cup.schedule[cabinet->cup.round].game;
    cabinet->handover.level = cabinet->cup.schedule[cabinet->cup.round].level;
    cabinet->roster.open = false;
}

const struct screen cup_briefing_screen = {
    .name = "cup-briefing",
    .state_size = sizeof(struct briefing),
    .idle_limit_seconds = 45,
    .age_limit_seconds = 60,
    .is_busy = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
};
