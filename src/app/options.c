#include "app/options.h"

#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-path.h>
#include <unistd.h>

#include "games/list.h"
#include "settings/config.h"
#include "settings/forms.h"

enum { MAX_SECONDS = 31 * 24 * 60 * 60 };

static const struct option LONG_OPTIONS[] = {
    {"config", required_argument, NULL, 'c'},
    {"state", required_argument, NULL, 's'},
    {"set", required_argument, NULL, 'S'},
    {"game", required_argument, NULL, 'g'},
    {"events", required_argument, NULL, 'e'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"csv", no_argument, NULL, 'C'},
    {"size", required_argument, NULL, 'z'},
    {"seconds", required_argument, NULL, 't'},
    {"frames", required_argument, NULL, 'f'},
    {"every", required_argument, NULL, 'n'},
    {"wav", required_argument, NULL, 'w'},
    {"seed", required_argument, NULL, 'r'},
    {"script", required_argument, NULL, 'i'},
    {"bot", no_argument, NULL, 'b'},
    {0},
};

static void note_group(struct options *options, int code, const char *name)
{
    const enum option_group group = code == 'C'             ? OPTIONS_REPORT
                                    : strchr("ztfnw", code) ? OPTIONS_OUTPUT
                                    : strchr("rib", code)   ? OPTIONS_RENDER
                                                            : 0;
    if (group && options->given_count < COUNT_OF(options->given)) {
        options->given[options->given_count].group = group;
        options->given[options->given_count++].name = name;
    }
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
    options->game = value;
    return games_find(value) || failure(error, "there is no game \"%s\"; there are %s", value,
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
    case 'c':
        return read_path(&options->config, &options->config_given, value, error);
    case 's':
        return read_path(&options->state, &options->state_given, value, error);
    case 'S':
        return read_override(options, value, error);
    case 'g':
        return read_game(options, value, error);
    case 'z':
        return read_size(options, value, error);
    case 't':
        return read_seconds(options, value, error);
    case 'n':
        return read_every(options, value, error);
    case 'r':
        return read_whole(value, 0, UINT64_MAX, &options->seed, error);
    case 'e':
        options->events = value;
        return true;
    case 'f':
        options->frames = value;
        return true;
    case 'w':
        options->wav = value;
        return true;
    case 'i':
        options->script = value;
        return true;
    default:
        options->help |= code == 'h';
        options->version |= code == 'V';
        options->csv |= code == 'C';
        options->bot |= code == 'b';
        return true;
    }
}

// The built program has its files beside it, and the installed one in ../share.
static char *find_share(void)
{
    const char *chosen = getenv("FLAPCADE_SHARE");
    if (chosen)
        return allocate_text("%s", chosen);
    char program[PATH_MAX] = "";
    if (!realpath("/proc/self/exe", program))
        return allocate_text("/usr/share/flapcade");
    const char *folder = dirname(program);
    char *share = allocate_text("%s/share", folder);
    if (access(share, F_OK) == 0)
        return share;
    free(share);
    return allocate_text("%s/../share/flapcade", folder);
}

static char *find_user_path(uint64_t kind, const char *name, const char *installed)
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

    options->share = find_share();
    if (!options->config)
        options->config =
            find_user_path(SD_PATH_USER_CONFIGURATION, "flapcade/flapcade.conf", INSTALLED_CONFIG);
    if (!options->state)
        options->state = find_user_path(SD_PATH_USER_SHARED, "flapcade", INSTALLED_STATE);
    return true;
}

void options_finish(struct options *options)
{
    free(options->config);
    free(options->state);
    free(options->share);
}
