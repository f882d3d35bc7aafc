#include "games/level_cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "games/list.h"

struct level_cache {
    const struct theme *theme;
    pthread_mutex_t loading;
    void *_Atomic levels[MAX_GAMES];
    struct problems problems;
};

struct level_cache *level_cache_create(const struct theme *theme)
{
    struct level_cache *level_cache = allocate(1, sizeof *level_cache);
    level_cache->theme = theme;
    pthread_mutex_init(&level_cache->loading, NULL);
    return level_cache;
}

void level_cache_destroy(struct level_cache *level_cache)
{
    if (!level_cache)
        return;
    for (int i = 0; i < games_count(); i++)
        if (level_cache->levels[i])
            games_at(i)->levels->unload(level_cache->levels[i]);
    pthread_mutex_destroy(&level_cache->loading);
    free(level_cache);
}

const void *level_cache_levels(struct level_cache *level_cache, const struct game *game)
{
    const int index = games_index(game);
    if (game->levels && !level_cache->levels[index]) {
        pthread_mutex_lock(&level_cache->loading);
        if (!level_cache->levels[index])
            level_cache->levels[index] =
                game->levels->load(level_cache->theme, &level_cache->problems);
        pthread_mutex_unlock(&level_cache->loading);
    }
    return level_cache->levels[index];
}

int level_cache_level_count(struct level_cache *level_cache, const struct game *game)
{
    return game->levels ? game->levels->count(level_cache_levels(level_cache, game)) : 1;
}

bool level_cache_is_known_empty(struct level_cache *level_cache, const struct game *game)
{
    return level_cache->levels[games_index(game)] &&
           level_cache_level_count(level_cache, game) == 0;
}

struct level_info level_cache_level(struct level_cache *level_cache, const struct game *game,
                                    int level)
{
    if (!game->levels)
        return (struct level_info){.name = "", .title = ""};
    return game->levels->info(level_cache_levels(level_cache, game), level);
}

const struct problems *level_cache_load_all(struct level_cache *level_cache)
{
    for (int i = 0; i < games_count(); i++)
        level_cache_levels(level_cache, games_at(i));
    return &level_cache->problems;
}
