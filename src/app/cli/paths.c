#include "app/cli/paths.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <systemd/sd-path.h>
#include <unistd.h>

#include "base/common.h"

#define INSTALLED_CONFIG "/etc/flapcade/flapcade.conf"
#define INSTALLED_STATE "/var/lib/flapcade"

// The built program has its files beside it, and the installed one in ../share.
char *paths_share(void)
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

char *paths_config(void)
{
    return find_user_path(SD_PATH_USER_CONFIGURATION, "flapcade/flapcade.conf", INSTALLED_CONFIG);
}

char *paths_state(void)
{
    return find_user_path(SD_PATH_USER_SHARED, "flapcade", INSTALLED_STATE);
}
