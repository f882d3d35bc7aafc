#include "cabinet/ui/bar_chart.h"

#include <inttypes.h>

#include "cabinet/sums.h"
#include "cabinet/ui/widgets.h"

enum { GRID_LINES_MAX = 4 };

static const float LABEL_SIZE = 9, PADDING = 14, HEADER_HEIGHT = 50, LABELS_HEIGHT = 24;
static const float OUTLINE = 2, BAR_WIDTH_MAX = 56;
static const float VALUE_WIDTH_MIN = 26; // of a bar's place, for its value to stand above it

struct text bar_chart_figure(const struct bar_chart *chart, const struct theme *theme,
                             int64_t value)
{
    return *chart->currency ? sums_price(theme, chart->currency, value)
                            : text_format("%" PRId64, value);
}

static float label_width(const struct stage *stage, const char *text)
{
    return draw_text_width(&stage->view, text, (struct text_style){.size = LABEL_SIZE});
}

// Returns the distance between grid lines: 1, 2 or 5 times a power of ten.
static int64_t grid_step(int64_t highest)
{
    static const int factors[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10)
        for (int i = 0; i < COUNT_OF(factors); i++)
            if (factors[i] * power > highest / (GRID_LINES_MAX + 1))
                return factors[i] * power;
}

static void draw_grid(const struct bar_chart *chart, const struct stage *stage, struct rect plot,
                      int64_t highest)
{
    const int64_t step = grid_step(highest);
    for (int64_t value = 0; value <= highest; value += step) {
        const float y = plot.y + plot.height * (1 - (float)value / (float)highest);
        draw_rect(&stage->view, (struct rect){plot.x, y - 1, plot.width, 2},
                  theme_colour(stage->theme, "kit/board"));
        widget_label(stage, bar_chart_figure(chart, stage->theme, value).chars, vec(plot.x - 8, y),
                     LABEL_SIZE, "kit/dim", ALIGN_RIGHT, 0);
    }
}

// Its round foot lies below the base line, outside `view`.
static void draw_bar(const struct stage *stage, const struct view *view, struct rect bar,
                     const char *fill)
{
    const float radius = fminf(6, floorf(bar.width / 4));
    bar.height += 2 * radius + OUTLINE;
    draw_round_rect(view, bar, radius + OUTLINE, theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(view, rect_grow(bar, -fminf(OUTLINE, bar.width / 8)), radius,
                    theme_colour(stage->theme, fill));
}

static void draw_bars(const struct bar_chart *chart, const struct stage *stage, struct rect plot,
                      int64_t highest)
{
    const float pitch = plot.width / (float)chart->count, base = plot.y + plot.height;
    const float width = fminf(pitch * 0.86f, BAR_WIDTH_MAX);
    const struct view above_base =
        view_clip(&stage->view, (struct rect){plot.x, 0, plot.width, base});
    for (int i = 0; i < chart->count; i++) {
        const int64_t value = chart->bars[i].value;
        if (value <= 0)
            continue;
        const float x = plot.x + pitch * ((float)i + 0.5f);
        const float height = fmaxf(plot.height * (float)value / (float)highest, 2 * OUTLINE);
        draw_bar(stage, &above_base, (struct rect){x - width / 2, base - height, width, height},
                 chart->fill);
        if (pitch >= VALUE_WIDTH_MIN)
            widget_label(stage, bar_chart_figure(chart, stage->theme, value).chars,
                         vec(x, base - height - 9), LABEL_SIZE, "kit/paper", ALIGN_CENTRE,
                         pitch - 3);
    }
    draw_round_rect(&stage->view, (struct rect){plot.x - 2, base - 2, plot.width + 4, 4}, 2,
                    theme_colour(stage->theme, "kit/ink"));
}

static void draw_labels(const struct bar_chart *chart, const struct stage *stage, struct rect plot)
{
    const float pitch = plot.width / (float)chart->count;
    const float room = label_width(stage, chart->bars[chart->count - 1].label) + 10;
    for (int i = chart->count - 1; i >= 0; i -= (int)ceilf(room / pitch))
        widget_label(stage, chart->bars[i].label,
                     vec(plot.x + pitch * ((float)i + 0.5f), plot.y + plot.height + 13), LABEL_SIZE,
                     "kit/cream", ALIGN_CENTRE, 0);
}

void bar_chart_draw(const struct bar_chart *chart, const struct stage *stage, struct rect area)
{
    const struct rect well = {area.x + PADDING, area.y + HEADER_HEIGHT, area.width - 2 * PADDING,
                              area.height - HEADER_HEIGHT - PADDING - 6};
    hud_box(stage, area, "kit/board");
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));
    struct text_style headline = skin_lettering(stage->theme, chart->fill, 20);
    headline.align = ALIGN_LEFT;
    headline.max_width = well.width * 0.55f;
    draw_text(&stage->view, chart->headline.chars, vec(well.x + 8, area.y + 26), headline);
    widget_label(stage, chart->caption.chars, vec(well.x + well.width - 6, area.y + 28), 12,
                 "kit/cream", ALIGN_RIGHT, well.width * 0.4f);
    if (chart->count == 0)
        return;

    int64_t highest = 1;
    for (int i = 0; i < chart->count; i++)
        highest = MAX(highest, chart->bars[i].value);
    const float left =
        ceilf(label_width(stage, bar_chart_figure(chart, stage->theme, highest).chars)) + 20;
    const struct rect plot = {well.x + left, well.y + 24, well.width - left - 20,
                              well.height - 24 - LABELS_HEIGHT - 4};
    draw_grid(chart, stage, plot, highest);
    draw_bars(chart, stage, plot, highest);
    draw_labels(chart, stage, plot);
}
