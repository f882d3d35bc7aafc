#include "store/model/disk_status.h"

#include <errno.h>
#include <string.h>

bool disk_failure(struct disk *disk, const char *path, int cause)
{
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        disk->condition = DISK_FULL;
    else if (cause == EROFS || cause == EACCES || cause == EPERM)
        disk->condition = DISK_READ_ONLY;
    else
        disk->condition = DISK_FAILING;
    disk->detail = text_format("%s: %s", path, strerror(cause));
    return false;
}

const char *disk_condition_name(enum disk_condition condition)
{
    static const char *const names[DISK_CONDITIONS] = {
        [DISK_OPENING] = "opening",     [DISK_WELL] = "well",
        [DISK_SLOW] = "slow",           [DISK_FULL] = "full",
        [DISK_READ_ONLY] = "read_only", [DISK_FAILING] = "failing",
        [DISK_IN_RAM] = "in_ram",       [DISK_NEWER_SCHEMA] = "newer_schema",
        [DISK_IN_USE] = "in_use",       [DISK_NOT_MOUNTED] = "not_mounted",
    };
    return names[condition];
}
