// Race, as the cabinet sees it.
#include <stdlib.h>

#include "games/kit/map_set.h"
#include "games/race/bot.h"
#include "games/race/ghost.h"
#include "games/race/sounds.h"
#include "games/race/view.h"

static void *build_track(const struct map *map, const struct theme *theme, struct error *error)
{
    return track_create(map, theme, error);
}

static void note_track(struct map *map, const struct theme *theme)
{
    (void)theme;
    track_note(map);
}

static void destroy_track(void *track)
{
    track_destroy(track);
}

static void *load_tracks(const struct theme *theme, struct problems *problems)
{
    static const struct map_recipe RECIPE = {"race", build_track, destroy_track, note_track};
    return map_set_load(&RECIPE, theme, problems);
}

static void draw_card(const void *levels, int level, enum difficulty difficulty,
                      const struct stage *stage)
{
    race_draw_card(map_set_level(levels, level),
                   ghost_find(stage->records, map_set_info(levels, level), difficulty), stage);
}

static void *create(const struct game_setup *setup, const void *levels)
{
    struct race_play *play = allocate(1, sizeof *play);
    play->level = map_set_info(levels, setup->level);
    race_init(&play->race, setup, map_set_level_as(levels, setup->level, setup->map_reading));
    race_effects_init(&play->effects, &play->race);
    return play;
}

static void destroy(void *state)
{
    struct race_play *play = state;
    race_finish(&play->race);
    free(play);
}

static void touch(const void *state, const struct view *screen,
                  const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                  struct game_input *input)
{
    const struct race_play *play = state;
    race_touch(&play->race.setup, screen, fingers, before, input);
}

static void record_laps(struct race_play *play)
{
    const struct race *race = &play->race;
    for (int i = 0; i < race->event_count; i++) {
        const int player = race->events[i].racer;
        if (player >= race->setup.players)
            continue;
        const int ticks = race->racers[player].last_lap;
        if (race->events[i].kind == RACE_EVENT_LAP_START) {
            ghost_begin(&play->laps[player], play->level, race->setup.difficulty);
        } else if (race->events[i].kind == RACE_EVENT_LAP &&
                   (!play->best_lap.value || ticks < play->best_lap.value)) {
            play->best_lap = play->laps[player];
            play->best_lap.value = ticks;
        }
    }
    for (int i = 0; i < race->setup.players; i++) {
        const struct racer *racer = &race->racers[i];
        if (racer->lap_start_tick)
            ghost_add(&play->laps[i], race->track, race->clock - racer->lap_start_tick,
                      racer->rover.motion);
    }
}

static void tick(void *state, const struct game_input *input, struct cues *cues)
{
    struct race_play *play = state;
    race_tick(&play->race, input);
    record_laps(play);
    race_effects_tick(&play->effects, &play->race);
    race_sounds(&play->race, cues);
    for (int i = 0; i < RACE_PLAYERS_MAX; i++)
        play->held[i] = input->players[i].pad.held;
}

static struct game_status status(const void *state)
{
    const struct race_play *play = state;
    return race_status(&play->race);
}

static uint64_t hash(const void *state)
{
    const struct race_play *play = state;
    return race_hash(&play->race);
}

static int new_records(const void *state, struct records old, struct record out[RECORDS_PER_PLAY])
{
    const struct race_play *play = state;
    const struct record *standing = ghost_find(old, play->level, play->race.setup.difficulty);
    if (!play->best_lap.value || (standing && standing->value <= play->best_lap.value))
        return 0;
    out[0] = play->best_lap;
    return 1;
}

static void draw(const void *state, const struct stage *stage)
{
    race_draw(state, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    race_bot_init(bot, skill, seed);
}

static struct player_input bot_play(void *bot, const void *state, int player)
{
    const struct race_play *play = state;
    return (struct player_input){.pad = race_bot_play(bot, &play->race, player)};
}

static const struct game_levels TRACKS = {
    .load = load_tracks,
    .unload = map_set_unload,
    .count = map_set_count,
    .info = map_set_info,
    .draw_card = draw_card,
    .table_each = true,
};

const struct game race_game = {
    .name = "race",
    .rules_version = 2,
    .max_players = RACE_PLAYERS_MAX,
    .max_touch_players = RACE_PLAYERS_MAX,
    .buttons_height = RACE_BUTTONS_HEIGHT,
    .has_long_holds = true,
    .levels = &TRACKS,
    .bot = {sizeof(struct race_bot), bot_init, bot_play},
    .create = create,
    .destroy = destroy,
    .touch = touch,
    .tick = tick,
    .status = status,
    .hash = hash,
    .new_records = new_records,
    .draw = draw,
    .draw_backdrop = race_draw_backdrop,
    .draw_title = race_draw_title,
    .draw_how_to = race_draw_how_to,
};
