// The cabinet's insides, which its screens share. A screen, such as attract or result, is a table
// of policy and callbacks. A scene is one showing of a screen, with that showing's state.
#pragma once

#include "base/rng.h"
#include "cabinet/at_home.h"
#include "cabinet/cabinet.h"
#include "cabinet/cup/cup.h"
#include "cabinet/dispensing.h"
#include "cabinet/link_exchange.h"
#include "cabinet/live_settings.h"
#include "cabinet/power_key.h"
#include "cabinet/roster.h"
#include "cabinet/screens/outcome.h"
#include "cabinet/service/pin_guard.h"
#include "cabinet/service_entry.h"
#include "cabinet/set_up_offer.h"
#include "games/list.h"

enum { WARNING_SECONDS = 5 };

struct scene {
    const struct screen *screen;
    const struct game *game; // whose session or scenery it shows
    struct session *session; // its own, or NULL
    void *state;             // the screen's, zeroed at first
    int ticks, idle_ticks;
    int idle_limit_seconds, age_limit_seconds; // the screen's, unless it changes them
    bool is_busy;                              // likewise
    bool asks_for_credit;                      // so the credits are shown even over a game
};

// How a screen's tick ended. cabinet/flow.c says which screen each leads to.
enum next { NEXT_STAY, NEXT_ON, NEXT_BACK, NEXT_NAME, NEXT_CUP, NEXT_ATTRACT };

struct screen {
    const char *name; // in the event log
    size_t state_size;

    // How long it may go without a press, and how long it may last whatever is pressed.
    // Both are zero for a screen that ends by itself.
    int idle_limit_seconds, age_limit_seconds;
    bool is_attract;
    bool precedes_choice;  // of the game, so its price is not yet known
    bool is_display_only;  // nobody can play or pay here, so it shows no credits or faults
    bool is_game;          // people are playing, so nothing should cover or disturb the picture
    bool is_busy;          // a play or a score would be lost by leaving it
    bool is_operators;     // players have no part in it
    bool inherits_session; // it lies over the last scene's game, with no wipe between them

    void (*enter)(struct cabinet *cabinet, struct scene *scene);
    enum next (*tick)(struct cabinet *cabinet, struct scene *scene,
                      const struct input_frame *input);
    void (*draw)(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage);

    // The rest may be NULL.
    bool (*is_skipped)(const struct cabinet *cabinet); // there is nothing to choose on it
    // Readies `draw` to show the next tick, as `cabinet_predict` describes.
    bool (*predict)(const struct cabinet *cabinet, struct scene *scene,
                    const struct input_frame *input);
    enum next (*time_up)(struct cabinet *cabinet, struct scene *scene);
    void (*leave)(struct cabinet *cabinet, struct scene *scene); // for whatever reason
    void (*finish)(struct scene *scene);                         // frees what the state holds
};

// What a screen leaves for the next.
struct handover {
    const struct game *game; // the present scene's, unless another has been chosen
    int level;
    struct outcome outcome;
    bool needs_pin;
    enum exit_request exit;
};

// A scene can overrule the coin lockout, until the next scene.
enum lockout { LOCKOUT_USUAL, LOCKOUT_CLOSED, LOCKOUT_OPEN };

struct cabinet {
    struct cabinet_parts parts;
    struct machine_status status;
    struct cabinet_requests requests;
    enum store_state store_state; // as of this tick
    bool presumed_paid;           // it was paid, and the menu's settings have been lost since
    struct setting_trial trial;
    const struct setting *edited_setting; // on the menu's keyboard or in its pick-list
    struct settings settings;
    struct link_view link;
    struct link_request link_request; // the operator's, until it is taken
    struct problems problems;
    struct text booked_faults[PART_COUNT];
    enum disk_condition logged_disk;

    struct scene *scene;
    struct scene *leaving; // still drawn while it is wiped away
    int wipe_ticks_left;
    bool predicting; // the scene is drawn a tick ahead
    enum lockout lockout;
    struct handover handover;

    int64_t ticks;
    int64_t coin_tick, denied_tick; // of the last of each, for the credit line to show
    int64_t pulse_tick;             // of the last coin pulse, whether or not it is saved yet
    int64_t press_tick;             // of the last press or touch
    int unbooked_pulses[COIN_CHUTES];
    struct dispensing dispensing;
    struct pin_guard pin_guard;
    struct set_up_offer set_up_offer;
    struct power_key power_key;
    struct volume_keys volume_keys;
    struct rng play_seeds, demo_seeds;
    struct roster roster;
    struct cup cup;
    struct service_entry service_entry;
    int attract_cycle; // one for each game shown

    bool bot_first;
    struct session *replay_first;
};

// Replaces the scene with a new one, of the game that was handed over. The old one stays valid
// until the next change.
struct scene *scene_show(struct cabinet *cabinet, const struct screen *screen);

void scene_destroy(struct scene *scene);

// Returns the ticks until the scene times out, or INT_MAX if it does not.
int scene_ticks_left(const struct scene *scene);

// Draws the scene, and the one that is being wiped away.
void scene_draw(const struct cabinet *cabinet, const struct view *screen, float blend);

// Returns the view that scenes are drawn in, for finding what a finger is on.
struct view scene_screen(const struct cabinet *cabinet);

// Gives the place of a finger that has just come down, in screen units.
bool scene_tap(const struct cabinet *cabinet, const struct input_frame *input, vec2 *at);

void scene_sound(struct cabinet *cabinet, const char *name);
void scene_log(struct cabinet *cabinet, struct log_event event);

static inline const char *scene_word(const struct cabinet *cabinet, const char *name)
{
    return theme_word(cabinet->parts.theme, name);
}
