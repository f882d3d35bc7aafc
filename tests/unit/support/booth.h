// A cabinet on the bench, with the real theme, games and store but no devices. Tests press its
// buttons and read its event log.
#pragma once

#include "app/media.h"
#include "app/store_thread.h"
#include "cabinet/cabinet.h"

struct booth {
    struct media media;
    struct config config;

    struct text state; // the store's folder, or empty to keep nothing
    struct controls *controls;
    struct ledger *ledger;
    struct store_thread *store;
    bool disk_stalled; // the store is not heard from while this is set
    struct cabinet *cabinet;
    const struct cabinet_requests *requests;

    struct machine_status status;
    struct panel panel;
    char log[8192]; // the latest events, one a line
};

// `settings` holds assignments as --set takes them, parted by spaces. `game` may be NULL. It starts
// as a 800x480 machine with every kind of control.
struct booth *booth_create(const char *game, const char *settings, const char *state);
void booth_destroy(struct booth *booth);

// Starts the program again. After a `crash` the old one has had no chance to tidy up.
void booth_restart(struct booth *booth, bool crash);

void booth_run(struct booth *booth, int ticks);

// Runs until the screen of that name shows, and fails the test if that takes longer.
void booth_run_to(struct booth *booth, const char *screen, int most_seconds);

// Each presses for one tick and lets go for one.
void booth_press(struct booth *booth, int pad, enum button button);
void booth_touch(struct booth *booth, float x, float y); // in screen units
void booth_coin(struct booth *booth);
void booth_service(struct booth *booth);

// Holds a button for that many ticks, and lets go for one.
void booth_hold(struct booth *booth, int pad, enum button button, int ticks);

// Moves the stick down the service menu to the row whose label begins so, and returns that row's
// place among those on the screen.
int booth_find_row(struct booth *booth, const char *label);

// Finds each row of a path such as "Settings/Picture", and chooses it.
void booth_choose(struct booth *booth, const char *path);

// Answers the service menu's question with yes.
void booth_confirm(struct booth *booth);

// Draws a frame, and fails the test if any sprite or sound so far was missing.
void booth_draw(struct booth *booth);

// Returns the frame as a bitmap for the caller to destroy.
struct surface booth_paint(struct booth *booth);

bool booth_shows(const struct booth *booth, const char *screen);
bool booth_logged(const struct booth *booth, const char *event);
int64_t booth_counter(const struct booth *booth, const char *name);
