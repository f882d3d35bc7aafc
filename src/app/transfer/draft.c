#include "app/transfer/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/imported.h"
#include "base/log.h"
#include "base/tree.h"
#include "store/disk/volume.h"
#include "theme/file_names.h"

enum { ROOM_FOR_BOOKS_BYTES = 16 << 20 };

static bool make_temporary(struct draft *draft, struct transfer_error *error)
{
    struct path path = path_format(P_tmpdir "/flapcade-XXXXXX");
    if (!mkdtemp(path.chars))
        return transfer_system_failure(error, P_tmpdir);
    draft->path = path;
    return true;
}

static int open_lock(const char *state)
{
    return open(path_format("%s/draft.lock", state).chars, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
}

// Whoever takes the lock first finishes the last import, so that the next builds on all of it.
static bool take_lock(int lock, const char *state)
{
    if (flock(lock, LOCK_EX | LOCK_NB) != 0)
        return false;
    struct error error;
    if (!link_import_apply(imported_folder(state).chars, state, &error))
        log_message("%s", error.message);
    return true;
}

void draft_resume_import(const char *state)
{
    if (!link_import_is_in(imported_folder(state).chars))
        return;
    const struct identity caller = owner_become(state);
    const int lock = open_lock(state);
    if (lock >= 0) {
        take_lock(lock, state);
        close(lock);
    }
    owner_switch(caller);
}

static bool make_in_state(struct draft *draft, const char *state, struct transfer_error *error)
{
    const struct path path = path_format("%s/draft", state);
    if (!path_make_folder(state) || (draft->lock = open_lock(state)) < 0)
        return transfer_system_failure(error, state);
    if (!take_lock(draft->lock, state))
        return transfer_failure(error, TRANSFER_FAILED, "another import or restore is under way");
    if (!tree_remove(path.chars) || mkdir(path.chars, 0755) != 0)
        return transfer_system_failure(error, path.chars);
    draft->path = path;
    return true;
}

bool draft_init(struct draft *draft, const struct options *options, bool only_a_preview,
                struct transfer_error *error)
{
    *draft = (struct draft){.lock = -1};
    struct disk disk;
    draft->caller = owner_become(options->state);
    const bool made = (volume_check_mounted(options->state, &disk) ||
                       transfer_failure(error, TRANSFER_FAILED, "%s", disk.detail.chars)) &&
                      (only_a_preview ? make_temporary(draft, error)
                                      : make_in_state(draft, options->state, error));
    draft->owner = owner_switch(draft->caller);
    return made && present_init(&draft->present, options, error);
}

void draft_finish(struct draft *draft)
{
    owner_switch(draft->owner);
    if (draft->path.chars[0])
        tree_remove(draft->path.chars);
    owner_switch(draft->caller);
    if (draft->lock >= 0)
        close(draft->lock);
    present_finish(&draft->present);
}

bool draft_check_room(const struct draft *draft, int64_t bytes, struct transfer_error *error)
{
    const int64_t needed = bytes + ROOM_FOR_BOOKS_BYTES;
    return bytes == 0 || volume_has_free(draft->path.chars, needed) ||
           transfer_failure(error, TRANSFER_FULL, "%s: needs %" PRId64 " MB free",
                            draft->path.chars, (needed >> 20) + 1);
}

bool draft_write_import(const char *imports, const struct settings *settings, const bool *given,
                        struct transfer_error *error)
{
    uint64_t random;
    arc4random_buf(&random, sizeof random);
    const struct text id = text_format("%016" PRIx64, random);
    const struct path path = path_format("%s/id", imports);
    return present_write_settings(path_format("%s/" SETTINGS_FILE_NAME, imports).chars, settings,
                                  given, error) &&
           (tree_write(path.chars, id.chars, strlen(id.chars)) ||
            transfer_system_failure(error, path.chars));
}

static int count_files(const char *path)
{
    struct copy_size size = {0};
    copy_measure(path, &size, &(struct transfer_error){0});
    return size.files;
}

static void add_change(struct import_preview *preview, struct file_change change)
{
    // A logo that changes its format is one change, though it has two names.
    struct file_change *last = preview->files + MAX(preview->file_count - 1, 0);
    if (change.item == ITEM_LOGO && preview->file_count && last->item == ITEM_LOGO) {
        last->files_before = last->files_after = 1;
        return;
    }
    preview->change_count++;
    if (preview->file_count < FILE_CHANGES_MAX)
        preview->files[preview->file_count++] = change;
}

static enum import_item item_of(const char *group, const char *name, bool with_maps)
{
    return text_equal(group, "themes")         ? ITEM_THEME
           : file_name_matches(name, "logo.*") ? ITEM_LOGO
           : text_equal(name, "slides")        ? ITEM_SLIDES
           : with_maps                         ? ITEM_LEVELS
                                               : ITEM_OTHER;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void compare_group(const char *before, const char *after, const char *group,
                          struct import_preview *preview)
{
    struct name_table names = {0};
    tree_list(path_format("%s/%s", before, group).chars, &names);
    tree_list(path_format("%s/%s", after, group).chars, &names);
    if (names.count)
        qsort((void *)names.by_index, names.count, sizeof *names.by_index, compare_names);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.by_index[i];
        const struct path old = path_format("%s/%s/%s", before, group, name);
        const struct path new = path_format("%s/%s/%s", after, group, name);
        const bool with_maps =
            copy_folder_holds(old.chars, "maps") || copy_folder_holds(new.chars, "maps");
        if (!copy_is_same(old.chars, new.chars))
            add_change(preview, (struct file_change){
                                    item_of(group, name, with_maps), text_format("%s", name),
                                    count_files(old.chars), count_files(new.chars)});
    }
    name_table_finish(&names);
}

void draft_compare(const struct draft *draft, const char *imports, struct import_preview *preview)
{
    const struct path before = imported_folder(draft->present.options->state);
    compare_group(before.chars, imports, "brand", preview);
    compare_group(before.chars, imports, "themes", preview);
    for (int i = 0; i < settings_count(); i++)
        preview->change_count += preview_changes_setting(preview, settings_at(i));
    preview->change_count +=
        link_import_changes_link(&preview->link) + link_import_changes_wifi(&preview->link);
}

void draft_shorten_paths(struct problems *faults, const char *folder)
{
    const struct path prefix = path_format("%s/", folder);
    const size_t length = strlen(prefix.chars);
    for (int i = 0; i < MIN(faults->count, PROBLEMS_KEPT); i++)
        for (char *found; (found = strstr(faults->first[i].message, prefix.chars));)
            memmove(found, found + length, strlen(found + length) + 1);
}
