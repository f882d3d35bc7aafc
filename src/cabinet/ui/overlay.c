#include "cabinet/ui/overlay.h"

#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/fault_list.h"
#include "cabinet/price_words.h"
#include "cabinet/ui/ticket_display.h"
#include "cabinet/ui/widgets.h"

enum { COIN_SHOWN_TICKS = 3 * TICKS_PER_SECOND };
static const float CORNER_WIDTH = 220; // of what is written in either bottom corner

static float seconds_since(const struct cabinet *cabinet, int64_t tick)
{
    return (float)(cabinet->ticks - tick) * TICK_SECONDS;
}

// Returns the sideways offset of the shake that answers a press without credit.
static float shake_offset(const struct cabinet *cabinet)
{
    const float seconds = seconds_since(cabinet, cabinet->denied_tick);
    return 12 * ease_wave(seconds, 0.16f) * (1 - ease_progress(seconds, 0, 0.5f));
}

static struct text credit_words(const struct cabinet *cabinet, struct credits credits)
{
    if (!credits_are_needed(cabinet))
        return text_format("%s", scene_word(cabinet, "cabinet/free-play"));
    const struct text words = price_words_balance(cabinet, credits);
    if (!credits.unsaved && !credits.part_unsaved)
        return words;
    return text_fill(scene_word(cabinet, "cabinet/credits-unsaved"), words.chars, NULL);
}

static void draw_credits(const struct cabinet *cabinet, const struct stage *stage)
{
    const struct credits credits = ledger_credits(cabinet->parts.ledger);
    if (credits_mode_is_unknown(cabinet) && !credits.count && !credits.part)
        return;
    const float since_coin = seconds_since(cabinet, cabinet->coin_tick);
    const char *fill = credits.unsaved || credits.part_unsaved ? "kit/red"
                       : since_coin < 1                        ? "kit/gold"
                                                               : "kit/paper";
    struct text_style style = skin_lettering(stage->theme, fill, 14);
    style.align = ALIGN_RIGHT;
    style.max_width = CORNER_WIDTH - 22;
    const float hop = 14 * sinf(TAU / 2 * ease_progress(since_coin, 0, 0.3f));
    const vec2 corner = rect_point(stage->view.bounds, 1, 1);
    draw_text(&stage->view, credit_words(cabinet, credits).chars,
              vec(corner.x - 22 + shake_offset(cabinet), corner.y - 20 - hop), style);
}

// The faults themselves are for the operator, in the menu.
static void draw_fault_mark(const struct cabinet *cabinet, const struct stage *stage)
{
    struct fault_list fault_list;
    fault_list_collect(cabinet, &fault_list);
    if (fault_list.count == 0)
        return;
    const char *words = scene_word(cabinet, "cabinet/see-service");
    const float width = draw_text_width(&stage->view, words, (struct text_style){.size = 9}) + 38;
    const struct rect tab = {stage->view.bounds.width - width, -12, width + 12, 34};
    draw_round_rect(&stage->view, tab, 10, theme_colour(stage->theme, "kit/ink"));
    draw_sprite(&stage->view, "cabinet/warning", vec(tab.x + 16, 10));
    widget_label(stage, words, vec(tab.x + 30, 10), 9, "kit/cream", ALIGN_LEFT, 0);
}

static void draw_timeout(const struct cabinet *cabinet, const struct stage *stage)
{
    const struct scene *scene = cabinet->scene;
    const float left = (float)scene_ticks_left(scene) * TICK_SECONDS;
    if (left > WARNING_SECONDS)
        return;
    const bool idle =
        scene->idle_ticks >= (scene->idle_limit_seconds - WARNING_SECONDS) * TICKS_PER_SECOND;
    const char *words = scene_word(cabinet, idle ? "cabinet/timeout" : "cabinet/time-left");
    const float risen = ease_pop(ease_progress(WARNING_SECONDS - left, 0, 0.3f));
    const float width = view_is_portrait(&stage->view) ? 136 : 176; // clear of a centred button
    const struct rect area = {14, stage->view.bounds.height - 42 * risen, width, 36};
    widget_button(stage, area, text_fill_number(words, (int)ceilf(left)).chars, "kit/red");
}

static void draw_hold(const struct cabinet *cabinet, const struct stage *stage, const char *words,
                      float progress)
{
    const struct rect board = rect_around(vec(stage->view.bounds.width / 2, 52), 340, 76);
    hud_box(stage, board, "kit/board");
    widget_label(stage, scene_word(cabinet, words), rect_point(board, 0.5f, 0.3f), 14, "kit/paper",
                 ALIGN_CENTRE, board.width - 36);
    widget_progress(stage, rect_around(rect_point(board, 0.5f, 0.65f), board.width - 44, 14),
                    progress);
}

bool overlay_shows_credits(const struct cabinet *cabinet)
{
    const struct screen *showing = cabinet->scene->screen;
    const int64_t last_news = MAX(cabinet->coin_tick, cabinet->denied_tick);
    return !(showing->is_game || showing->is_operators || showing->is_display_only) ||
           cabinet->scene->asks_for_credit || cabinet->ticks - last_news < COIN_SHOWN_TICKS;
}

void overlay_draw(const struct cabinet *cabinet, const struct view *screen)
{
    // An ordinary press is over by then.
    static const float HOLD_SHOWN_FROM = 0.15f;
    const struct stage stage = {.view = *screen, .theme = cabinet->parts.theme};
    const struct screen *showing = cabinet->scene->screen;

    if (overlay_shows_credits(cabinet))
        draw_credits(cabinet, &stage);
    if (showing->is_attract && !showing->is_display_only)
        draw_fault_mark(cabinet, &stage);
    if (!showing->is_game && !showing->is_operators)
        ticket_display_owed(cabinet, &stage);
    draw_timeout(cabinet, &stage);
    at_home_draw(cabinet, &stage);
    if (cabinet->power_key.hint_ticks)
        draw_hold(cabinet, &stage, "cabinet/hold-power", power_key_progress(&cabinet->power_key));
    else if (service_entry_progress(&cabinet->service_entry) > HOLD_SHOWN_FROM)
        draw_hold(cabinet, &stage, "cabinet/hold-service",
                  service_entry_progress(&cabinet->service_entry));
}

const char *overlay_prompt(const struct cabinet *cabinet)
{
    const struct machine_status *status = &cabinet->status;
    if (enabled_games_list(cabinet).out_of_order)
        return "cabinet/out-of-order";
    if (!status->styles)
        return *status->faults[PART_INPUT].chars ? "cabinet/no-controls" : NULL;
    if (credits_suffice_for(cabinet, 1))
        return !roster_cabinet_has_buttons(cabinet)       ? "cabinet/touch"
               : roster_cabinet_has_touch(cabinet)        ? "cabinet/press-or-touch"
               : roster_pad_style(cabinet) == STYLE_STICK ? "cabinet/press-start"
                                                          : "cabinet/press-button";
    if (cabinet->store_state == STORE_LOADING)
        return NULL;
    if (credits_mode_is_unknown(cabinet))
        return "cabinet/wait";
    return credits_can_book_coins(cabinet) ? "cabinet/insert-coin" : "cabinet/no-coins";
}

static bool asks_for_coins(const struct cabinet *cabinet)
{
    return text_equal(overlay_prompt(cabinet), "cabinet/insert-coin");
}

static struct text prompt_words(const struct cabinet *cabinet)
{
    return asks_for_coins(cabinet)
               ? price_words_missing(cabinet, credits_seat_price(cabinet))
               : text_format("%s", scene_word(cabinet, overlay_prompt(cabinet)));
}

// With room for one line, the prompt takes turns with the price and the offer until a coin comes.
static struct text low_prompt_words(const struct cabinet *cabinet)
{
    enum { TURN_TICKS = TICKS_FROM_MS(2700) };
    const struct scene *scene = cabinet->scene;
    const struct credits held = ledger_credits(cabinet->parts.ledger);
    const struct text turns[] = {prompt_words(cabinet), price_words_play(cabinet, scene->game),
                                 price_words_offer(cabinet, scene->game)};
    const struct text words = turns[scene->ticks / TURN_TICKS % COUNT_OF(turns)];
    return *words.chars && asks_for_coins(cabinet) && !held.count && !held.part ? words : turns[0];
}

static vec2 prompt_place(const struct cabinet *cabinet, const struct stage *stage, float y)
{
    const float bob = 3 * ease_wave((float)(cabinet->ticks % 3600) * TICK_SECONDS, 1.2f);
    return vec(stage->view.bounds.width / 2 + shake_offset(cabinet), y + bob);
}

void overlay_draw_prompt(const struct cabinet *cabinet, const struct stage *stage, float y)
{
    if (!overlay_prompt(cabinet))
        return;
    hud_text(stage, prompt_words(cabinet).chars, prompt_place(cabinet, stage, y), "kit/gold", 27,
             stage->view.bounds.width - 60);
}

void overlay_draw_low_prompt(const struct cabinet *cabinet, const struct stage *stage)
{
    if (!overlay_prompt(cabinet))
        return;
    const struct rect screen = stage->view.bounds;
    const float between = screen.width - 2 * CORNER_WIDTH;
    const bool fits = between >= 340;
    hud_tag(stage, low_prompt_words(cabinet).chars,
            prompt_place(cabinet, stage, screen.height - (fits ? 30 : 60)), "kit/gold", 20,
            fits ? between : screen.width - 40);
}
