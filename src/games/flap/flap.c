// Flap: a bird in a space helmet flies between launch towers.
#include <stdlib.h>

#include "games/flap/bot.h"
#include "games/flap/view/view.h"

static void *create(const struct game_setup *setup, const void *levels)
{
    (void)levels;
    struct flap_state *state = allocate(1, sizeof *state);
    state->rules = flap_rules_make(setup);
    flap_effects_init(&state->effects, &state->rules, setup->seed);
    return state;
}

static void tick(void *data, const struct game_input *input, struct cues *cues)
{
    struct flap_state *state = data;
    flap_effects_remember(&state->effects, &state->rules);
    flap_rules_tick(&state->rules, input);
    flap_effects_tick(&state->effects, &state->rules, cues);
}

static struct game_status status(const void *data)
{
    const struct flap_state *state = data;
    return party_status(&state->rules.party, FLAP_SILVER, FLAP_GOLD);
}

static void time_up(void *data)
{
    flap_rules_time_up(&((struct flap_state *)data)->rules);
}

static int64_t distance(const void *data)
{
    return ((const struct flap_state *)data)->rules.scroll_ticks;
}

static uint64_t hash(const void *data)
{
    const struct flap_state *state = data;
    return flap_rules_hash(&state->rules);
}

static void draw(const void *data, const struct stage *stage)
{
    const struct flap_state *state = data;
    flap_draw_game(&state->rules, &state->effects, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    *(struct flap_bot *)bot = (struct flap_bot){.reflexes = reflexes_make(skill, seed)};
}

static struct player_input bot_play(void *bot, const void *data, int player)
{
    const struct flap_state *state = data;
    const uint8_t tap = flap_bot_taps(bot, &state->rules, player) ? BUTTON_A : 0;
    return (struct player_input){.pad = {.pressed = tap, .released = tap}};
}

static_assert(offsetof(struct flap_state, rules.party) == 0, "party_touch needs it first");

const struct game flap_game = {
    .name = "flap",
    .rules_version = 1,
    .max_players = MAX_PLAYERS,
    .max_touch_players = MAX_PLAYERS,
    .points_per_ticket = 3,
    .has_lives = true,
    .copyable_size = sizeof(struct flap_state),
    .settings =
        {{"flap.tap",
          {[FLAP_TAP_SETS] = "set", [FLAP_TAP_ADDS] = "add"},
          "Flap: a tap",
          "Whether a tap sets the bird's speed or adds to it, which is heavier but plays longer."}},
    .bot = {sizeof(struct flap_bot), bot_init, bot_play},
    .create = create,
    .destroy = free,
    .touch = party_touch,
    .tick = tick,
    .status = status,
    .continue_for = party_continue,
    .time_up = time_up,
    .distance = distance,
    .hash = hash,
    .draw = draw,
    .draw_backdrop = flap_draw_backdrop,
    .draw_title = flap_draw_title,
    .draw_how_to = flap_draw_how_to,
    .draw_character = flap_draw_character,
};
