// The command line, and the folders that follow from who runs it.
#pragma once

#include "base/error.h"

enum { STATUS_OK, STATUS_FAILURE, STATUS_USAGE };
enum { MAX_OVERRIDES = 64, MAX_ARGUMENTS = 2 };

#define INSTALLED_CONFIG "/etc/flapcade/flapcade.conf"
#define INSTALLED_STATE "/var/lib/flapcade"

// Options that only some commands take.
enum option_group { OPTIONS_REPORT = 1 << 0, OPTIONS_OUTPUT = 1 << 1, OPTIONS_RENDER = 1 << 2 };

struct options {
    const char *command;                  // NULL to run the cabinet
    const char *arguments[MAX_ARGUMENTS]; // what follows the command's name
    int argument_count;

    char *config;      // the settings file
    bool config_given; // so that it must exist
    char *state;       // the folder of the store
    bool state_given;
    char *share; // our art, sounds and maps
    const char *overrides[MAX_OVERRIDES];
    int override_count;
    const char *game;
    const char *events;
    bool csv, help, version;
    struct {
        enum option_group group;
        const char *name;
    } given[16]; // for refusing those that the command does not take
    int given_count;

    // For drawing with no device.
    int width, height;
    double seconds; // zero where not given
    uint64_t seed;
    const char *script;
    bool bot;
    const char *frames;
    int every;
    const char *wav;
};

// Fails with the cause on wrong usage. Call `options_finish` either way.
bool options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_finish(struct options *options);
