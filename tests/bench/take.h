// The benchmark's scenes. Each is a run of the real thing, of which up to two seconds are captured:
//
//   GAME-calm    one expert bot, once the play is under way
//   GAME-busy    as many bots as can play, on the last level, at the time when most is drawn
//   select       the select screen, with its live previews
//   transition   the wipe from the title to the select screen; the run goes on into a game
#pragma once

#include "app/arcade.h"
#include "app/exhibit.h"
#include "base/text.h"
#include "tests/bench/capture.h"

struct panel_size {
    int width, height;
    enum rotation rotation;
};

// What to run, and which ticks to capture.
struct cast {
    int index;
    uint64_t seed;
    enum skill skill;
    int first_tick, ticks;
    const char
        *only_game; // for no scene, but a cabinet with that game whose panel the caller works
};

struct take {
    struct cast cast;
    struct panel_size size;
    int tick;
    struct options options;
    struct arcade *arcade;
    struct media *media;
    struct panel panel;
    struct play *play; // NULL in the cabinet's own scenes
};

bool name_starts_with(const char *name, const char *start);

int take_count(void);
struct text take_name(int index);
struct cast take_cast(int index, uint64_t seed);

// Starts with the art decoded, and nothing prepared for the panel.
void take_init(struct take *take, struct cast cast, struct panel_size size);
void take_finish(struct take *take);

void take_tick(struct take *take);
void take_skip_to(struct take *take, int tick);
void take_draw(struct take *take);

// Runs a scene, and captures its frames.
void take_record(struct capture *capture, struct cast cast, struct panel_size size);
