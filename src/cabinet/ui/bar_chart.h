// A bar chart on a board, with a headline figure above it.
#pragma once

#include "base/text.h"
#include "games/game.h"
#include "types/currency.h"

enum { CHART_BARS_MAX = 62 };

struct chart_bar {
    char label[24];
    int64_t value;
};

struct bar_chart {
    struct text headline, caption;
    const char *fill;                  // the bars' colour, as the theme names it
    char currency[CURRENCY_CODE_SIZE]; // if the values are money, in its minor units
    int count;
    struct chart_bar bars[CHART_BARS_MAX];
};

struct text bar_chart_figure(const struct bar_chart *chart, const struct theme *theme,
                             int64_t value);

// Where the labels would crowd, only every second, third or so is drawn.
void bar_chart_draw(const struct bar_chart *chart, const struct stage *stage, struct rect area);
