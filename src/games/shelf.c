#include "games/shelf.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "games/list.h"

struct shelf {
    const struct theme *theme;
    pthread_mutex_t loading;
    void *_Atomic levels[MAX_GAMES];
    struct problems problems;
};

struct shelf *shelf_create(const struct theme *theme)
{
    struct shelf *shelf = allocate(1, sizeof *shelf);
    shelf->theme = theme;
    pthread_mutex_init(&shelf->loading, NULL);
    return shelf;
}

void shelf_destroy(struct shelf *shelf)
{
    if (!shelf)
        return;
    for (int i = 0; i < games_count(); i++)
        if (shelf->levels[i])
            games_at(i)->levels->unload(shelf->levels[i]);
    pthread_mutex_destroy(&shelf->loading);
    free(shelf);
}

static int index_of(const struct game *game)
{
    int index = 0;
    while (games_at(index) != game)
        index++;
    return index;
}

const void *shelf_levels(struct shelf *shelf, const struct game *game)
{
    const int index = index_of(game);
    if (game->levels && !shelf->levels[index]) {
        pthread_mutex_lock(&shelf->loading);
        if (!shelf->levels[index])
            shelf->levels[index] = game->levels->load(shelf->theme, &shelf->problems);
        pthread_mutex_unlock(&shelf->loading);
    }
    return shelf->levels[index];
}

int shelf_level_count(struct shelf *shelf, const struct game *game)
{
    return game->levels ? game->levels->count(shelf_levels(shelf, game)) : 1;
}

bool shelf_is_known_empty(struct shelf *shelf, const struct game *game)
{
    return shelf->levels[index_of(game)] && shelf_level_count(shelf, game) == 0;
}

struct level_info shelf_level(struct shelf *shelf, const struct game *game, int level)
{
    if (!game->levels)
        return (struct level_info){.name = "", .title = ""};
    return game->levels->info(shelf_levels(shelf, game), level);
}

const struct problems *shelf_load_all(struct shelf *shelf)
{
    for (int i = 0; i < games_count(); i++)
        shelf_levels(shelf, games_at(i));
    return &shelf->problems;
}
