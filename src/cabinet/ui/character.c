#include "cabinet/ui/character.h"

#include "cabinet/ui/widgets.h"
#include "games/list.h"

static const float JUMP_SECONDS = 0.36f, JUMP_HEIGHTS = 0.3f;

void character_draw(const struct stage *stage, const struct game *game, int character, vec2 foot,
                    float height, float cheering)
{
    game = game ? game : games_at(0);
    if (game->draw_character) {
        game->draw_character(stage, character, foot, height, cheering);
        return;
    }
    widget_sprite(stage, "cup/suit", vec(foot.x, foot.y - height / 2), height);
    skin_player_badge(&stage->view, stage->theme, character, vec(foot.x, foot.y - 0.64f * height),
                      0.23f * height);
}

void character_draw_jumping(const struct stage *stage, const struct game *game, int character,
                            vec2 foot, float height, float seconds)
{
    const bool in_air = seconds >= 0 && seconds < JUMP_SECONDS;
    const float through = in_air ? seconds / JUMP_SECONDS : 0;
    foot.y -= 4 * through * (1 - through) * JUMP_HEIGHTS * height;
    character_draw(stage, game, character, foot, height, in_air ? seconds : 0);
}

struct cue character_chirp(int character)
{
    // A pentatonic scale, so that any of them sound well together.
    static const float PITCHES[MAX_PLAYERS] = {0.75f, 5.0f / 6, 1,        1.125f,
                                               1.25f, 1.5f,     5.0f / 3, 2};
    return (struct cue){"cup/chirp", .volume = 0.5f, .pitch = PITCHES[character]};
}
