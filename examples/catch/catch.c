// Catch: stars fall, and a basket slides from side to side. A press turns the basket round.
#include <stdlib.h>

#include "base/ease.h"
#include "base/hash.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/party_view.h"
#include "games/kit/reflexes.h"
#include "games/kit/skin.h"

// The field is 480 units square, with x = 0 in the middle and y down. Speeds are per tick.
enum { REACH = 190, RIM = 400, GROUND = 440, BASKET_SPEED = 5, STARS = 5, STARS_APART = 160 };

struct catch_state {
    struct party party; // first, for party_touch
    struct rng rng;
    vec2 stars[STARS];                  // the lowest first
    float fall;                         // their speed
    float x, last_x, speed, half_width; // of the basket
};

static void *create(const struct game_setup *setup, const void *levels)
{
    (void)levels;
    struct catch_state *state = allocate(1, sizeof *state);
    state->party = party_make(setup);
    state->rng = rng_seeded(setup->seed, 0);
    state->fall = 1.4f + 0.4f * setup->difficulty;
    state->speed = BASKET_SPEED;
    state->half_width = setup->variant ? 32 : 48; // from the setting catch.basket
    for (int i = 0; i < STARS; i++)
        state->stars[i] = vec(rng_float(&state->rng, -90, 90), 200 - i * STARS_APART);
    return state;
}

static bool is_running(const struct party *party)
{
    return party->started_at && party_is_alive(party, 0);
}

// The lowest star is caught or missed, and a new one starts above the rest.
static void land_star(struct catch_state *state, struct cues *cues)
{
    if (fabsf(state->stars[0].x - state->x) <= state->half_width + 12) {
        party_score(&state->party, 0, 1);
        cues_play(cues, "catch/star");
    } else if (state->party.members[0].safe_ticks == 0) {
        party_lose_life(&state->party, 0);
    }
    for (int i = 1; i < STARS; i++)
        state->stars[i - 1] = state->stars[i];
    state->stars[STARS - 1].x = rng_float(&state->rng, -160, 160);
    state->stars[STARS - 1].y -= STARS_APART;
    state->fall += 0.04f; // so that every game ends
}

static void tick(void *data, const struct game_input *input, struct cues *cues)
{
    struct catch_state *state = data;
    party_tick(&state->party, input);
    party_cues(&state->party, cues);
    state->last_x = state->x;
    if (!is_running(&state->party))
        return;
    if (input->players[0].pad.pressed & PARTY_BUTTONS)
        state->speed = -state->speed;
    state->x = CLAMP(state->x + state->speed, -REACH, REACH);
    for (int i = 0; i < STARS; i++)
        state->stars[i].y += state->fall;
    if (state->stars[0].y >= RIM)
        land_star(state, cues);
}

static struct game_status status(const void *data)
{
    return party_status(&((const struct catch_state *)data)->party, 15, 40);
}

static uint64_t hash(const void *data)
{
    const struct catch_state *state = data;
    const uint64_t sum = hash_add(party_hash(&state->party), state->rng.state);
    return hash_float(hash_float(hash_float(sum, state->x), state->speed), state->stars[0].y);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    *(struct reflexes *)bot = reflexes_make(skill, seed);
}

// Starts the game after a second, and turns round when it is moving away from the lowest star.
static struct player_input bot_play(void *bot, const void *data, int player)
{
    const struct catch_state *state = data;
    (void)player;
    const float ticks_past = (state->x - state->stars[0].x) / state->speed;
    const bool wants = state->party.started_at ? ticks_past > 5 : state->party.tick > 60;
    const bool press = reflexes_press(bot, wants ? 0 : REFLEXES_NO_PRESS);
    return (struct player_input){.pad.pressed = press ? BUTTON_A : 0};
}

static struct view field_view(const struct stage *stage)
{
    const struct rect field = {-240, 0, 480, 480};
    return view_camera(&stage->view, field, vec(0.5f, 0.8f), SCREEN_ART_DENSITY);
}

static void draw_backdrop(const struct stage *stage)
{
    const struct view view = field_view(stage);
    const struct rect all = view.bounds, sky = {all.x, all.y, all.width, GROUND - all.y};
    draw_gradient(&view, sky, theme_colour(stage->theme, "kit/ink"),
                  theme_colour(stage->theme, "catch/accent"));
    draw_pattern(&view, "kit/stars", sky, vec(0, 0), COLOUR_WHITE);
    draw_sprite(&view, "kit/planet", rect_point(sky, 0.86f, 0.58f));
    for (int i = -4; i <= 4; i++)
        draw_disc(&view, vec(i * 150, GROUND + 30 + 12 * (i * i % 3)), 110,
                  theme_colour(stage->theme, "kit/board"));
    draw_rect(&view, (struct rect){all.x, GROUND, all.width, all.height},
              theme_colour(stage->theme, "kit/row"));
}

static void draw_basket(const struct view *view, const struct theme *theme, float x, float half)
{
    skin_box(view, theme, (struct rect){x - half, RIM, 2 * half, 44},
             theme_colour(theme, "kit/mint"));
    for (int side = -1; side <= 1; side += 2)
        draw_disc(view, vec(x + side * 12, RIM + 17), 4, theme_colour(theme, "kit/ink"));
}

static void draw(const void *data, const struct stage *stage)
{
    const struct catch_state *state = data;
    const struct party *party = &state->party;
    const struct view view = field_view(stage);
    const float behind = is_running(party) ? 1 - stage->blend : 0; // in ticks
    const vec2 basket = vec(lerp(state->last_x, state->x, stage->blend), RIM + 22);
    draw_backdrop(stage);
    for (int i = 0; i < STARS; i++)
        draw_sprite(&view, "catch/star", vec_sub(state->stars[i], vec(0, state->fall * behind)));
    draw_basket(&view, stage->theme, basket.x, state->half_width);
    party_draw_markers(party, stage, &view, 0, basket, 32);
    party_draw_crash(party, stage, &view, 0, basket);
    party_draw_hud(party, stage, PARTY_ON_THE_GROUND,
                   party_seconds_since(party, stage, party->members[0].scored_at));
}

// The title and the how-to show a basket that turns once a second, each time under a star.
static void draw_scene(const struct stage *stage)
{
    const float t = fmodf(stage->seconds, 1), side = (int)stage->seconds % 2 ? -1 : 1;
    const struct view view = field_view(stage);
    draw_backdrop(stage);
    draw_sprite(&view, "catch/star", vec(side * 120, lerp(220, RIM, ease_in(t))));
    draw_basket(&view, stage->theme, side * lerp(-120, 120, t), 48);
}

static void draw_title(const struct stage *stage)
{
    draw_scene(stage);
    hud_title(stage, "catch");
}

static void draw_how_to(const struct stage *stage, enum control_style style)
{
    draw_scene(stage);
    hint_press_on_disc(stage, style, rect_point(stage->view.bounds, 0.5f, 0.45f),
                       fmodf(stage->seconds, 1) < 0.25f);
    hint_caption(stage, theme_word(stage->theme, "catch/how-turn"), stage->seconds);
}

const struct game catch_game = {
    .name = "catch",
    .rules_version = 1,
    .max_players = 1,
    .max_touch_players = 1,
    .points_per_ticket = 3,
    .has_lives = true,
    .settings = {{"catch.basket", {"wide", "narrow"}, "Basket", "How wide the basket is."}},
    .bot = {sizeof(struct reflexes), bot_init, bot_play},
    .create = create,
    .destroy = free,
    .touch = party_touch,
    .tick = tick,
    .status = status,
    .hash = hash,
    .draw = draw,
    .draw_backdrop = draw_backdrop,
    .draw_title = draw_title,
    .draw_how_to = draw_how_to,
};
