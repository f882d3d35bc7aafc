#include "cabinet/ui/place_table.h"

#include <inttypes.h>

#include "base/ease.h"
#include "cabinet/play_place.h"
#include "cabinet/score_key.h"
#include "cabinet/ui/widgets.h"

enum { ROWS_MIN = 2, ROWS_MAX = 7 };

static const float HEADER_HEIGHT = 32, ROW_HEIGHT = 27, FOOT_HEIGHT = 14;

static void add_row(struct place_table *table, struct place_row row, const char *name, int player)
{
    TEXT_COPY(row.name, name);
    table->own = row.player == player ? table->count : table->own;
    table->rows[table->count++] = row;
}

static void add_top_ten(struct place_table *table, const struct cabinet *cabinet,
                        const struct session *session, int player)
{
    const struct table_key key = score_key_for(cabinet, session->game, &session->setup);
    const struct shared_table top = shared_scores_are_linked(cabinet)
                                        ? play_place_table(cabinet, session, SPAN_TODAY)
                                        : shared_scores_table(cabinet, &key, SPAN_TODAY);
    const unsigned fresh = play_place_rows(cabinet, &top);
    for (int i = 0; i < top.count; i++) {
        const struct shared_score *score = &top.rows[i];
        add_row(table,
                (struct place_row){i + 1, score->points,
                                   .player = fresh >> i & 1 ? (int)score->player : -1,
                                   score->continued},
                score->name, player);
    }
}

static void add_neighbours(struct place_table *table, const struct cabinet *cabinet,
                           const struct session *session, int player)
{
    const struct books *books = ledger_books(cabinet->parts.ledger);
    const struct history_page *page = ledger_history(
        cabinet->parts.ledger,
        &(struct history_query){HISTORY_AROUND, .day = books->today, .number = books->last_play,
                                .player = player,
                                .key = score_key_for(cabinet, session->game, &session->setup)});
    for (int i = 0; page && i < page->count; i++) {
        const struct score *score = &page->scores[i];
        add_row(
            table,
            (struct place_row){page->first_place + i, score->points,
                               .player = score->play == books->last_play ? (int)score->player : -1,
                               score->continued},
            score->name, player);
    }
}

struct place_table place_table_around(const struct cabinet *cabinet, const struct session *session,
                                      int player)
{
    struct place_table top = {.own = -1}, around = {.own = -1};
    const int points = session->status.scores[player];
    if (points <= 0)
        return (struct place_table){0};
    if (!shared_scores_are_linked(cabinet))
        add_neighbours(&around, cabinet, session, player);
    if (around.own >= 0)
        return around;
    add_top_ten(&top, cabinet, session, player);
    // With room left in the table, a score that is not in it was made without a press.
    if (top.own < 0 && top.count == TABLE_ROWS)
        add_row(&top,
                (struct place_row){0, points, .player = player, session->continues[player] > 0},
                UNNAMED, player);
    return top.own >= 0 ? top : (struct place_table){0};
}

static int rows_in(float height)
{
    return CLAMP((int)((height - HEADER_HEIGHT - FOOT_HEIGHT) / ROW_HEIGHT), ROWS_MIN, ROWS_MAX);
}

float place_table_height(float most)
{
    return HEADER_HEIGHT + (float)rows_in(most) * ROW_HEIGHT + FOOT_HEIGHT;
}

static void draw_row(const struct place_row *row, const struct stage *stage, struct rect area,
                     bool own)
{
    const float y = rect_centre(area).y;
    const bool taken = row->points > 0;
    const char *fill = own                ? "kit/ink"
                       : !taken           ? "kit/dim"
                       : row->player >= 0 ? "kit/gold"
                                          : "kit/paper";
    const struct text points = taken ? text_format("%" PRId64, row->points) : (struct text){0};
    const float right = area.x + area.width - 8, mark = row->continued ? 22 : 0;
    const float width =
        draw_text_width(&stage->view, points.chars, (struct text_style){.size = 13});
    const bool is_you = own && text_equal(row->name, UNNAMED);
    if (own)
        draw_round_rect(&stage->view, area, 8, theme_colour(stage->theme, "kit/gold"));
    if (row->place == 1 && taken)
        draw_sprite_posed(&stage->view, "cabinet/crown", vec(area.x + 17, y),
                          (struct pose){.scale = pose_scale(0.8f)});
    else if (row->place)
        widget_label(stage, text_format("%" PRId64, row->place).chars, vec(area.x + 17, y), 11,
                     own ? "kit/ink" : "kit/dim", ALIGN_CENTRE, 28);
    widget_label(stage, is_you ? theme_word(stage->theme, "cabinet/you") : row->name,
                 vec(area.x + 36, y), 13, fill, ALIGN_LEFT, area.width - 50 - width - mark);
    widget_label(stage, points.chars, vec(right, y), 13, fill, ALIGN_RIGHT, 0);
    if (row->continued)
        draw_sprite(&stage->view, "cabinet/continued", vec(right - width - 13, y));
}

void place_table_draw(const struct place_table *table, const struct stage *stage, struct rect area,
                      float arrived)
{
    const int shown = rows_in(area.height);
    const int first = MAX(0, MIN(table->own - shown / 2, table->count - shown));
    struct stage inside = *stage;
    inside.view = view_clip(&stage->view, rect_grow(area, -5));
    hud_box(stage, area, "kit/board");
    hud_text(stage, theme_word(stage->theme, "cabinet/today"),
             vec(rect_centre(area).x, area.y + 18), "kit/cream", 13, area.width - 24);
    for (int i = 0; i < shown; i++) {
        const int index = first + i;
        const bool own = index == table->own;
        const struct place_row empty = {table->rows[0].place + index, .name = UNNAMED};
        struct rect row = {area.x + 9, area.y + HEADER_HEIGHT + ROW_HEIGHT * (float)i,
                           area.width - 18, ROW_HEIGHT - 1};
        if (i % 2 == 0 || own)
            draw_round_rect(&stage->view, row, 8, theme_colour(stage->theme, "kit/row"));
        row.x -= own ? area.width * (1 - ease_pop(arrived)) : 0;
        draw_row(index < table->count ? &table->rows[index] : &empty, &inside, row, own);
    }
}
