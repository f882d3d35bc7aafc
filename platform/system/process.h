// This process among others: its signals, and what it owes to systemd and to the console when it
// runs as flapcade.service. Run by hand it leaves the console alone, so no crash can spoil it.
#pragma once

#include "types/machine.h"

enum process_signal { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_REPORT };

struct process {
    bool under_unit;
    nanos watchdog_interval; // zero where there is no watchdog
    nanos next_sign_of_life;
};

// Call it before any thread starts. Under the unit it makes the console dark and deaf.
void process_init(struct process *process);

// Gives the console back.
void process_finish(struct process *process);

// Call it at every frame: it reports ready, feeds the watchdog, and returns a signal that came.
enum process_signal process_check_in(struct process *process, nanos now);

// Returns the exit status by which the unit knows the request; see systemd/after-exit.
int process_exit_status(const struct process *process, enum exit_request request);

// Sets the line that `systemctl status` shows for the unit.
void process_set_status(const char *line);

// Asks flapcade-clock.socket to set the machine's clock and its RTC, in seconds since 1970. It does
// not wait. Only the unit's user may.
void process_set_clock(int64_t calendar);

// Says whether flapcade.service is running on this machine.
bool process_unit_is_running(void);
