// SQLite does not notice a changed byte in a page, and SD cards do change them. So each page of our
// databases ends with a CRC-32, in bytes that SQLite reserves and other readers ignore. A VFS,
// which is SQLite's layer over files, writes it with the page and checks it at each read. A wrong
// one gives SQLITE_IOERR_DATA.
//
// The VFS has no shared memory, since touching a mapped file on a full or failing disk raises
// SIGBUS: connections must use exclusive locking mode. Read-only ones take no locks.
#pragma once

#include "base/common.h"

enum { PAGE_BYTES = 4096, PAGE_CHECKSUM_BYTES = 4 };

// Returns the VFS's name. With the URI parameter "checksums=off" it checks nothing.
const char *page_checksums_vfs(void);

// `offset` is the page's place in its file, so that a page in the wrong place is wrong.
void page_checksum_write(uint8_t page[PAGE_BYTES], int64_t offset);
bool page_checksum_is_right(const uint8_t page[PAGE_BYTES], int64_t offset);
