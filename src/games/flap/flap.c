// Flap: a bird in a space helmet flies between launch towers.
#include <stdlib.h>

#include "games/flap/bot.h"
#include "games/flap/view.h"
#include "settings/settings.h"

struct play {
    struct flap_rules rules;
    struct flap_effects effects;
};

static int variant(const struct settings *settings)
{
    return settings->flap.tap;
}

static void *create(const struct game_setup *setup, const void *levels)
{
    (void)levels;
    struct play *play = allocate(1, sizeof *play);
    play->rules = flap_rules_make(setup);
    flap_effects_init(&play->effects, &play->rules, setup->seed);
    return play;
}

static void tick(void *state, const struct game_input *input, struct cues *cues)
{
    struct play *play = state;
    flap_effects_remember(&play->effects, &play->rules);
    flap_rules_tick(&play->rules, input);
    flap_effects_tick(&play->effects, &play->rules, cues);
}

static struct game_status status(const void *state)
{
    const struct play *play = state;
    return crew_status(&play->rules.crew, FLAP_SILVER, FLAP_GOLD);
}

static uint64_t hash(const void *state)
{
    const struct play *play = state;
    return flap_rules_hash(&play->rules);
}

static void draw(const void *state, const struct stage *stage)
{
    const struct play *play = state;
    flap_draw_play(&play->rules, &play->effects, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    *(struct flap_bot *)bot = flap_bot_make(skill, seed);
}

static struct player_input bot_play(void *bot, const void *state, int player)
{
    const struct play *play = state;
    const uint8_t tap = flap_bot_taps(bot, &play->rules, player) ? BUTTON_A : 0;
    return (struct player_input){.pad = {.pressed = tap, .released = tap}};
}

static_assert(offsetof(struct play, rules.crew) == 0, "crew_touch takes the state for its crew");

const struct game flap_game = {
    .name = "flap",
    .rules_version = 1,
    .max_players = MAX_PLAYERS,
    .max_touch_players = 2,
    .has_lives = true,
    .bot = {sizeof(struct flap_bot), bot_init, bot_play},
    .variant = variant,
    .create = create,
    .destroy = free,
    .touch = crew_touch,
    .tick = tick,
    .status = status,
    .hash = hash,
    .draw = draw,
    .draw_backdrop = flap_draw_backdrop,
    .draw_title = flap_draw_title,
    .draw_how_to = flap_draw_how_to,
};
