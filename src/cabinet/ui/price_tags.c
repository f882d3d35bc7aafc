#include "cabinet/ui/price_tags.h"

#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/price_words.h"
#include "cabinet/ui/widgets.h"

static const float TAG_HEIGHT = 36, TAG_GAP = 8, COIN_ROOM = 26;

static float tag_width(const struct stage *stage, const char *text, float most)
{
    const struct text_style style = {.size = floorf(TAG_HEIGHT * 0.38f)};
    return *text ? fminf(draw_text_width(&stage->view, text, style) + 28, most) : 0;
}

void price_tags_draw(const struct cabinet *cabinet, const struct game *game,
                     const struct stage *stage, float y)
{
    if (!credits_can_book_coins(cabinet) || enabled_games_list(cabinet).out_of_order)
        return;
    const struct text words[] = {price_words_play(cabinet, game), price_words_offer(cabinet, game)};
    const char *const fills[] = {"kit/cream", "kit/mint"};
    const struct rect screen = stage->view.bounds;
    const float most = screen.width / 2 - 24;
    const float widths[] = {tag_width(stage, words[0].chars, most),
                            tag_width(stage, words[1].chars, most)};
    float x = (screen.width - widths[0] - widths[1] - (widths[1] > 0 ? TAG_GAP : 0)) / 2;
    for (int i = 0; i < COUNT_OF(words) && widths[i] > 0; i++) {
        const float risen = ease_pop(ease_progress(stage->seconds, 0.3f + 0.12f * i, 0.45f));
        const float top = lerp(screen.height, y - TAG_HEIGHT / 2, risen);
        widget_button(stage, (struct rect){x, top, widths[i], TAG_HEIGHT}, words[i].chars,
                      fills[i]);
        x += widths[i] + TAG_GAP;
    }
}

// Where games differ, those who hold credits need the price in credits too.
static bool prices_differ(const struct cabinet *cabinet)
{
    const struct enabled_games enabled = enabled_games_list(cabinet);
    for (int i = 0; i < enabled.count; i++)
        if (credits_game_price(cabinet, enabled.games[i]) > 1)
            return true;
    return false;
}

static void draw_price(const struct cabinet *cabinet, const struct stage *stage,
                       struct rect picture, int price)
{
    const struct text cost = price_words_cost(cabinet, price);
    const struct text credits = price_words_credits(cabinet, price);
    const char *words = *cost.chars ? cost.chars : credits.chars;
    const bool both = *cost.chars && prices_differ(cabinet);
    const float width = tag_width(stage, words, picture.width - COIN_ROOM);
    const struct rect tag = {picture.x + picture.width - fmaxf(width, both ? 84 : 0) + 14,
                             picture.y - 18, fmaxf(width, both ? 84 : 0),
                             TAG_HEIGHT + (both ? 13 : 0)};
    const float middle = rect_centre(tag).x;
    hud_box(stage, tag, "kit/gold");
    widget_label(stage, words, vec(middle, tag.y + 16), 13, "kit/ink", ALIGN_CENTRE,
                 tag.width - 16);
    if (both)
        widget_label(stage, credits.chars, vec(middle, tag.y + 33), 8, "kit/ink", ALIGN_CENTRE,
                     tag.width - 16);
}

static bool rules_differ(const struct cabinet *cabinet)
{
    const struct enabled_games enabled = enabled_games_list(cabinet);
    for (int i = 0; i < enabled.count; i++) {
        const int game = games_index(enabled.games[i]);
        if (cabinet->settings.games[game].difficulty || cabinet->settings.games[game].lives)
            return true;
    }
    return false;
}

static void draw_rules(const struct cabinet *cabinet, const struct game *game,
                       const struct stage *stage, struct rect picture)
{
    const char *name = difficulty_name(settings_difficulty(&cabinet->settings, game));
    const struct rect strip = {picture.x, picture.y + picture.height - 24, picture.width, 24};
    const float y = strip.y + 11, right = strip.x + strip.width - 9;
    draw_rect(&stage->view, strip, theme_colour(stage->theme, "kit/ink"));
    widget_label(stage, scene_word(cabinet, text_format("cabinet/%s", name).chars),
                 vec(game->has_lives ? strip.x + 9 : rect_centre(strip).x, y), 10, "kit/cream",
                 game->has_lives ? ALIGN_LEFT : ALIGN_CENTRE, strip.width - 56);
    if (!game->has_lives)
        return;
    draw_sprite_posed(&stage->view, "kit/heart", vec(right - 20, y),
                      (struct pose){.scale = pose_scale(0.6f)});
    widget_label(stage, text_format("%d", settings_lives(&cabinet->settings, game)).chars,
                 vec(right, y), 11, "kit/cream", ALIGN_RIGHT, 0);
}

void price_tags_draw_on_card(const struct cabinet *cabinet, const struct game *game,
                             const struct stage *stage, struct rect picture, int due)
{
    const int price = credits_game_price(cabinet, game);
    if (price || rules_differ(cabinet))
        draw_rules(cabinet, game, stage, picture);
    if (!credits_cover(cabinet, due))
        hud_tag(stage, price_words_missing(cabinet, due).chars, rect_centre(picture), "kit/gold",
                13, picture.width + 8);
    if (price)
        draw_price(cabinet, stage, picture, price);
}
