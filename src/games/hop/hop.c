// Hop: a gopher runs over moon cliffs.
#include <stdlib.h>

#include "games/hop/bot.h"
#include "games/hop/view/view.h"

static void *create(const struct game_setup *setup, const void *levels)
{
    (void)levels;
    struct hop_state *state = allocate(1, sizeof *state);
    state->rules = hop_rules_make(setup);
    hop_effects_init(&state->effects, &state->rules, setup->seed);
    return state;
}

static void tick(void *data, const struct game_input *input, struct cues *cues)
{
    struct hop_state *state = data;
    hop_rules_tick(&state->rules, input);
    hop_effects_tick(&state->effects, &state->rules, cues);
}

static struct game_status status(const void *data)
{
    const struct hop_state *state = data;
    return party_status(&state->rules.party, HOP_SILVER, HOP_GOLD);
}

static int64_t distance(const void *data)
{
    return ((const struct hop_state *)data)->rules.scroll;
}

static uint64_t hash(const void *data)
{
    const struct hop_state *state = data;
    return hop_rules_hash(&state->rules);
}

static void draw(const void *data, const struct stage *stage)
{
    const struct hop_state *state = data;
    hop_draw_game(&state->rules, &state->effects, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    *(struct hop_bot *)bot = (struct hop_bot){.reflexes = reflexes_make(skill, seed)};
}

static struct player_input bot_play(void *bot, const void *data, int player)
{
    const struct hop_state *state = data;
    const struct hop_button button = hop_bot_play(bot, &state->rules, player);
    return (struct player_input){
        .pad = {.pressed = button.pressed ? BUTTON_A : 0, .held = button.held ? BUTTON_A : 0}};
}

static_assert(offsetof(struct hop_state, rules.party) == 0, "party_touch needs it first");

const struct game hop_game = {
    .name = "hop",
    .rules_version = 1,
    .max_players = MAX_PLAYERS,
    .max_touch_players = MAX_PLAYERS,
    .points_per_ticket = 40,
    .has_lives = true,
    .copyable_size = sizeof(struct hop_state),
    .bot = {sizeof(struct hop_bot), bot_init, bot_play},
    .create = create,
    .destroy = free,
    .touch = party_touch,
    .tick = tick,
    .status = status,
    .continue_for = party_continue,
    .distance = distance,
    .hash = hash,
    .draw = draw,
    .draw_backdrop = hop_draw_backdrop,
    .draw_title = hop_draw_title,
    .draw_how_to = hop_draw_how_to,
    .draw_character = hop_draw_character,
};
