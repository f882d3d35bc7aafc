// Hop: a gopher runs over moon cliffs.
#include <stdlib.h>

#include "games/hop/bot.h"
#include "games/hop/view.h"

struct play {
    struct hop_rules rules;
    struct hop_effects effects;
};

static void *create(const struct game_setup *setup, const void *levels)
{
    (void)levels;
    struct play *play = allocate(1, sizeof *play);
    play->rules = hop_rules_make(setup);
    hop_effects_init(&play->effects, &play->rules, setup->seed);
    return play;
}

static void tick(void *state, const struct game_input *input, struct cues *cues)
{
    struct play *play = state;
    hop_rules_tick(&play->rules, input);
    hop_effects_tick(&play->effects, &play->rules, cues);
}

static struct game_status status(const void *state)
{
    const struct play *play = state;
    return crew_status(&play->rules.crew, HOP_SILVER, HOP_GOLD);
}

static uint64_t hash(const void *state)
{
    const struct play *play = state;
    return hop_rules_hash(&play->rules);
}

static void draw(const void *state, const struct stage *stage)
{
    const struct play *play = state;
    hop_draw_play(&play->rules, &play->effects, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    *(struct hop_bot *)bot = hop_bot_make(skill, seed);
}

static struct player_input bot_play(void *bot, const void *state, int player)
{
    const struct play *play = state;
    const struct hop_button button = hop_bot_play(bot, &play->rules, player);
    return (struct player_input){
        .pad = {.pressed = button.pressed ? BUTTON_A : 0, .held = button.held ? BUTTON_A : 0}};
}

static_assert(offsetof(struct play, rules.crew) == 0, "crew_touch takes the state for its crew");

const struct game hop_game = {
    .name = "hop",
    .rules_version = 1,
    .max_players = MAX_PLAYERS,
    .max_touch_players = 2,
    .has_lives = true,
    .bot = {sizeof(struct hop_bot), bot_init, bot_play},
    .create = create,
    .destroy = free,
    .touch = crew_touch,
    .tick = tick,
    .status = status,
    .hash = hash,
    .draw = draw,
    .draw_backdrop = hop_draw_backdrop,
    .draw_title = hop_draw_title,
    .draw_how_to = hop_draw_how_to,
};
