// The operator's settings. `struct settings` holds their values. A `struct setting` describes one:
// its name, type, range, default and help, from which the settings file, the service menu and the
// reference page are made. table.c lists them, and adds those that the games declare.
//
// A setting is an int or a text. A switch is 0 or 1, and a choice is its place in its list.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "games/list.h"

enum coin_mode { COINS_FREE, COINS_PAID };
enum attract_sound { ATTRACT_SOUND_OFF, ATTRACT_SOUND_SOMETIMES, ATTRACT_SOUND_ALWAYS };
enum display_aspect {
    DISPLAY_ASPECT_AUTO,
    DISPLAY_ASPECT_4_3,
    DISPLAY_ASPECT_5_4,
    DISPLAY_ASPECT_16_9,
    DISPLAY_ASPECT_16_10,
    DISPLAY_ASPECT_SQUARE_PIXELS
};
enum cabinet_shows { SHOWS_GAMES, SHOWS_BOARD };
enum frame_delay { FRAME_DELAY_AUTO, FRAME_DELAY_OFF };

struct settings {
    struct {
        struct text enabled;
        int time_limit;
        int course;
        int difficulty, lives;
        int cup;
    } game;
    struct {
        int credits, points_per_ticket;
        int difficulty, lives; // zero goes by the section [game]; see `settings_difficulty`
    } games[MAX_GAMES];
    int game_choices[MAX_GAMES][GAME_SETTINGS_MAX]; // of each game's own settings
    struct {
        int mode, per_credit, chute1_value, chute2_value, bonus_every, max_credits;
        int cashless; // a bit for each chute
        int continues;
        struct text currency, pulse_worth;
    } coins;
    struct {
        int enabled, free_play, least, most, record_bonus, motor_inverted, notch_inverted;
        struct text worth, motor;
    } tickets;
    struct {
        int names, name_length;
    } scores;
    struct {
        int sound, sound_every;
    } attract;
    struct {
        int volume, music_volume;
        struct text device;
    } audio;
    struct {
        int rotation, frame_delay, overscan, aspect;
        struct text connector, mode, canvas;
    } display;
    struct {
        int style, touch_mounting, at_home;
    } controls;
    struct {
        struct text start1, start2, start3, start4, start5, start6, start7, start8;
        struct text coin_meter, coin_lockout;
    } lamps;
    struct {
        struct text dir;
    } theme;
    struct {
        struct text logo, colour, second_colour;
    } brand;
    struct {
        int qr;
        struct text url;
    } share;
    struct {
        struct text quiet_hours, sleep_hours;
    } event;
    struct {
        struct text name, day_starts;
        int language, ask_for_pin, shows;
    } cabinet;
};

enum setting_type { SETTING_NUMBER, SETTING_SWITCH, SETTING_CHOICE, SETTING_TEXT };

enum setting_scope {
    SCOPE_SHARED, // exported, to be copied to other cabinets
    SCOPE_LOCAL,  // it names this cabinet or one of its devices, so it is not exported
};

struct setting {
    const char *name; // "section.key"
    size_t offset;    // in struct settings
    enum setting_type type;
    int min, max, step;         // of a number
    const char *const *choices; // ends with NULL
    // Checks a text's form, if it has one.
    bool (*accepts)(const char *value, struct error *error);
    const char *fallback; // the default, as it is written
    const char *label;    // in the service menu
    const char *help;
    const char *in_file; // how it is written there, which the menu need not say; may be NULL
    enum setting_scope scope;
};

int settings_count(void);
const struct setting *settings_at(int index);

// Returns the setting behind a field of `struct settings`, as in `SETTING(coins.mode)`.
#define SETTING(field) settings_at_offset(offsetof(struct settings, field))
const struct setting *settings_at_offset(size_t offset);

// Returns the setting of that name in any letter case, or fails with the nearest name.
const struct setting *settings_find(const char *name, struct error *error);

struct settings settings_defaults(void);

// Each returns what holds for one game: its own setting, or else that of all games.
enum difficulty settings_difficulty(const struct settings *settings, const struct game *game);
int settings_lives(const struct settings *settings, const struct game *game);

// Returns the code of coins.currency, or "" if none is set.
const char *settings_currency(const struct settings *settings);

// Gives coins.pulse_worth in minor units, and zero with no currency. Fails if the two do not fit.
bool settings_pulse_worth(const struct settings *settings, int64_t *minor, struct error *error);

// Returns a game's own settings, packed as its setup's `variant`.
int settings_variant(const struct settings *settings, const struct game *game);

// Reads a value as people write it. A wrong one changes nothing, and fails with the cause.
bool setting_parse(const struct setting *setting, const char *value, struct settings *settings,
                   struct error *error);

// Returns a value as the file would have it.
struct text setting_format(const struct setting *setting, const struct settings *settings);

// Returns its help for the settings file and the reference page.
struct text setting_file_help(const struct setting *setting);

// Returns what it accepts, as "0 to 100" or "free, paid".
struct text setting_range(const struct setting *setting);

// Returns the value one step up or down from the present one. A text stays as it is.
struct text setting_step(const struct setting *setting, const struct settings *settings, int by);
