#include "games/sling/sling.h"

#include <stdlib.h>

#include "base/text.h"
#include "games/sling/bot.h"
#include "games/sling/rules/aim.h"
#include "games/sling/view/view.h"

static vec2 pointer_of(const struct view *screen, const struct finger *finger)
{
    return vec_scale(rect_point(screen->bounds, finger->at.x, finger->at.y),
                     1 / SLING_POINTER_UNIT);
}

// Returns the finger that was already followed, or else one that has just come down. So a hand that
// rests on the screen neither takes the bird nor keeps it from being let go.
static const struct finger *followed_finger(const struct view *screen,
                                            const struct finger fingers[MAX_FINGERS],
                                            const struct player_input *before)
{
    const bool following = before->pad.held & BUTTON_POINTER;
    const struct finger *best = NULL;
    float nearest = INFINITY;
    for (const struct finger *finger = fingers; finger < fingers + MAX_FINGERS; finger++) {
        const float distance = vec_distance(pointer_of(screen, finger), vec(before->x, before->y));
        const bool was_down = !finger->pressed && (finger->held || finger->released);
        if ((following ? was_down : finger->pressed) && distance < nearest) {
            best = finger;
            nearest = distance;
        }
    }
    return best;
}

// Turns the touches into one pointer, which drags the bird. Every player gets it, since the rules
// read only the player whose turn it is.
static void touch(const void *state, const struct view *screen,
                  const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                  struct game_input *input)
{
    const struct sling_state *sling = state;
    for (int i = 0; i < sling->rules.setup.players; i++) {
        const struct player_input *last = &before->players[i];
        struct player_input *now = &input->players[i];
        const struct finger *finger = followed_finger(screen, fingers, last);
        const vec2 at = finger ? pointer_of(screen, finger) : vec(last->x, last->y);
        now->x = (int16_t)lrintf(at.x);
        now->y = (int16_t)lrintf(at.y);
        now->pad.held |= last->pad.held & BUTTON_POINTER;
        if (finger)
            pad_set(&now->pad, BUTTON_POINTER, true);
        if (!finger || !finger->held)
            pad_set(&now->pad, BUTTON_POINTER, false);
        for (int j = 0; j < MAX_FINGERS; j++)
            now->pad.pressed |= fingers[j].pressed ? BUTTON_POINTER : 0;
    }
}

static void *load_levels(const struct theme *theme, struct problems *problems)
{
    return level_set_load(&sling_level_builder, theme, problems);
}

static struct text record_name(const void *levels, int level, enum difficulty difficulty)
{
    return level_set_record_name("sling", level_set_info(levels, level), difficulty);
}

static int recorded_stars(struct records records, const char *name)
{
    const struct record *record = records_find(records, name);
    return record ? record->value : 0;
}

static void draw_card(const void *levels, int level, enum difficulty difficulty,
                      const struct stage *stage)
{
    const int stars = recorded_stars(stage->records, record_name(levels, level, difficulty).chars);
    sling_draw_card(level_set_level(levels, level), stars, stage);
}

static int new_records(const void *state, struct records old, struct record out[RECORDS_PER_PLAY])
{
    const struct sling_rules *rules = &((const struct sling_state *)state)->rules;
    int count = 0;
    for (int i = 0; i < rules->win_count; i++) {
        const struct sling_win *win = &rules->wins[i];
        const struct text name = record_name(rules->levels, win->level, rules->setup.difficulty);
        if (win->stars <= recorded_stars(old, name.chars))
            continue;
        out[count] = (struct record){.value = win->stars};
        TEXT_COPY(out[count].name, name.chars);
        count++;
    }
    return count;
}

static void *create(const struct game_setup *setup, const void *levels)
{
    struct sling_state *sling = allocate(1, sizeof *sling);
    sling_rules_init(&sling->rules, setup, levels);
    sling_effects_init(&sling->effects, setup->seed);
    return sling;
}

static void destroy(void *state)
{
    struct sling_state *sling = state;
    sling_rules_finish(&sling->rules);
    free(sling);
}

static void tick(void *state, const struct game_input *input, struct cues *cues)
{
    struct sling_state *sling = state;
    sling_rules_tick(&sling->rules, input);
    sling_effects_tick(&sling->effects, &sling->rules, cues);
}

static struct game_status status(const void *state)
{
    return sling_rules_status(&((const struct sling_state *)state)->rules);
}

static void continue_for(void *state, unsigned players)
{
    sling_rules_continue(&((struct sling_state *)state)->rules, players);
}

static uint64_t hash(const void *state)
{
    return sling_rules_hash(&((const struct sling_state *)state)->rules);
}

static void draw(const void *state, const struct stage *stage)
{
    const struct sling_state *sling = state;
    sling_draw_game(&sling->rules, &sling->effects, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    sling_bot_init(bot, skill, seed);
}

static struct player_input bot_play(void *bot, const void *state, int player)
{
    return sling_bot_play(bot, &((const struct sling_state *)state)->rules, player);
}

static const struct game_levels LEVELS = {
    .load = load_levels,
    .unload = level_set_unload,
    .count = level_set_count,
    .info = level_set_info,
    .draw_card = draw_card,
};

const struct game sling_game = {
    .name = "sling",
    .rules_version = 1,
    .points_per_ticket = 450,
    .max_players = SLING_PLAYERS_MAX,
    .max_touch_players = SLING_PLAYERS_MAX,
    .takes_turns = true,
    .shows_time_limit = true,
    .has_long_holds = true,
    .levels = &LEVELS,
    .bot = {sizeof(struct sling_bot), bot_init, bot_play},
    .create = create,
    .destroy = destroy,
    .touch = touch,
    .tick = tick,
    .status = status,
    .continue_for = continue_for,
    .hash = hash,
    .new_records = new_records,
    .draw = draw,
    .draw_backdrop = sling_draw_backdrop,
    .draw_title = sling_draw_title,
    .draw_how_to = sling_draw_how_to,
};
