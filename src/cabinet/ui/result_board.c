#include "cabinet/ui/result_board.h"

#include "base/ease.h"
#include "cabinet/game_assets.h"
#include "cabinet/ui/ticket_display.h"
#include "cabinet/ui/widgets.h"

static const float ROW_HEIGHT = 50, MOST_ROWS_HEIGHT = 240, FOOT_HEIGHT = 58, PADDING = 14;
static const float SOLO_HEIGHT = 136, SOLO_CODE_HEIGHT = 38;
static const float TWO_LINES_HEIGHT = 36; // the least that a row needs for them

// What the parts of the board share.
struct result_board {
    const struct cabinet *cabinet;
    const struct session *session;
    const struct outcome *outcome;
    const struct stage *stage;
    float counted, since_counted;
};

static float row_height(const struct session *session)
{
    return fminf(ROW_HEIGHT, floorf(MOST_ROWS_HEIGHT / session->setup.players));
}

static float solo_tickets_height(const struct outcome *outcome)
{
    return outcome->players[0].payout.tickets ? TICKET_WELL_HEIGHT + 4 : 0;
}

float result_board_height(const struct session *session, const struct outcome *outcome)
{
    const int players = session->setup.players;
    const float solo = SOLO_HEIGHT + solo_tickets_height(outcome) +
                       (*outcome->players[0].code ? SOLO_CODE_HEIGHT : 0);
    return PADDING + (players == 1 ? solo : players * row_height(session)) + FOOT_HEIGHT;
}

static int shown_score(const struct result_board *board, int player)
{
    return (int)lrintf(board->session->status.scores[player] * board->counted);
}

static void draw_medal(const struct result_board *board, int player, vec2 centre, float diameter)
{
    const enum medal medal = board->session->status.medals[player];
    if (medal == MEDAL_NONE || board->since_counted <= 0) {
        widget_sprite(board->stage, "cabinet/no-medal", centre, diameter);
        return;
    }
    const struct text name =
        game_asset(board->session->game, medal == MEDAL_GOLD ? "medal-gold" : "medal-silver");
    widget_sprite(board->stage, name.chars, centre,
                  diameter * ease_pop(board->since_counted / 0.3f));
}

static void draw_solo(const struct result_board *board, struct rect area)
{
    const struct stage *stage = board->stage;
    const struct rect well = {area.x + PADDING, area.y + PADDING, area.width - 2 * PADDING,
                              SOLO_HEIGHT};
    const float middle = well.x + (well.width + 132) / 2;
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));
    draw_medal(board, 0, vec(well.x + 74, rect_centre(well).y), 112);
    widget_label(stage,
                 scene_word(board->cabinet, board->session->continues[0] ? "cabinet/score-continued"
                                                                         : "cabinet/score"),
                 vec(middle, well.y + 24), 14, "kit/dim", ALIGN_CENTRE, 220);
    hud_text(stage, text_format("%d", shown_score(board, 0)).chars, vec(middle, well.y + 78),
             "kit/paper", 54, 222);

    const float below = well.y + well.height + 4;
    const struct payout payout = board->outcome->players[0].payout;
    if (payout.tickets)
        ticket_display_payout(board->cabinet, stage,
                              (struct rect){well.x, below, well.width, TICKET_WELL_HEIGHT}, payout,
                              board->counted);

    const char *code = board->outcome->players[0].code;
    const struct rect strip = {well.x, below + solo_tickets_height(board->outcome), well.width,
                               SOLO_CODE_HEIGHT - 4};
    const float y = rect_centre(strip).y;
    if (!*code)
        return;
    draw_round_rect(&stage->view, strip, 10, theme_colour(stage->theme, "kit/row"));
    widget_label(stage, scene_word(board->cabinet, "cabinet/claim-code"), vec(well.x + 74, y), 11,
                 "kit/dim", ALIGN_CENTRE, 128);
    widget_label(stage, code, vec(middle, y), 17, "kit/mint", ALIGN_CENTRE, 222);
}

// A name, a place and a claim code. Where a row has room for one line only, the code goes beside
// the name, and the place is left to those who have no name.
static void draw_standing(const struct result_board *board, const struct standing *standing,
                          struct rect area)
{
    const struct stage *stage = board->stage;
    const bool has_code = *standing->code, one_line = has_code && area.height < TWO_LINES_HEIGHT;
    const float y = rect_centre(area).y,
                top = y - (has_code && !one_line ? 0.22f * area.height : 0);
    const float room = one_line ? 0.5f * area.width - 6 : area.width;
    const struct text_style name = {.size = 13, .max_width = fminf(100, room)};
    const float taken =
        *standing->name ? draw_text_width(&stage->view, standing->name, name) + 8 : 0;
    const struct text place = outcome_rank_words(board->cabinet, standing->rank);
    widget_label(stage, standing->name, vec(area.x, top), name.size, "kit/paper", ALIGN_LEFT,
                 name.max_width);
    if (board->since_counted > 0 && !(one_line && *standing->name))
        widget_label(stage, place.chars, vec(area.x + taken, top + 1), 10, "kit/dim", ALIGN_LEFT,
                     room - taken);
    widget_label(stage, standing->code,
                 one_line ? rect_centre(area)
                          : vec(area.x, *place.chars ? y + 0.24f * area.height : y),
                 12, "kit/mint", ALIGN_LEFT, one_line ? area.width / 2 : area.width);
}

static void draw_row(const struct result_board *board, struct rect area,
                     const struct placing *placing, int index)
{
    const int player = placing->order[index];
    const float height = row_height(board->session);
    const struct stage *stage = board->stage;
    const struct standing *standing = &board->outcome->players[player];
    const struct rect row = {area.x + PADDING, area.y + PADDING + index * height,
                             area.width - 2 * PADDING, height - (height < 40 ? 2 : 4)};
    const float y = rect_centre(row).y;
    const bool won = board->since_counted > 0 && placing->places[player] == 1;
    draw_round_rect(&stage->view, row, 10, theme_colour(stage->theme, "kit/row"));
    skin_player_badge(&stage->view, stage->theme, player, vec(row.x + 26, y),
                      fminf(18, row.height / 2));
    // The scores in low rows are in smaller figures, and need less width.
    const float score_width = row.height < TWO_LINES_HEIGHT ? 64 : 98;
    const float left = row.x + 52, width = 266 - score_width - (standing->payout.tickets ? 46 : 0);
    draw_standing(board, standing, (struct rect){left, row.y, width, row.height});
    struct text_style style =
        skin_lettering(stage->theme, won ? "kit/gold" : "kit/paper", fminf(24, 0.6f * row.height));
    style.align = ALIGN_RIGHT;
    style.max_width = score_width;
    draw_text(&stage->view, text_format("%d", shown_score(board, player)).chars,
              vec(row.x + row.width - 58, y - 1), style);
    draw_medal(board, player, vec(row.x + row.width - 27, y), fminf(38, row.height));
    if (standing->payout.tickets)
        ticket_display_number(stage, vec(left + width + 27, y), fminf(33, row.height - 2),
                              (int)lrintf((float)standing->payout.tickets * board->counted));
    if (board->session->continues[player])
        draw_sprite(&stage->view, "cabinet/continued", vec(row.x + 40, y + 12));
}

static void draw_foot(const struct result_board *board, struct rect area)
{
    const struct stage *stage = board->stage;
    const struct standing *solo = &board->outcome->players[0];
    const int top = (int)lrintf(outcome_new_best(board->outcome, board->session) * board->counted);
    const bool beaten = top > board->outcome->best_before;
    const bool done = board->since_counted > 0;
    const float y = area.y + area.height - FOOT_HEIGHT / 2 - 5;
    const struct text place = outcome_rank_words(board->cabinet, solo->rank);
    const bool placed = board->session->setup.players == 1 && *place.chars;

    const struct text best = beaten && done
                                 ? text_format("%s", scene_word(board->cabinet, "kit/new-best"))
                                 : text_fill_number(scene_word(board->cabinet, "kit/best"),
                                                    MAX(top, board->outcome->best_before));
    const float hop = beaten && done ? 2 * ease_wave(board->since_counted, 0.7f) : 0;
    hud_text(stage, best.chars, vec(area.x + (placed ? 102 : area.width / 2), y + hop), "kit/gold",
             19, placed ? 164 : 360);
    if (placed && done)
        widget_label(stage, text_format("%s  %s", solo->name, place.chars).chars,
                     vec(area.x + area.width - 24, y + 1), 15, "kit/paper", ALIGN_RIGHT, 190);
}

void result_board_draw(const struct cabinet *cabinet, const struct session *session,
                       const struct outcome *outcome, const struct stage *stage, struct rect area,
                       float counted, float since_counted)
{
    const struct result_board board = {cabinet, session, outcome, stage, counted, since_counted};
    const struct placing placing = placing_of(session);
    hud_box(stage, area, "kit/board");
    if (session->setup.players == 1)
        draw_solo(&board, area);
    else
        for (int i = 0; i < session->setup.players; i++)
            draw_row(&board, area, &placing, i);
    draw_foot(&board, area);
}
