#include "store/disk/volume.h"

#include <errno.h>
#include <linux/magic.h>
#include <mntent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "store/disk/folder.h"

static bool has_free_bytes(const struct statvfs *system, uint64_t bytes)
{
    const uint64_t blocks = geteuid() == 0 ? system->f_bfree : system->f_bavail;
    return system->f_blocks == 0 || blocks * system->f_frsize >= bytes;
}

bool volume_check(const char *folder, struct disk *disk)
{
    struct statvfs system;
    if (statvfs(folder, &system) != 0)
        return true;
    if (system.f_flag & ST_RDONLY)
        return disk_failure(disk, folder, EROFS);
    return has_free_bytes(&system, 1) || disk_failure(disk, folder, ENOSPC);
}

bool volume_has_free(const char *folder, int64_t bytes)
{
    struct statvfs system;
    return statvfs(folder, &system) != 0 || has_free_bytes(&system, bytes);
}

bool volume_has_room(const char *folder)
{
    return volume_has_free(folder, VOLUME_ROOM_BYTES);
}

static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || path[length] == '\0');
}

// The list of mounts cannot tell, since the unit's sandbox binds the state folder onto itself.
static bool is_mounted(const struct mntent *entry)
{
    struct stat point, other;
    if (stat(entry->mnt_dir, &point) != 0)
        return errno != ENOENT;
    if (!hasmntopt(entry, "bind") && !hasmntopt(entry, "rbind"))
        return stat(path_format("%s/..", entry->mnt_dir).chars, &other) != 0 ||
               other.st_dev != point.st_dev;
    if (stat(entry->mnt_fsname, &other) != 0)
        return errno != ENOENT;
    return other.st_dev == point.st_dev && other.st_ino == point.st_ino;
}

bool volume_check_mounted(const char *folder, struct disk *disk)
{
    FILE *table = setmntent(_PATH_MNTTAB, "re");
    if (!table)
        return true;
    struct path real;
    if (!realpath(folder, real.chars))
        real = path_format("%s", folder);
    bool mounted = true;
    char line[2 * PATH_MAX];
    for (struct mntent entry; mounted && getmntent_r(table, &entry, line, sizeof line);) {
        const bool holds = is_within(folder, entry.mnt_dir) || is_within(real.chars, entry.mnt_dir);
        mounted = !holds || is_mounted(&entry);
        if (!mounted)
            *disk = (struct disk){
                DISK_NOT_MOUNTED,
                text_format("%s is in /etc/fstab, but is not mounted", entry.mnt_dir)};
    }
    endmntent(table);
    return mounted;
}

static bool is_ram_disk(dev_t device)
{
    const struct path link = path_format("/sys/dev/block/%u:%u", major(device), minor(device));
    struct path name = {""};
    return readlink(link.chars, name.chars, sizeof name.chars - 1) > 0 &&
           (strstr(name.chars, "/block/zram") || strstr(name.chars, "/block/ram"));
}

static bool is_in_ram(const char *folder)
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

bool volume_check_lasting(const char *folder, struct disk *disk)
{
    if (!is_in_ram(folder))
        return true;
    *disk =
        (struct disk){DISK_IN_RAM, text_format("%s is in RAM, and is lost at power-off", folder)};
    return false;
}
