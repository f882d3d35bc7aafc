#include "app/transfer/import.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/cli/check.h"
#include "app/imported.h"
#include "app/transfer/draft.h"
#include "app/transfer/import_settings.h"
#include "app/transfer/map_paths.h"
#include "base/tree.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "theme/file_names.h"
#include "theme/theme.h"

enum { TRIAL_LOGO_PIXELS = 64 };

static const char *const GROUPS[] = {"brand", "themes"};

struct import {
    enum import_kind kind;
    struct draft draft;
    struct path imports; // in the draft; it takes the place of the state folder's
    struct import_preview preview;
};

static struct path undo_folder(const char *imports)
{
    return path_format("%s/before", imports);
}

bool import_can_undo(const char *state)
{
    return tree_is_folder(undo_folder(imported_folder(state).chars).chars);
}

bool import_has_files(const char *state)
{
    struct name_table names = {0};
    for (int i = 0; i < COUNT_OF(GROUPS); i++)
        tree_list(path_format("%s/%s", imported_folder(state).chars, GROUPS[i]).chars, &names);
    const bool any = names.count > 0;
    name_table_finish(&names);
    return any;
}

// Makes the folder `to`, with the files of earlier imports in it unless `from` is NULL.
static bool carry_over(struct import *import, const char *from, const char *to,
                       struct transfer_error *error)
{
    const struct copier copier = {import->draft.owner, import->draft.owner, .may_link = true,
                                  &import->preview.faults, error};
    bool made = mkdir(to, 0755) == 0 || transfer_system_failure(error, to);
    for (int i = 0; made && i < COUNT_OF(GROUPS); i++) {
        const struct path group = path_format("%s/%s", to, GROUPS[i]);
        made = (!from ||
                copy_tree(&copier, path_format("%s/%s", from, GROUPS[i]).chars, group.chars)) &&
               (path_make_folder(group.chars) || transfer_system_failure(error, group.chars));
    }
    return made;
}

static bool is_good_logo(const char *path, struct problems *faults)
{
    struct surface bitmap;
    struct error error;
    const bool good =
        picture_read_scaled(path, (struct extent){TRIAL_LOGO_PIXELS, TRIAL_LOGO_PIXELS},
                            PICTURE_CONTAIN, &bitmap, &error);
    if (good)
        bitmap_destroy(&bitmap);
    else
        problems_add(faults, "%s", error.message);
    return good;
}

// Removes what cannot be shown, which would otherwise be a fault for as long as it is there.
// Returns whether any slide is left.
static bool keep_good_slides(const char *folder, struct problems *faults)
{
    struct name_table names = {0};
    if (!tree_list(folder, &names))
        problems_add(faults, "%s: is left out; it must be a folder of pictures", folder);
    int kept = 0;
    for (int i = 0; i < names.count; i++) {
        const struct path path = path_format("%s/%s", folder, names.by_index[i]);
        struct error error;
        const bool good =
            (tree_is_file(path.chars) ||
             failure(&error, "%s: is left out; move its pictures to the folder above",
                     path.chars)) &&
            picture_check(path.chars, &error) &&
            (kept < THEME_SLIDES_MAX || failure(&error, "%s: is left out; there can be %d slides",
                                                path.chars, THEME_SLIDES_MAX));
        kept += good;
        if (!good && !file_name_matches(names.by_index[i], "*.@(txt|md)"))
            problems_add(faults, "%s", error.message);
        if (!good)
            tree_remove(path.chars);
    }
    name_table_finish(&names);
    return kept > 0;
}

static bool remove_logos(const char *imports)
{
    static const char *const ENDINGS[] = {"png", "jpg", "svg"};
    bool removed = true;
    for (int i = 0; removed && i < COUNT_OF(ENDINGS); i++)
        removed = tree_remove(path_format("%s/brand/logo.%s", imports, ENDINGS[i]).chars);
    return removed;
}

// It is checked first, so that a logo or slides that cannot be shown do not replace good ones.
static bool take_item(struct import *import, const struct offered_item *item, const char *incoming,
                      struct transfer_error *error)
{
    struct problems *faults = &import->preview.faults;
    const struct copier copier = {import->draft.caller, import->draft.owner, .faults = faults,
                                  .error = error};
    const struct path copy = path_format("%s/%s", incoming, item->to);
    const struct path place = path_format("%s/%s", import->imports.chars, item->to);
    if (!copy_tree(&copier, item->from, copy.chars))
        return false;
    const struct path brand = path_format("%s/brand", incoming);
    map_paths_confine(copy.chars, file_name_matches(item->to, "brand/*") ? brand.chars : copy.chars,
                      import->draft.present.options->share, faults);
    const bool is_logo = file_name_matches(item->to, "brand/logo.*");
    if (!path_exists(copy.chars) || (is_logo && !is_good_logo(copy.chars, faults)) ||
        (text_equal(item->to, "brand/slides") && !keep_good_slides(copy.chars, faults)))
        return true;
    return ((is_logo ? remove_logos(import->imports.chars) : tree_remove(place.chars)) &&
            rename(copy.chars, place.chars) == 0) ||
           transfer_system_failure(error, place.chars);
}

static void shorten_paths(struct import *import, const char *folder)
{
    for (int i = 0; i < COUNT_OF(GROUPS); i++)
        draft_shorten_paths(&import->preview.faults, path_format("%s/%s", folder, GROUPS[i]).chars);
}

static bool take_offer(struct import *import, const struct offer *offer,
                       struct transfer_error *error)
{
    struct copy_size size = {0};
    for (int i = 0; i < offer->count; i++)
        if (!copy_measure(offer->items[i].from, &size, error))
            return false;
    const struct path incoming = path_format("%s/incoming", import->draft.path.chars);
    owner_switch(import->draft.owner);
    bool taken = draft_check_room(&import->draft, size.bytes, error) &&
                 carry_over(import, NULL, incoming.chars, error);
    for (int i = 0; taken && i < offer->count; i++)
        taken = take_item(import, &offer->items[i], incoming.chars, error);
    taken = taken && copy_measure(import->imports.chars, &(struct copy_size){0}, error);
    owner_switch(import->draft.caller);
    shorten_paths(import, incoming.chars);
    return taken;
}

static bool take_folder(struct import *import, const char *folder, struct transfer_error *error)
{
    const struct present *present = &import->draft.present;
    struct problems *faults = &import->preview.faults;
    struct offer offer = {0};
    bool taken = offer_read(&offer, folder, present->options->share, faults, error);
    if (taken && !offer.settings && !offer.count && !faults->count)
        taken = transfer_failure(error, TRANSFER_EMPTY,
                                 "%s: has no " SETTINGS_FILE_NAME ", logo, slides, theme or levels",
                                 folder);
    if (taken)
        import_settings_take(present, folder, &offer, &import->preview);
    taken = taken && take_offer(import, &offer, error);
    draft_shorten_paths(faults, folder);
    offer_finish(&offer);
    return taken;
}

// Loads all as the cabinet would, to find the faults that it would then show.
static void check_draft(struct import *import)
{
    struct options options = *import->draft.present.options;
    struct config config = import->draft.present.config;
    options.state = import->draft.path.chars;
    config.file = import->preview.after;
    config.import = (struct config_import){0};
    check_theme(&config, &options, &import->preview.faults);
    shorten_paths(import, import->imports.chars);
}

static void prepare_undo(const struct present *present, const char *imports,
                         struct import_preview *preview)
{
    const struct path before = undo_folder(imports);
    import_settings_undo(present, path_format("%s/" SETTINGS_FILE_NAME, before.chars).chars,
                         preview);
    preview->link = link_import_load(before.chars, present->options->state);
}

static bool prepare(struct import *import, const char *folder, struct transfer_error *error)
{
    const struct present *present = &import->draft.present;
    struct import_preview *preview = &import->preview;
    const struct path now = imported_folder(present->options->state),
                      before = undo_folder(now.chars);
    import->imports = imported_folder(import->draft.path.chars);
    preview->before = preview->after = present->settings;
    preview->faults.quiet = true;
    if (import->kind == IMPORT_UNDO && !tree_is_folder(before.chars))
        return transfer_failure(error, TRANSFER_EMPTY, "there is no import to undo");

    const char *kept = import->kind == IMPORT_REMOVAL ? NULL
                       : import->kind == IMPORT_UNDO  ? before.chars
                                                      : now.chars;
    owner_switch(import->draft.owner);
    const bool made = carry_over(import, kept, import->imports.chars, error);
    owner_switch(import->draft.caller);
    if (!made)
        return false;
    if (import->kind == IMPORT_UNDO)
        prepare_undo(present, now.chars, preview);
    else if (import->kind == IMPORT_REMOVAL)
        import_settings_drop_themes(present, preview);
    else if (!take_folder(import, folder, error))
        return false;

    draft_compare(&import->draft, import->imports.chars, preview);
    if (folder && (preview->file_count || preview_changes_setting(preview, SETTING(theme.dir))))
        check_draft(import);
    return true;
}

struct import *import_prepare(const struct options *options, enum import_kind kind,
                              const char *folder, struct transfer_error *error)
{
    struct import *import = allocate(1, sizeof *import);
    import->kind = kind;
    if (draft_init(&import->draft, options, kind == IMPORT_PREVIEW, error) &&
        prepare(import, folder, error))
        return import;
    import_destroy(import);
    return NULL;
}

void import_destroy(struct import *import)
{
    if (!import)
        return;
    draft_finish(&import->draft);
    free(import);
}

const struct import_preview *import_preview(const struct import *import)
{
    return &import->preview;
}

static bool write_link(struct link_import link, const char *folder, struct transfer_error *error)
{
    return link_import_write(&link, folder) || transfer_system_failure(error, folder);
}

static bool complete_draft(struct import *import, struct transfer_error *error)
{
    const struct present *present = &import->draft.present;
    const struct import_preview *preview = &import->preview;
    bool changed[SETTINGS_MAX], given[SETTINGS_MAX];
    struct settings values = preview->after;
    for (int i = 0; i < settings_count(); i++) {
        // A stopped cabinet has not taken the last import's settings, which this file replaces.
        const struct setting *setting = settings_at(i);
        const bool pending = present->import_is_pending && present->config.import.given[i];
        changed[i] = preview_changes_setting(preview, setting);
        given[i] = changed[i] || pending;
        if (pending && !changed[i])
            setting_parse(setting, setting_format(setting, &present->config.import.values).chars,
                          &values, &(struct error){0});
    }
    const struct path before = undo_folder(import->imports.chars);
    return draft_write_import(import->imports.chars, &values, given, error) &&
           write_link(preview->link, import->imports.chars, error) &&
           (import->kind == IMPORT_UNDO ||
            (carry_over(import, imported_folder(present->options->state).chars, before.chars,
                        error) &&
             present_write_settings(path_format("%s/" SETTINGS_FILE_NAME, before.chars).chars,
                                    &preview->before, changed, error) &&
             write_link(link_import_inverse(&preview->link), before.chars, error)));
}

static bool put_in_place(const char *imports, const char *state)
{
    const struct path place = imported_folder(state);
    const unsigned how = path_exists(place.chars) ? RENAME_EXCHANGE : 0;
    return tree_sync(imports) && renameat2(AT_FDCWD, imports, AT_FDCWD, place.chars, how) == 0 &&
           tree_sync_names(state);
}

bool import_commit(struct import *import, struct transfer_error *error)
{
    assert(import->kind != IMPORT_PREVIEW);
    const char *state = import->draft.present.options->state;
    // An import that changes nothing must not cost the chance to undo the one before it.
    if (import->preview.change_count == 0 && import->kind != IMPORT_UNDO)
        return true;
    owner_switch(import->draft.owner);
    struct error cause;
    const bool committed =
        complete_draft(import, error) &&
        (put_in_place(import->imports.chars, state) || transfer_system_failure(error, state)) &&
        (link_import_apply(imported_folder(state).chars, state, &cause) ||
         transfer_failure(error, TRANSFER_FAILED, "%s", cause.message));
    owner_switch(import->draft.caller);
    return committed;
}
