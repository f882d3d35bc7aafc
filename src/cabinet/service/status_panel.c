#include "cabinet/service/status_panel.h"

#include "cabinet/credits.h"
#include "cabinet/dates.h"
#include "cabinet/fault_list.h"
#include "cabinet/service/fitted_text.h"
#include "cabinet/service/menu_view.h"
#include "cabinet/service/pages/sound_output.h"
#include "cabinet/sums.h"
#include "games/kit/hud.h"
#include "store/model/calendar.h"

static const float PADDING = 12, LINE_HEIGHT_MAX = 46;

static void add(struct status_panel *panel, const char *icon, struct text words, enum row_tone tone)
{
    panel->lines[panel->count++] = (struct status_line){icon, words, tone};
}

static struct text count_words(const struct cabinet *cabinet, const char *word, int64_t count)
{
    return text_fill_number(scene_word(cabinet, word), count);
}

static int64_t plays_today(const struct cabinet *cabinet)
{
    struct ledger *ledger = cabinet->parts.ledger;
    const struct history_page *days =
        ledger_history(ledger, &(struct history_query){.kind = HISTORY_DAYS});
    for (int i = 0; days && i < days->count; i++)
        if (days->bars[i].at == ledger_books(ledger)->today)
            return days->bars[i].plays;
    return 0;
}

void status_panel_read(struct status_panel *panel, const struct cabinet *cabinet)
{
    const struct machine_status *status = &cabinet->status;
    const struct books *books = ledger_books(cabinet->parts.ledger);
    const bool is_paid = cabinet->settings.coins.mode == COINS_PAID;
    struct fault_list faults;
    fault_list_collect(cabinet, &faults);
    *panel = (struct status_panel){
        .name = books_cabinet_name(books),
        .time = dates_moment(cabinet->parts.theme, calendar_moment(status->calendar).date),
        .faults = faults.count,
    };
    add(panel, faults.count ? "service/faults" : "service/well",
        count_words(cabinet, faults.count ? "service/status-faults" : "service/no-faults",
                    faults.count),
        faults.count ? TONE_BAD : TONE_GOOD);
    add(panel, is_paid ? "service/coin" : "service/star",
        count_words(cabinet, is_paid ? "service/status-paid" : "service/set-up-free",
                    ledger_credits(cabinet->parts.ledger).count),
        TONE_PLAIN);
    add(panel, "service/games", count_words(cabinet, "service/status-today", plays_today(cabinet)),
        TONE_PLAIN);
    if (credits_are_in_use(cabinet)) {
        struct audit audit;
        audit_list(&books->money, &audit);
        const struct takings cash = takings_of(&audit, PAID_IN_CASH, AUDIT_PERIOD);
        const struct text sum =
            sums_takings(cabinet->parts.theme, credits_prices(cabinet).currency, &cash);
        add(panel, "service/receipt",
            text_fill(scene_word(cabinet, "service/status-cash"), sum.chars, NULL), TONE_PLAIN);
    }
    add(panel, "service/screen", text_format("%d × %d", status->width, status->height), TONE_PLAIN);
    add(panel, "service/sound", sound_output_playing(cabinet),
        *status->faults[PART_SOUND].chars ? TONE_BAD : TONE_PLAIN);
}

// A wide panel has its lines in two columns, and the time beside the name.
void status_panel_draw(const struct status_panel *panel, const struct stage *stage,
                       struct rect area)
{
    const bool wide = area.width > area.height;
    const float width = area.width - 2 * PADDING;
    const struct rect name = {area.x + PADDING + 4, area.y + 12, (wide ? width / 2 : width) - 8,
                              28};
    const struct rect time = rect_shift(name, wide ? vec(width / 2, 0) : vec(0, 24));
    const float top = time.y + time.height + 4;
    const struct rect well = {area.x + PADDING, top, width,
                              area.y + area.height - top - PADDING - 5};
    hud_box(stage, area, "kit/board");
    fitted_text_draw(stage, panel->name.chars, name, 16, "kit/gold", ALIGN_LEFT);
    fitted_text_draw(stage, panel->time.chars, time, 11, "kit/dim",
                     wide ? ALIGN_RIGHT : ALIGN_LEFT);
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));

    const int columns = wide ? 2 : 1, rows = (panel->count + columns - 1) / columns;
    const vec2 cell =
        vec(width / (float)columns, fminf(LINE_HEIGHT_MAX, (well.height - 6) / (float)rows));
    for (int i = 0; i < panel->count; i++) {
        const struct status_line *line = &panel->lines[i];
        const int row = i / columns, column = i % columns;
        const vec2 at = vec(well.x + cell.x * (float)column,
                            rect_centre(well).y + cell.y * ((float)row - (float)rows / 2));
        menu_draw_icon(stage, line->icon, vec(at.x + 23, at.y + cell.y / 2), 28);
        fitted_text_draw(stage, line->words.chars,
                         (struct rect){at.x + 45, at.y, cell.x - 51, cell.y}, 12,
                         line->tone ? menu_tone_colour(line->tone) : "kit/paper", ALIGN_LEFT);
    }
}
