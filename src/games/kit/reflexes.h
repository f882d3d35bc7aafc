// A model of human timing for bots. The bot decides when it should press; this decides when it
// does. An expert is exact until it tires. A novice, which the games are tuned with, notices things
// 250 ms late and mistimes each press by a Gaussian error of 40 ms. Neither presses more than ten
// times a second.
#pragma once

#include "base/rng.h"
#include "games/game.h"

enum {
    REFLEXES_NOVICE_DELAY_TICKS = TICKS_FROM_MS(250),
    REFLEXES_NOVICE_ERROR_MS = 40,
    REFLEXES_PRESS_GAP_TICKS = TICKS_PER_SECOND / 10,
    REFLEXES_NO_PRESS = 1000,
};

struct reflexes {
    enum skill skill;
    struct rng rng;
    float deviation_ms;
    int ticks_until_tired;
    int error;    // of the next press, in ticks
    int overdue;  // ticks since the press was due
    int cooldown; // ticks until it may press again
};

struct reflexes reflexes_make(enum skill skill, uint64_t seed);

// Counts a tick of play. After 35 to 60 s of it an expert's timing gets ever worse, so that even
// an endless game ends as it does for people.
void reflexes_tire(struct reflexes *reflexes);

// Returns how many ticks a new thing must be in view before the bot knows of it.
int reflexes_delay(const struct reflexes *reflexes);

// Returns a fresh timing error in ticks, positive for late, as for letting go of a button.
int reflexes_jitter(struct reflexes *reflexes);

// Call it once a tick, with the ticks until the best moment to press: 0 for now or overdue, and
// REFLEXES_NO_PRESS for no such moment. Says whether the press comes on this tick. Once the moment
// has come, a late press can no longer be called off.
bool reflexes_press(struct reflexes *reflexes, int ticks_until);
