// The input is a map, or a tileset for one of our maps. Both Sling and Race try to build it, and a
// bot plays whatever they accept.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fuzz.h"
#include "games/list.h"
#include "json_mutator.h"

enum { MOST_TICKS = 5 * TICKS_PER_SECOND };

static const struct fuzzed_pack {
    const char *name, *tileset, *map;
} PACKS[] = {{"sling", "pieces.tsj", "05-fuel-stop.tmj"}, {"race", "tiles.tsj", "1-meadow.tmj"}};

static void link_ours(const char *name, const char *as)
{
    const struct text path = text_format("share/%s", as);
    unlink(path.chars);
    if (symlink(text_format("%s/%s", fuzz_share(), name).chars, path.chars) != 0)
        abort();
}

// Makes share/ a copy of our pack with one map, in which the input is the map or its tileset.
static void lay_out(const struct fuzzed_pack *pack, const uint8_t *bytes, size_t size)
{
    static const char *const parts[] = {"art", "words.ini", "colours.ini"};
    const struct text map = text_format("%s/maps/fuzz.tmj", pack->name);
    const struct text tileset = text_format("%s/maps/%s", pack->name, pack->tileset);
    const bool is_map = memmem(bytes, size, "\"layers\"", strlen("\"layers\""));
    const struct text input = text_format("share/%s", is_map ? map.chars : tileset.chars);
    unlink(input.chars);
    fuzz_file(input.chars, bytes, size);
    if (is_map)
        link_ours(tileset.chars, tileset.chars);
    else
        link_ours(text_format("%s/maps/%s", pack->name, pack->map).chars, map.chars);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const struct text part = text_format("%s/%s", pack->name, parts[i]);
        link_ours(part.chars, part.chars);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    for (int i = 0; i < COUNT_OF(PACKS); i++)
        lay_out(&PACKS[i], bytes, size);
    link_ours("kit", "kit");

    struct assets *assets = fuzz_assets("share");
    struct level_cache *level_cache = level_cache_create(assets->theme);
    for (int i = 0; i < COUNT_OF(PACKS); i++) {
        const struct game *game = games_find(PACKS[i].name);
        if (level_cache_level_count(level_cache, game) == 0)
            continue;
        const struct stage card = {.view = renderer_begin(assets->renderer, 96, 64, ROTATION_0),
                                   .theme = assets->theme};
        game->levels->draw_card(level_cache_levels(level_cache, game), 0, DIFFICULTY_NORMAL, &card);
        struct session *session =
            session_create(level_cache, game,
                           &(struct game_setup){.players = 1, .styles = {STYLE_STICK}, .lives = 1});
        session_add_bots(session, SKILL_EXPERT);
        fuzz_play(assets, session, MOST_TICKS);
    }
    level_cache_destroy(level_cache);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    const size_t mutated = seed % 8 ? json_mutate(bytes, size, room, seed) : 0;
    return mutated ? mutated : LLVMFuzzerMutate(bytes, size, room);
}
