#include "cabinet/service/receipt_slip.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cabinet/credits.h"
#include "cabinet/dates.h"
#include "cabinet/sums.h"
#include "cabinet/ui/qr_code.h"
#include "cabinet/ui/widgets.h"
#include "store/model/calendar.h"

// The counters on it. More would make the QR code too fine for a small screen.
static const char *const COUNTERS[] = {"coins", "credits_played", "credits_service", "plays",
                                       "value"};
enum { COUNTER_COUNT = COUNT_OF(COUNTERS), TOTAL = COUNTER_COUNT - 1 };

static const float PART_SIDE = 280; // the words and the QR code each have a part this high
static const float WIDTH_MAX = 660, PADDING = 24, LINE_HEIGHT = 21;

struct receipt_slip {
    struct collection collection;
    int64_t counts[COUNTER_COUNT];
    struct takings cashless;
    int64_t tickets_paid;
    struct qr_code *qr_code;
};

struct receipt_slip *receipt_slip_create(const struct history_page *page)
{
    struct receipt_slip *slip = allocate(1, sizeof *slip);
    const struct collection *collection = &page->collections[0];
    slip->collection = *collection;
    char *text = allocate_text(
        "cabinet=%s\nnumber=%" PRId64 "\nfrom=%s\nto=%s", collection->cabinet, collection->number,
        calendar_text(collection->from).chars, calendar_text(collection->to).chars);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        for (int row = 0; row < page->counters.count; row++)
            if (text_equal(page->counters.rows[row].name, COUNTERS[i]))
                slip->counts[i] = page->counters.rows[row].amount.period;
        char *longer = allocate_text("%s\n%s=%" PRId64, text, COUNTERS[i], slip->counts[i]);
        free(text);
        text = longer;
    }
    for (int row = 0; row < page->counters.count; row++) {
        const struct counter *counter = &page->counters.rows[row];
        if (text_equal(counter->name, "tickets_paid"))
            slip->tickets_paid = counter->amount.period;
        if (!counter->amount.period ||
            !(takings_currency(counter->name) || text_equal(counter->name, "value_cashless")))
            continue;
        char *longer = allocate_text("%s\n%s=%s", text, counter->name,
                                     takings_figure(counter->name, counter->amount.period).chars);
        free(text);
        text = longer;
    }
    slip->cashless = takings_of(&page->counters, PAID_CASHLESS, AUDIT_PERIOD);
    slip->qr_code = qr_code_create(text);
    free(text);
    return slip;
}

void receipt_slip_destroy(struct receipt_slip *slip)
{
    if (slip)
        qr_code_destroy(slip->qr_code);
    free(slip);
}

// `along` is one unit across or down.
static void draw_perforation(const struct stage *stage, vec2 from, vec2 along, float length)
{
    const int holes = (int)(length / 13);
    for (int i = 0; i <= holes; i++)
        draw_disc(&stage->view, vec_add(from, vec_scale(along, length * (float)i / (float)holes)),
                  2.2f, theme_colour(stage->theme, "kit/dim"));
}

static void draw_line_of(const struct stage *stage, struct rect column, float y, const char *label,
                         const char *value)
{
    widget_label(stage, label, vec(column.x, y), 11, "kit/board", ALIGN_LEFT, column.width * 0.55f);
    widget_label(stage, value, vec(column.x + column.width, y), 12, "kit/ink", ALIGN_RIGHT,
                 column.width * 0.6f);
}

static const char *counter_word(const struct cabinet *cabinet, int counter)
{
    return scene_word(cabinet, text_format("service/count-%s", COUNTERS[counter]).chars);
}

static void draw_words(const struct receipt_slip *slip, const struct cabinet *cabinet,
                       const struct stage *stage, struct rect column)
{
    const struct collection *collection = &slip->collection;
    widget_label(stage, collection->cabinet, vec(column.x, column.y + 32), 19, "kit/ink",
                 ALIGN_LEFT, column.width);
    float y = column.y + 64;
    draw_line_of(stage, column, y, scene_word(cabinet, "service/from"),
                 dates_moment(cabinet->parts.theme, collection->from).chars);
    y += LINE_HEIGHT;
    draw_line_of(stage, column, y, scene_word(cabinet, "service/to"),
                 dates_moment(cabinet->parts.theme, collection->to).chars);
    // Card takings have the place of the count of pulses, which would be of both kinds.
    const struct prices prices = credits_prices(cabinet);
    const bool has_cards = slip->cashless.count || slip->cashless.value;
    for (int i = has_cards; i < TOTAL; i++) {
        y += LINE_HEIGHT;
        draw_line_of(stage, column, y, counter_word(cabinet, i),
                     text_format("%" PRId64, slip->counts[i]).chars);
    }
    if (slip->tickets_paid) {
        y += LINE_HEIGHT;
        draw_line_of(stage, column, y, scene_word(cabinet, "service/count-tickets_paid"),
                     text_format("%" PRId64, slip->tickets_paid).chars);
    }
    if (has_cards) {
        y += LINE_HEIGHT;
        draw_line_of(stage, column, y, scene_word(cabinet, "service/cashless"),
                     sums_takings(stage->theme, prices.currency, &slip->cashless).chars);
    }

    const bool in_money = collection->cash.count || (prices.worth && !collection->cash.value);
    const struct rect total = {column.x - 6, y + 20, column.width + 12, 54};
    const float middle = total.y + 24;
    hud_box(stage, total, "kit/gold");
    widget_label(stage,
                 in_money ? scene_word(cabinet, "service/cash") : counter_word(cabinet, TOTAL),
                 vec(total.x + 16, middle), 14, "kit/ink", ALIGN_LEFT, total.width * 0.4f);
    widget_label(stage, sums_takings(stage->theme, prices.currency, &collection->cash).chars,
                 vec(total.x + total.width - 16, middle), 24, "kit/ink", ALIGN_RIGHT,
                 total.width * 0.46f);
}

void receipt_slip_draw(const struct receipt_slip *slip, const struct cabinet *cabinet,
                       const struct stage *stage, struct rect area)
{
    // The QR code is below the words where there is room, and otherwise beside them.
    const bool tall = area.height >= PART_SIDE + area.width / 2;
    const float width = fminf(area.width, WIDTH_MAX);
    const float side =
        tall ? fminf(area.height - PART_SIDE, PART_SIDE) : fminf(width / 2, PART_SIDE);
    const struct rect paper = {rect_centre(area).x - width / 2, area.y, width,
                               PART_SIDE + (tall ? side : 0)};
    const struct rect stub =
        tall ? (struct rect){paper.x, paper.y + PART_SIDE - 6, width, side}
             : (struct rect){paper.x + width - side, paper.y, side, PART_SIDE - 6};
    hud_box(stage, paper, "kit/cream");
    draw_words(slip, cabinet, stage,
               (struct rect){paper.x + PADDING, paper.y, width - (tall ? 0 : side) - 2 * PADDING,
                             PART_SIDE});
    const vec2 along = tall ? vec(1, 0) : vec(0, 1);
    draw_perforation(stage, vec_add(vec(stub.x, stub.y), vec_scale(along, 16)), along,
                     (tall ? stub.width : stub.height) - 32);
    if (slip->qr_code)
        qr_code_draw(slip->qr_code, stage, rect_around(rect_centre(stub), side - 36, side - 36));
}
