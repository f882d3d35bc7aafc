// What the hub's operator decides for all the cabinets: when the tables began, the course, and the
// names that are hidden. Nothing else that comes over the link changes what a cabinet does.
#pragma once

#include "link/shared_tables.h"

enum { EVENT_ID_SIZE = 17, HIDDEN_NAMES_MAX = 100, EVENT_COURSE_MAX = 9999 };

struct link_event {
    char id[EVENT_ID_SIZE]; // random; empty until an event is started, and every score then counts
    int course;             // as game.course; zero leaves it to each cabinet
    int hidden_count;
    char hidden[HIDDEN_NAMES_MAX][SCORE_NAME_SIZE];
};

bool link_event_equal(const struct link_event *a, const struct link_event *b);

// Names match in any letter case, and whatever spaces they have.
bool link_event_hides(const struct link_event *event, const char *name);

// Returns false if there is no room for another name.
bool link_event_hide(struct link_event *event, const char *name);
void link_event_unhide(struct link_event *event, const char *name);

// Takes the hidden names off their scores, which keep their places.
void link_event_mask_table(const struct link_event *event, struct shared_table *table);
void link_event_mask(const struct link_event *event, struct shared_boards *boards);
