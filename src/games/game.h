// The interface that each game implements: a table of functions over the game's own state. A game
// runs at 60 ticks a second from a seed, reads no clock, and takes the same input struct from
// players, bots and replays, so the same setup and inputs always give the same result. The cabinet
// supplies the rest: attract mode, joining, the level picker, results and score tables.
//
// A game's assets are in the pack (asset folder) of its name. docs/adding-a-game.md lists what that
// must hold, and has a complete example.
#pragma once

#include "base/error.h"
#include "base/time.h"
#include "gfx/view.h"
#include "sound/cue.h"
#include "theme/theme.h"
#include "theme/tiled/tilemap.h"
#include "types/input_frame.h"
#include "types/record.h"

enum {
    HOW_TO_SECONDS = 5,
    JOINING_TICKS = TICKS_FROM_MS(2500), // the join prompt lies over a game at most this long
};

enum difficulty { DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD, DIFFICULTY_COUNT };
enum medal { MEDAL_NONE, MEDAL_SILVER, MEDAL_GOLD };

// The expert plays the demos. The novice is a model of a first-time player, for tuning.
enum skill { SKILL_EXPERT, SKILL_NOVICE };

// Returns the name that a difficulty has in the keys of tables and records.
static inline const char *difficulty_name(enum difficulty difficulty)
{
    static const char *const NAMES[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
    return NAMES[difficulty];
}

// Returns the medal for a score, given the least that earns each.
static inline enum medal medal_for(int score, int silver, int gold)
{
    return score >= gold ? MEDAL_GOLD : score >= silver ? MEDAL_SILVER : MEDAL_NONE;
}

// Everything besides the input that decides how a game goes. Replays store it.
struct game_setup {
    uint64_t seed;
    int players;
    enum control_style styles[MAX_PLAYERS];
    enum difficulty difficulty;
    int lives;
    int variant; // see `struct game_setting`
    int level;
    int time_limit;  // in seconds, or zero
    bool short_form; // a round of a cup: about half a minute, with the same goal for all
    enum tilemap_mode tilemap_mode; // how its map is read; zero except in old replays
    bool free_cornering;            // one button need not be let go in a bend; only in old replays
    enum trig trig;                 // its arithmetic; likewise
};

struct player_input {
    struct pad pad;
    int16_t x, y; // where BUTTON_POINTER is, in the game's units
};

struct game_input {
    struct player_input players[MAX_PLAYERS];
};

struct game_status {
    bool over;    // the game still ticks and draws behind the result board
    bool waiting; // before the start or past the finish, so a time limit stands still
    int scores[MAX_PLAYERS];
    int tiebreaks[MAX_PLAYERS]; // of equal scores, the one with more here is placed first
    enum medal medals[MAX_PLAYERS];
};

// Another play of the same course, which is drawn beside this one.
struct ghost {
    const void *state; // NULL for none
    int player;
    const char *name;
};

// The drawing context: where and when a game draws. On the title and the demo the cabinet writes a
// line in the bottom right corner, and on the title a prompt four fifths of the way down.
struct stage {
    struct view view; // in screen units, 480 to the shorter side; from 9:16 to 21:9
    const struct theme *theme;
    struct records records;
    float blend;        // interpolates from the previous tick (0) to the latest (1)
    float seconds;      // since this screen began, for animation that has no state
    int best;           // the score to beat
    bool best_is_today; // and not of all time
    float since_passed; // the seconds since it was passed, or zero
    struct ghost ghost;
    int first_character; // that of player 0, and the others follow; not zero when people take turns
    bool hud;            // false in a preview and behind the result board
    bool preview;        // on a small, upright card, which should show the action from close by
    bool demo;           // nobody is at the controls, and the cabinet writes along the bottom
};

struct level_info {
    const char *name; // the map's file name, without the extension
    const char *title;
    uint64_t hash;                  // changes when the map does
    const struct name_table *notes; // warnings about map features that are not played
};

// For a game that is played on maps. Its levels are loaded once and shared by all sessions.
struct game_levels {
    // Reads the pack's maps. A wrong one is reported and left out.
    void *(*load)(const struct theme *theme, struct problems *problems);
    void (*unload)(void *levels);
    int (*count)(const void *levels);
    struct level_info (*info)(const void *levels, int level);
    // Fills a small stage with a picture of the level and its record, for the picker.
    void (*draw_card)(const void *levels, int level, enum difficulty difficulty,
                      const struct stage *stage);
    bool table_per_level; // scores on different levels are not comparable
};

struct game_bot {
    size_t size; // of its state, which the caller provides zeroed
    void (*init)(void *bot, enum skill skill, uint64_t seed);
    // Returns this tick's input for one player, in that player's control style.
    struct player_input (*play)(void *bot, const void *state, int player);
};

enum { GAME_SETTINGS_MAX = 4, GAME_CHOICES_MAX = 4 };

// A setting of a game's own, which appears in the settings file and the service menu. The choices
// in force reach the game as its setup's `variant`: the index of the first setting's choice, plus
// GAME_CHOICES_MAX times the second's, and so on. Each variant has its own score tables.
struct game_setting {
    const char *name;                          // "GAME.key"
    const char *choices[GAME_CHOICES_MAX + 1]; // the default first, and NULL after the last
    const char *label, *help;                  // for the service menu
};

struct game {
    const char *name;
    int rules_version; // raised by any change that would alter a replay
    int max_players;
    int max_touch_players;
    int points_per_ticket; // by default: what the novice scores in 3.7 seconds
    bool has_lives;
    bool shows_time_limit; // on a clock of its own
    bool takes_turns;      // only one player acts at a time
    bool has_long_holds;   // it is played by holding a button for a second or more
    float buttons_height;  // of on-screen touch buttons along the bottom, in screen units
    // The size of the state, if a copy of its bytes can be ticked without affecting the original;
    // otherwise zero. It lets a fast screen show a press between ticks; see `session_predict`.
    size_t copyable_size;
    const struct game_levels *levels;                // or NULL
    struct game_setting settings[GAME_SETTINGS_MAX]; // unused ones have no name
    struct game_bot bot;

    void *(*create)(const struct game_setup *setup, const void *levels);
    void (*destroy)(void *state);

    // Translates touches into `input`, which already holds the pads. `before` is the previous
    // tick's input. `screen` is the game's view, for converting points; nothing can be drawn in it.
    void (*touch)(const void *state, const struct view *screen,
                  const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                  struct game_input *input);

    void (*tick)(void *state, const struct game_input *input, struct cues *cues);
    struct game_status (*status)(const void *state);

    // Lets a game that is over go on, with the scores as they are, for the players whose bits are
    // set. The others stay out. NULL if the game has no continues.
    void (*continue_for)(void *state, unsigned players);

    // Settles the scores when the time limit is reached. No tick follows. May be NULL.
    void (*time_up)(void *state);

    // Returns how far the course has scrolled, in any unit. NULL if the game draws no ghost.
    int64_t (*distance)(const void *state);

    // Hashes all that the rules depend on, and no effects.
    uint64_t (*hash)(const void *state);

    // Writes the records (best laps, stars) that were beaten and returns how many. May be NULL.
    int (*new_records)(const void *state, struct records old, struct record out[RECORDS_PER_PLAY]);

    // Each of these fills the stage.
    void (*draw)(const void *state, const struct stage *stage);
    void (*draw_backdrop)(const struct stage *stage); // calm scenery, behind the cabinet's screens
    void (*draw_title)(const struct stage *stage);
    void (*draw_how_to)(const struct stage *stage, enum control_style style);

    // Draws a player's character on a podium, standing on `foot` and about `height` tall. May be
    // NULL. `cheering` is the seconds for which it has been, or zero.
    void (*draw_character)(const struct stage *stage, int character, vec2 foot, float height,
                           float cheering);
};
