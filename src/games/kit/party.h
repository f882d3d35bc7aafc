// The players of a one-button game in which everyone runs the same course at once, as in Flap and
// Hop. It keeps the "get ready" wait, and each player's lives, respawning and score. Put one in the
// game's rules, call `party_tick` first on each tick, and report points and crashes to it.
#pragma once

#include "games/game.h"

enum {
    PARTY_READY_TICKS = 5 * TICKS_PER_SECOND,
    PARTY_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND, // in its place, in the short form
    PARTY_FINISH_TICKS = TICKS_FROM_MS(1200),     // of running on past the finish line
    PARTY_CHEERS = 3,                             // that one player can have in the air
    PARTY_RESPAWN_TICKS = TICKS_FROM_MS(1500),
    PARTY_SAFE_TICKS = 2 * TICKS_PER_SECOND,
    PARTY_BUTTONS = BUTTONS_PUSH | BUTTON_UP,
};

enum life { LIFE_ALIVE, LIFE_LOST, LIFE_OUT };

struct party_member {
    enum life life;
    int since;      // the tick on which this life began or was lost
    int lives;      // the present one included
    int safe_ticks; // of invulnerability left after a respawn
    int score, life_score, best_life_score;
    int scored_at;   // a tick
    int finished_at; // likewise, or 0
    enum control_style style;

    // These are only shown, and never change the play.
    int pressed_at;
    int cheered_at[PARTY_CHEERS]; // ticks, the latest first
};

struct party {
    int players;
    int lives;       // that each began with
    bool short_form; // the course has a finish line, and does not stop for a crash
    int tick;
    int started_at; // a tick, or 0 during "get ready"
    struct party_member members[MAX_PLAYERS];
};

struct party party_make(const struct game_setup *setup);

// Advances one tick. The game starts at anyone's press, or after PARTY_READY_TICKS. The
// short form has a countdown instead. A press by a player who is out is a cheer.
void party_tick(struct party *party, const struct game_input *input);

bool party_is_alive(const struct party *party, int player);
int party_count_alive(const struct party *party);

// Says whether the course should scroll.
bool party_is_moving(const struct party *party);

// Says whether the player cannot crash: just respawned, or past the finish line.
bool party_is_safe(const struct party *party, int player);

// Says whether the player respawned on this tick.
bool party_has_respawned(const struct party *party, int player);

void party_score(struct party *party, int player, int points);
void party_lose_life(struct party *party, int player);

// Gives all their lives back to those players, who respawn at the next tick. Like `party_touch`, it
// can serve in `struct game`.
void party_continue(void *state, unsigned players);

// Notes that the player is past the finish line. They score no more.
void party_finish(struct party *party, int player);

int party_top_score(const struct party *party);

// Medals are for the most scored in one life. Ties go to more lives left, and then to that.
struct game_status party_status(const struct party *party, int silver, int gold);

uint64_t party_hash(const struct party *party);

// Adds this tick's sounds for the start, lost lives, respawns, cheers and the finish.
void party_cues(const struct party *party, struct cues *cues);

int party_count_lanes(const struct party *party);

// Returns how much of the key at the foot of each lane shows.
float party_key_height(const struct view *view);

// Returns the player that a touch belongs to, or -1. `across` runs from 0 (left) to 1. The
// touch players share the screen in lanes of equal width.
int party_player_at(const struct party *party, float across);

// Turns each touch into its player's button A. It can serve as `struct game`'s `touch` if the party
// is the first member of the game's state.
void party_touch(const void *party, const struct view *screen,
                 const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                 struct game_input *input);
