// The benchmark's scenes. Each is a run of the real thing, of which up to two seconds are captured:
//
//   GAME-calm    one expert bot, once the play is under way
//   GAME-busy    as many bots as can play, on the last level, at the time when most is drawn
//   select       the select screen, with its live previews
//   transition   the wipe from the title to the select screen; the run goes on into a game
#pragma once

#include "app/app.h"
#include "app/cli/bench_scene.h"
#include "base/text.h"
#include "tests/bench/capture.h"

struct display_size {
    int width, height;
    enum rotation rotation;
};

// What to run, and which ticks to capture.
struct scene_setup {
    int index;
    uint64_t seed;
    enum skill skill;
    int first_tick, ticks;
    // If set, this is no scene but a cabinet with that one game, and the caller gives the input.
    const char *only_game;
};

struct scene_run {
    struct scene_setup setup;
    struct display_size size;
    int tick;
    struct options options;
    struct app *app;
    struct assets *assets;
    struct input_frame input;
    struct session *session; // NULL in the cabinet's own scenes
};

bool name_starts_with(const char *name, const char *start);

int scenes_count(void);
struct text scenes_name(int index);
struct scene_setup scenes_setup(int index, uint64_t seed);

// Starts with the art decoded, and nothing prepared for the display.
void scene_run_init(struct scene_run *run, struct scene_setup setup, struct display_size size);
void scene_run_finish(struct scene_run *run);

void scene_run_tick(struct scene_run *run);
void scene_run_skip_to(struct scene_run *run, int tick);
void scene_run_draw(struct scene_run *run);

// Runs a scene, and captures its frames.
void scenes_capture(struct capture *capture, struct scene_setup setup, struct display_size size);
