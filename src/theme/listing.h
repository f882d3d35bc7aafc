// The entries of one folder of a theme.
#pragma once

#include "base/common.h"

struct folder_listing {
    char **paths;
    int count;
};

// Lists all but . and .., in the order of `compare`, which is given names. On failure it sets
// errno, and the listing is empty.
bool listing_init(struct folder_listing *listing, const char *folder,
                  int (*compare)(const char *a, const char *b));
void listing_finish(struct folder_listing *listing);

// Returns the name of an entry, without its folder.
const char *listing_name(const struct folder_listing *listing, int index);
