#include "platform/system/process.h"

#include <inttypes.h>
#include <linux/kd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"

#define CLEAR_SCREEN "\033[H\033[2J"
#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"

enum { STATUS_POWER_OFF = 80, STATUS_RESTART = 81, STATUS_TO_LOGIN = 82 };
enum { PINGS_PER_TIMEOUT = 10 };

static sigset_t handled_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGUSR1);
    return signals;
}

// The unit gives us its terminal as standard input.
static void set_console(const char *text, int screen_mode, int keyboard_mode)
{
    if (ioctl(STDIN_FILENO, KDSKBMODE, keyboard_mode) != 0 ||
        dprintf(STDIN_FILENO, "%s", text) < 0 || ioctl(STDIN_FILENO, KDSETMODE, screen_mode) != 0)
        log_message("cannot set the console's mode: %m");
}

void process_init(struct process *process)
{
    const sigset_t signals = handled_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    // By default the kernel may wake us 50 µs late, which would add that much input latency.
    prctl(PR_SET_TIMERSLACK, 1UL);

    uint64_t timeout_us = 0;
    sd_watchdog_enabled(false, &timeout_us);
    *process = (struct process){
        .under_unit = getenv("FLAPCADE_UNIT") != NULL,
        .watchdog_interval = (nanos)timeout_us * MICROSECOND / PINGS_PER_TIMEOUT,
    };
    if (process->under_unit)
        set_console(CLEAR_SCREEN HIDE_CURSOR, KD_GRAPHICS, K_OFF);
}

void process_finish(struct process *process)
{
    if (process->under_unit)
        set_console(SHOW_CURSOR, KD_TEXT, K_UNICODE);
}

enum process_signal process_check_in(struct process *process, nanos now)
{
    if (now >= process->next_ping) {
        sd_notify(false, process->next_ping ? "WATCHDOG=1" : "READY=1");
        process->next_ping =
            process->watchdog_interval ? now + process->watchdog_interval : INT64_MAX;
    }
    const sigset_t signals = handled_signals();
    const int signal = sigtimedwait(&signals, NULL, &(struct timespec){0});
    return signal < 0 ? SIGNAL_NONE : signal == SIGUSR1 ? SIGNAL_REPORT : SIGNAL_STOP;
}

int process_exit_status(const struct process *process, enum exit_request request)
{
    static const int statuses[] = {
        [EXIT_TO_LOGIN] = STATUS_TO_LOGIN,
        [EXIT_RESTART] = STATUS_RESTART,
        [EXIT_POWER_OFF] = STATUS_POWER_OFF,
    };
    return process->under_unit ? statuses[request] : EXIT_SUCCESS;
}

void process_set_status(const char *line)
{
    sd_notifyf(false, "STATUS=%s", line);
}

static bool tell_unit(struct sockaddr_un address, const char *line)
{
    const int unit = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    const bool told = unit >= 0 &&
                      connect(unit, (const struct sockaddr *)&address, sizeof address) == 0 &&
                      send(unit, line, strlen(line), MSG_NOSIGNAL) >= 0;
    if (unit >= 0)
        close(unit);
    return told;
}

static void ask_clock_setter(struct text line)
{
    if (!tell_unit((struct sockaddr_un){AF_UNIX, "/run/flapcade-clock"}, line.chars))
        log_message("cannot set the machine's clock: %m");
}

void process_mark_paid(bool paid)
{
    if (!tell_unit((struct sockaddr_un){AF_UNIX, "/run/flapcade-paid"}, paid ? "paid" : "free"))
        log_message("cannot mark the cabinet as paid or free: %m");
}

void process_set_clock(int64_t calendar)
{
    ask_clock_setter(text_format("%" PRId64 "\n", calendar));
}

void process_set_time_zone(const char *zone)
{
    ask_clock_setter(text_format("zone %s\n", zone));
}

bool process_unit_is_running(void)
{
    return access("/sys/fs/cgroup/system.slice/flapcade.service", F_OK) == 0;
}
