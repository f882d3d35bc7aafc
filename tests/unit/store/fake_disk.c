#include "tests/unit/store/fake_disk.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <mntent.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>

// The library's own names for the parameters are reserved ones.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

struct fake_disk fake_disk;

static int fail_with(int cause)
{
    errno = cause;
    return -1;
}

static struct unsynced_write {
    int file; // a descriptor of our own
    off64_t offset;
    size_t size;
} unsynced[1024];
static int unsynced_count;

static void count_down(void)
{
    if (fake_disk.cut_in == 0 || --fake_disk.cut_in > 0)
        return;
    for (const struct unsynced_write *lost = unsynced; lost < unsynced + unsynced_count; lost++)
        pwritev(lost->file, &(struct iovec){calloc(1, lost->size), lost->size}, 1, lost->offset);
    _exit(FAKE_DISK_CUT);
}

static ino_t inode_of(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_ino : 0;
}

int rename(const char *from, const char *to)
{
    count_down();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    count_down();
    return unlinkat(AT_FDCWD, path, 0);
}

int open64(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (fake_disk.open_error)
        return fail_with(fake_disk.open_error);
    if (fake_disk.read_only && (flags & O_ACCMODE) != O_RDONLY)
        return fail_with(EROFS);
    return openat(AT_FDCWD, path, fake_disk.read_only ? flags & ~O_CREAT : flags, mode);
}

int faccessat(int folder, const char *path, int mode, int flags)
{
    if (fake_disk.read_only && (mode & W_OK))
        return fail_with(EROFS);
    return (int)syscall(SYS_faccessat2, folder, path, mode, flags);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset)
{
    if (fake_disk.read_only)
        return fail_with(EROFS);
    if (fake_disk.write_error && fake_disk.writes_left-- <= 0)
        return fail_with(fake_disk.write_error);
    count_down();
    if (fake_disk.cut_in)
        unsynced[unsynced_count++] = (struct unsynced_write){dup(file), offset, size};
    const union {
        const void *given;
        void *wanted;
    } start = {bytes};
    return pwritev(file, &(struct iovec){start.wanted, size}, 1, offset);
}

int fsync(int file)
{
    count_down();
    for (int i = unsynced_count - 1; i >= 0; i--) {
        if (inode_of(unsynced[i].file) == inode_of(file)) {
            close(unsynced[i].file);
            unsynced[i] = unsynced[--unsynced_count];
        }
    }
    fake_disk.syncs++;
    while (fake_disk.stalled)
        usleep(1000);
    return fake_disk.sync_error ? fail_with(fake_disk.sync_error) : 0;
}

int fdatasync(int file)
{
    return fsync(file);
}

int statfs64(const char *path, struct statfs64 *system)
{
    (void)path;
    *system = (struct statfs64){.f_type = fake_disk.in_ram ? TMPFS_MAGIC : EXT4_SUPER_MAGIC};
    return 0;
}

int statvfs64(const char *path, struct statvfs64 *system)
{
    (void)path;
    const int plenty = 1 << 20, room = fake_disk.free_kilobytes ?: plenty;
    *system =
        (struct statvfs64){.f_frsize = 1024, .f_blocks = plenty, .f_bfree = room, .f_bavail = room};
    return 0;
}

FILE *setmntent(const char *path, const char *mode)
{
    (void)path;
    return fake_disk.fstab ? fopen(fake_disk.fstab, mode) : NULL;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
