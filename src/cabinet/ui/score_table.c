#include "cabinet/ui/score_table.h"

#include <inttypes.h>

#include "base/ease.h"
#include "cabinet/game_assets.h"
#include "cabinet/play_place.h"
#include "cabinet/score_key.h"
#include "cabinet/ui/widgets.h"

static const float HEADER_HEIGHT = 42, FOOT_HEIGHT = 16;
static const float LEADER_ROWS = 1.6f; // the height of the first row, in rows
static const float WIDE_ROW = 320;     // a wider one has larger letters
static const float LOGO_HEIGHT = 130;
static const float TOP_MIN = 86; // keeps the heading below the fault mark

static void draw_row(const struct stage *stage, struct rect row, const struct shared_table *table,
                     int index, bool fresh)
{
    enum { PODIUM_PLACES = 3 };
    const float y = rect_centre(row).y;
    const float size =
        fminf((index ? 17 : 21) * (row.width > WIDE_ROW ? 1.45f : 1), floorf(row.height * 0.54f));
    const bool taken = index < table->count, leads = taken && index == 0;
    const colour paper = theme_colour(stage->theme, "kit/paper");
    if (leads && fresh)
        draw_round_rect(&stage->view, rect_grow(row, 2), 12, paper);
    if (leads)
        draw_round_rect(&stage->view, rect_grow(row, -1), 9,
                        theme_colour(stage->theme, "kit/gold"));
    else if (fresh)
        draw_round_rect(&stage->view, rect_grow(row, -1), 7, paper);
    else if (index % 2 == 0)
        draw_round_rect(&stage->view, row, 7, theme_colour(stage->theme, "kit/row"));

    if (leads)
        draw_sprite(&stage->view, "cabinet/crown", vec(row.x + 22, y));
    else
        widget_label(stage, text_format("%d", index + 1).chars, vec(row.x + 22, y), size - 2,
                     fresh ? "kit/ink" : "kit/dim", ALIGN_CENTRE, 30);
    const char *fill = leads || fresh          ? "kit/ink"
                       : !taken                ? "kit/dim"
                       : index < PODIUM_PLACES ? "kit/gold"
                                               : "kit/paper";
    const struct shared_score *score = &table->rows[index];
    const char *name = taken ? score->name : UNNAMED;
    const struct text points = taken ? text_format("%" PRId64, score->points) : (struct text){0};

    // Where the name and the score do not both fit, they shrink alike.
    const struct text_style style = {.size = size};
    const float name_width = draw_text_width(&stage->view, name, style);
    const float points_width = draw_text_width(&stage->view, points.chars, style);
    const float mark = taken && score->continued ? 24 : 0;
    const float fit = fminf(1, (row.width - 68 - mark) / (name_width + points_width));
    widget_label(stage, name, vec(row.x + 46, y), floorf(size * fit), fill, ALIGN_LEFT, 0);
    widget_label(stage, points.chars, vec(row.x + row.width - 12, y), floorf(size * fit), fill,
                 ALIGN_RIGHT, 0);
    if (mark > 0)
        draw_sprite(&stage->view, "cabinet/continued",
                    vec(row.x + row.width - 26 - points_width * fit, y));
}

void score_table_draw_one(const struct stage *stage, struct rect area, const char *title,
                          const struct shared_table *table, unsigned fresh_rows)
{
    const float pitch =
        (area.height - HEADER_HEIGHT - FOOT_HEIGHT) / (TABLE_ROWS - 1 + LEADER_ROWS);
    hud_box(stage, area, "kit/board");
    hud_text(stage, title, vec(rect_centre(area).x, area.y + 23), "kit/cream",
             area.width > WIDE_ROW ? 20 : 15, area.width - 30);
    struct rect row = {area.x + 11, area.y + HEADER_HEIGHT, area.width - 22, pitch * LEADER_ROWS};
    for (int i = 0; i < TABLE_ROWS; i++) {
        draw_row(stage, row, table, i, fresh_rows >> i & 1);
        row.y += row.height;
        row.height = pitch;
    }
}

const char *score_table_title(const struct cabinet *cabinet, enum table_span span)
{
    const bool in_event = shared_scores_are_linked(cabinet) && *cabinet->link.event.id;
    return scene_word(cabinet, span == SPAN_TODAY ? "cabinet/today"
                               : in_event         ? "cabinet/this-event"
                                                  : "cabinet/all-time");
}

static struct text heading(const struct cabinet *cabinet, const struct game *game, int level)
{
    const char *title = scene_word(cabinet, game_asset(game, "title").chars);
    if (game->levels && game->levels->table_per_level)
        return text_fill(scene_word(cabinet, "cabinet/best-on-level"), title,
                         level_cache_level(cabinet->parts.level_cache, game, level).title);
    return text_fill(scene_word(cabinet, "cabinet/best-scores"), title, NULL);
}

void score_table_draw(const struct cabinet *cabinet, const struct game *game,
                      const struct game_setup *setup, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float width = fminf(290, screen.width / 2 - 18);
    const float height = fminf(470, screen.height - (screen.width < 780 ? 170 : 150));
    const bool has_logo = screen.height - height > 2 * LOGO_HEIGHT + 60;
    const float top =
        fmaxf((screen.height - height) / 2 + (has_logo ? LOGO_HEIGHT / 2 : -4), TOP_MIN);
    const struct table_key key = score_key_for(cabinet, game, setup);

    if (has_logo)
        widget_logo(stage, game,
                    (struct rect){40, top - 74 - LOGO_HEIGHT, screen.width - 80, LOGO_HEIGHT});
    for (enum table_span span = SPAN_ALL_TIME; span <= SPAN_TODAY; span++) {
        const struct shared_table table = shared_scores_table(cabinet, &key, span);
        const float risen = ease_pop(ease_progress(stage->seconds, 0.1f + 0.12f * span, 0.5f));
        const float left = screen.width / 2 + (span == SPAN_TODAY ? 6 : -6 - width);
        score_table_draw_one(
            stage, (struct rect){left, lerp(screen.height, top, risen), width, height},
            score_table_title(cabinet, span), &table, play_place_rows(cabinet, &table));
    }
    widget_ribbon(stage, game, heading(cabinet, game, setup->level).chars,
                  vec(screen.width / 2, top - 34), 26, screen.width - 12);
}
