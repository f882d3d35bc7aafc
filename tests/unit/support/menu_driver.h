// Works the service menu by its labels, with a finger or with a stick and two buttons. A label is
// matched whole if it can be, or else by its beginning. cabinet/service/targets.h has their forms.
#pragma once

#include "tests/unit/support/test_cabinet.h"

enum hand { BY_TOUCH, BY_STICK };

// Scrolls or moves the cursor until a target is in view, and selected if by stick. Returns its
// area.
struct rect driver_find(struct test_cabinet *cab, enum hand hand, const char *label);

// Says whether the page has a target, scrolling to look for it.
bool driver_has(struct test_cabinet *cab, const char *label);

// Chooses each target of a path such as "Resets/Clear all scores/[confirm]".
void driver_choose(struct test_cabinet *cab, enum hand hand, const char *path);

// Steps a row's value that many times, down if negative.
void driver_step(struct test_cabinet *cab, enum hand hand, const char *label, int steps);

// Adds to the text on a keyboard or keypad. It does not press Done.
void driver_type(struct test_cabinet *cab, enum hand hand, const char *text);

// Returns the value that a row shows.
const char *driver_value(struct test_cabinet *cab, const char *label);
