// Race's `struct game`: it joins the rules, effects, drawing and ghost recording.
#include <stdlib.h>

#include "games/kit/level_set.h"
#include "games/race/bot.h"
#include "games/race/ghost.h"
#include "games/race/view/view.h"

static void *build_track(const struct tilemap *map, const struct theme *theme, struct error *error)
{
    return track_create(map, theme, error);
}

static void destroy_track(void *track)
{
    track_destroy(track);
}

static void *load_tracks(const struct theme *theme, struct problems *problems)
{
    static const struct level_builder BUILDER = {"race", build_track, destroy_track, track_note};
    return level_set_load(&BUILDER, theme, problems);
}

static void draw_card(const void *levels, int level, enum difficulty difficulty,
                      const struct stage *stage)
{
    race_draw_card(level_set_level(levels, level),
                   ghost_find(stage->records, level_set_info(levels, level), difficulty), stage);
}

static void *create(const struct game_setup *setup, const void *levels)
{
    struct race_state *state = allocate(1, sizeof *state);
    state->level = level_set_info(levels, setup->level);
    race_init(&state->race, setup, level_set_level_as(levels, setup->level, setup));
    race_effects_init(&state->effects, &state->race);
    return state;
}

static void destroy(void *data)
{
    struct race_state *state = data;
    race_finish(&state->race);
    free(state);
}

static void touch(const void *data, const struct view *screen,
                  const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                  struct game_input *input)
{
    const struct race_state *state = data;
    race_touch(&state->race.setup, screen, fingers, before, input);
}

static void record_laps(struct race_state *state)
{
    const struct race *race = &state->race;
    for (int i = 0; i < race->event_count; i++) {
        const int player = race->events[i].racer;
        if (player >= race->setup.players)
            continue;
        const int ticks = race->racers[player].last_lap;
        if (race->events[i].kind == RACE_EVENT_LAP_START) {
            ghost_begin(&state->laps[player], state->level, race->setup.difficulty);
        } else if (race->events[i].kind == RACE_EVENT_LAP &&
                   (!state->best_lap.value || ticks < state->best_lap.value)) {
            state->best_lap = state->laps[player];
            state->best_lap.value = ticks;
        }
    }
    for (int i = 0; i < race->setup.players; i++) {
        const struct racer *racer = &race->racers[i];
        if (racer->lap_start_tick)
            ghost_add(&state->laps[i], race->track, race->clock - racer->lap_start_tick,
                      racer->rover.motion);
    }
}

static void tick(void *data, const struct game_input *input, struct cues *cues)
{
    struct race_state *state = data;
    race_tick(&state->race, input);
    record_laps(state);
    race_effects_tick(&state->effects, &state->race);
    race_sounds(&state->race, cues);
    for (int i = 0; i < RACE_PLAYERS_MAX; i++)
        state->held[i] = input->players[i].pad.held;
}

static struct game_status status(const void *data)
{
    const struct race_state *state = data;
    return race_status(&state->race);
}

static void time_up(void *data)
{
    ((struct race_state *)data)->race.timed_out = true;
}

static uint64_t hash(const void *data)
{
    const struct race_state *state = data;
    return race_hash(&state->race);
}

static int new_records(const void *data, struct records old, struct record out[RECORDS_PER_PLAY])
{
    const struct race_state *state = data;
    const struct record *standing = ghost_find(old, state->level, state->race.setup.difficulty);
    if (!state->best_lap.value || (standing && standing->value <= state->best_lap.value))
        return 0;
    out[0] = state->best_lap;
    return 1;
}

static void draw(const void *data, const struct stage *stage)
{
    race_draw(data, stage);
}

static void bot_init(void *bot, enum skill skill, uint64_t seed)
{
    race_bot_init(bot, skill, seed);
}

static struct player_input bot_play(void *bot, const void *data, int player)
{
    const struct race_state *state = data;
    return (struct player_input){.pad = race_bot_play(bot, &state->race, player)};
}

static const struct game_levels TRACKS = {
    .load = load_tracks,
    .unload = level_set_unload,
    .count = level_set_count,
    .info = level_set_info,
    .draw_card = draw_card,
    .table_per_level = true,
};

const struct game race_game = {
    .name = "race",
    .rules_version = 2,
    .points_per_ticket = 125,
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
    .time_up = time_up,
    .hash = hash,
    .new_records = new_records,
    .draw = draw,
    .draw_backdrop = race_draw_backdrop,
    .draw_title = race_draw_title,
    .draw_how_to = race_draw_how_to,
    .draw_character = race_draw_character,
};
