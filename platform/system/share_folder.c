#include "platform/system/share_folder.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/common.h"

// The built program has its files beside it, and the installed one in ../share.
char *share_folder_find(void)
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
