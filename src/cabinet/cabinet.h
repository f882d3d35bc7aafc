// The screens and the flow between them: attract, select, play, result, initials and service. It
// touches no device and reads no clock. Each tick it is given the input and the machine's status,
// calls the ledger and the controls, and returns the sounds, lamps and events that it wants as
// data.
#pragma once

#include "games/session.h"
#include "settings/config.h"
#include "store/ledger/ledger.h"
#include "types/brand.h"
#include "types/inventory.h"
#include "types/log_event.h"
#include "types/machine.h"

enum { EVENTS_PER_TICK = 96, WIPE_TICKS = TICKS_FROM_MS(330) };

struct cabinet;
struct controls;
struct sprites;
struct stick;

// All of these outlive the cabinet, unless they are replaced.
struct cabinet_parts {
    const struct theme *theme;
    const struct config *config;
    const struct sprites *sprites;
    const struct brand *brand;
    struct level_cache *level_cache;
    struct ledger *ledger;
    struct controls *controls;
    struct stick *stick;
    const struct game *only_game; // or NULL for those that the settings enable
    struct inventory inventory;
    uint64_t seed;
};

struct cabinet_requests {
    struct cues cues;
    struct lamps lamps;
    struct dispenser_request dispenser;
    bool paying_tickets; // a payout has yet to end
    enum exit_request exit;
    bool screen_off;
    bool muted;
    bool in_play;              // people are playing, so the display should be left alone
    int64_t set_clock;         // the seconds since 1970 to set the machine's clock to, or zero
    struct text set_time_zone; // likewise its zone, or empty
    bool reload;               // the settings file and the themes are to be read again
    struct log_event events[EVENTS_PER_TICK];
    int event_count;
};

struct cabinet *cabinet_create(const struct cabinet_parts *parts);
void cabinet_destroy(struct cabinet *cabinet);

// Lets go of all that was loaded from the theme, unless someone is playing. If it returns true,
// call `cabinet_replace_parts` next. The service menu stays open.
bool cabinet_release_parts(struct cabinet *cabinet);
void cabinet_replace_parts(struct cabinet *cabinet, const struct cabinet_parts *parts);

// Runs a tick. What it returns lasts until the next.
const struct cabinet_requests *cabinet_tick(struct cabinet *cabinet,
                                            const struct input_frame *input,
                                            const struct machine_status *status);

// Until the next tick, draws the game as if that tick had been run with this input. Nothing else
// changes. Returns false if the screen or its game cannot do that.
bool cabinet_predict(struct cabinet *cabinet, const struct input_frame *input);

void cabinet_draw(const struct cabinet *cabinet, const struct view *screen, float blend);

// The settings in force, which the service menu can change.
const struct settings *cabinet_settings(const struct cabinet *cabinet);

// Says whether those settings were read from the store, and every change since is on the disk.
bool cabinet_settings_are_saved(const struct cabinet *cabinet);

// Tells the operator of wrong settings, art, sounds or maps.
void cabinet_add_problems(struct cabinet *cabinet, const struct problems *problems);

// Has the bot make a play of the first game, as a person would, on the first tick.
void cabinet_start_bot(struct cabinet *cabinet);

// Shows a replay, which becomes the cabinet's, on the first tick.
void cabinet_start_replay(struct cabinet *cabinet, struct session *replay);

// Returns the name of the screen, as the event log has it.
const char *cabinet_screen(const struct cabinet *cabinet);

// Returns the play on the screen, a demo or not, or NULL.
const struct session *cabinet_session(const struct cabinet *cabinet);
