#include "games/kit/level_set.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct level_entry {
    char *name, *title;
    bool is_ours;
    uint64_t hash;
    struct name_table notes;
    void *level;
    void *with_libm[TILEMAP_MODE_COUNT]; // for old replays: NULL if faulty; two may be the same
};

struct level_set {
    const struct level_builder *builder;
    const struct theme *theme;
    struct level_entry entries[LEVEL_SET_MAX];
    int count;
};

struct level_set_loader {
    struct level_set *set;
    char *our_folder;
    struct problems *problems;
};

static bool is_in_folder(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

// Looked up at each use, as the language can change.
static const char *title_of(const struct level_set *set, const struct level_entry *entry)
{
    const struct text word = text_format("%s/level-%s", set->builder->pack, entry->name);
    const char *title = entry->is_ours ? theme_find_word(set->theme, word.chars) : NULL;
    return title ? title : entry->title;
}

// Builds a map in one mode. The first build that succeeds also fills in the entry's name and notes.
static void *build_level(const struct level_set_loader *loader, const struct theme_file *file,
                         enum tilemap_mode reading, enum trig trig, struct level_entry *entry,
                         struct error *error)
{
    const struct level_builder *builder = loader->set->builder;
    struct tilemap map;
    if (!tilemap_init(&map, reading, trig, file->path, loader->our_folder, error))
        return NULL;
    void *level = builder->build(&map, loader->set->theme, error);
    if (level && !entry->name) {
        entry->name = allocate_text("%s", file->name + strlen(builder->pack) + 1);
        entry->title =
            allocate_text("%s", tilemap_text_property(map.properties, "title", entry->name));
        entry->is_ours = is_in_folder(file->path, loader->our_folder);
        entry->hash = map.hash;
        if (builder->note && !entry->is_ours)
            builder->note(&map, loader->set->theme);
        for (int i = 0; i < map.notes.count; i++) {
            char *note = allocate_text("%s: %s", file->path, map.notes.by_index[i]);
            name_table_add(&entry->notes, note);
            free(note);
        }
    }
    tilemap_finish(&map);
    return level;
}

static bool add_level(const struct level_set_loader *loader, const struct theme_file *file)
{
    struct level_set *set = loader->set;
    if (set->count == LEVEL_SET_MAX) {
        problems_add(loader->problems, "%s: a game can have at most %d maps", file->path,
                     LEVEL_SET_MAX);
        return false;
    }
    struct level_entry *entry = &set->entries[set->count];
    struct error error, unreported;
    // Ours use nothing that is read in two ways, and release 0.1 read only JSON.
    const bool ours = is_in_folder(file->path, loader->our_folder);
    const bool read_by_0_1 = !ours && fnmatch("*.tmj", file->path, FNM_CASEFOLD) == 0;

    void *level = build_level(loader, file, TILEMAP_AS_IN_TILED, TRIG_PORTABLE, entry, &error);
    if (!level) {
        if (read_by_0_1)
            level = build_level(loader, file, TILEMAP_AS_IN_0_1, TRIG_PORTABLE, entry, &unreported);
        problems_add(loader->problems, "%s: %s%s", file->path, error.message,
                     level ? "; meanwhile it is played as flapcade 0.1 read it" : "");
    }
    if (!level)
        return false;
    entry->level = level;

    void **old = entry->with_libm;
    void *tiled = build_level(loader, file, TILEMAP_AS_IN_TILED, TRIG_LIBM, entry, &unreported);
    old[TILEMAP_AS_IN_0_1] = ours ? tiled : NULL;
    if (read_by_0_1)
        old[TILEMAP_AS_IN_0_1] =
            build_level(loader, file, TILEMAP_AS_IN_0_1, TRIG_LIBM, entry, &unreported);
    old[TILEMAP_AS_IN_TILED] = tiled ? tiled : old[TILEMAP_AS_IN_0_1];
    set->count++;
    return true;
}

// Adds the last good one of some files that share a name.
static void add_last_good(const struct level_set_loader *loader, const struct theme_file *files,
                          int count)
{
    while (count > 0 && !add_level(loader, &files[count - 1]))
        count--;
}

void *level_set_load(const struct level_builder *builder, const struct theme *theme,
                     struct problems *problems)
{
    const struct level_set_loader loader = {
        .set = allocate(1, sizeof(struct level_set)),
        .our_folder = allocate_text("%s/%s/maps", theme_our_folder(theme), builder->pack),
        .problems = problems,
    };
    loader.set->builder = builder;
    loader.set->theme = theme;
    const struct theme_files files = theme_files(theme, THEME_MAP);
    for (int first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && text_equal(files.items[end].name, files.items[first].name))
            end++;
        if (is_in_folder(files.items[first].name, builder->pack))
            add_last_good(&loader, &files.items[first], end - first);
    }
    free(loader.our_folder);
    return loader.set;
}

void level_set_unload(void *levels)
{
    struct level_set *set = levels;
    for (int i = 0; i < set->count; i++) {
        struct level_entry *entry = &set->entries[i];
        set->builder->destroy(entry->level);
        for (int mode = 0; mode < TILEMAP_MODE_COUNT; mode++)
            if (entry->with_libm[mode] &&
                (mode == 0 || entry->with_libm[mode] != entry->with_libm[0]))
                set->builder->destroy(entry->with_libm[mode]);
        name_table_finish(&entry->notes);
        free(entry->name);
        free(entry->title);
    }
    free(set);
}

int level_set_count(const void *levels)
{
    const struct level_set *set = levels;
    return set->count;
}

static const struct level_entry *entry_at(const struct level_set *set, int level)
{
    assert(level >= 0 && level < set->count);
    return &set->entries[level];
}

struct level_info level_set_info(const void *levels, int level)
{
    const struct level_entry *entry = entry_at(levels, level);
    return (struct level_info){.name = entry->name,
                               .title = title_of(levels, entry),
                               .hash = entry->hash,
                               .notes = &entry->notes};
}

const void *level_set_level(const void *levels, int level)
{
    return entry_at(levels, level)->level;
}

static const void *built_for(const struct level_entry *entry, const struct game_setup *setup)
{
    return setup->trig == TRIG_LIBM ? entry->with_libm[setup->tilemap_mode] : entry->level;
}

const void *level_set_level_as(const void *levels, int level, const struct game_setup *setup)
{
    const void *read = built_for(entry_at(levels, level), setup);
    return read ? read : level_set_level(levels, level);
}

int level_set_next(const void *levels, int level, const struct game_setup *setup)
{
    int next = level;
    do
        next = (next + 1) % level_set_count(levels);
    while (next != level && !built_for(entry_at(levels, next), setup));
    return next;
}

struct text level_set_record_name(const char *pack, struct level_info level,
                                  enum difficulty difficulty)
{
    return text_format("%s/%.80s/%s", pack, level.name, difficulty_name(difficulty));
}
