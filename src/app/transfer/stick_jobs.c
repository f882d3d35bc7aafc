#include "app/transfer/stick_jobs.h"

#include <stdlib.h>
#include <string.h>

#include "app/transfer/backup.h"
#include "app/transfer/export.h"
#include "app/transfer/import.h"
#include "app/transfer/offer.h"
#include "app/transfer/restore.h"
#include "base/tree.h"
#include "platform/system/stick.h"
#include "store/disk/database.h"
#include "store/disk/replacement.h"

void stick_jobs_finish(struct stick_jobs *jobs)
{
    import_destroy(jobs->import);
    restore_destroy(jobs->restore);
    jobs->import = NULL;
    jobs->restore = NULL;
}

static void add_place(struct stick_report *report, struct stick_place place)
{
    if (report->place_count < STICK_PLACES_MAX)
        report->places[report->place_count++] = place;
}

static struct path folder_on(const char *stick, const char *name)
{
    return path_format("%s%s%s", stick, *name ? "/" : "", name);
}

static bool prepare_import(struct stick_jobs *jobs, enum import_kind kind, const char *folder,
                           struct stick_report *report)
{
    jobs->import = import_prepare(jobs->options, kind, folder, &report->error);
    if (jobs->import)
        report->preview.changes = *import_preview(jobs->import);
    return jobs->import;
}

static bool prepare_restore(struct stick_jobs *jobs, const char *backup,
                            struct stick_report *report)
{
    jobs->restore = restore_prepare(jobs->options, backup, &report->error);
    if (jobs->restore)
        report->preview = *restore_preview(jobs->restore);
    return jobs->restore;
}

static bool list_imports(struct stick_jobs *jobs, const char *stick, struct stick_report *report)
{
    struct name_table names = {0};
    const bool listed = offer_list_places(stick, jobs->options->share, &names, &report->error);
    for (int i = 0; i < names.count; i++)
        add_place(report, (struct stick_place){.name = text_format("%s", names.by_index[i])});
    name_table_finish(&names);
    if (!listed || report->place_count > 1)
        return listed;
    report->job = STICK_PREPARE_IMPORT;
    return prepare_import(jobs, IMPORT_FOLDER, folder_on(stick, report->places[0].name.chars).chars,
                          report);
}

// The folder is an export, or else a backup itself or a copy of a state folder.
static struct path backup_on(const char *stick, const char *name)
{
    const struct path folder = folder_on(stick, name), backup = backup_in_export(folder.chars);
    return tree_is_folder(backup.chars) ? backup : folder;
}

static void add_backup(struct stick_report *report, const char *backup, const char *name,
                       int replaced)
{
    if (!tree_is_file(database_path(backup).chars))
        return;
    struct books *books = backup_read_books(backup);
    add_place(report,
              (struct stick_place){name ? text_format("%s", name) : books_cabinet_name(books),
                                   books->date, replaced});
    free(books);
}

static bool list_backups(const char *stick, struct stick_report *report)
{
    struct name_table names = {0};
    const bool listed = copy_list(stick, &names, &report->error);
    for (int i = 0; i < names.count; i++)
        add_backup(report, backup_on(stick, names.by_index[i]).chars, names.by_index[i], 0);
    name_table_finish(&names);
    return listed && (report->place_count > 0 ||
                      transfer_failure(&report->error, TRANSFER_EMPTY, "no backup was found"));
}

static bool use_stick(struct stick_jobs *jobs, const struct stick_request *request,
                      const char *stick, struct stick_report *report)
{
    const char *name = request->place.name.chars;
    switch (request->job) {
    case STICK_EXPORT:
        return export_write(jobs->options, stick, &report->folder, &report->error);
    case STICK_LIST_IMPORTS:
        return list_imports(jobs, stick, report);
    case STICK_LIST_BACKUPS:
        return list_backups(stick, report);
    case STICK_PREPARE_IMPORT:
        return prepare_import(jobs, IMPORT_FOLDER, folder_on(stick, name).chars, report);
    default:
        return prepare_restore(jobs, backup_on(stick, name).chars, report);
    }
}

// What was read from a stick that has been pulled may be only a part, with no error to show for it.
static bool with_stick(struct stick_jobs *jobs, const struct stick_request *request,
                       struct stick_report *report)
{
    struct stick_mount mount;
    if (!stick_mount(&mount, request->job == STICK_EXPORT, &report->error))
        return false;
    const bool used = use_stick(jobs, request, mount.folder, report);
    if (stick_unmount(&mount, &report->error))
        return used;
    report->place_count = 0;
    return false;
}

static bool commit(struct stick_jobs *jobs, bool revive, struct stick_report *report)
{
    if (jobs->restore) {
        jobs->restored = restore_commit(jobs->restore, revive, &report->error);
        return jobs->restored;
    }
    if (!jobs->import)
        return transfer_failure(&report->error, TRANSFER_FAILED, "the preview has lapsed");
    const struct import_preview *preview = import_preview(jobs->import);
    for (int i = 0; i < preview->file_count; i++)
        report->brought_logo |=
            preview->files[i].item == ITEM_LOGO && preview->files[i].files_after;
    return import_commit(jobs->import, &report->error);
}

static bool run(struct stick_jobs *jobs, const struct stick_request *request,
                struct stick_report *report)
{
    const char *state = jobs->options->state;
    switch (request->job) {
    case STICK_NONE:
        return true;
    case STICK_COMMIT:
        return commit(jobs, request->revive, report);
    case STICK_PREPARE_UNDO:
        return prepare_import(jobs, IMPORT_UNDO, NULL, report);
    case STICK_PREPARE_REMOVAL:
        return prepare_import(jobs, IMPORT_REMOVAL, NULL, report);
    default:
        return request->place.replaced
                   ? prepare_restore(
                         jobs, replacement_kept(state, request->place.replaced - 1).chars, report)
                   : with_stick(jobs, request, report);
    }
}

void stick_jobs_run(struct stick_jobs *jobs, const struct stick_request *request,
                    struct stick_report *report)
{
    memset(report, 0, sizeof *report);
    report->job = request->job;
    if (request->job != STICK_COMMIT)
        stick_jobs_finish(jobs);
    if (run(jobs, request, report))
        report->error = (struct transfer_error){TRANSFER_DONE};
    if (report->error.result != TRANSFER_DONE || request->job == STICK_COMMIT)
        stick_jobs_finish(jobs);
    // These are on offer with or without a stick.
    for (int age = 0; request->job == STICK_LIST_BACKUPS && age < REPLACED_KEPT; age++)
        add_backup(report, replacement_kept(jobs->options->state, age).chars, NULL, age + 1);
}
