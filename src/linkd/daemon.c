#include "linkd/daemon.h"

#include <libgen.h>
#include <malloc.h>
#include <mosquitto.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"
#include "linkd/local.h"
#include "platform/system/clock.h"

#define TICK (50 * MILLISECOND)
#define CHECK_EVERY (500 * MILLISECOND)

enum { STATUS_USAGE = 2 };
enum { WATCH_SIGNALS = LOCAL_POLLFDS, WATCH_UPLINK, WATCH_HUB, WATCHED };

struct places {
    struct path config, folder, scratch;
    struct path socket; // empty where systemd has made it
};

struct daemon {
    struct places places;
    struct link_config config;
    struct uplink uplink;
    const struct hub_calls *hub_calls;
    struct hub hub;
    struct local local;
    enum link_state logged;
    uint64_t zone;
    nanos tick_due, check_due;
};

static struct places places_in(const char *state)
{
    return (struct places){link_config_path(state), path_format("%s/link", state),
                           path_format("%s/link", state), link_socket_path(state)};
}

static bool find_places(struct places *places, int argc, char **argv)
{
    if (argc == 3 && text_equal(argv[1], "--state")) {
        *places = places_in(argv[2]);
        return true;
    }
    const char *credentials = getenv("CREDENTIALS_DIRECTORY"), *state = getenv("STATE_DIRECTORY"),
               *runtime = getenv("RUNTIME_DIRECTORY");
    if (argc != 1 || !credentials || !state || !runtime)
        return false;
    *places = (struct places){.config = link_config_path(credentials),
                              .folder = path_format("%s", state),
                              .scratch = path_format("%s", runtime)};
    return true;
}

// The lock lasts until the process ends or is replaced.
static bool claim_folder(const char *folder, struct error *error)
{
    const int file = path_make_folder(folder) ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return failure(error, "%s: %m", folder);
    return flock(file, LOCK_EX | LOCK_NB) == 0 ||
           failure(error, "another flapcade-link is using %s", folder);
}

static bool start(struct daemon *daemon, struct error *error)
{
    const struct places *places = &daemon->places;
    const bool is_hub = daemon->config.role == LINK_ROLE_HUB;
    if (!places->socket.chars[0] && sd_listen_fds(true) != 1)
        return failure(error, "flapcade-link.socket has given no socket");
    if (!claim_folder(places->folder.chars, error))
        return false;
    daemon->local = (struct local){
        .listener =
            places->socket.chars[0] ? channel_listen(places->socket.chars) : SD_LISTEN_FDS_START,
        .uplink = &daemon->uplink,
        .hub = is_hub ? &daemon->hub : NULL,
    };
    if (daemon->local.listener < 0)
        return failure(error, "%s: %m", places->socket.chars);
    if (is_hub && !daemon->hub_calls->init(&daemon->hub, &daemon->config, places->folder.chars,
                                           places->scratch.chars, error))
        return false;
    uplink_init(&daemon->uplink, &daemon->config, places->folder.chars);
    return true;
}

static void stop(struct daemon *daemon)
{
    local_finish(&daemon->local);
    if (daemon->places.socket.chars[0])
        unlink(daemon->places.socket.chars);
    uplink_finish(&daemon->uplink);
    if (daemon->local.hub)
        daemon->hub_calls->finish(&daemon->hub);
}

static void log_state(struct daemon *daemon)
{
    const struct mqtt_status status = uplink_status(&daemon->uplink);
    if (status.state == daemon->logged)
        return;
    daemon->logged = status.state;
    log_message("link %s%s%s", link_state_name(status.state), status.detail.chars[0] ? ": " : "",
                status.detail.chars);
    sd_notifyf(false, "STATUS=%s", link_state_name(status.state));
}

// Returns false once link.conf has changed.
static bool tick(struct daemon *daemon)
{
    const nanos now = clock_now() + clock_suspended();
    if (daemon->local.hub)
        daemon->hub_calls->tick(&daemon->hub, now, clock_calendar());
    uplink_tick(&daemon->uplink, now);
    local_tick(&daemon->local, now);
    if (clock_now() < daemon->check_due)
        return true;
    daemon->check_due = clock_now() + CHECK_EVERY;
    log_state(daemon);
    calendar_follow_zone(&daemon->zone);
    sd_notify(false, "WATCHDOG=1");
    struct link_config config;
    link_config_load(&config, daemon->places.config.chars, &(struct error){0});
    return link_config_hash(&config) == link_config_hash(&daemon->config);
}

// Returns true if it was stopped by a signal, and false if link.conf has changed.
static bool run(struct daemon *daemon, int signals)
{
    while (true) {
        if (clock_now() >= daemon->tick_due) {
            daemon->tick_due = clock_now() + TICK;
            if (!tick(daemon))
                return false;
        }
        struct pollfd watched[WATCHED] = {
            [WATCH_SIGNALS] = {.fd = signals, .events = POLLIN},
            [WATCH_UPLINK] = mqtt_pollfd(daemon->uplink.mqtt),
            [WATCH_HUB] =
                daemon->local.hub ? mqtt_pollfd(daemon->hub.mqtt) : (struct pollfd){.fd = -1},
        };
        local_pollfds(&daemon->local, watched);
        if (!clock_wait(watched, WATCHED, daemon->tick_due))
            continue;
        if (watched[WATCH_SIGNALS].revents)
            return true;
        local_serve(&daemon->local, watched);
        mqtt_serve(daemon->uplink.mqtt, watched[WATCH_UPLINK].revents);
        if (daemon->local.hub)
            mqtt_serve(daemon->hub.mqtt, watched[WATCH_HUB].revents);
    }
}

static int catch_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

// Returns only if it fails.
static void become_hub(char **argv)
{
    char program[PATH_MAX] = "";
    const struct path hub = path_format(
        "%s/flapcade-link-hub", realpath("/proc/self/exe", program) ? dirname(program) : ".");
    execv(hub.chars, argv);
    log_message("%s: %m", hub.chars);
}

static bool is_on(const char *state)
{
    struct error error = {0};
    const bool on = link_is_on(state, &error);
    if (error.message[0])
        log_message("%s", error.message);
    return on;
}

int daemon_main(int argc, char **argv, const struct hub_calls *calls)
{
    if (argc == 3 && text_equal(argv[1], "--is-on"))
        return is_on(argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
    struct daemon daemon = {.hub_calls = calls};
    struct error error;
    if (!find_places(&daemon.places, argc, argv)) {
        const bool asked = argc == 2 && text_equal(argv[1], "--help");
        fputs("Usage: flapcade-link --state DIR | --is-on DIR\n\n"
              "Links the cabinet that uses DIR, as \"flapcade link\" has set it up.\n"
              "For the installed cabinet, systemd runs this by itself.\n"
              "--is-on only exits with 0 if that link is on, and otherwise with 1.\n",
              asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : STATUS_USAGE;
    }
    mallopt(M_ARENA_MAX, 1);
    const int signals = catch_signals();
    if (sodium_init() < 0 || mosquitto_lib_init() != MOSQ_ERR_SUCCESS)
        abort();
    const bool loaded = link_config_load(&daemon.config, daemon.places.config.chars, &error);
    if (loaded && daemon.config.role == LINK_ROLE_OFF) {
        log_message("the link is off");
        return EXIT_SUCCESS;
    }
    if (daemon.config.role == LINK_ROLE_HUB && !calls) {
        become_hub(argv);
        return EXIT_FAILURE;
    }
    if (!loaded || !start(&daemon, &error)) {
        log_message("%s", error.message);
        return EXIT_FAILURE;
    }
    const bool signalled = run(&daemon, signals);
    stop(&daemon);
    if (!signalled) {
        close_range(STDERR_FILENO + 1, ~0U, 0);
        execv("/proc/self/exe", argv);
        log_message("cannot start again: %m");
    }
    // A thread may still be connecting, so the libraries must not be taken down under it.
    _exit(signalled ? EXIT_SUCCESS : EXIT_FAILURE);
}
