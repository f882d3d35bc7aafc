#include "app/cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-path.h>
#include <unistd.h>

#include "games/list.h"
#include "platform/system/share_folder.h"
#include "settings/config.h"
#include "settings/formats.h"

enum { MAX_SECONDS = 31 * 24 * 60 * 60 };

enum {
    OPTION_HELP = 'h',
    OPTION_CONFIG,
    OPTION_STATE,
    OPTION_SET,
    OPTION_GAME,
    OPTION_BOARD,
    OPTION_EVENTS,
    OPTION_VERSION,
    OPTION_CSV,
    OPTION_REPORT,
    OPTION_YES,
    OPTION_SIZE,
    OPTION_SECONDS,
    OPTION_FRAMES,
    OPTION_EVERY,
    OPTION_WAV,
    OPTION_SEED,
    OPTION_SCRIPT,
    OPTION_BOT,
};

static const struct option LONG_OPTIONS[] = {
    {"config", required_argument, NULL, OPTION_CONFIG},
    {"state", required_argument, NULL, OPTION_STATE},
    {"set", required_argument, NULL, OPTION_SET},
    {"game", required_argument, NULL, OPTION_GAME},
    {"board", no_argument, NULL, OPTION_BOARD},
    {"events", required_argument, NULL, OPTION_EVENTS},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"csv", no_argument, NULL, OPTION_CSV},
    {"report", no_argument, NULL, OPTION_REPORT},
    {"yes", no_argument, NULL, OPTION_YES},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"seconds", required_argument, NULL, OPTION_SECONDS},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"every", required_argument, NULL, OPTION_EVERY},
    {"wav", required_argument, NULL, OPTION_WAV},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"script", required_argument, NULL, OPTION_SCRIPT},
    {"bot", no_argument, NULL, OPTION_BOT},
    {0},
};

static void note_group(struct options *options, int code, const char *name)
{
    if (code == OPTION_CSV)
        options->given[OPTIONS_CSV] = name;
    else if (code == OPTION_REPORT)
        options->given[OPTIONS_DOCTOR] = name;
    else if (code == OPTION_YES)
        options->given[OPTIONS_IMPORT] = name;
    else if (code >= OPTION_SIZE && code <= OPTION_WAV)
        options->given[OPTIONS_OUTPUT] = name;
    else if (code >= OPTION_SEED && code <= OPTION_BOT)
        options->given[OPTIONS_RENDER] = name;
}

static bool read_whole(const char *value, uint64_t low, uint64_t high, uint64_t *number,
                       struct error *error)
{
    char *end;
    errno = 0;
    *number = strtoull(value, &end, 10);
    if (errno || end == value || *end || strchr(value, '-') || *number < low || *number > high)
        return failure(error, "\"%s\" is not a whole number from %ju to %ju", value, (uintmax_t)low,
                       (uintmax_t)high);
    return true;
}

static bool read_every(struct options *options, const char *value, struct error *error)
{
    uint64_t every;
    const bool good = read_whole(value, 1, INT_MAX, &every, error);
    options->every = (int)every;
    return good;
}

static bool read_seconds(struct options *options, const char *value, struct error *error)
{
    char *end;
    options->seconds = strtod(value, &end);
    return (!*end && options->seconds > 0 && options->seconds <= MAX_SECONDS) ||
           failure(error, "\"%s\" is not a time above 0 and up to %d", value, MAX_SECONDS);
}

static bool read_size(struct options *options, const char *value, struct error *error)
{
    struct picture_mode size;
    if (!form_size(value, error) || !form_parse_mode(value, &size, error))
        return false;
    options->width = size.width;
    options->height = size.height;
    return size.width || failure(error, "give a size such as 1280x720");
}

static bool read_override(struct options *options, const char *value, struct error *error)
{
    if (options->override_count == MAX_OVERRIDES)
        return failure(error, "more than %d settings; put them in a file", MAX_OVERRIDES);
    options->overrides[options->override_count++] = value;
    return config_override(&(struct config){0}, value, error);
}

static bool read_game(struct options *options, const char *value, struct error *error)
{
    const struct game *game = games_find(value);
    options->game = game ? game->name : NULL;
    return game || failure(error, "there is no game \"%s\"; there are %s", value,
                           games_names(ALL_GAMES).chars);
}

static bool read_path(char **path, bool *given, const char *value, struct error *error)
{
    free(*path);
    *path = allocate_text("%s", value);
    *given = true;
    return *value || failure(error, "the path is empty");
}

static bool read_option(struct options *options, int code, const char *value, struct error *error)
{
    switch (code) {
    case OPTION_CONFIG:
        return read_path(&options->config, &options->config_given, value, error);
    case OPTION_STATE:
        return read_path(&options->state, &options->state_given, value, error);
    case OPTION_SET:
        return read_override(options, value, error);
    case OPTION_GAME:
        return read_game(options, value, error);
    case OPTION_BOARD:
        return read_override(options, "cabinet.shows=board", error);
    case OPTION_SIZE:
        return read_size(options, value, error);
    case OPTION_SECONDS:
        return read_seconds(options, value, error);
    case OPTION_EVERY:
        return read_every(options, value, error);
    case OPTION_SEED:
        return read_whole(value, 0, UINT64_MAX, &options->seed, error);
    case OPTION_EVENTS:
        options->events = value;
        return true;
    case OPTION_FRAMES:
        options->frames = value;
        return true;
    case OPTION_WAV:
        options->wav = value;
        return true;
    case OPTION_SCRIPT:
        options->script = value;
        return true;
    default:
        options->help |= code == OPTION_HELP;
        options->version |= code == OPTION_VERSION;
        options->csv |= code == OPTION_CSV;
        options->report |= code == OPTION_REPORT;
        options->yes |= code == OPTION_YES;
        options->bot |= code == OPTION_BOT;
        return true;
    }
}

// Root and the unit use the installed cabinet's files, and anyone else their own XDG folders.
static char *default_path(uint64_t kind, const char *name, const char *installed)
{
    // systemd sets STATE_DIRECTORY for the unit, whose user is not root.
    char *path = NULL;
    if (geteuid() == 0 || getenv("STATE_DIRECTORY") || sd_path_lookup(kind, name, &path) < 0)
        return allocate_text("%s", installed);
    return path;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    *options = (struct options){.width = 1280, .height = 720, .every = 1};
    optind = opterr = 0;
    for (int code, index = 0; (code = getopt_long(argc, argv, ":h", LONG_OPTIONS, &index)) >= 0;) {
        if (code == ':')
            return failure(error, "%s needs a value", argv[optind - 1]);
        if (code == '?')
            return failure(error, "there is no option %s", argv[optind - 1]);
        if (!read_option(options, code, optarg, error))
            return failure(error, "--%s: %s", LONG_OPTIONS[index].name, error->message);
        note_group(options, code, LONG_OPTIONS[index].name);
    }
    if (optind < argc)
        options->command = argv[optind++];
    for (; optind < argc; optind++) {
        if (options->argument_count == MAX_ARGUMENTS)
            return failure(error, "\"%s\" is one word too many", argv[optind]);
        options->arguments[options->argument_count++] = argv[optind];
    }

    options->share = share_folder_find();
    if (!options->config)
        options->config = default_path(SD_PATH_USER_CONFIGURATION, "flapcade/flapcade.conf",
                                       "/etc/flapcade/flapcade.conf");
    if (!options->state)
        options->state = default_path(SD_PATH_USER_SHARED, "flapcade", "/var/lib/flapcade");
    return true;
}

void options_finish(struct options *options)
{
    free(options->config);
    free(options->state);
    free(options->share);
}
