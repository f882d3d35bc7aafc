#include "cabinet/service/coin_preview.h"

#include <inttypes.h>

#include "cabinet/sums.h"
#include "cabinet/ui/widgets.h"

enum { COINS_SHOWN = 6 };

struct shown_coin {
    struct text name;
    int chute;
    int64_t pulses;
};

// Lists the usual coins and notes that a chute can count, from the least of them.
static int list_coins(const struct prices *prices, const struct theme *theme,
                      struct shown_coin *coins)
{
    static const int TENTHS[] = {10, 20, 25, 50};
    const int64_t pulse[COIN_CHUTES] = {prices->worth * prices->chute_value[0],
                                        prices->worth * prices->chute_value[1]};
    int count = 0;
    for (int64_t power = 1; power < INT32_MAX; power *= 10) {
        for (int i = 0; i < COUNT_OF(TENTHS) && count < COINS_SHOWN; i++) {
            const int64_t minor = TENTHS[i] * power / 10;
            const int chute = minor % pulse[0] != 0;
            const bool exists = TENTHS[i] != 25 || (power > 1 && minor == pulse[chute]);
            if (exists && minor % pulse[chute] == 0)
                coins[count++] = (struct shown_coin){sums_price(theme, prices->currency, minor),
                                                     chute, minor / pulse[chute]};
        }
    }
    return count;
}

static int list_chutes(const struct theme *theme, struct shown_coin *coins)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        coins[chute] = (struct shown_coin){
            text_format("%s",
                        theme_word(theme, text_format("service/choice-chute%d", chute + 1).chars)),
            chute, 1};
    return COIN_CHUTES;
}

static void draw_coin(const struct prices *prices, const struct shown_coin *coin,
                      const struct stage *stage, vec2 centre, float width)
{
    const float radius = 27;
    draw_disc(&stage->view, vec_add(centre, vec(0, 2)), radius + 3,
              theme_colour(stage->theme, "kit/ink"));
    draw_disc(&stage->view, centre, radius, theme_colour(stage->theme, "kit/gold"));
    draw_disc(&stage->view, centre, radius - 4, theme_colour(stage->theme, "kit/cream"));
    widget_label(stage, coin->name.chars, centre, 12, "kit/ink", ALIGN_CENTRE, 2 * radius - 12);

    struct money money = {0};
    money_take_pulses(&money, prices, coin->chute, coin->pulses);
    const struct text part = text_format("%" PRId64 "/%d", money.part, prices->per_credit);
    const struct text buys = !money.part ? text_format("%" PRId64, money.credits)
                             : money.credits
                                 ? text_format("%" PRId64 " + %s", money.credits, part.chars)
                                 : part;
    const bool has_bonus = money_counter(&money, "credits_bonus").lifetime > 0;
    widget_label(stage, buys.chars, vec(centre.x, centre.y + radius + 16), 15,
                 has_bonus       ? "kit/mint"
                 : money.credits ? "kit/paper"
                                 : "kit/dim",
                 ALIGN_CENTRE, width - 8);
}

void coin_preview_draw(const struct prices *prices, const struct stage *stage, struct rect area)
{
    struct shown_coin coins[COINS_SHOWN];
    int count = prices->worth ? list_coins(prices, stage->theme, coins) : 0;
    count = count ? count : list_chutes(stage->theme, coins);
    const struct rect board = {area.x, area.y + area.height - COIN_PREVIEW_HEIGHT, area.width,
                               COIN_PREVIEW_HEIGHT};
    const float pitch = (board.width - 16) / (float)count;
    hud_box(stage, board, "kit/row");
    widget_label(stage, theme_word(stage->theme, "service/prices-preview"),
                 vec(rect_centre(board).x, board.y + 14), 10, "kit/dim", ALIGN_CENTRE,
                 board.width - 30);
    for (int i = 0; i < count; i++)
        draw_coin(prices, &coins[i], stage,
                  vec(board.x + 8 + pitch * ((float)i + 0.5f), board.y + 52), pitch);
}
