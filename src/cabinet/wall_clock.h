// The cabinet's calendar. The operator's correction is kept as an offset, and the machine is asked
// to set its own clock. Once that clock has been set, by us or by anyone, the offset is dropped.
#pragma once

#include "cabinet/scene.h"

#define CLOCK_OFFSET_KEY "clock:offset"
#define CLOCK_SEEN_KEY "clock:seen" // the corrected time, hourly while there is an offset

// Takes the machine's status as the cabinet's, with the calendar corrected.
void wall_clock_tick(struct cabinet *cabinet, const struct machine_status *status);

// Returns what a cabinet with these books would make of the machine's calendar.
int64_t wall_clock_correct(const struct books *books, int64_t machine);

// Corrects the calendar to this many seconds since 1970.
void wall_clock_set(struct cabinet *cabinet, int64_t calendar);

// Goes back to the machine's own clock.
void wall_clock_reset(struct cabinet *cabinet);

// Says whether it is now within hours such as "22:00-08:00". With an unset clock it never is.
bool wall_clock_is_within(const struct cabinet *cabinet, const char *hours);
