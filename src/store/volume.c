#include "store/volume.h"

#include <errno.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "store/folder.h"

bool volume_check(const char *folder, struct disk *disk)
{
    struct statvfs system;
    if (statvfs(folder, &system) != 0)
        return true;
    if (system.f_flag & ST_RDONLY)
        return disk_failure(disk, folder, EROFS);
    if (system.f_blocks > 0 && (geteuid() == 0 ? system.f_bfree : system.f_bavail) == 0)
        return disk_failure(disk, folder, ENOSPC);
    return true;
}

static bool is_ram_disk(dev_t device)
{
    const struct path link = path_format("/sys/dev/block/%u:%u", major(device), minor(device));
    struct path name = {""};
    return readlink(link.chars, name.chars, sizeof name.chars - 1) > 0 &&
           (strstr(name.chars, "/block/zram") || strstr(name.chars, "/block/ram"));
}

bool volume_is_in_ram(const char *folder)
{
    struct statfs system;
    struct stat status;
    struct sysinfo machine;
    if (statfs(folder, &system) != 0 || stat(folder, &status) != 0 || sysinfo(&machine) != 0)
        return false;
    const uint32_t type = (uint32_t)system.f_type;
    // An overlay's upper layer may be mounted out of sight, but its size gives a tmpfs away.
    if (type == OVERLAYFS_SUPER_MAGIC)
        return (uint64_t)system.f_blocks * system.f_bsize <=
               (uint64_t)machine.totalram * machine.mem_unit;
    return type == TMPFS_MAGIC || type == RAMFS_MAGIC || is_ram_disk(status.st_dev);
}
