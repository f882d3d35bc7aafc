// The calendar as a label. A machine with no clock battery starts long ago; that counts as unset.
#pragma once

#include "base/text.h"

struct calendar_moment {
    int64_t date; // seconds since 1970; zero if unset
    int64_t day;  // local, as 20270131; zero if unset
    int hour;     // local; negative if unset
};

struct calendar_moment calendar_moment(int64_t seconds);

// Returns local time as "2027-01-31 18:05", or nothing for an unset date.
struct text calendar_text(int64_t date);

// Takes up a change of the machine's time zone, for all threads. It reads the disk, so it is not
// for the frame thread. `known` starts at zero and is kept between calls.
void calendar_follow_zone(uint64_t *known);
