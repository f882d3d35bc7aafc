#include "cabinet/game_assets.h"

struct text game_asset(const struct game *game, const char *name)
{
    return text_format("%s/%s", game->name, name);
}

const char *game_music(const struct cabinet *cabinet, const struct game *game)
{
    const struct text wanted = game_asset(game, "theme");
    const struct theme_files music = theme_files(cabinet->parts.theme, THEME_MUSIC);
    for (int i = 0; i < music.count; i++)
        if (text_equal(music.items[i].name, wanted.chars))
            return music.items[i].name;
    return NULL;
}
