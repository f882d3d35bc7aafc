#include "store/sql/page_checksums.h"

#include <endian.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CONTENT_BYTES = PAGE_BYTES - PAGE_CHECKSUM_BYTES, FILE_HEADER_BYTES = 100 };
enum { WAL_HEADER_BYTES = 32, WAL_FRAME_BYTES = 24 + PAGE_BYTES };

// It lies after the system's own file object, whose table of methods it replaces.
struct checked_file {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *system;
    uint32_t *frames; // the checksum of each WAL frame that we wrote, or zero
    int frame_count;
};

static sqlite3_vfs vfs, *system_vfs;

static uint32_t checksum(const uint8_t *page, int64_t offset)
{
    return htole32((uint32_t)crc32((uLong)(offset / PAGE_BYTES), page, CONTENT_BYTES));
}

void page_checksum_write(uint8_t page[PAGE_BYTES], int64_t offset)
{
    const uint32_t sum = checksum(page, offset);
    memcpy(page + CONTENT_BYTES, &sum, sizeof sum);
}

bool page_checksum_is_right(const uint8_t page[PAGE_BYTES], int64_t offset)
{
    const uint32_t sum = checksum(page, offset);
    return memcmp(page + CONTENT_BYTES, &sum, sizeof sum) == 0;
}

static struct checked_file *checked(sqlite3_file *file)
{
    return (struct checked_file *)((char *)file + system_vfs->szOsFile);
}

// The header is checked only when it is read as part of the first page: a power cut can tear that
// page while the WAL has a whole one.
static int read_page(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    if (offset + size <= FILE_HEADER_BYTES)
        return checked(file)->system->xRead(file, bytes, size, offset);
    uint8_t page[PAGE_BYTES];
    const int within = (int)(offset % PAGE_BYTES);
    const int result = checked(file)->system->xRead(file, page, PAGE_BYTES, offset - within);
    if (result != SQLITE_OK && result != SQLITE_IOERR_SHORT_READ)
        return result;
    if (result != SQLITE_OK || within + size > PAGE_BYTES || !page_checksum_is_right(page, offset))
        return SQLITE_IOERR_DATA;
    memcpy(bytes, page + within, size);
    return SQLITE_OK;
}

static int write_page(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    uint8_t page[PAGE_BYTES];
    if (size != PAGE_BYTES)
        return SQLITE_IOERR_DATA;
    memcpy(page, bytes, PAGE_BYTES);
    page_checksum_write(page, offset);
    return checked(file)->system->xWrite(file, page, size, offset);
}

// SQLite checks a WAL only on opening it. A frame that was damaged later would be copied into the
// database and be given a right checksum there, so we remember what we wrote.
static uint32_t *frame_checksum(struct checked_file *wal, int64_t offset)
{
    const int frame = (int)(MAX(offset - WAL_HEADER_BYTES, 0) / WAL_FRAME_BYTES);
    while (wal->frame_count <= frame) {
        wal->frames = allocate_one_more(wal->frames, wal->frame_count, sizeof *wal->frames);
        wal->frames[wal->frame_count++] = 0;
    }
    return &wal->frames[frame];
}

static int read_wal(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    const int result = checked(file)->system->xRead(file, bytes, size, offset);
    const uint32_t expected = size == PAGE_BYTES ? *frame_checksum(checked(file), offset) : 0;
    const bool read = result == SQLITE_OK || result == SQLITE_IOERR_SHORT_READ;
    return read && expected && expected != checksum(bytes, 0) ? SQLITE_IOERR_DATA : result;
}

static int write_wal(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    *frame_checksum(checked(file), offset) = size == PAGE_BYTES ? checksum(bytes, 0) : 0;
    return checked(file)->system->xWrite(file, bytes, size, offset);
}

static int skip_lock(sqlite3_file *file, int level)
{
    (void)file, (void)level;
    return SQLITE_OK;
}

static int close_file(sqlite3_file *file)
{
    free(checked(file)->frames);
    return checked(file)->system->xClose(file);
}

static int open_file(sqlite3_vfs *self, const char *name, sqlite3_file *file, int flags,
                     int *granted)
{
    (void)self;
    const int result = system_vfs->xOpen(system_vfs, name, file, flags, granted);
    if (result != SQLITE_OK)
        return result;
    *checked(file) = (struct checked_file){.methods = *file->pMethods, .system = file->pMethods};
    sqlite3_io_methods *methods = &checked(file)->methods;
    file->pMethods = methods;
    methods->iVersion = 1; // which has no shared memory or mapping
    methods->xClose = close_file;
    if (flags & SQLITE_OPEN_READONLY)
        methods->xLock = methods->xUnlock = skip_lock;
    if (flags & SQLITE_OPEN_WAL) {
        methods->xRead = read_wal;
        methods->xWrite = write_wal;
    } else if (flags & SQLITE_OPEN_MAIN_DB && sqlite3_uri_boolean(name, "checksums", true)) {
        methods->xRead = read_page;
        methods->xWrite = write_page;
    }
    return SQLITE_OK;
}

static void register_vfs(void)
{
    system_vfs = sqlite3_vfs_find("unix");
    vfs = *system_vfs;
    vfs.zName = "page-checksums";
    vfs.szOsFile += sizeof(struct checked_file);
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, false);
}

const char *page_checksums_vfs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_vfs);
    return vfs.zName;
}
