// The command line, with a default in place of each option that it leaves out.
#pragma once

#include "base/error.h"

enum { STATUS_OK, STATUS_FAILURE, STATUS_USAGE };
enum { MAX_OVERRIDES = 64, MAX_ARGUMENTS = 3 };

// Options that only some commands take.
enum option_group {
    OPTIONS_CSV,
    OPTIONS_DOCTOR,
    OPTIONS_IMPORT,
    OPTIONS_OUTPUT,
    OPTIONS_RENDER,
    OPTION_GROUPS
};

struct options {
    const char *command;                  // NULL to run the cabinet
    const char *arguments[MAX_ARGUMENTS]; // what follows the command's name
    int argument_count;

    char *config;      // the settings file
    bool config_given; // by --config, in which case it must exist
    char *state;       // the folder of the store
    bool state_given;
    bool reads_menu; // a command that opens no store sets it, to follow the service menu even so
    char *share;     // our art, sounds and maps
    const char *overrides[MAX_OVERRIDES]; // each --set, as "section.key=value"
    int override_count;
    const char *game;   // as the list of games spells it
    const char *events; // the event log's file, or NULL
    bool report;        // doctor --report
    bool yes;           // import --yes
    bool csv, help, version;
    // For each group, the name of an option from it that was given, or NULL. A command that does
    // not take the group names that option in its error.
    const char *given[OPTION_GROUPS];

    // For `render` and `replay`.
    int width, height;
    double seconds; // zero where not given
    uint64_t seed;
    const char *script;
    bool bot;
    const char *frames; // the folder for PNG files, or NULL
    int every;          // ticks from one of those to the next
    const char *wav;
};

// Fails with the cause on wrong usage. Call `options_finish` either way.
bool options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_finish(struct options *options);
