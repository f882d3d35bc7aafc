#include "games/kit/popups.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/skin.h"

static const float SIZE = 17;
static const float RISE = 34;

struct popup *popups_add(struct popups *popups, vec2 at, int points, const char *fill, float reach)
{
    for (struct popup *popup = popups->items; popup < popups->items + POPUPS_MAX; popup++) {
        if (popup->ticks_left > POPUP_TICKS / 2 && vec_distance(popup->at, at) < reach) {
            popup->points += points;
            return popup;
        }
    }
    struct popup *added = &popups->items[popups->next];
    *added = (struct popup){at, points, fill, POPUP_TICKS};
    popups->next = (popups->next + 1) % POPUPS_MAX;
    return added;
}

void popups_tick(struct popups *popups)
{
    for (int i = 0; i < POPUPS_MAX; i++)
        popups->items[i].ticks_left = MAX(popups->items[i].ticks_left - 1, 0);
}

void popups_draw(const struct popups *popups, const struct stage *stage, const struct view *world)
{
    for (int i = 0; i < POPUPS_MAX; i++) {
        const struct popup *popup = &popups->items[(popups->next + i) % POPUPS_MAX];
        if (popup->ticks_left == 0)
            continue;
        const float age = (POPUP_TICKS - popup->ticks_left + stage->blend) / POPUP_TICKS;
        // Whole sizes only, since text is rasterised once for each.
        const float size = roundf(SIZE * (ease_pop(age * 5) - ease_in((age - 0.75f) * 4)));
        if (size < SIZE / 4)
            continue;
        vec2 at = view_convert(world, popup->at, &stage->view);
        at.y -= RISE * ease_out(age);
        draw_text(&stage->view,
                  text_fill_number(theme_word(stage->theme, "kit/points"), popup->points).chars, at,
                  skin_lettering(stage->theme, popup->fill, size));
    }
}
