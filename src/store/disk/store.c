#include "store/disk/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/log.h"
#include "store/disk/backups.h"
#include "store/disk/owner.h"
#include "store/disk/pin.h"
#include "store/disk/replacement.h"
#include "store/disk/replays.h"
#include "store/disk/secret.h"
#include "store/disk/upkeep.h"
#include "store/disk/volume.h"
#include "store/sql/book_tables.h"
#include "store/sql/history_read.h"
#include "store/sql/history_write.h"

// Entries wait in memory while they cannot be saved. Past this, it stops trying until restarted.
enum { WAITING_BYTES_MAX = 64 << 20 };

struct store {
    char *folder;
    int lock; // the folder itself, or -1
    enum store_state state;
    bool given_up; // nothing more will be saved
    struct disk disk;
    int64_t calendar;

    // Entries wait here until there are books to apply them to.
    const struct ledger_entry **backlog;
    int backlog_count;
    size_t backlog_bytes;
    int64_t applied, saved;

    struct books *books;       // NULL while they may yet be read
    struct books *books_saved; // as the database has them, at that commit
    int64_t books_saved_at;
    struct history_changes changes;
    bool uncommitted, leaderboards_stale, replays_stale, replays_unswept, settings_copied;
    struct play_codes codes;

    struct writer writer;
    struct upkeep upkeep;
    struct replays replays;
    uint8_t secret[CLAIM_SECRET_BYTES]; // zeros with no folder, so that such runs repeat exactly
    char salt[CABINET_ID_SIZE]; // new at each start, so that copies of a folder give other codes
    char pin[PIN_SIZE];
    bool pin_unsaved;
};

struct store *store_create(const char *folder)
{
    if (sodium_init() < 0)
        abort();
    struct store *store = allocate(1, sizeof *store);
    store->writer.folder = store->folder = folder ? allocate_text("%s", folder) : NULL;
    store->lock = -1;
    store->uncommitted = store->replays_unswept = true;
    pin_make_random(store->pin);
    return store;
}

void store_destroy(struct store *store)
{
    if (!store)
        return;
    writer_close(&store->writer);
    history_changes_clear(&store->changes);
    replays_finish(&store->replays);
    if (store->lock >= 0)
        close(store->lock);
    free(store->backlog);
    free(store->books);
    free(store->books_saved);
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

// A disk that cannot be written may still be read.
static bool read_database(struct store *store, sql_job *job, void *context, struct disk *disk)
{
    if (writer_read(&store->writer, job, context, store->calendar, disk))
        return true;
    if (!store->folder || disk->condition == DISK_NEWER_SCHEMA)
        return false;
    struct snapshot snapshot = {.folder = store->folder};
    const bool read = snapshot_read(&snapshot, job, context, store->calendar, disk);
    snapshot_finish(&snapshot);
    return read;
}

static void read_books(struct sql *sql, void *context)
{
    struct receipt *receipt = context;
    free(receipt->books);
    leaderboards_destroy(receipt->leaderboards);
    receipt->books = book_tables_read(sql);
    receipt->leaderboards = history_read_leaderboards(sql, receipt->books->today);
}

// Returns books that hold only what the operator has set, for while the real ones cannot be read.
static struct books *fallback_books(const struct store *store)
{
    struct books *books = books_create();
    backups_read_settings(store->folder, books);
    books_forget_pulse_times(books);
    return books;
}

static void give_up(struct store *store, const struct disk *disk)
{
    if (!store->given_up)
        log_message("nothing more will be saved until flapcade is restarted: %s",
                    disk->detail.chars);
    store->given_up = true;
    history_changes_clear(&store->changes);
    replays_finish(&store->replays);
}

static void give_identity(struct store *store, struct books *books)
{
    uint64_t random[2] = {0};
    if (store->folder) {
        arc4random_buf(random, sizeof random);
        secret_read_or_make(store->folder, store->secret);
    }
    TEXT_COPY(store->salt, text_format("%016" PRIx64, random[0]).chars);
    if (!books->id[0])
        TEXT_COPY(books->id, text_format("%016" PRIx64, random[1]).chars);
}

static void open_books(struct store *store, struct receipt *receipt)
{
    struct disk *disk = &receipt->disk;
    if ((!store->folder || (volume_check_mounted(store->folder, disk) && lock_folder(store, disk) &&
                            replacement_finish(store->folder, disk))) &&
        read_database(store, read_books, receipt, disk)) {
        give_identity(store, receipt->books);
        store->books = books_copy(receipt->books);
        store->state = STORE_READY;
        return;
    }
    free(receipt->books);
    leaderboards_destroy(receipt->leaderboards);
    receipt->books = NULL;
    receipt->leaderboards = NULL;
    if (store->state == STORE_LOADING) {
        receipt->books = fallback_books(store);
        store->state = receipt->books->kv_count ? STORE_FALLBACK : STORE_EMPTY;
    }
    if (disk->condition == DISK_NEWER_SCHEMA || store->backlog_bytes > WAITING_BYTES_MAX) {
        store->books = fallback_books(store);
        give_up(store, disk);
    }
}

static void take_request(struct store *store, const struct ledger_entry *entry,
                         struct receipt *receipt)
{
    if (entry->kind == ENTRY_QUERY) {
        struct history_page *page = allocate(1, sizeof *page);
        page->query = entry->query;
        page->next = receipt->pages;
        receipt->pages = page;
    } else if (entry->kind == ENTRY_FETCH) {
        free(receipt->replay);
        receipt->replay_hash = entry->score.replay;
        receipt->replay = replays_fetch(&store->replays, store->folder, entry->score.replay,
                                        &receipt->replay_size);
    } else {
        if (!entry->words.text)
            pin_make_random(store->pin);
        else if (pin_is_valid(entry->words.text))
            TEXT_COPY(store->pin, entry->words.text);
        store->pin_unsaved = true;
    }
}

static void apply(struct store *store, const struct ledger_entry *entry)
{
    const bool has_replay = entry->kind == ENTRY_END && entry->end.replay.size > 0;
    history_changes_apply(&store->changes, store->books, entry);
    if (has_replay)
        replays_add(&store->replays, entry->end.replay_hash, entry->end.replay);
    store->uncommitted = true;
    store->leaderboards_stale |= leaderboards_need_history(entry);
    store->replays_stale |= has_replay || entry->kind == ENTRY_RESET;
    store->settings_copied &= entry->kind != ENTRY_KV_SET;
}

static void write_changes(struct sql *sql, void *context)
{
    struct store *store = context;
    // After a recovery the database may hold other books than we last wrote.
    if (!store->books_saved || store->books_saved_at != store->writer.commit) {
        free(store->books_saved);
        store->books_saved = book_tables_read(sql);
        store->books_saved_at = 0;
    }
    book_tables_write(sql, store->books, store->books_saved);
    history_write(sql, &store->changes);
    history_give_codes(sql, store->salt, store->secret);
    history_drop_old_plays(sql, PLAYS_KEPT);
    const int dropped = store->replays_stale ? history_drop_old_replays(sql) : 0;
    if (dropped > 0)
        log_message("the replays fill their %d MB; dropped those of the %d lowest scores",
                    ALL_REPLAYS_BYTES_MAX >> 20, dropped);
}

static void forget_changes(void *context)
{
    struct store *store = context;
    history_changes_clear(&store->changes);
    free(store->books_saved);
    store->books_saved = books_copy(store->books);
    store->books_saved_at = store->writer.commit;
    store->replays_unswept |= store->replays_stale;
    store->replays_stale = false;
}

struct store_answer {
    struct store *store;
    struct receipt *receipt;
};

// Reads back what only the database knows of the commit.
static void read_results(struct sql *sql, void *context)
{
    struct store *store = ((struct store_answer *)context)->store;
    struct receipt *receipt = ((struct store_answer *)context)->receipt;
    store->codes = history_read_codes(sql, store->books->last_play);
    if (!store->leaderboards_stale)
        return;
    struct leaderboards *boards = history_read_leaderboards(sql, store->books->today);
    leaderboards_destroy(sql->error ? boards : receipt->leaderboards);
    if (!sql->error) {
        receipt->leaderboards = boards;
        receipt->leaderboards_at = store->applied;
        store->leaderboards_stale = false;
    }
}

static bool commit(struct store *store, struct receipt *receipt)
{
    struct disk *disk = &receipt->disk;
    // All that waits is written at each try, which is wasted on a disk that is known to refuse it.
    if (store->folder && disk_in_trouble(store->disk.condition) &&
        !volume_check(store->folder, disk))
        return false;
    if (store->uncommitted &&
        !((!store->folder || replays_write(&store->replays, store->folder, disk)) &&
          writer_commit(&store->writer, write_changes, forget_changes, store, store->calendar,
                        disk)))
        return false;
    store->uncommitted = false;
    return writer_read(&store->writer, read_results, &(struct store_answer){store, receipt},
                       store->calendar, disk);
}

static void read_page(struct sql *sql, void *page)
{
    history_read_page(sql, page);
}

static void answer_queries(struct store *store, struct history_page *pages)
{
    for (struct history_page *page = pages; page; page = page->next) {
        page->failed = store->state != STORE_READY ||
                       !read_database(store, read_page, page, &(struct disk){0});
        if (page->failed)
            page->count = 0;
    }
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

static void save(struct store *store, struct receipt *receipt)
{
    if (!store->books)
        open_books(store, receipt);
    if (!store->books)
        return;
    for (int i = 0; i < store->backlog_count; i++) {
        const struct ledger_entry *entry = store->backlog[i];
        if (entry_is_request(entry))
            take_request(store, entry, receipt);
        else if (!store->given_up)
            apply(store, entry);
        store->applied = entry->number;
    }
    store->backlog_count = 0;
    store->backlog_bytes = 0;

    if (!store->given_up && commit(store, receipt)) {
        store->saved = store->applied;
        receipt->disk = condition_after_saving(store);
    } else if (store->changes.bytes > WAITING_BYTES_MAX) {
        give_up(store, &receipt->disk);
    }
    answer_queries(store, receipt->pages);
}

// A receipt has room for one fault; another waits for the next.
static struct text take_fault(struct store *store)
{
    struct text *news = store->writer.fault.chars[0] ? &store->writer.fault : &store->upkeep.fault;
    const struct text fault = *news;
    if (fault.chars[0])
        log_message("%s", fault.chars);
    *news = (struct text){""};
    return fault;
}

struct receipt store_save(struct store *store, int64_t calendar)
{
    struct receipt receipt = {.disk = store->disk};
    const struct identity before = owner_become(store->folder);
    store->calendar = calendar;
    save(store, &receipt);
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
    receipt.fault = take_fault(store);
    receipt.codes = store->codes;
    receipt.applied = store->applied;
    receipt.saved = store->saved;
    TEXT_COPY(receipt.pin, store->pin);
    return receipt;
}

static void tend_replays(struct sql *sql, void *context)
{
    struct store *store = context;
    // After a loss the damaged database may name more, and its owner may yet repair it.
    if (store->replays_unswept && store->books->restored == RESTORED_NEVER) {
        replays_sweep(&store->replays, store->folder, sql);
        store->replays_unswept = false;
    }
    if (store->folder)
        replays_scrub(&store->replays, store->folder, sql);
}

bool store_maintain(struct store *store, nanos now)
{
    if (store->state != STORE_READY || store->saved != store->applied || store->uncommitted)
        return false;
    const struct identity before = owner_become(store->folder);
    struct disk disk;
    bool more = false;
    writer_read(&store->writer, tend_replays, store, store->calendar, &disk);
    if (store->folder) {
        more = upkeep_step(&store->upkeep, &store->writer, store->books, now);
        if (!store->settings_copied)
            store->settings_copied = backups_write_settings(store->folder, store->books, &disk);
    }
    owner_switch(before);
    return more;
}
