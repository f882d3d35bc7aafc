// What the hub's web page needs to look like this cabinet: its words, colours and logo. Both calls
// wait for the maps, whose titles are among the words.
#pragma once

#include <jansson.h>

#include "cabinet/cabinet.h"

// Returns a number that changes when the look does.
uint64_t page_look_stamp(const struct cabinet *cabinet);

// Returns the look, for the caller to release. assets/web/page.js reads it.
json_t *page_look_create(const struct cabinet *cabinet);
