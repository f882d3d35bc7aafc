// Finds what a folder offers for import. A stick may hold anything else besides, which is ignored.
#pragma once

#include "app/transfer/copy.h"
#include "base/path.h"

struct offered_item {
    char *from; // a file or a folder
    char *to;   // its place among the imports, as "brand/logo.png" or "themes/winter"
    bool is_from_backup;
};

// A zeroed one is empty.
struct offer {
    char *settings; // the settings file, or NULL
    struct offered_item *items;
    int count;
};

// `share` tells which packs there are. Near misses, such as logo.pdf, are added to `faults`.
bool offer_read(struct offer *offer, const char *folder, const char *share, struct problems *faults,
                struct transfer_error *error);
void offer_finish(struct offer *offer);

bool offer_has_logo(const struct offer *offer);

// Offers that picture as the logo, in place of any other.
void offer_set_logo(struct offer *offer, const char *path);

// Lists the places in a folder that have something to import: "" for the folder itself, and the
// name of each folder in it that holds settings, a logo or slides, as another cabinet's export
// does.
bool offer_list_places(const char *folder, const char *share, struct name_table *places,
                       struct transfer_error *error);
