#include "base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum { OPEN_FOLDERS_MAX = 16 };

bool tree_is_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool tree_is_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool tree_list(const char *folder, struct name_table *names)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (!text_equal(entries[i]->d_name, ".") && !text_equal(entries[i]->d_name, ".."))
            name_table_add(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count >= 0 || errno == ENOENT;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)type, (void)place;
    return S_ISDIR(status->st_mode) ? rmdir(path) : unlink(path);
}

bool tree_remove(const char *path)
{
    return nftw(path, remove_entry, OPEN_FOLDERS_MAX, FTW_PHYS | FTW_DEPTH) == 0 || errno == ENOENT;
}

static bool close_after(int file, bool done)
{
    const int cause = errno;
    const bool closed = file >= 0 && close(file) == 0;
    if (!done)
        errno = cause;
    return done && closed;
}

bool tree_sync_names(const char *folder)
{
    const int file = open(folder, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return close_after(file, file >= 0 && fsync(file) == 0);
}

static int sync_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    return type == FTW_SL || tree_sync_names(path) ? 0 : -1;
}

bool tree_sync(const char *path)
{
    return nftw(path, sync_entry, OPEN_FOLDERS_MAX, FTW_PHYS | FTW_DEPTH) == 0;
}

bool tree_write(const char *path, const void *bytes, size_t size)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    return close_after(file, file >= 0 && file_write_at(file, bytes, size, 0));
}
