// Dates, for labelling what happened. A machine with no clock battery starts long ago; a time
// before 2025 counts as unset. A date is in seconds since 1970, and a day is written as 20270131.
// Zero is unknown for both.
#pragma once

#include "base/text.h"

enum { DAY_STARTS_DEFAULT = 4 * 60 }; // minutes after midnight

struct calendar_moment {
    int64_t date;
    int hour; // local; negative if unset
};

struct calendar_moment calendar_moment(int64_t seconds);

// Returns the local day, which turns `day_starts` minutes after midnight.
int64_t calendar_day(int64_t seconds, int day_starts);

int64_t calendar_add_days(int64_t day, int days);

// Returns local time as "2027-01-31 18:05", or nothing for an unset date.
struct text calendar_text(int64_t date);

// Returns "2027-01-31", or nothing for an unknown day.
struct text calendar_day_text(int64_t day);

// Reads "2027-01-31". Returns zero if that is no day of the calendar.
int64_t calendar_parse_day(const char *text);

// Takes up a change of the machine's time zone, for all threads. It reads the disk, so it is not
// for the frame thread. `known` starts at zero and is kept between calls.
void calendar_follow_zone(uint64_t *known);
