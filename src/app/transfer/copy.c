#include "app/transfer/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/tree.h"
#include "theme/file_names.h"

enum { BLOCK_BYTES = 256 << 10 };

static bool is_litter(const char *name)
{
    // A Mac ends the name of a folder's icon with a carriage return, or on FAT with U+F00D.
    return file_name_matches(name, "@(.*|~$*|__MACOSX|Icon\r|Icon\xef\x80\x8d|?(eh)thumbs.db|"
                                   "desktop.ini|System Volume Information|$RECYCLE.BIN|RECYCLER|"
                                   "FOUND.[0-9][0-9][0-9]|LOST.DIR|lost+found|*Zone.Identifier)");
}

bool copy_list(const char *folder, struct name_table *names, struct transfer_error *error)
{
    struct name_table all = {0};
    const bool listed = tree_list(folder, &all) || transfer_system_failure(error, folder);
    for (int i = 0; i < all.count; i++)
        if (!is_litter(all.by_index[i]))
            name_table_add(names, all.by_index[i]);
    name_table_finish(&all);
    return listed;
}

bool copy_folder_holds(const char *folder, const char *pattern)
{
    struct name_table names = {0};
    if (tree_is_folder(folder))
        tree_list(folder, &names);
    bool found = false;
    for (int i = 0; !found && i < names.count; i++)
        found = file_name_matches(names.by_index[i], pattern);
    name_table_finish(&names);
    return found;
}

// Returns why something is not copied, or an empty text.
static struct text reason_to_leave(const struct stat *status, int depth)
{
    if (S_ISLNK(status->st_mode))
        return text_format("it is a link; put the file itself there");
    if (S_ISDIR(status->st_mode) && depth >= COPY_DEPTH_MAX)
        return text_format("it is more than %d folders deep", COPY_DEPTH_MAX);
    if (!S_ISDIR(status->st_mode) && !S_ISREG(status->st_mode))
        return text_format("it is not a file");
    if (S_ISREG(status->st_mode) && status->st_size > COPY_FILE_BYTES_MAX)
        return text_format("it is larger than the limit of %d MB", COPY_FILE_BYTES_MAX >> 20);
    return (struct text){""};
}

static bool measure(const char *path, int depth, struct copy_size *size,
                    struct transfer_error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || transfer_system_failure(error, path);
    if (reason_to_leave(&status, depth).chars[0])
        return true;
    const bool is_folder = S_ISDIR(status.st_mode);
    size->folders += is_folder;
    size->files += !is_folder;
    size->bytes += is_folder ? 0 : status.st_size;
    if (size->bytes > COPY_BYTES_MAX || size->files + size->folders > COPY_FILES_MAX)
        return transfer_failure(error, TRANSFER_TOO_LARGE,
                                "%s: a cabinet holds at most %d MB of imports, in %d files", path,
                                COPY_BYTES_MAX >> 20, COPY_FILES_MAX);
    struct name_table names = {0};
    bool measured = !is_folder || copy_list(path, &names, error);
    for (int i = 0; measured && i < names.count; i++)
        measured =
            measure(path_format("%s/%s", path, names.by_index[i]).chars, depth + 1, size, error);
    name_table_finish(&names);
    return measured;
}

bool copy_measure(const char *path, struct copy_size *size, struct transfer_error *error)
{
    return measure(path, 0, size, error);
}

static bool have_same_bytes(const char *a, const char *b)
{
    struct error error;
    size_t sizes[2];
    char *first = file_read(a, COPY_FILE_BYTES_MAX, &sizes[0], &error);
    char *second = file_read(b, COPY_FILE_BYTES_MAX, &sizes[1], &error);
    const bool same = first && second && sizes[0] == sizes[1] && !memcmp(first, second, sizes[0]);
    free(first);
    free(second);
    return same;
}

bool copy_is_same(const char *a, const char *b)
{
    struct stat first, second;
    if (lstat(a, &first) != 0 || lstat(b, &second) != 0)
        return false;
    if (!S_ISDIR(first.st_mode) || !S_ISDIR(second.st_mode))
        return (first.st_dev == second.st_dev && first.st_ino == second.st_ino) ||
               (first.st_size == second.st_size && have_same_bytes(a, b));
    struct name_table names = {0};
    bool same = tree_list(a, &names) && tree_list(b, &names);
    for (int i = 0; same && i < names.count; i++)
        same = copy_is_same(path_format("%s/%s", a, names.by_index[i]).chars,
                            path_format("%s/%s", b, names.by_index[i]).chars);
    name_table_finish(&names);
    return same;
}

// It stops at the size that was checked, even if the file has grown since.
static bool copy_bytes(int source, const char *from, const char *to, off_t size,
                       struct transfer_error *error)
{
    const int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (target < 0)
        return transfer_system_failure(error, to);
    char *block = allocate(BLOCK_BYTES, 1);
    bool copied = true;
    for (off_t done = 0; copied && done < size;) {
        errno = EIO; // if the file ends early
        const ssize_t got = pread(source, block, MIN(size - done, BLOCK_BYTES), done);
        const ssize_t put = got > 0 ? pwrite(target, block, got, done) : -1;
        copied = put > 0 || transfer_system_failure(error, got > 0 ? to : from);
        done += put;
    }
    free(block);
    return (close(target) == 0 || !copied || transfer_system_failure(error, to)) && copied;
}

static bool copy_file(const struct copier *copier, const char *from, const char *to, off_t size)
{
    if (copier->may_link && link(from, to) == 0)
        return true;
    owner_switch(copier->reader);
    const int source = open(from, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    owner_switch(copier->writer);
    if (source < 0)
        return transfer_system_failure(copier->error, from);
    const bool copied = copy_bytes(source, from, to, size, copier->error);
    close(source);
    return copied;
}

static bool copy(const struct copier *copier, const char *from, const char *to, int depth)
{
    struct stat status;
    owner_switch(copier->reader);
    const bool found = lstat(from, &status) == 0;
    owner_switch(copier->writer);
    if (!found)
        return (errno == ENOENT && depth == 0) || transfer_system_failure(copier->error, from);
    const struct text reason = reason_to_leave(&status, depth);
    if (reason.chars[0]) {
        problems_add(copier->faults, "%s: is left out; %s", from, reason.chars);
        return true;
    }
    if (S_ISREG(status.st_mode))
        return copy_file(copier, from, to, status.st_size);

    struct name_table names = {0};
    owner_switch(copier->reader);
    bool copied = copy_list(from, &names, copier->error);
    owner_switch(copier->writer);
    copied = copied && (mkdir(to, 0755) == 0 || transfer_system_failure(copier->error, to));
    for (int i = 0; copied && i < names.count; i++)
        copied = copy(copier, path_format("%s/%s", from, names.by_index[i]).chars,
                      path_format("%s/%s", to, names.by_index[i]).chars, depth + 1);
    name_table_finish(&names);
    return copied;
}

bool copy_tree(const struct copier *copier, const char *from, const char *to)
{
    return copy(copier, from, to, 0);
}
