#include "linkd/broker.h"

#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"
#include "link/secrets.h"
#include "link/view.h"

#define MOSQUITTO "/usr/sbin/mosquitto"
#define RESTART_AFTER SECOND
#define WELL_AFTER (3 * SECOND)

enum { SPARE_CONNECTIONS = 100 };

static const char ACCESS[] = "user hub\n"
                             "topic readwrite flapcade/#\n"
                             "user cabinet\n"
                             "topic write flapcade/cabinets/#\n"
                             "topic read flapcade/cabinets/+/online\n"
                             "topic read flapcade/hub/#\n"
                             "topic read flapcade/tables/#\n"
                             "user watch\n"
                             "topic read flapcade/#\n";

// Takes the text, and frees it.
static bool write_file(const char *folder, const char *name, char *text, struct error *error)
{
    const struct path path = path_format("%s/%s", folder, name);
    const bool written = path_write_atomically(path.chars, text, strlen(text), 0600) ||
                         failure(error, "%s: %m", path.chars);
    free(text);
    return written;
}

// Nothing is kept on the disk, since all publish again when they connect. Run as root, Mosquitto
// would become a user who cannot read these files, so it is told to stay who we are.
static char *configuration(const struct link_config *config, const char *folder)
{
    const struct passwd *user = getpwuid(geteuid());
    return allocate_text("user %s\n"
                         "persistence false\n"
                         "log_dest stderr\n"
                         "log_timestamp false\n"
                         "log_type warning\n"
                         "log_type error\n"
                         "connection_messages false\n"
                         "sys_interval 0\n"
                         "set_tcp_nodelay true\n"
                         "max_packet_size %d\n"
                         "max_queued_messages %d\n"
                         "memory_limit %d\n"
                         "allow_anonymous false\n"
                         "psk_file %s/broker.psk\n"
                         "acl_file %s/broker.acl\n"
                         "listener %d %s\n"
                         "max_connections %d\n"
                         "psk_hint flapcade\n"
                         "ciphers " BROKER_CIPHERS "\n"
                         "use_identity_as_username true\n",
                         user ? user->pw_name : "nobody", BROKER_PACKET_BYTES_MAX,
                         4 * LINKED_CABINETS_MAX, 256 << 20, folder, folder,
                         link_config_port(config), config->listen.chars,
                         LINKED_CABINETS_MAX + SPARE_CONNECTIONS);
}

bool broker_init(struct broker *broker, const struct link_config *config, const char *hub_secret,
                 const char *folder, struct error *error)
{
    *broker = (struct broker){.config_file = path_format("%s/broker.conf", folder)};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, 2 * LINKED_CABINETS_MAX + SPARE_CONNECTIONS);
    setrlimit(RLIMIT_NOFILE, &files);
    return (access(MOSQUITTO, X_OK) == 0 || failure(error, "a hub needs " MOSQUITTO ": %m")) &&
           write_file(folder, "broker.acl", allocate_text("%s", ACCESS), error) &&
           write_file(folder, "broker.psk",
                      allocate_text("hub:%s\ncabinet:%s\nwatch:%s\n", hub_secret,
                                    link_secret(config->key, "cabinet").chars,
                                    link_secret(config->key, "watch").chars),
                      error) &&
           write_file(folder, "broker.conf", configuration(config, folder), error);
}

void broker_finish(struct broker *broker)
{
    if (broker->process > 0) {
        kill(broker->process, SIGKILL);
        waitpid(broker->process, NULL, 0);
    }
    broker->process = 0;
}

static pid_t start(const char *config_file)
{
    const pid_t parent = getpid(), child = fork();
    if (child != 0)
        return MAX(child, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close_range(STDERR_FILENO + 1, ~0U, 0);
    // With no environment, it cannot speak to systemd in our name.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent)
        execle(MOSQUITTO, "mosquitto", "-c", config_file, NULL, (char *[]){NULL});
    _exit(EXIT_FAILURE);
}

void broker_tick(struct broker *broker, nanos now)
{
    if (broker->process && waitpid(broker->process, NULL, WNOHANG) != 0) {
        if (!broker->failing)
            log_message("Mosquitto has stopped, and will be started again");
        broker->process = 0;
        broker->due = now + (broker->failing ? WELL_AFTER : RESTART_AFTER);
        broker->failing = true;
    } else if (!broker->process && now >= broker->due) {
        broker->process = start(broker->config_file.chars);
        broker->due = now + WELL_AFTER;
    } else if (now >= broker->due) {
        broker->failing = false;
    }
}
