#include "store/disk/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/tree.h"
#include "store/disk/owner.h"

// The PIN is not among them: it stays the one that the operator has just entered.
static const char *const NAMES[] = {
    "flapcade.db",  "flapcade.db-wal",  "flapcade.db.draft", "backups",
    "replays",      "secret",           "damaged-1.db",      "damaged-1.db-wal",
    "damaged-2.db", "damaged-2.db-wal", "imported",
};

static struct path pending_path(const char *folder)
{
    return path_format("%s/restoring", folder);
}

bool replacement_commit(const char *folder, const char *draft, struct disk *disk)
{
    const struct path pending = pending_path(folder);
    return (rename(draft, pending.chars) == 0 || disk_failure(disk, pending.chars, errno)) &&
           folder_sync(folder, disk);
}

static bool move_all(const char *from, const char *to, struct disk *disk)
{
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const struct path path = path_format("%s/%s", from, NAMES[i]);
        if (rename(path.chars, path_format("%s/%s", to, NAMES[i]).chars) != 0 && errno != ENOENT)
            return disk_failure(disk, path.chars, errno);
    }
    return folder_sync(to, disk) && folder_sync(from, disk);
}

static bool move(const char *from, const char *to, const char *parent, struct disk *disk)
{
    return (rename(from, to) == 0 || disk_failure(disk, from, errno)) && folder_sync(parent, disk);
}

static long newest_number(const char *folder)
{
    struct name_table names = {0};
    tree_list(path_format("%s/replaced", folder).chars, &names);
    long newest = 0;
    for (int i = 0; i < names.count; i++)
        newest = MAX(newest, strtol(names.by_index[i], NULL, 10));
    name_table_finish(&names);
    return newest;
}

struct path replacement_kept(const char *folder, int age)
{
    return path_format("%s/replaced/%ld", folder, newest_number(folder) - age);
}

bool replacement_finish(const char *folder, struct disk *disk)
{
    const struct path pending = pending_path(folder);
    if (!tree_is_folder(pending.chars))
        return true;
    const struct path old = path_format("%s/old", pending.chars);
    const struct path new = path_format("%s/new", pending.chars);
    const struct path kept = path_format("%s/replaced", folder);
    // While `old` is there, what the state folder holds is old too.
    if (path_exists(old.chars) &&
        !(move_all(folder, old.chars, disk) && folder_make(kept.chars, disk) &&
          move(old.chars, replacement_kept(folder, -1).chars, kept.chars, disk) &&
          folder_sync(pending.chars, disk)))
        return false;
    if (path_exists(new.chars) && !move_all(new.chars, folder, disk))
        return false;
    tree_remove(replacement_kept(folder, REPLACED_KEPT).chars);
    return (tree_remove(pending.chars) || disk_failure(disk, pending.chars, errno)) &&
           folder_sync(folder, disk);
}

void replacement_finish_if_free(const char *folder)
{
    if (!tree_is_folder(pending_path(folder).chars))
        return;
    const struct identity before = owner_become(folder);
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        replacement_finish(folder, &(struct disk){0});
    if (lock >= 0)
        close(lock);
    owner_switch(before);
}
