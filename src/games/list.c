#include "games/list.h"

#include <string.h>
#include <strings.h>

extern const struct game flap_game, hop_game, sling_game, race_game;

static const struct game *const games[] = {&flap_game, &hop_game, &sling_game, &race_game};
static_assert(COUNT_OF(games) <= MAX_GAMES, "raise MAX_GAMES");

int games_count(void)
{
    return COUNT_OF(games);
}

const struct game *games_at(int index)
{
    return games[index];
}

int games_index(const struct game *game)
{
    int index = 0;
    while (games[index] != game)
        index++;
    return index;
}

const struct game *games_find(const char *name)
{
    for (int i = 0; i < games_count(); i++)
        if (strcasecmp(games_at(i)->name, name) == 0)
            return games_at(i);
    return NULL;
}

struct text games_names(unsigned set)
{
    struct text names = {0};
    for (int i = 0; i < games_count(); i++)
        if (set >> i & 1)
            names = text_format("%s%s%s", names.chars, *names.chars ? ", " : "", games_at(i)->name);
    return names;
}

bool games_parse_set(const char *list, unsigned *set, struct error *error)
{
    struct text names = text_format("%s", list);
    char *rest = names.chars;
    *set = 0;
    for (const char *name; (name = strtok_r(rest, " \t,;+", &rest));) {
        const bool all = strcasecmp(name, "all") == 0;
        if (!all && !games_find(name))
            return failure(error, "there is no game \"%s\"; there are %s", name,
                           games_names(ALL_GAMES).chars);
        for (int i = 0; i < games_count(); i++)
            *set |= (unsigned)(all || games_at(i) == games_find(name)) << i;
    }
    return *set || failure(error, "no game is named");
}
