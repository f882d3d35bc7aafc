// A page for picking one of a list. The list is asked for at each tick, so it may change while it
// is shown, as when something is plugged in.
#pragma once

#include "cabinet/service/page.h"

// What is left empty is not shown; without a label, the value is.
struct pick {
    struct text value, label, detail, help;
    const char *icon;
    colour swatch;
};

// Fills in a zeroed item, or returns false past the last.
typedef bool pick_source(const struct cabinet *cabinet, void *context, int index,
                         struct pick *pick);

// Takes the value that was picked. The list then closes.
typedef void pick_taker(struct service *service, void *context, const char *value);

// The strings are copied. Only `title`, `source` and `take` must be given.
struct pick_request {
    const char *title;
    const char *help;     // for the items that have none
    const char *in_force; // the value to mark, and to begin at
    const char *if_empty; // what to say while there are no items
    pick_source *source;
    pick_taker *take;
    void *context; // such as the state of the page below, which lasts as long
};

void pick_list_open(struct service *service, const struct pick_request *request);
