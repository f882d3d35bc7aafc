// The real app, with its theme, games and store but no devices. Tests press its buttons and read
// its event log. Art is decoded only as it is drawn, and sounds not at all.
#pragma once

#include "app/app.h"
#include "app/loops/model_dispenser.h"

struct test_cabinet {
    // What it is started with, each time. Any may be empty.
    struct text game, overrides;
    struct text config; // the settings file
    struct text state;  // the store's folder
    bool disk_stalled;  // the store is not heard from while this is set

    // The app and, for short, its parts. A restart replaces them all.
    struct text share, assignments; // which its options point into
    struct app *app;
    struct controls *controls;
    struct ledger *ledger;
    struct cabinet *cabinet;
    const struct cabinet_requests *requests;

    struct machine_status status;
    struct input_frame input;
    struct model_dispenser dispenser; // its paper outlasts a restart
    char log[8192];                   // the latest events, one a line
};

// `settings` holds assignments as --set takes them, separated by spaces. `game` may be NULL. It
// starts as a 800x480 machine with every kind of control.
struct test_cabinet *test_cabinet_create(const char *game, const char *settings, const char *state);
void test_cabinet_destroy(struct test_cabinet *cab);

// Starts the program again. With `crash`, what the cabinet would book as it shuts down is lost.
// This is no power cut: all that it booked before is saved, and the store is closed cleanly.
void test_cabinet_restart(struct test_cabinet *cab, bool crash);

// Returns the key of a table of Flap or Hop, which have no maps.
struct table_key test_table_key(const char *game, const char *rules);

void test_cabinet_run(struct test_cabinet *cab, int ticks);

// Runs until the screen of that name shows, and fails the test if that takes longer.
void test_cabinet_run_to(struct test_cabinet *cab, const char *screen, int most_seconds);

// Each presses for one tick and lets go for one.
void test_cabinet_press(struct test_cabinet *cab, int pad, enum button button);
void test_cabinet_touch(struct test_cabinet *cab, float x, float y); // in screen units
void test_cabinet_coin(struct test_cabinet *cab);
void test_cabinet_service(struct test_cabinet *cab);

// Holds a button for that many ticks, and lets go for one.
void test_cabinet_hold(struct test_cabinet *cab, int pad, enum button button, int ticks);

// Moves the stick down the service menu to the row whose label begins so, and returns that row's
// place among those on the screen.
int test_cabinet_find_row(struct test_cabinet *cab, const char *label);

// Finds each row of a path such as "Settings/Picture", and chooses it.
void test_cabinet_choose(struct test_cabinet *cab, const char *path);

// Answers the service menu's question with yes.
void test_cabinet_confirm(struct test_cabinet *cab);

// Draws a frame, and fails the test if any sprite or sound so far was missing.
void test_cabinet_draw(struct test_cabinet *cab);

// Returns the frame as a bitmap for the caller to destroy.
struct surface test_cabinet_paint(struct test_cabinet *cab);

bool test_cabinet_shows(const struct test_cabinet *cab, const char *screen);
bool test_cabinet_logged(const struct test_cabinet *cab, const char *event);
int64_t test_cabinet_counter(const struct test_cabinet *cab, const char *name);
