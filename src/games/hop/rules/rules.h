// Hop's rules: scrolling, crystals, crashes and scoring. The state is a plain struct that
// `hop_rules_tick` advances. The scroll and its speed are whole thousandths of a unit.
#pragma once

#include "games/hop/rules/course.h"
#include "games/hop/rules/motion.h"
#include "games/kit/party.h"

enum {
    HOP_THOUSANDTHS = 1000, // to a unit
    HOP_START_SPEED = 1000,
    HOP_SPEED_GAIN = 1,
    HOP_SIGHT = 16 * HOP_TILE, // ahead of a gopher, on any screen
    HOP_GOPHERS_APART = 26,    // each player runs behind the one before
    HOP_DEATH_SPEED = HOP_JUMP_SPEED * 3 / 2,
    HOP_SAW_RETRACTION = 24, // the saws ahead rise by this when the scroll restarts
    HOP_CRYSTAL_POINTS = 5,
    HOP_FINISH_X = HOP_START_X + 220 * HOP_TILE, // in the short form
    HOP_SILVER = 300,
    HOP_GOLD = 1000,
};

struct hop_gopher {
    struct hop_motion motion;
    unsigned events;    // of the last tick
    int crystal_column; // of the last one taken
};

struct hop_rules {
    struct party party;
    struct hop_generator generator;
    struct hop_course course;
    int64_t scroll; // where the first gopher runs
    int speed;
    struct hop_gopher gophers[MAX_PLAYERS];
    int restarted_at;      // the tick on which the scroll last started again
    int retracted_columns; // the saws before this column were raised then
};

struct hop_rules hop_rules_make(const struct game_setup *setup);
void hop_rules_tick(struct hop_rules *rules, const struct game_input *input);
uint64_t hop_rules_hash(const struct hop_rules *rules);

// Returns where a player will be running that many ticks from now.
int hop_rules_x_after(const struct hop_rules *rules, int player, int ticks);
