// A page of the service menu. Most are lists, and give only `list`; one that takes over the screen
// and the controls gives `tick` and `draw` instead. Pages stack, and each has its own state.
#pragma once

#include "cabinet/scene.h"
#include "cabinet/service/targets.h"

struct service;

struct page {
    const char *title; // the name of a word; NULL if its list always sets the menu's title
    const char *icon;  // a sprite; NULL for that of the row that opens it, or of the page below
    size_t state_size;

    // Says what the rows are, at each tick, and acts on the one that is chosen.
    void (*list)(struct service *service, void *state, struct menu *menu);
    // Called when the operator goes back. Returns true to keep the page open. May be NULL.
    bool (*back)(struct service *service, void *state);
    // Draws a picture in the room that a short list leaves below it. May be NULL.
    void (*draw_below)(const struct cabinet *cabinet, const void *state, const struct stage *stage,
                       struct rect area);

    // Returns false to close the page. No button does that by itself, though the menu still times
    // out when nothing is pressed for two minutes.
    bool (*tick)(struct service *service, void *state, const struct input_frame *input);
    // Draws over the menu's plain ground.
    void (*draw)(const struct cabinet *cabinet, const void *state, const struct stage *stage);
    // Lists what can be touched, and returns the words of its title. May be NULL.
    const char *(*targets)(const struct cabinet *cabinet, const void *state,
                           struct targets *targets);

    // Called as it closes, for whatever reason. May be NULL.
    void (*leave)(struct service *service, void *state);
};

struct cabinet *service_cabinet(struct service *service);

// Returns the list that the service menu is showing, or NULL.
const struct menu *service_menu(const struct cabinet *cabinet);

// Returns what can be touched on the page that it is showing, or NULL if it is closed.
const struct targets *service_targets(const struct cabinet *cabinet);

// Returns that page's title. The menu must be open.
const char *service_title(const struct cabinet *cabinet);

// Opens a page on top of the present one, and returns its zeroed state.
void *service_open(struct service *service, const struct page *page);

// Closes the top page at the end of this tick.
void service_close(struct service *service);

// Closes the whole menu likewise.
void service_close_all(struct service *service);

// Notes that the operator has entered the PIN or chosen it, and so need not be told it.
void service_note_pin_known(struct service *service);

// Takes a real keyboard's keys as typed, for this tick. Its coin keys are digits meanwhile, so the
// lockout is closed.
void service_expect_typing(struct service *service, enum typing typing);

// Adds a row that opens a page, with the page's title and icon. Its help is the word that is named
// like the title with "-help" after it, if there is one.
void service_link(struct service *service, struct menu *menu, const struct page *page);

extern const struct page set_up_page, set_up_offer_page, pin_notice_page, machine_page, tests_page;
extern const struct page pin_page, new_pin_page, home_page, sections_page, prices_page, audits_page,
    scores_page, claim_code_page, charts_page, resets_page, screen_test_page, clock_page,
    faults_page, bind_page, coin_check_page, calibrate_page, input_test_page;
extern const struct page brand_page, stick_page;
