// flapcade link: turns the link on and off by writing link.conf, and asks flapcade-link for the
// rest.

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/link_thread.h"
#include "app/transfer/draft.h"
#include "base/log.h"
#include "link/address.h"
#include "link/client.h"
#include "link/report.h"
#include "link/secrets.h"
#include "platform/system/program.h"

enum { ANSWER_MS = 5000, LINKING_STEPS = 60, LINKING_STEP_MS = 250 };

struct invocation {
    const struct options *options;
    const char *const *words; // after the subcommand's name
    int count;
    struct link_client client;
    struct error error;
};

static bool is_run_by_systemd(const struct invocation *call)
{
    return link_state_is_installed(call->options->state) && path_exists("/run/systemd/system");
}

// Discovery takes a few seconds, in which the state means little.
static void await_link(struct invocation *call)
{
    struct link_client *client = &call->client;
    for (int step = 0; step < LINKING_STEPS; step++) {
        if (!client->channel.open) {
            usleep(LINKING_STEP_MS * 1000);
            link_client_connect(client, call->options->state);
        }
        link_client_await(client, LINKING_STEP_MS);
        if (client->view.state == LINK_UP || client->view.state == LINK_REFUSED)
            return;
    }
}

static bool put_in_force(struct invocation *call, const struct link_config *config)
{
    if (config->role != LINK_ROLE_OFF && !link_is_installed())
        return failure(&call->error, "install the package flapcade-link first");
    if (!link_config_save(config, call->options->state, &call->error))
        return false;
    link_client_finish(&call->client);
    call->client = (struct link_client){.view.config = *config};
    // It also watches the file, but not until the first boot after "make install".
    return !is_run_by_systemd(call) || geteuid() != 0 || !link_is_installed() ||
           program_run("systemctl start flapcade-link-switch.service", &call->error);
}

static bool report_linking(struct invocation *call)
{
    const struct link_view *view = &call->client.view;
    if (!is_run_by_systemd(call)) {
        printf("For this state folder, keep this running: flapcade-link --state %s\n",
               call->options->state);
        return true;
    }
    fflush(stdout);
    await_link(call);
    link_report_status(stdout, view);
    return view->state == LINK_UP || failure(&call->error, "not linked yet; it will keep trying");
}

static bool host(struct invocation *call)
{
    struct link_config config = call->client.view.config;
    if (config.role != LINK_ROLE_HUB) {
        config = (struct link_config){.role = LINK_ROLE_HUB};
        link_key_make(config.key);
    }
    if (call->count)
        config.address = (struct text){0};
    for (int i = 0; i < call->count; i++) {
        const char *name = strpbrk(call->words[i], ":.") ? "address" : "key";
        if (!link_config_set(&config, name, call->words[i], &call->error))
            return false;
    }
    if (!put_in_force(call, &config))
        return false;
    printf("This machine is the hub. Its key is %s\n"
           "On each other cabinet, use the service menu, or: sudo flapcade link join %s%s%s\n",
           config.key, config.key, config.address.chars[0] ? " " : "",
           link_address_shown(config.address.chars).chars);
    return report_linking(call);
}

static bool join(struct invocation *call)
{
    struct link_config config = {.role = LINK_ROLE_CABINET};
    return link_config_set(&config, "key", call->words[0], &call->error) &&
           (call->count < 2 || link_config_set(&config, "address", call->words[1], &call->error)) &&
           put_in_force(call, &config) && report_linking(call);
}

static bool turn_off(struct invocation *call)
{
    const struct link_config before = call->client.view.config;
    if (!put_in_force(call, &(struct link_config){0}))
        return false;
    puts("The link is off.");
    if (before.role == LINK_ROLE_HUB)
        printf("To be the same hub again: sudo flapcade link host %s\n", before.key);
    return true;
}

static bool is_on(struct invocation *call)
{
    return call->client.view.config.role != LINK_ROLE_OFF ||
           failure(&call->error, "the link is off");
}

static bool has_answered(struct invocation *call)
{
    return is_on(call) && (call->client.view.state != LINK_STARTING || call->client.channel.open ||
                           failure(&call->error, "flapcade-link is not running"));
}

static bool print_status(struct invocation *call)
{
    if (call->options->csv && !has_answered(call))
        return false;
    (call->options->csv ? link_report_cabinets_csv : link_report_status)(stdout,
                                                                         &call->client.view);
    return true;
}

static bool print_scores(struct invocation *call)
{
    const struct link_view *view = &call->client.view;
    if (call->count && !text_equal(text_lower(call->words[0]).chars, "today"))
        return failure(&call->error, "expected \"today\", not \"%s\"", call->words[0]);
    if (!has_answered(call))
        return false;
    if (!view->has_tables)
        return failure(&call->error, "the hub has not been heard: %s",
                       link_report_state(view->state));
    link_report_scores(stdout, view, call->count ? SPAN_TODAY : SPAN_ALL_TIME, call->options->csv);
    return true;
}

static bool print_key(struct invocation *call)
{
    if (is_on(call))
        puts(call->client.view.config.key);
    return is_on(call);
}

static bool print_watch_key(struct invocation *call)
{
    if (is_on(call))
        puts(link_secret(call->client.view.config.key, "watch").chars);
    return is_on(call);
}

static bool order(struct invocation *call, enum hub_command_kind kind, int course)
{
    struct link_client *client = &call->client;
    if (!has_answered(call))
        return false;
    link_client_command(
        client,
        &(struct hub_command){kind, text_format("%s", call->count ? call->words[0] : ""), course});
    if (!link_client_await(client, ANSWER_MS))
        return failure(&call->error, "flapcade-link did not answer");
    return !client->refusal.chars[0] || failure(&call->error, "%s", client->refusal.chars);
}

static bool new_event(struct invocation *call)
{
    return order(call, HUB_NEW_EVENT, 0);
}

static bool set_course(struct invocation *call)
{
    const char *word = text_equal(call->words[0], "off") ? "0" : call->words[0];
    char *end;
    const long course = strtol(word, &end, 10);
    if (end == word || *end || course < 0 || course > EVENT_COURSE_MAX)
        return failure(&call->error, "a course is a number from 1 to %d, or off", EVENT_COURSE_MAX);
    return order(call, HUB_COURSE, (int)course);
}

static bool hide(struct invocation *call)
{
    return order(call, HUB_HIDE, 0);
}

static bool unhide(struct invocation *call)
{
    return order(call, HUB_UNHIDE, 0);
}

static bool forget(struct invocation *call)
{
    return order(call, HUB_FORGET, 0);
}

static const struct subcommand {
    const char *name, *usage, *help;
    bool (*run)(struct invocation *call);
    int least, most;
    bool replaces_config;
} subcommands[] = {
    {"status", "[--csv]", "say how the link stands; on the hub, each cabinet too", print_status, 0,
     0, false},
    {"host", "[KEY] [BROKER]", "make this machine the hub, and print its key", host, 0, 2, true},
    {"join", "KEY [HOST]", "join the hub that has this key", join, 1, 2, true},
    {"off", "", "leave, or stop being the hub", turn_off, 0, 0, true},
    {"key", "", "print the key", print_key, 0, 0, false},
    {"watch-key", "", "print the key with which an MQTT tool can read", print_watch_key, 0, 0,
     false},
    {"scores", "[today] [--csv]", "print the shared tables", print_scores, 0, 1, false},
    {"new-event", "", "on the hub: start the shared tables afresh", new_event, 0, 0, false},
    {"course", "NUMBER|off", "on the hub: set one course for all", set_course, 1, 1, false},
    {"hide", "NAME", "on the hub: hide a name everywhere", hide, 1, 1, false},
    {"unhide", "NAME", "on the hub: show it again", unhide, 1, 1, false},
    {"forget", "CABINET", "on the hub: drop a cabinet that is down, with its scores", forget, 1, 1,
     false},
};

static int print_usage(FILE *out)
{
    fputs("Usage: flapcade link, and one of these\n", out);
    for (int i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-24s %s\n",
                text_format("%s %s", subcommands[i].name, subcommands[i].usage).chars,
                subcommands[i].help);
    return out == stdout ? STATUS_OK : STATUS_USAGE;
}

int command_link(const struct options *options)
{
    const char *name = options->argument_count ? options->arguments[0] : "status";
    struct invocation call = {options, options->arguments + 1,
                              .count = MAX(options->argument_count - 1, 0)};
    const struct subcommand *subcommand = NULL;
    for (int i = 0; i < COUNT_OF(subcommands); i++)
        if (text_equal(subcommands[i].name, name))
            subcommand = &subcommands[i];
    if (!subcommand || call.count < subcommand->least || call.count > subcommand->most)
        return print_usage(text_equal(name, "help") ? stdout : stderr);
    if (geteuid() != 0 && !options->state_given && !link_state_is_installed(options->state))
        log_message("this is the link of %s; for the installed cabinet, use sudo", options->state);

    draft_resume_import(options->state);
    const bool done = (link_client_open(&call.client, options->state, &call.error) ||
                       subcommand->replaces_config) &&
                      subcommand->run(&call);
    link_client_finish(&call.client);
    if (!done)
        log_message("%s", call.error.message);
    return done ? STATUS_OK : STATUS_FAILURE;
}
