#include "app/transfer/export.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/doctor/doctor.h"
#include "app/imported.h"
#include "app/transfer/backup.h"
#include "base/log.h"
#include "base/tree.h"
#include "link/client.h"
#include "link/report.h"
#include "settings/formats.h"
#include "settings/settings_file.h"
#include "store/report.h"
#include "theme/file_names.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool print_report(FILE *out, const struct present *present, struct error *error,
                         bool (*print)(FILE *out, const struct report *report, struct error *error))
{
    const struct text name = books_cabinet_name(present->books);
    return print(
        out,
        &(struct report){
            .folder = present->options->state, .cabinet = name.chars, .day = ALL_TIME, .csv = true},
        error);
}

static bool print_plays(FILE *out, const struct present *present, struct error *error)
{
    return print_report(out, present, error, report_plays);
}

static bool print_scores(FILE *out, const struct present *present, struct error *error)
{
    return print_report(out, present, error, report_scores);
}

static bool print_collections(FILE *out, const struct present *present, struct error *error)
{
    return print_report(out, present, error, report_collections);
}

static bool print_audit(FILE *out, const struct present *present, struct error *error)
{
    (void)error;
    report_audit(out, present->books, true);
    return true;
}

// Defaults are written too, so that a cabinet that imports the file ends up the same.
static bool print_settings(FILE *out, const struct present *present, struct error *error)
{
    (void)error;
    bool shared[SETTINGS_MAX];
    for (int i = 0; i < settings_count(); i++)
        shared[i] = settings_at(i)->scope == SCOPE_SHARED;
    fputs("# flapcade's settings, as they were in force. Import this file on another cabinet to\n"
          "# set it up the same. An import changes only the settings that the file gives.\n",
          out);
    settings_file_write(out, &present->settings, shared);
    return true;
}

static bool print_doctor(FILE *out, const struct present *present, struct error *error)
{
    (void)error;
    doctor_report(out, present->options);
    return true;
}

static bool print_link_scores(FILE *out, const struct present *present, struct error *error)
{
    (void)error;
    link_report_scores(out, present->hub, SPAN_ALL_TIME, true);
    return true;
}

static bool print_link_cabinets(FILE *out, const struct present *present, struct error *error)
{
    (void)error;
    link_report_cabinets_csv(out, present->hub);
    return true;
}

static const struct {
    const char *name;
    bool (*print)(FILE *out, const struct present *present, struct error *error);
} FILES[] = {
    {"plays.csv", print_plays},
    {"scores.csv", print_scores},
    {"audit.csv", print_audit},
    {"collections.csv", print_collections},
    {SETTINGS_FILE_NAME, print_settings},
    {"doctor.txt", print_doctor},
    {"link-scores.csv", print_link_scores},
    {"link-cabinets.csv", print_link_cabinets},
};

// Only a hub has the last ones.
enum { HUB_FILES = 2 };

static int file_count(const struct present *present)
{
    return COUNT_OF(FILES) - (present->hub ? 0 : HUB_FILES);
}

static bool is_ascii(const char *text)
{
    while (*text && isascii((unsigned char)*text))
        text++;
    return !*text;
}

static bool write_file(const struct present *present, int file, const char *folder,
                       struct transfer_error *error)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    fputs(BYTE_ORDER_MARK, out);
    struct error cause;
    bool written = FILES[file].print(out, present, &cause) ||
                   transfer_failure(error, TRANSFER_FAILED, "%s", cause.message);
    fclose(out);
    // Excel reads a CSV as UTF-8 only if it has the mark. Plain ASCII is better off without.
    const size_t mark = strlen(BYTE_ORDER_MARK);
    const bool is_marked = file_name_matches(FILES[file].name, "*.csv") && !is_ascii(text + mark);
    const size_t skipped = is_marked ? 0 : mark;
    const struct path path = path_format("%s/%s", folder, FILES[file].name);
    written = written && (tree_write(path.chars, text + skipped, size - skipped) ||
                          transfer_system_failure(error, path.chars));
    free(text);
    return written;
}

static bool write_draft(const struct present *present, const char *draft,
                        struct transfer_error *error)
{
    bool written =
        (tree_remove(draft) && mkdir(draft, 0755) == 0) || transfer_system_failure(error, draft);
    for (int file = 0; written && file < file_count(present); file++)
        written = write_file(present, file, draft, error);
    return written && backup_write(present, path_format("%s/" BACKUP_FOLDER, draft).chars, error) &&
           (tree_sync(draft) || transfer_system_failure(error, draft));
}

static bool move(const char *draft, const char *folder, const char *name)
{
    return rename(path_format("%s/%s", draft, name).chars,
                  path_format("%s/%s", folder, name).chars) == 0;
}

// There is a whole backup under one of two names at every moment.
static bool put_in_place(const struct present *present, const char *draft, const char *folder)
{
    const struct path backup = path_format("%s/" BACKUP_FOLDER, folder);
    const struct path before = path_format("%s/" BACKUP_BEFORE, folder);
    bool moved = !path_exists(backup.chars) ||
                 (tree_remove(before.chars) && rename(backup.chars, before.chars) == 0);
    moved = moved && move(draft, folder, BACKUP_FOLDER);
    for (int file = 0; moved && file < file_count(present); file++)
        moved = move(draft, folder, FILES[file].name);
    return moved && tree_sync_names(draft) && tree_sync_names(folder) &&
           tree_remove(before.chars) && tree_remove(draft) && tree_sync_names(folder);
}

// The name may come from a restored database, which no check of a setting has seen. FAT and Windows
// drop a dot or a space from the end of one.
static struct text folder_name(const struct books *books)
{
    struct text name = books_cabinet_name(books);
    if (!form_cabinet_name(name.chars, &(struct error){0}))
        return text_format("cabinet");
    char *last = strchr(name.chars, '\0') - 1;
    if (strchr(". ", *last))
        *last = '_';
    return name;
}

// Two cabinets may have been given one name, and neither's backup may replace the other's.
static struct text free_folder_name(const struct books *books, const char *to)
{
    const struct text name = folder_name(books);
    struct books *there =
        backup_read_books(backup_in_export(path_format("%s/%s", to, name.chars).chars).chars);
    const bool is_free = !there->id[0] || text_equal(there->id, books->id);
    free(there);
    return is_free ? name : text_format("%s-%.6s", name.chars, books->id[0] ? books->id : "new");
}

static bool write_folder(const struct present *present, const char *to, const char *name,
                         struct transfer_error *error)
{
    const struct path folder = path_format("%s/%s", to, name);
    const struct path draft = path_format("%s/.unfinished", folder.chars);
    if (!path_make_folder(folder.chars))
        return transfer_system_failure(error, folder.chars);
    if (!tree_is_folder(folder.chars))
        return transfer_failure(error, TRANSFER_FAILED, "%s: is a link or a file, not a folder",
                                folder.chars);
    if (write_draft(present, draft.chars, error) &&
        (put_in_place(present, draft.chars, folder.chars) ||
         transfer_system_failure(error, folder.chars)))
        return true;
    tree_remove(draft.chars);
    return false;
}

bool export_write(const struct options *options, const char *to, struct text *name,
                  struct transfer_error *error)
{
    struct present present;
    bool written = present_init(&present, options, error);
    struct link_client link;
    link_client_open(&link, options->state, &(struct error){0});
    if (link.view.config.role == LINK_ROLE_HUB && link.view.has_tables)
        present.hub = &link.view;
    else if (link.view.config.role == LINK_ROLE_HUB)
        log_message("flapcade-link does not answer, so the shared tables are left out");
    if (written) {
        *name = free_folder_name(present.books, to);
        written = write_folder(&present, to, name->chars, error);
    }
    link_client_finish(&link);
    present_finish(&present);
    return written;
}
