// The commands of the program. Each takes the parsed command line and returns the exit status. To
// add one, give it a row in commands.c, the man page and the bash completion.
#pragma once

#include "app/cli/options.h"

int command_run(const struct options *options);
int command_render(const struct options *options);
int command_replay(const struct options *options);
int command_check(const struct options *options);
int command_doctor(const struct options *options);
int command_scores(const struct options *options);
int command_plays(const struct options *options);
int command_collections(const struct options *options);
int command_audit(const struct options *options);
int command_export(const struct options *options);
int command_import(const struct options *options);
int command_link(const struct options *options);
int command_pin(const struct options *options);
int command_kiosk(const struct options *options);
int command_rescue(const struct options *options);
int command_theme(const struct options *options);
int command_bench(const struct options *options);

// For commands that read the state folder. Returns false after saying that there is none.
bool commands_check_state(const struct options *options);

// Reads the command line and runs the command that it names, or `run` if it names none.
int commands_main(int argc, char **argv, int (*run)(const struct options *options));
