#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/doctor/doctor.h"
#include "store/disk/database.h"
#include "store/disk/owner.h"
#include "store/disk/volume.h"

static bool check_writable(const char *folder, const char *path, struct disk *disk)
{
    const struct identity before = owner_become(folder);
    const int cause = faccessat(AT_FDCWD, path, R_OK | W_OK, AT_EACCESS) == 0 ? 0 : errno;
    owner_switch(before);
    return cause == 0 || cause == ENOENT || disk_failure(disk, path, cause);
}

static bool check_folder(const char *folder, struct disk *disk)
{
    return volume_check_mounted(folder, disk) && volume_check(folder, disk) &&
           check_writable(folder, folder, disk) &&
           check_writable(folder, database_path(folder).chars, disk) &&
           volume_check_lasting(folder, disk) &&
           (volume_has_room(folder) || disk_failure(disk, folder, ENOSPC));
}

bool doctor_state(FILE *out, const char *folder, const struct books *books,
                  const struct error *unread)
{
    fprintf(out, "\nState folder\n  %s\n", folder);
    struct disk disk;
    if (!check_folder(folder, &disk))
        return doctor_advise(out, disk.detail.chars);
    if (!books)
        return doctor_advise(out, unread->message);
    return books->restored == RESTORED_NEVER ||
           doctor_advise(out, "The books were damaged, and went back to a backup or to nothing. "
                              "Check them, then reset the faults in the service menu.");
}
