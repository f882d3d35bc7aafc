#include "app/transfer/offer.h"

#include <stdlib.h>
#include <string.h>

#include "app/imported.h"
#include "app/transfer/backup.h"
#include "base/tree.h"
#include "theme/file_names.h"
#include "theme/theme.h"

// Windows hides a file's ending, so people add a second one.
#define SETTINGS_NAMES SETTINGS_FILE_NAME "?(.txt|.conf)"
#define PICTURE_ENDING ".@(png|jpg|jpeg|svg)"
#define THEME_FILES "words.ini|colo?(u)rs.ini|font.@(ttf|otf)"

// The likeliest export comes first, as in a theme.
static const char *const LOGO_NAMES[] = {"logo.png", "logo.jp?(e)g", "logo.svg",
                                         "logo" PICTURE_ENDING PICTURE_ENDING};

struct offer_search {
    struct offer *offer;
    const char *share;
    struct problems *faults;
    struct transfer_error *error;
};

static const char *find_name(const struct name_table *names, const char *pattern)
{
    for (int i = 0; i < names->count; i++)
        if (file_name_matches(names->by_index[i], pattern))
            return names->by_index[i];
    return NULL;
}

static bool is_pack(const char *share, const char *name, const char *path)
{
    return tree_is_file(path_format("%s/%s/words.ini", share, text_lower(name).chars).chars) &&
           copy_folder_holds(path, "@(art|sounds|music|maps|slides|" THEME_FILES ")");
}

static bool is_theme(const char *share, const char *folder)
{
    struct name_table names = {0};
    bool found = tree_is_folder(folder) && tree_list(folder, &names) &&
                 find_name(&names, "@(" THEME_FILES ")");
    for (int i = 0; !found && i < names.count; i++)
        found = is_pack(share, names.by_index[i],
                        path_format("%s/%s", folder, names.by_index[i]).chars);
    found = found && !find_name(&names, SETTINGS_NAMES);
    name_table_finish(&names);
    return found;
}

static struct offered_item *find_item(const struct offer *offer, const char *to)
{
    const bool is_logo = file_name_matches(to, "brand/logo.*");
    for (struct offered_item *item = offer->items; item && item < offer->items + offer->count;
         item++)
        if (is_logo ? file_name_matches(item->to, "brand/logo.*") : text_equal(item->to, to))
            return item;
    return NULL;
}

bool offer_has_logo(const struct offer *offer)
{
    return find_item(offer, "brand/logo.png");
}

// A later item takes the place of an earlier one.
static void add(struct offer *offer, const char *from, const char *group, const char *name)
{
    char *to = allocate_text("%s/%s", group, text_lower(name).chars);
    struct offered_item *item = find_item(offer, to);
    if (item) {
        free(item->from);
        free(item->to);
    } else {
        offer->items = allocate_one_more(offer->items, offer->count, sizeof *offer->items);
        item = &offer->items[offer->count++];
    }
    *item = (struct offered_item){.from = allocate_text("%s", from), .to = to};
}

// A picture is read by its content, so the ending need only be one of a picture.
void offer_set_logo(struct offer *offer, const char *path)
{
    add(offer, path, "brand",
        file_name_matches(path, "*.svg")       ? "logo.svg"
        : file_name_matches(path, "*.jp?(e)g") ? "logo.jpg"
                                               : "logo.png");
}

static void add_theme(const struct offer_search *search, const char *path, const char *name)
{
    // The name goes into the list in theme.dir.
    if (strpbrk(name, ",\"'\t\r\n") || !text_is_utf8(name) || *name == ' ' ||
        name[strlen(name) - 1] == ' ')
        problems_add(search->faults, "%s: is left out; name a theme with letters and digits", path);
    else
        add(search->offer, path, "themes", name);
}

static bool read_themes(const struct offer_search *search, const char *folder)
{
    struct name_table names = {0};
    const bool listed = !tree_is_folder(folder) || copy_list(folder, &names, search->error);
    for (int i = 0; i < names.count; i++) {
        const struct path path = path_format("%s/%s", folder, names.by_index[i]);
        if (is_theme(search->share, path.chars))
            add_theme(search, path.chars, names.by_index[i]);
    }
    name_table_finish(&names);
    return listed;
}

static void read_logo(const struct offer_search *search, const char *folder,
                      const struct name_table *names)
{
    const char *name = NULL;
    for (int i = 0; !name && i < COUNT_OF(LOGO_NAMES); i++)
        name = find_name(names, LOGO_NAMES[i]);
    if (name)
        offer_set_logo(search->offer, path_format("%s/%s", folder, name).chars);
    else if ((name = find_name(names, "logo?(.*)")))
        problems_add(search->faults, "%s/%s: is left out; save it as logo.png, .jpg or .svg",
                     folder, name);
}

static bool read_entry(const struct offer_search *search, const char *path, const char *name)
{
    if (file_name_matches(name, SETTINGS_NAMES) && !search->offer->settings)
        search->offer->settings = allocate_text("%s", path);
    else if (file_name_matches(name, "@(slides|" THEME_FILES ")") ||
             is_pack(search->share, name, path) ||
             (file_name_matches(name, THEME_ORIGINALS) && is_theme(search->share, path)))
        add(search->offer, path, "brand", name);
    else if (file_name_matches(name, "themes"))
        return read_themes(search, path);
    else if (*name != '_' && is_theme(search->share, path))
        add_theme(search, path, name);
    else if (file_name_matches(name, "*.tm[xj]"))
        problems_add(search->faults, "%s: is left out; put it in sling/maps or race/maps", path);
    return true;
}

static bool read_folder(const struct offer_search *search, const char *folder)
{
    struct name_table names = {0};
    bool read = !tree_is_folder(folder) || copy_list(folder, &names, search->error);
    read_logo(search, folder, &names);
    for (int i = 0; read && i < names.count; i++)
        read = read_entry(search, path_format("%s/%s", folder, names.by_index[i]).chars,
                          names.by_index[i]);
    name_table_finish(&names);
    return read;
}

bool offer_read(struct offer *offer, const char *folder, const char *share, struct problems *faults,
                struct transfer_error *error)
{
    const struct offer_search search = {offer, share, faults, error};
    // An export's settings may name its imported themes, so its brand and themes come with them.
    const struct path backup = backup_in_export(folder), imports = imported_folder(backup.chars);
    if (tree_is_folder(backup.chars) && tree_is_folder(imports.chars) &&
        !(read_folder(&search, path_format("%s/brand", imports.chars).chars) &&
          read_themes(&search, imported_themes(backup.chars).chars)))
        return false;
    for (int i = 0; i < offer->count; i++)
        offer->items[i].is_from_backup = true;
    return read_folder(&search, folder);
}

void offer_finish(struct offer *offer)
{
    for (int i = 0; i < offer->count; i++) {
        free(offer->items[i].from);
        free(offer->items[i].to);
    }
    free(offer->items);
    free(offer->settings);
}

bool offer_list_places(const char *folder, const char *share, struct name_table *places,
                       struct transfer_error *error)
{
    struct offer offer = {0};
    struct problems faults = {.quiet = true};
    struct name_table names = {0};
    const bool listed =
        offer_read(&offer, folder, share, &faults, error) && copy_list(folder, &names, error);
    if (offer.settings || offer.count || faults.count)
        name_table_add(places, "");
    for (int i = 0; i < names.count; i++) {
        const char *name = names.by_index[i];
        const struct path path = path_format("%s/%s", folder, name);
        if (copy_folder_holds(path.chars,
                              "@(" SETTINGS_NAMES "|slides|logo+(" PICTURE_ENDING "))") &&
            !is_theme(share, path.chars) && !is_pack(share, name, path.chars) &&
            !file_name_matches(name, "@(slides|" BACKUP_FOLDER ")"))
            name_table_add(places, name);
    }
    name_table_finish(&names);
    offer_finish(&offer);
    return listed;
}
