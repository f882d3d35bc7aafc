// Something that happened, for the event log. docs/commands.md lists them.
#pragma once

#include "base/text.h"

enum log_event_kind {
    LOG_SCREEN,      // `name` is the screen's
    LOG_DEMO,        // `name` is the game's, here and down to LOG_RANK
    LOG_RECORD_DEMO, // the demo is the replay of the best score
    LOG_LEVELS,
    LOG_START,          // `number` of players
    LOG_CONTINUE,       // likewise
    LOG_PASSED_TODAY,   // `number` was the score to beat
    LOG_PASSED_EVER,    // likewise
    LOG_OVER,           // `player` scored `number`
    LOG_RECORD,         // the leaderboard celebrates a score of `number`
    LOG_RANK,           // `player` is at place `number`
    LOG_WINNER,         // `player` has won, or shares the win; `name` is the game's or "cup"
    LOG_NAMED,          // `player` entered `initials`
    LOG_SLIDE,          // `number` counts from 1
    LOG_COIN,           // `number` of credits held
    LOG_SERVICE_CREDIT, // likewise
    LOG_TICKETS,        // a payout has ended
    LOG_PAUSE,          // `name` is "on", "off" or "leave"
    LOG_VOLUME,         // `number` is the level, or zero when muted
    LOG_RIGHT_PIN,
    LOG_WRONG_PIN,
    LOG_SET_UP, // the guided set-up is done
    LOG_RELOAD,
    LOG_TARGET,  // `name` is its label
    LOG_MENU,    // `name` is the page's title
    LOG_STICK,   // `name` is the job's, and `result` how it ended
    LOG_BOUND,   // `name` says what
    LOG_DISK,    // `name` is its condition
    LOG_FAULT,   // `name` is the part's
    LOG_DISPLAY, // `name` is the mode's, or NULL with no picture
    LOG_FRAMES,
};

// Its strings must last until it has been written, at the end of the tick.
struct log_event {
    enum log_event_kind kind;
    const char *name;
    int player; // from 0
    int number;
    union {
        char initials[16];
        const char *result;
        struct {
            int paid, owed;
        } tickets;
        struct {
            float x, y; // from 0 to 1 across and down the upright picture
        } target;
        struct {
            int presses, targets, selected, rotation;
            bool secret;
        } menu;
        struct {
            const char *connector, *driver, *screen_id;
            int width, height;
        } display;
        struct {
            double seconds, frame_ms, read_to_vblank_ms, press_to_vblank_ms;
            int flips, missed, presses;
        } frames;
    };
};

// Returns its line of the log, from the event's name on: "over game=flap player=1 score=12".
struct text log_event_format(const struct log_event *event);
