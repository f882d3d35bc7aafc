// The commands `export` and `import`, which do for a folder what the menu does for a USB stick.

#include <stdio.h>
#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/transfer/export.h"
#include "app/transfer/import.h"
#include "app/transfer/offer.h"
#include "base/log.h"
#include "base/tree.h"

static int fail(const struct transfer_error *error)
{
    log_message("%s", error->detail.message);
    return STATUS_FAILURE;
}

int command_export(const struct options *options)
{
    const char *folder = options->arguments[0];
    if (!*folder) {
        log_message("export: the path is empty");
        return STATUS_USAGE;
    }
    if (!commands_check_state(options))
        return STATUS_FAILURE;
    struct text name;
    struct transfer_error error;
    if (!export_write(options, folder, &name, &error))
        return fail(&error);
    printf("Exported to %s/%s\n", folder, name.chars);
    return STATUS_OK;
}

static struct text shown_value(const struct setting *setting, const struct settings *settings)
{
    const struct text value = setting_format(setting, settings);
    return value.chars[0] ? value : text_format("none");
}

static void print_preview(const struct import_preview *preview)
{
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        if (preview_changes_setting(preview, setting))
            printf("%s: %s -> %s\n", setting->name, shown_value(setting, &preview->before).chars,
                   shown_value(setting, &preview->after).chars);
    }
    const struct link_import *link = &preview->link;
    if (link_import_changes_link(link))
        printf("link: %s -> %s\n", link_role_name(link->before.role),
               link_role_name(link->after.role));
    if (link_import_changes_wifi(link))
        printf("wifi: %s\n", link->wifi.network);
    for (const struct file_change *change = preview->files;
         change < preview->files + preview->file_count; change++) {
        printf("%s%s: %s", change->item == ITEM_THEME ? "theme " : "", change->name.chars,
               change->files_before ? "replaced" : "new");
        if (change->item != ITEM_LOGO)
            printf(", %d file%s", change->files_after, change->files_after == 1 ? "" : "s");
        putchar('\n');
    }
    fflush(stdout);
    for (int i = 0; i < MIN(preview->faults.count, PROBLEMS_KEPT); i++)
        log_message("%s", preview->faults.first[i].message);
}

// A folder with nothing of its own may hold one that has, as after `flapcade export`.
static bool find_place(const struct options *options, const char *folder, struct path *place,
                       struct transfer_error *error)
{
    struct name_table places = {0};
    bool found = offer_list_places(folder, options->share, &places, error);
    const char *first = places.count ? places.by_index[0] : "";
    if (found && *first && places.count > 1)
        found = transfer_failure(error, TRANSFER_FAILED,
                                 "%s: holds several folders to import; name one, such as %s/%s",
                                 folder, folder, first);
    *place = path_format("%s%s%s", folder, *first ? "/" : "", first);
    name_table_finish(&places);
    return found;
}

static int import_folder(const struct options *options, const char *folder)
{
    struct transfer_error error;
    struct path place;
    struct import *import =
        find_place(options, folder, &place, &error)
            ? import_prepare(options, options->yes ? IMPORT_FOLDER : IMPORT_PREVIEW, place.chars,
                             &error)
            : NULL;
    if (!import)
        return fail(&error);
    const struct import_preview *preview = import_preview(import);
    const int faults = preview->faults.count;
    print_preview(preview);
    int status = faults ? STATUS_FAILURE : STATUS_OK;
    if (preview->change_count == 0)
        puts("Nothing to change.");
    else if (!options->yes)
        printf("Nothing was changed. To import this%s, add --yes.\n",
               faults ? " without what is at fault" : "");
    else if (import_commit(import, &error))
        printf("Imported%s.\n", faults ? ", but for what is at fault" : "");
    else
        status = fail(&error);
    import_destroy(import);
    return status;
}

int command_import(const struct options *options)
{
    char *folder = realpath(options->arguments[0], NULL);
    int status = STATUS_FAILURE;
    if (!folder)
        log_message("%s: %m", options->arguments[0]);
    else if (!tree_is_folder(folder))
        log_message("%s: is not a folder; name the folder that holds it", options->arguments[0]);
    else
        status = import_folder(options, folder);
    free(folder);
    return status;
}
