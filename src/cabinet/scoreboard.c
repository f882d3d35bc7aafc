#include "cabinet/scoreboard.h"

#include <inttypes.h>

#include "base/ease.h"
#include "cabinet/offer.h"
#include "cabinet/widgets.h"

static const float HEADER_HEIGHT = 42, FOOT_HEIGHT = 16;

static void draw_row(const struct stage *stage, struct rect row, const struct table *table,
                     int index)
{
    const float y = rect_centre(row).y;
    const float size = fminf(17, floorf(row.height * 0.5f));
    if (index % 2 == 0)
        draw_round_rect(&stage->view, row, 7, theme_colour(stage->theme, "kit/row"));
    const bool leads = index == 0 && table->count;
    if (leads)
        draw_sprite(&stage->view, "cabinet/crown", vec(row.x + 20, y));
    else
        widget_label(stage, text_format("%d", index + 1).chars, vec(row.x + 20, y), size - 2,
                     "kit/dim", ALIGN_CENTRE, 30);
    if (index >= table->count)
        return;
    const struct score *score = &table->rows[index];
    const char *fill = leads ? "kit/gold" : "kit/paper";
    widget_label(stage, score->name, vec(row.x + 46, y), size, fill, ALIGN_LEFT, 64);
    widget_label(stage, text_format("%" PRId64, score->points).chars,
                 vec(row.x + row.width - 12, y), size, fill, ALIGN_RIGHT, row.width - 126);
}

static void draw_table(const struct stage *stage, struct rect area, const char *title,
                       const struct table *table)
{
    const float row_height = (area.height - HEADER_HEIGHT - FOOT_HEIGHT) / TABLE_ROWS;
    hud_slab(stage, area, "kit/board");
    hud_words(stage, title, vec(rect_centre(area).x, area.y + 23), "kit/gold", 16, area.width - 30);
    for (int i = 0; i < TABLE_ROWS; i++) {
        const struct rect row = {area.x + 11, area.y + HEADER_HEIGHT + i * row_height,
                                 area.width - 22, row_height};
        draw_row(stage, row, table, i);
    }
}

static struct text heading(const struct cabinet *cabinet, const struct game *game, int level)
{
    const char *title = scene_word(cabinet, offer_asset(game, "title").chars);
    if (game->levels && game->levels->table_each)
        return text_fill(scene_word(cabinet, "cabinet/best-on-level"), title,
                         shelf_level(cabinet->parts.shelf, game, level).title);
    return text_fill(scene_word(cabinet, "cabinet/best-scores"), title, NULL);
}

float scoreboard_draw(const struct cabinet *cabinet, const struct game *game,
                      const struct game_setup *setup, const struct stage *stage)
{
    static const char *const titles[] = {
        [SPAN_ALL_TIME] = "cabinet/all-time", [SPAN_TODAY] = "cabinet/today"};
    const struct rect screen = stage->view.bounds;
    const float width = fminf(290, screen.width / 2 - 18);
    const float height = fminf(470, screen.height - 160);
    const float top = (screen.height - height) / 2 - 4;
    const struct table_key key = offer_table(cabinet, game, setup);

    widget_heading(stage, heading(cabinet, game, setup->level).chars, top - 34);
    for (enum span span = SPAN_ALL_TIME; span <= SPAN_TODAY; span++) {
        const struct table table = ledger_table(cabinet->parts.ledger, &key, span);
        const float risen = ease_pop(ease_progress(stage->seconds, 0.1f + 0.12f * span, 0.5f));
        const float left = screen.width / 2 + (span == SPAN_TODAY ? 6 : -6 - width);
        draw_table(stage, (struct rect){left, lerp(screen.height, top, risen), width, height},
                   scene_word(cabinet, titles[span]), &table);
    }
    return top + height;
}
