// The players of a game in which all run the same course at once, each with one button: the wait
// before the start, their lives, their returns and their scores. It is a plain value inside the
// game's rules.
#pragma once

#include "games/game.h"

enum {
    PARTY_READY_TICKS = 5 * TICKS_PER_SECOND,
    PARTY_RESPAWN_TICKS = TICKS_FROM_MS(1500),
    PARTY_SAFE_TICKS = 2 * TICKS_PER_SECOND,
    PARTY_BUTTONS = BUTTONS_PUSH | BUTTON_UP,
};

enum life { LIFE_ALIVE, LIFE_LOST, LIFE_OUT };

struct party_member {
    enum life life;
    int since;      // the tick on which this life began or was lost
    int lives;      // the present one included
    int safe_ticks; // left of those after a return
    int score, life_score, best_life_score;
    int scored_at; // a tick
    enum control_style style;
};

struct party {
    int players;
    int lives; // that each began with
    int tick;
    int started_at; // a tick, or 0 while all get ready
    struct party_member members[MAX_PLAYERS];
};

struct party party_make(const struct game_setup *setup);

// Moves on a tick. The play starts at anyone's press, or when the wait is over.
void party_tick(struct party *party, const struct game_input *input);

bool party_is_alive(const struct party *party, int player);
int party_count_alive(const struct party *party);

// Says whether this tick brought the player back with a new life.
bool party_has_respawned(const struct party *party, int player);

void party_score(struct party *party, int player, int points);
void party_lose_life(struct party *party, int player);

int party_top_score(const struct party *party);

// Medals are for the most scored in one life.
struct game_status party_status(const struct party *party, int silver, int gold);

uint64_t party_hash(const struct party *party);

// Adds the sounds of this tick's start, losses and returns.
void party_cues(const struct party *party, struct cues *cues);

// Returns who is played by a touch that far across the screen, from 0 to 1, or -1 for nobody. One
// player by touch has the whole screen, and two have a half each.
int party_player_at(const struct party *party, float across);

// Makes each finger its player's button. It is the `touch` of a game whose state begins with its
// crew.
void party_touch(const void *party, const struct view *screen,
                 const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                 struct game_input *input);
