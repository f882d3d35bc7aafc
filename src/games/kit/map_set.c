#include "games/kit/map_set.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct entry {
    char *name, *title;
    uint64_t hash;
    struct names notes;
    void *levels[MAP_READING_COUNT]; // NULL where it is wrong; two may be the same
};

struct map_set {
    const struct map_recipe *recipe;
    struct entry entries[MAP_SET_MAX];
    int count;
};

struct loading {
    struct map_set *set;
    const struct theme *theme;
    char *our_folder;
    struct problems *problems;
};

static bool is_in_pack(const struct theme_file *file, const char *pack)
{
    const size_t length = strlen(pack);
    return strncmp(file->name, pack, length) == 0 && file->name[length] == '/';
}

static bool is_ours(const struct loading *loading, const struct theme_file *file)
{
    const size_t length = strlen(loading->our_folder);
    return strncmp(file->path, loading->our_folder, length) == 0 && file->path[length] == '/';
}

static const char *title_of(const struct loading *loading, const struct theme_file *file,
                            const struct map *map, const char *name)
{
    const struct text word = text_format("%s/level-%s", loading->set->recipe->pack, name);
    const char *title = is_ours(loading, file) ? theme_find_word(loading->theme, word.chars) : NULL;
    return title ? title : map_text(map->properties, "title", name);
}

// Builds one reading of a map. The first that is good also describes the entry.
static void *build_level(const struct loading *loading, const struct theme_file *file,
                         enum map_reading reading, struct entry *entry, struct error *error)
{
    const struct map_recipe *recipe = loading->set->recipe;
    struct map map;
    if (!map_init_as(&map, reading, file->path, loading->our_folder, error))
        return NULL;
    void *level = recipe->build(&map, loading->theme, error);
    if (level && !entry->name) {
        entry->name = allocate_text("%s", file->name + strlen(recipe->pack) + 1);
        entry->title = allocate_text("%s", title_of(loading, file, &map, entry->name));
        entry->hash = map.hash;
        if (recipe->note && !is_ours(loading, file))
            recipe->note(&map, loading->theme);
        for (int i = 0; i < map.notes.count; i++) {
            char *note = allocate_text("%s: %s", file->path, map.notes.by_index[i]);
            names_add(&entry->notes, note);
            free(note);
        }
    }
    map_finish(&map);
    return level;
}

static bool add_level(const struct loading *loading, const struct theme_file *file)
{
    struct map_set *set = loading->set;
    if (set->count == MAP_SET_MAX) {
        problems_add(loading->problems, "%s: a game can have at most %d maps", file->path,
                     MAP_SET_MAX);
        return false;
    }
    struct entry *entry = &set->entries[set->count];
    struct error error, unreported;
    void *shown = build_level(loading, file, MAP_AS_SHOWN, entry, &error), *old = NULL;
    if (is_ours(loading, file))
        old = shown; // ours use nothing that is read in two ways
    else if (fnmatch("*.tmj", file->path, FNM_CASEFOLD) == 0)
        old = build_level(loading, file, MAP_AS_IN_0_1, entry, &unreported);
    if (!shown)
        problems_add(loading->problems, "%s: %s%s", file->path, error.message,
                     old ? "; meanwhile it is played as flapcade 0.1 read it" : "");
    entry->levels[MAP_AS_SHOWN] = shown ? shown : old;
    entry->levels[MAP_AS_IN_0_1] = old;
    set->count += shown || old;
    return shown || old;
}

// Adds the last good one of some files that share a name.
static void add_last_good(const struct loading *loading, const struct theme_file *files, int count)
{
    while (count > 0 && !add_level(loading, &files[count - 1]))
        count--;
}

void *map_set_load(const struct map_recipe *recipe, const struct theme *theme,
                   struct problems *problems)
{
    const struct loading loading = {
        .set = allocate(1, sizeof(struct map_set)),
        .theme = theme,
        .our_folder = allocate_text("%s/%s/maps", theme_our_folder(theme), recipe->pack),
        .problems = problems,
    };
    loading.set->recipe = recipe;
    const struct theme_files files = theme_files(theme, THEME_MAP);
    for (int first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && text_equal(files.items[end].name, files.items[first].name))
            end++;
        if (is_in_pack(&files.items[first], recipe->pack))
            add_last_good(&loading, &files.items[first], end - first);
    }
    free(loading.our_folder);
    return loading.set;
}

void map_set_unload(void *levels)
{
    struct map_set *set = levels;
    for (int i = 0; i < set->count; i++) {
        struct entry *entry = &set->entries[i];
        void *shown = entry->levels[MAP_AS_SHOWN], *old = entry->levels[MAP_AS_IN_0_1];
        set->recipe->destroy(shown);
        if (old && old != shown)
            set->recipe->destroy(old);
        names_finish(&entry->notes);
        free(entry->name);
        free(entry->title);
    }
    free(set);
}

int map_set_count(const void *levels)
{
    const struct map_set *set = levels;
    return set->count;
}

static const struct entry *entry_at(const struct map_set *set, int level)
{
    assert(level >= 0 && level < set->count);
    return &set->entries[level];
}

struct level_info map_set_info(const void *levels, int level)
{
    const struct entry *entry = entry_at(levels, level);
    return (struct level_info){
        .name = entry->name, .title = entry->title, .hash = entry->hash, .notes = &entry->notes};
}

const void *map_set_level(const void *levels, int level)
{
    return entry_at(levels, level)->levels[MAP_AS_SHOWN];
}

const void *map_set_level_as(const void *levels, int level, enum map_reading reading)
{
    const void *read = entry_at(levels, level)->levels[reading];
    return read ? read : map_set_level(levels, level);
}

int map_set_next(const void *levels, int level, enum map_reading reading)
{
    int next = level;
    do
        next = (next + 1) % map_set_count(levels);
    while (next != level && !entry_at(levels, next)->levels[reading]);
    return next;
}

struct text map_set_record_name(const char *pack, struct level_info level,
                                enum difficulty difficulty)
{
    return text_format("%s/%.80s/%s", pack, level.name, difficulty_name(difficulty));
}
