#include "app/cli/commands.h"

#include <stdio.h>

#include "base/log.h"
#include "base/text.h"
#include "games/list.h"

struct command {
    const char *name, *usage, *help;
    int (*run)(const struct options *options);
    int least_arguments, most_arguments;
    bool takes[OPTION_GROUPS];
};

static const struct command commands[] = {
    {"render", "", "run the cabinet with no device, as fast as it goes", command_render, 0, 0,
     .takes = {[OPTIONS_OUTPUT] = true, [OPTIONS_RENDER] = true}},
    {"replay", "FILE", "play a recorded game; takes render's outputs", command_replay, 1, 1,
     .takes = {[OPTIONS_OUTPUT] = true}},
    {"check", "", "check the settings, theme and levels", command_check, 0, 0, .takes = {0}},
    {"doctor", "[--report]", "say what to fix; --report adds details for a bug report",
     command_doctor, 0, 0, .takes = {[OPTIONS_DOCTOR] = true}},
    {"scores", "[today|DATE] [--csv]", "print the score tables, or those of a day", command_scores,
     0, 1, .takes = {[OPTIONS_CSV] = true}},
    {"plays", "[--csv]", "print every play", command_plays, 0, 0, .takes = {[OPTIONS_CSV] = true}},
    {"collections", "[--csv]", "print every collection", command_collections, 0, 0,
     .takes = {[OPTIONS_CSV] = true}},
    {"audit", "[--csv]", "print the books", command_audit, 0, 0, .takes = {[OPTIONS_CSV] = true}},
    {"export", "DIR", "write reports, settings and a backup in DIR/CABINET", command_export, 1, 1,
     .takes = {0}},
    {"import", "DIR [--yes]", "say what DIR's settings, brand and themes change; --yes takes them",
     command_import, 1, 1, .takes = {[OPTIONS_IMPORT] = true}},
    {"link", "host|join KEY [HOST]|off|status",
     "share scores with other cabinets; \"link help\" has more", command_link, 0, 3,
     .takes = {[OPTIONS_CSV] = true}},
    {"pin", "[NEW]", "print or set the service PIN", command_pin, 0, 1, .takes = {0}},
    {"kiosk", "on|off", "make this machine boot into the cabinet, or undo that", command_kiosk, 1,
     1, .takes = {0}},
    {"rescue", "", "do what flapcade.txt on the boot partition asks", command_rescue, 0, 0,
     .takes = {0}},
    {"theme", "new DIR", "start a theme", command_theme, 2, 2, .takes = {0}},
    {"bench", "", "measure a frame's cost and advise a canvas", command_bench, 0, 0, .takes = {0}},
};

static void print_help(void)
{
    printf("Usage: flapcade [COMMAND] [OPTIONS]\n\n"
           "With no command, runs the cabinet on this machine's screen.\n\nCommands:\n");
    for (int i = 0; i < COUNT_OF(commands); i++)
        printf("  %-28s %s\n", text_format("%s %s", commands[i].name, commands[i].usage).chars,
               commands[i].help);
    printf("\nOptions:\n"
           "  --config FILE            the settings file\n"
           "  --state DIR              the folder of scores, credits and books\n"
           "  --set SECTION.KEY=VALUE  one setting, over the file and the menu\n"
           "  --game NAME              offer only one of %s\n"
           "  --board                  show a leaderboard and nothing else\n"
           "  --events FILE            log what happens, one event a line\n"
           "  --help, --version\n"
           "\nFor render and replay:\n"
           "  --size WxH               the picture's size (1280x720)\n"
           "  --seconds N              how long to run\n"
           "  --frames DIR, --every N  write every Nth tick as DIR/000120.png\n"
           "  --wav FILE               write the sound\n"
           "\nFor render:\n"
           "  --seed N                 the seed of all that is random (0)\n"
           "  --script FILE            input, in lines such as \"120 p1.start down\"\n"
           "  --bot                    with --game: the bot plays one game to its end\n",
           games_names(ALL_GAMES).chars);
}

static bool check_usage(const struct command *command, const struct options *options,
                        struct error *error)
{
    if (options->argument_count < command->least_arguments ||
        options->argument_count > command->most_arguments)
        return failure(error, "usage: flapcade %s %s", command->name, command->usage);
    for (int group = 0; group < OPTION_GROUPS; group++)
        if (options->given[group] && !command->takes[group])
            return failure(error, "%s does not take --%s", command->name, options->given[group]);
    return true;
}

static bool find_command(const char *name, struct command *command, struct error *error)
{
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(commands[i].name, name)) {
            *command = commands[i];
            return true;
        }
    }
    return failure(error, "there is no command \"%s\"", name);
}

int commands_main(int argc, char **argv, int (*run)(const struct options *options))
{
    struct options options;
    struct error error;
    struct command command = {.name = "the cabinet", .usage = "", .run = run};
    const bool parsed = options_parse(&options, argc, argv, &error);

    int status = STATUS_OK;
    if (parsed && options.help) {
        print_help();
    } else if (parsed && options.version) {
        puts("flapcade " FLAPCADE_VERSION);
    } else if (parsed && (!options.command || find_command(options.command, &command, &error)) &&
               check_usage(&command, &options, &error)) {
        status = command.run(&options);
    } else {
        log_message("%s (see flapcade --help)", error.message);
        status = STATUS_USAGE;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_message("standard output: %m");
        status = STATUS_FAILURE;
    }
    options_finish(&options);
    return status;
}
