#include "cabinet/service/pages/score.h"

#include <inttypes.h>

#include "cabinet/dates.h"
#include "cabinet/score_key.h"
#include "cabinet/ui/widgets.h"

static const float CARD_WIDTH_MAX = 600, CARD_HEIGHT = 282, PADDING = 14, WELL_HEIGHT = 104;
static const float FACT_HEIGHT = 27;

struct shown_score {
    struct score score;
    struct rank rank;
};

struct text score_page_rules(const struct cabinet *cabinet, const struct score *score)
{
    const struct text rules = score_key_words(cabinet, &score->key);
    return score->revision > 1 ? text_fill(scene_word(cabinet, "service/revision"), rules.chars,
                                           text_format("%" PRId64, score->revision).chars)
                               : rules;
}

static void list_score(struct service *service, void *state, struct menu *menu)
{
    struct shown_score *shown = state;
    struct score *score = &shown->score;
    const struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    struct history_query query = {.kind = HISTORY_CODE};
    TEXT_COPY(query.code, score->code);
    const struct history_page *page = *score->code ? ledger_history(ledger, &query) : NULL;
    if (page && page->count)
        shown->rank = page->rank;

    if (score->points == 0) {
        menu_note(menu, scene_word(cabinet, "service/no-score"), "");
    } else if (score->hidden) {
        if (menu_confirmed(menu, scene_word(cabinet, "service/undelete"), "",
                           scene_word(cabinet, "service/undelete-warning"))) {
            ledger_unhide_score(ledger, score);
            score->hidden = false;
        }
    } else if (menu_confirmed(menu, scene_word(cabinet, "service/delete"), "",
                              scene_word(cabinet, "service/delete-warning"))) {
        ledger_hide_score(ledger, score);
        score->hidden = true;
    }
    menu_icon(menu, score->points == 0 ? "service/info" : "service/reset");
}

static struct text place_words(const struct cabinet *cabinet, const struct shown_score *shown)
{
    const struct text ever =
        text_fill_number(scene_word(cabinet, "service/place-ever"), shown->rank.all_time);
    const struct text on_its_day =
        text_fill_number(scene_word(cabinet, "service/place-day"), shown->rank.today);
    if (shown->rank.all_time && shown->rank.today)
        return text_format("%s, %s", on_its_day.chars, ever.chars);
    if (shown->rank.all_time || shown->rank.today)
        return shown->rank.all_time ? ever : on_its_day;
    return text_format("%s", scene_word(cabinet, "service/place-none"));
}

static struct text length_words(int64_t ticks)
{
    const int64_t seconds = (ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    return ticks == NOT_RECORDED
               ? text_format("–")
               : text_format("%" PRId64 ":%02" PRId64, seconds / 60, seconds % 60);
}

static void draw_headline(const struct score *score, const struct stage *stage, struct rect well)
{
    const struct game *game = games_find(score->key.game);
    const float middle = well.x + well.width * 0.64f, width = well.width * 0.44f;
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));
    if (game)
        widget_logo(stage, game,
                    (struct rect){well.x + 14, well.y + 12, well.width * 0.36f, well.height - 24});
    hud_text(stage, score->name, vec(middle, well.y + 24), "kit/gold", 20, width);
    hud_text(stage, text_format("%" PRId64, score->points).chars, vec(middle, well.y + 66),
             score->hidden ? "kit/dim" : "kit/paper", 36, width);
    if (score->continued)
        draw_sprite(&stage->view, "cabinet/continued", vec(well.x + well.width - 28, well.y + 68));
    skin_player_badge(&stage->view, stage->theme, (int)score->player,
                      vec(well.x + well.width - 28, well.y + 28), 18);
}

static void draw_score(const struct cabinet *cabinet, const void *state, const struct stage *stage,
                       struct rect area)
{
    const struct shown_score *shown = state;
    const struct score *score = &shown->score;
    const float width = fminf(area.width, CARD_WIDTH_MAX);
    const struct rect card = {rect_centre(area).x - width / 2, area.y, width, CARD_HEIGHT};
    const struct rect well = {card.x + PADDING, card.y + PADDING, width - 2 * PADDING, WELL_HEIGHT};
    const struct {
        const char *label, *fill;
        struct text value;
    } facts[] = {
        {"service/fact-place", score->hidden ? "kit/red" : "kit/gold",
         score->hidden ? text_format("%s", scene_word(cabinet, "service/deleted"))
                       : place_words(cabinet, shown)},
        {"service/fact-rules", "kit/paper", score_page_rules(cabinet, score)},
        {"service/fact-date", "kit/paper", dates_moment(cabinet->parts.theme, score->date)},
        {"service/fact-length", "kit/paper", length_words(score->ticks)},
        {"service/fact-code", "kit/mint", text_format("%s", *score->code ? score->code : "–")},
    };
    hud_box(stage, card, "kit/board");
    draw_headline(score, stage, well);
    for (int i = 0; i < COUNT_OF(facts); i++) {
        const float y = well.y + well.height + 21 + (float)i * FACT_HEIGHT;
        widget_label(stage, scene_word(cabinet, facts[i].label), vec(well.x + 10, y), 12, "kit/dim",
                     ALIGN_LEFT, 104);
        widget_label(stage, facts[i].value.chars, vec(well.x + well.width - 10, y), 13,
                     facts[i].fill, ALIGN_RIGHT, well.width - 134);
    }
}

static const struct page score_page = {.title = "service/score",
                                       .state_size = sizeof(struct shown_score),
                                       .list = list_score,
                                       .draw_below = draw_score};

void score_page_open(struct service *service, const struct score *score)
{
    struct shown_score *shown = service_open(service, &score_page);
    shown->score = *score;
}
