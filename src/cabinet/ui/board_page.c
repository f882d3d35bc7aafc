#include "cabinet/ui/board_page.h"

#include <inttypes.h>

#include "base/ease.h"
#include "cabinet/score_key.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/confetti.h"
#include "cabinet/ui/score_table.h"
#include "cabinet/ui/widgets.h"

static const float MARGIN = 18, GAP = 12;
static const float CODE_SIDE = 116, SUBTITLE_HEIGHT = 46;

// The parts of a page. One that it lacks has no height.
struct board_layout {
    struct rect logo, subtitle, table, sign, code;
};

struct board_parts {
    bool subtitle, sign, code;
};

static struct board_layout lay_out_tall(struct rect screen, struct board_parts has)
{
    const float width = screen.width - 2 * MARGIN;
    const float logo = fminf(140, screen.height * 0.15f);
    const float subtitle = has.subtitle ? SUBTITLE_HEIGHT : 0;
    const float foot = has.code   ? CODE_SIDE + QR_CAPTION_HEIGHT
                       : has.sign ? screen.height * 0.13f
                                  : 0;
    const float top = MARGIN + logo + subtitle + GAP / 2;
    const float foot_top = screen.height - MARGIN - foot;
    const float code = has.code ? CODE_SIDE + GAP : 0;
    return (struct board_layout){
        .logo = {MARGIN, MARGIN, width, logo},
        .subtitle = {MARGIN, MARGIN + logo, width, subtitle},
        .table = {MARGIN, top, width, foot_top - top - (foot > 0 ? GAP : 0)},
        .sign = {MARGIN, foot_top, width - code, foot},
        .code = {has.sign ? MARGIN + width - CODE_SIDE : (screen.width - CODE_SIDE) / 2, foot_top,
                 CODE_SIDE, has.code ? CODE_SIDE : 0},
    };
}

static struct board_layout lay_out_wide(struct rect screen, struct board_parts has)
{
    const float table = fminf(500, screen.width * 0.58f);
    const float side = fminf(380, screen.width - table - 3 * MARGIN);
    const float left = (screen.width - table - side - MARGIN) / 2;
    const float height = screen.height - 2 * MARGIN;
    const float subtitle = has.subtitle ? SUBTITLE_HEIGHT : 0;
    const float code = has.code ? CODE_SIDE + QR_CAPTION_HEIGHT : 0;
    const float logo = has.sign && has.code ? 120 : 160;
    // The sign keeps its place from page to page, whether or not one has a subtitle.
    const float head = logo + SUBTITLE_HEIGHT + GAP;
    const float sign = has.sign ? fminf(170, height - head - code - (has.code ? GAP : 0)) : 0;
    const float stack = head + sign + (has.sign && has.code ? GAP : 0) + code;
    const float top = (screen.height - stack) / 2;
    const float logo_top = top + (SUBTITLE_HEIGHT - subtitle) / 2;
    return (struct board_layout){
        .logo = {left, logo_top, side, logo},
        .subtitle = {left, logo_top + logo, side, subtitle},
        .table = {left + side + MARGIN, MARGIN, table, height},
        .sign = {left, top + head, side, sign},
        .code = {left + (side - CODE_SIDE) / 2, top + stack - code, CODE_SIDE,
                 has.code ? CODE_SIDE : 0},
    };
}

static struct text subtitle_of(const struct cabinet *cabinet, const struct board_page *page)
{
    if (!page->table.count)
        return text_format("%s", scene_word(cabinet, "cabinet/no-scores"));
    if (page->names_rules)
        return score_key_words(cabinet, &page->key);
    return text_format("%s", *page->key.level ? score_key_level_title(cabinet, &page->key) : "");
}

static void draw_table_page(const struct cabinet *cabinet, const struct game *game,
                            const struct board_page *page, const struct qr_code *code,
                            const struct stage *stage)
{
    const struct text subtitle = subtitle_of(cabinet, page);
    const struct board_parts has = {*subtitle.chars, *cabinet->parts.brand->logo.chars, code};
    const struct rect screen = stage->view.bounds;
    const struct board_layout layout =
        (screen.height > 1.2f * screen.width ? lay_out_tall : lay_out_wide)(screen, has);

    widget_logo(stage, game, rect_shift(layout.logo, vec(0, 3 * ease_wave(stage->seconds, 2.6f))));
    if (has.subtitle)
        hud_tag(stage, subtitle.chars, rect_centre(layout.subtitle), "kit/gold", 17,
                layout.subtitle.width);
    score_table_draw_one(stage, layout.table, score_table_title(cabinet, page->span), &page->table,
                         page->fresh_rows);
    brand_sign_draw(cabinet, stage, &layout.sign, 1);
    if (code)
        qr_code_draw_captioned(code, stage, layout.code, scene_word(cabinet, "cabinet/live-scores"),
                               0);
}

static void draw_record_page(const struct cabinet *cabinet, const struct game *game,
                             const struct board_page *page, const struct stage *stage)
{
    static const float WIDTH = 430, HEIGHT = 226;
    const struct rect screen = stage->view.bounds;
    const struct shared_score *score = &page->table.rows[0];
    const bool named = !text_equal(score->name, UNNAMED);
    const struct text subtitle = subtitle_of(cabinet, page);
    const struct rect board =
        rect_around(vec(screen.width / 2, screen.height / 2 - 22), WIDTH, HEIGHT);
    const struct rect well = {board.x + 14, board.y + 14, WIDTH - 28, HEIGHT - 36};
    const float below = board.y + HEIGHT + GAP / 2, subtitle_height = *subtitle.chars ? 38 : 0;
    const float logo = fminf(140, screen.height - below - subtitle_height - GAP);
    confetti_draw(stage, stage->seconds);
    widget_logo(stage, game, (struct rect){board.x, below, WIDTH, logo});
    if (*subtitle.chars)
        hud_tag(stage, subtitle.chars, vec(screen.width / 2, below + logo + 20), "kit/gold", 15,
                WIDTH);

    struct stage falling = *stage;
    falling.view =
        view_shift(&stage->view, vec(0, -below * (1 - ease_bounce(stage->seconds / 0.9f))));
    hud_box(&falling, board, "kit/board");
    draw_round_rect(&falling.view, well, 10, theme_colour(stage->theme, "kit/row"));
    const vec2 first_line = rect_point(well, 0.5f, 0.27f);
    if (named)
        hud_text(&falling, score->name, first_line, "kit/gold", 46, well.width - 30);
    else
        draw_sprite_posed(&falling.view, "cabinet/crown", first_line,
                          (struct pose){.scale = pose_scale(2.4f)});
    hud_text(&falling, text_format("%" PRId64, score->points).chars, rect_point(well, 0.5f, 0.69f),
             "kit/paper", 66, well.width - 30);
    widget_ribbon(
        &falling, game,
        scene_word(cabinet, page->span == SPAN_TODAY ? "cabinet/best-today" : "cabinet/new-record"),
        vec(screen.width / 2, board.y - 27), 34, WIDTH);
    brand_sign_by_board(cabinet, &falling, board);
}

// Returns the word for why the tables may be out of date, or NULL.
static const char *trouble(const struct cabinet *cabinet)
{
    if (ledger_disk(cabinet->parts.ledger).condition == DISK_IN_USE)
        return "cabinet/disk-in_use";
    const enum link_state state = cabinet->link.state;
    return state == LINK_OFF || state == LINK_UP ? NULL : "cabinet/not-connected";
}

void board_page_draw(const struct cabinet *cabinet, const struct game *game,
                     const struct board_page *page, const struct qr_code *code,
                     const struct stage *stage)
{
    if (page->celebrates && page->table.count)
        draw_record_page(cabinet, game, page, stage);
    else
        draw_table_page(cabinet, game, page, code, stage);
    const struct rect screen = stage->view.bounds;
    if (trouble(cabinet))
        hud_tag(stage, scene_word(cabinet, trouble(cabinet)),
                vec(screen.width / 2, screen.height - 11), "kit/cream", 9, screen.width);
}
