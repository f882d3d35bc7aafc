#include "store/disk/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/log.h"
#include "store/disk/backups.h"
#include "store/disk/database.h"
#include "store/disk/owner.h"
#include "store/disk/pin.h"
#include "store/disk/replays.h"
#include "store/disk/volume.h"

// Entries wait in memory while the books cannot be read. Past this, it stops trying until
// restarted.
enum { BACKLOG_BYTES_MAX = 8 << 20 };

#define QUIET_TIME (5 * SECOND) // after a commit, before the log is emptied

struct store {
    char *folder;
    int lock; // the folder itself, or -1
    enum store_state state;
    // NULL while they may yet be read. Short of STORE_READY they are never written.
    struct books *books;
    bool needs_new_file; // the database is missing or damaged
    bool unswept;
    struct disk disk;
    struct database database;
    struct replays replays;
    struct backups backups;
    char pin[PIN_SIZE];
    bool pin_unsaved;

    const struct ledger_entry **backlog;
    int backlog_count;
    size_t backlog_bytes;
    int64_t applied, saved;

    uint64_t checksum;  // of the books when they were last seen to change
    nanos empty_log_at; // zero if it is empty
};

struct store *store_create(const char *folder)
{
    struct store *store = allocate(1, sizeof *store);
    store->folder = folder ? allocate_text("%s", folder) : NULL;
    store->lock = -1;
    store->unswept = true;
    pin_make_random(store->pin);
    return store;
}

void store_destroy(struct store *store)
{
    if (!store)
        return;
    database_close(&store->database);
    replays_finish(&store->replays);
    if (store->lock >= 0)
        close(store->lock);
    free(store->backlog);
    free(store->books);
    free(store->folder);
    free(store);
}

void store_take(struct store *store, const struct ledger_entry *entry)
{
    store->backlog =
        allocate_one_more(store->backlog, store->backlog_count, sizeof(struct ledger_entry *));
    store->backlog[store->backlog_count++] = entry;
    store->backlog_bytes += entry_size(entry);
}

static bool lock_folder(struct store *store, struct disk *disk)
{
    if (store->lock < 0 && !folder_make(store->folder, disk))
        return false;
    if (store->lock < 0)
        store->lock = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->lock >= 0 && flock(store->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return disk_failure(disk, store->folder, errno);
    *disk = (struct disk){DISK_IN_USE, text_format("another flapcade is using %s", store->folder)};
    return false;
}

static struct books *read_books(struct store *store, int64_t calendar, struct disk *disk)
{
    if (!store->folder)
        return books_create();
    if (!volume_check_mounted(store->folder, disk) || !lock_folder(store, disk))
        return NULL;

    const struct path path = database_path(store->folder);
    struct books *books;
    const enum database_result result = database_read(path.chars, &books, disk);
    if (result == DATABASE_OK)
        rows_hash(books, &store->database.saved);
    if (result == DATABASE_OK || result == DATABASE_FAILED)
        return books;

    store->needs_new_file = true;
    if (result == DATABASE_MISSING && !backups_exist(store->folder))
        return books_create();
    books = backups_restore(store->folder, calendar);
    log_message("%s", books->faults[0].message.chars);
    return books;
}

static void open_books(struct store *store, int64_t calendar, struct receipt *receipt)
{
    store->books = read_books(store, calendar, &receipt->disk);
    if (store->books) {
        receipt->books = books_copy(store->books);
        store->state = STORE_READY;
        return;
    }
    if (store->state == STORE_LOADING) {
        receipt->books = backups_fallback(store->folder);
        store->state = receipt->books->kv_count ? STORE_FALLBACK : STORE_EMPTY;
    }
    if (receipt->disk.condition == DISK_NEWER_SCHEMA || store->backlog_bytes > BACKLOG_BYTES_MAX)
        store->books = backups_fallback(store->folder);
}

static void apply(struct store *store, const struct ledger_entry *entry, struct receipt *receipt)
{
    books_apply(store->books, entry);
    backups_note(&store->backups, entry);
    store->unswept |=
        entry->kind == ENTRY_END || entry->kind == ENTRY_DELETE || entry->kind == ENTRY_RESET;

    if (entry->kind == ENTRY_END) {
        replays_add(&store->replays, entry->end.replay_hash, entry->end.replay,
                    &store->books->scores);
    } else if (entry->kind == ENTRY_FETCH) {
        free(receipt->replay);
        receipt->replay_hash = entry->score.replay;
        receipt->replay = replays_fetch(&store->replays, store->folder, entry->score.replay,
                                        &receipt->replay_size);
    } else if (entry->kind == ENTRY_PIN) {
        if (!entry->words.text)
            pin_make_random(store->pin);
        else if (pin_is_valid(entry->words.text))
            TEXT_COPY(store->pin, entry->words.text);
        store->pin_unsaved = true;
    }
    store->applied = entry->number;
}

static enum database_result save_to_new_file(struct store *store, struct disk *disk)
{
    const struct path path = database_path(store->folder);
    if (!volume_check_mounted(store->folder, disk) || !backups_set_aside(store->folder, disk) ||
        !database_create(path.chars, store->books, disk))
        return DATABASE_FAILED;
    store->needs_new_file = false;
    return database_save(&store->database, path.chars, store->books, disk);
}

static bool write_books(struct store *store, struct receipt *receipt)
{
    struct disk *disk = &receipt->disk;
    if (!replays_write(&store->replays, store->folder, disk))
        return false;
    if (!store->needs_new_file) {
        const enum database_result result =
            database_save(&store->database, database_path(store->folder).chars, store->books, disk);
        if (result == DATABASE_OK || result == DATABASE_FAILED)
            return result == DATABASE_OK;
        receipt->repaired = text_format("The database was damaged, and was rebuilt with no loss");
        store->needs_new_file = true;
    }
    return save_to_new_file(store, disk) == DATABASE_OK;
}

// A PIN that cannot be saved or read is no reason to refuse coins.
static void follow_pin(struct store *store)
{
    struct disk disk;
    if (store->pin_unsaved)
        store->pin_unsaved = !pin_write(store->folder, store->pin, &disk);
    else
        pin_read_or_make(store->folder, store->pin, &disk);
}

// On a nearly full disk writes fail and succeed by turns, as the log grows and is emptied. So a
// disk that was full counts as full until it has room to spare.
static struct disk condition_after_saving(const struct store *store)
{
    struct disk disk = {.condition = DISK_WELL};
    if (store->disk.condition == DISK_FULL && !volume_has_room(store->folder))
        return store->disk;
    if (store->folder && volume_check(store->folder, &disk))
        volume_check_lasting(store->folder, &disk);
    return disk;
}

static void save(struct store *store, int64_t calendar, struct receipt *receipt)
{
    if (!store->books)
        open_books(store, calendar, receipt);
    if (!store->books)
        return;
    for (int i = 0; i < store->backlog_count; i++)
        apply(store, store->backlog[i], receipt);
    store->backlog_count = 0;
    store->backlog_bytes = 0;

    if (store->state != STORE_READY || (store->folder && !write_books(store, receipt)))
        return;
    store->saved = store->applied;
    receipt->disk = condition_after_saving(store);
}

struct receipt store_save(struct store *store, int64_t calendar)
{
    struct receipt receipt = {.disk = store->disk};
    const struct identity before = owner_become(store->folder);
    save(store, calendar, &receipt);
    owner_switch(before);
    if (store->folder)
        follow_pin(store);

    if (receipt.disk.condition != store->disk.condition) {
        if (disk_in_trouble(receipt.disk.condition))
            log_message("coins and scores are not being saved: %s", receipt.disk.detail.chars);
        else if (disk_in_trouble(store->disk.condition))
            log_message("coins and scores are being saved again");
    }
    store->disk = receipt.disk;
    receipt.state = store->state;
    receipt.applied = store->applied;
    receipt.saved = store->saved;
    TEXT_COPY(receipt.pin, store->pin);
    return receipt;
}

static void empty_log_when_quiet(struct store *store, nanos now)
{
    if (store->checksum != store->database.saved.checksum) {
        store->checksum = store->database.saved.checksum;
        store->empty_log_at = now + QUIET_TIME;
    } else if (store->empty_log_at != 0 && now >= store->empty_log_at) {
        database_empty_log(&store->database);
        store->empty_log_at = 0;
    }
}

void store_maintain(struct store *store, nanos now)
{
    if (!store->folder ||
        (store->disk.condition != DISK_WELL && store->disk.condition != DISK_IN_RAM))
        return;
    const struct identity before = owner_become(store->folder);
    backups_work(&store->backups, store->folder, store->books, now);
    if (store->unswept)
        replays_sweep(store->folder, &store->books->scores);
    store->unswept = false;
    empty_log_when_quiet(store, now);
    owner_switch(before);
}
