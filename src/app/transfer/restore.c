#include "app/transfer/restore.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/configure.h"
#include "app/imported.h"
#include "app/transfer/backup.h"
#include "app/transfer/draft.h"
#include "base/tree.h"
#include "cabinet/service/pin_guard.h"
#include "cabinet/set_up_offer.h"
#include "cabinet/wall_clock.h"
#include "store/disk/recovery.h"
#include "store/disk/replacement.h"
#include "store/model/entry.h"
#include "store/model/tickets.h"
#include "store/sql/book_tables.h"

enum { DATABASE_BYTES_MAX = 128 << 20 };

struct restore {
    struct draft draft;
    struct path new; // in the draft
    struct sql sql;  // the backup's database, in memory
    struct books *books;
    struct restore_preview preview;
};

static struct books_summary summarise(const struct books *books)
{
    const struct money *money = &books->money;
    return (struct books_summary){
        .name = books_cabinet_name(books),
        .date = books->date,
        .plays = books->last_play,
        .collections = books->last_collection,
        .credits = money->credits + money->stake,
        .tickets_owed = tickets_owed(money),
        .holds_value = money->credits || money->stake || money->part || tickets_owed(money),
    };
}

static int64_t size_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_size : 0;
}

// A backup is read as a state folder is after a power cut, so one from an earlier release is
// migrated. Any that has lost something is refused.
static bool load_database(struct restore *restore, const char *backup, struct transfer_error *error)
{
    const struct path path = database_path(backup);
    if (!tree_is_file(path.chars))
        return transfer_failure(error, TRANSFER_BAD_BACKUP, "%s: is missing", path.chars);
    if (size_of(path.chars) > DATABASE_BYTES_MAX)
        return transfer_failure(error, TRANSFER_BAD_BACKUP, "%s: is over the limit of %d MB",
                                path.chars, DATABASE_BYTES_MAX >> 20);
    struct disk disk = {0};
    struct redo_log redo = redo_log_read(backup, DATABASE_BYTES_MAX);
    const struct recovery recovery = recovery_build(backup, &redo, false, 0, &disk);
    redo_log_finish(&redo);
    restore->sql = recovery.sql;
    if (recovery.outcome == RECOVERY_FAILED)
        return transfer_failure(error,
                                disk.condition == DISK_NEWER_SCHEMA ? TRANSFER_NEWER_BACKUP
                                                                    : TRANSFER_BAD_BACKUP,
                                "%s", disk.detail.chars);
    restore->books = book_tables_read(&restore->sql);
    return (recovery.outcome != RECOVERY_PARTIAL && !restore->sql.error) ||
           transfer_failure(error, TRANSFER_BAD_BACKUP, "%s: is damaged", path.chars);
}

static bool copy_files(struct restore *restore, const char *backup, struct transfer_error *error)
{
    struct draft *draft = &restore->draft;
    const struct path imports = imported_folder(backup);
    const struct copier copier = {draft->owner, draft->owner, .may_link = true,
                                  &restore->preview.changes.faults, error};
    struct copy_size size = {0};
    if (!copy_measure(path_format("%s/brand", imports.chars).chars, &size, error) ||
        !copy_measure(imported_themes(backup).chars, &size, error))
        return false;
    // The store keeps two copies of the replays, and makes a backup of the database at once.
    size.bytes += 2 * (size_of(database_path(backup).chars) +
                       SQL_NUMBER(&restore->sql, "SELECT total(size) FROM replays"));
    return draft_check_room(draft, size.bytes, error) &&
           (mkdir(restore->new.chars, 0755) == 0 ||
            transfer_system_failure(error, restore->new.chars)) &&
           backup_copy_files(&copier, &restore->sql, backup, restore->new.chars);
}

// A state folder that was copied by hand has no file of settings. Those of its menu then stand.
static void read_settings(struct restore *restore, const char *backup)
{
    struct import_preview *changes = &restore->preview.changes;
    const struct path path = path_format("%s/" BACKUP_SETTINGS, backup);
    struct config config = restore->draft.present.config;
    struct config saved;
    config_load(&saved, tree_is_file(path.chars) ? path.chars : NULL, &changes->faults);
    config.import = (struct config_import){{"preview"}, .values = saved.file};
    memcpy(config.import.given, saved.given, sizeof saved.given);
    struct books *books = books_copy(restore->books);
    changes->before = restore->draft.present.settings;
    changes->after = configure_with_books(&config, books);
    free(books);
}

static bool prepare(struct restore *restore, const char *backup, struct transfer_error *error)
{
    struct restore_preview *preview = &restore->preview;
    restore->new = path_format("%s/new", restore->draft.path.chars);
    preview->changes.faults.quiet = true;
    if (!load_database(restore, backup, error) || !copy_files(restore, backup, error))
        return false;
    read_settings(restore, backup);
    preview->backup = summarise(restore->books);
    preview->present = summarise(restore->draft.present.books);
    draft_compare(&restore->draft, imported_folder(restore->new.chars).chars, &preview->changes);
    draft_shorten_paths(&preview->changes.faults, backup);
    return true;
}

struct restore *restore_prepare(const struct options *options, const char *backup,
                                struct transfer_error *error)
{
    struct restore *restore = allocate(1, sizeof *restore);
    bool prepared = draft_init(&restore->draft, options, false, error);
    owner_switch(restore->draft.owner);
    prepared = prepared && prepare(restore, backup, error);
    owner_switch(restore->draft.caller);
    if (prepared)
        return restore;
    restore_destroy(restore);
    return NULL;
}

void restore_destroy(struct restore *restore)
{
    if (!restore)
        return;
    draft_finish(&restore->draft);
    sql_close(&restore->sql);
    free(restore->books);
    free(restore);
}

const struct restore_preview *restore_preview(const struct restore *restore)
{
    return &restore->preview;
}

static void set_value(struct books *books, const char *key, const char *value)
{
    books_apply(books, &(struct ledger_entry){.kind = ENTRY_KV_SET, .words = {key, value}});
}

// The PIN and the clock stay this machine's, and so must what the books hold about them. The offer
// of a set-up would let anyone in without the PIN.
static void keep_pin_and_clock(struct books *books, const struct books *present)
{
    static const char *const KEYS[] = {WRONG_PINS_KEY, CLOCK_OFFSET_KEY, CLOCK_SEEN_KEY};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        set_value(books, KEYS[i], books_kv_get(present, KEYS[i]));
    set_value(books, SET_UP_OFFER_KEY, "yes");
}

static bool write_database(struct restore *restore, bool revive, struct transfer_error *error)
{
    struct books *books = books_copy(restore->books);
    books_forget_pulse_times(books);
    keep_pin_and_clock(books, restore->draft.present.books);
    if (!revive)
        money_void_credits(&books->money);
    if (!revive && tickets_owed(&books->money))
        tickets_void(&books->money);
    book_tables_write(&restore->sql, books, restore->books);
    free(books);
    // No redo log of the cabinet that it came from may fit it.
    sql_script(&restore->sql, "UPDATE store SET commit_number = abs(random() / 4)");
    struct disk disk;
    return database_save_as(&restore->sql, database_path(restore->new.chars).chars, &disk) ||
           backup_disk_failure(error, &disk);
}

static bool commit(struct restore *restore, bool revive, struct transfer_error *error)
{
    const struct draft *draft = &restore->draft;
    const struct path old = path_format("%s/old", draft->path.chars);
    struct disk disk;
    return write_database(restore, revive, error) &&
           draft_write_import(imported_folder(restore->new.chars).chars,
                              &restore->preview.changes.after, NULL, error) &&
           (mkdir(old.chars, 0755) == 0 || transfer_system_failure(error, old.chars)) &&
           present_write_settings(path_format("%s/" BACKUP_SETTINGS, old.chars).chars,
                                  &draft->present.settings, NULL, error) &&
           (tree_sync(draft->path.chars) || transfer_system_failure(error, draft->path.chars)) &&
           (replacement_commit(draft->present.options->state, draft->path.chars, &disk) ||
            backup_disk_failure(error, &disk));
}

bool restore_commit(struct restore *restore, bool revive, struct transfer_error *error)
{
    owner_switch(restore->draft.owner);
    const bool committed = commit(restore, revive, error);
    owner_switch(restore->draft.caller);
    return committed;
}
