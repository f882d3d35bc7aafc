#include "platform/system/node.h"

#include <sys/stat.h>
#include <unistd.h>

bool node_awaits_udev(const char *path)
{
    struct stat status;
    return access(path, R_OK | W_OK) != 0 && stat(path, &status) == 0 && status.st_gid == 0;
}
