// The process's signals and, when it runs as flapcade.service ("the unit"), its dealings with
// systemd and the console. Run by hand it leaves the console alone, so a crash cannot spoil it.
#pragma once

#include "types/machine.h"

enum process_signal { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_REPORT };

struct process {
    bool under_unit;
    nanos watchdog_interval; // zero where there is no watchdog
    nanos next_ping;
};

// Call it before any thread starts. Under the unit it blanks the console and turns off its
// keyboard.
void process_init(struct process *process);

// Gives the console back.
void process_finish(struct process *process);

// Call it at every frame. It tells systemd READY once, pings the watchdog, and returns any pending
// signal: SIGUSR1 as SIGNAL_REPORT, and SIGHUP, SIGINT or SIGTERM as SIGNAL_STOP.
enum process_signal process_check_in(struct process *process, nanos now);

// Returns the exit status that asks systemd/after-exit to carry out the request.
int process_exit_status(const struct process *process, enum exit_request request);

// Sets the line that `systemctl status` shows for the unit.
void process_set_status(const char *line);

// Asks flapcade-clock.socket to set the machine's clock and its RTC, in seconds since 1970. It does
// not wait. Only the unit's user may.
void process_set_clock(int64_t calendar);

// Asks it likewise for a time zone, such as "Europe/Berlin".
void process_set_time_zone(const char *zone);

// Likewise asks flapcade-paid.socket to make or remove the file that says that play is paid.
void process_mark_paid(bool paid);

// Says whether flapcade.service is running on this machine.
bool process_unit_is_running(void);
