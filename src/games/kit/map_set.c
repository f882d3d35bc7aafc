#include "games/kit/map_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct entry {
    char *name, *title;
    uint64_t hash;
    void *level;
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

static bool add_level(const struct loading *loading, const struct theme_file *file,
                      struct error *error)
{
    struct map_set *set = loading->set;
    if (set->count == MAP_SET_MAX)
        return failure(error, "a game can have at most %d maps", MAP_SET_MAX);
    struct map map;
    if (!map_init(&map, file->path, loading->our_folder, error))
        return false;
    void *level = set->recipe->build(&map, loading->theme, error);
    if (level) {
        const char *name = file->name + strlen(set->recipe->pack) + 1;
        set->entries[set->count++] = (struct entry){
            .name = allocate_text("%s", name),
            .title = allocate_text("%s", title_of(loading, file, &map, name)),
            .hash = map.hash,
            .level = level,
        };
    }
    map_finish(&map);
    return level != NULL;
}

// Adds the last good one of some files that share a name.
static void add_last_good(const struct loading *loading, const struct theme_file *files, int count)
{
    struct error error;
    while (count-- > 0 && !add_level(loading, &files[count], &error))
        problems_add(loading->problems, "%s: %s", files[count].path, error.message);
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
        set->recipe->destroy(set->entries[i].level);
        free(set->entries[i].name);
        free(set->entries[i].title);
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
    return (struct level_info){.name = entry->name, .title = entry->title, .hash = entry->hash};
}

const void *map_set_level(const void *levels, int level)
{
    return entry_at(levels, level)->level;
}

struct text map_set_record_name(const char *pack, struct level_info level,
                                enum difficulty difficulty)
{
    return text_format("%s/%.80s/%s", pack, level.name, difficulty_name(difficulty));
}
