#include "cabinet/overlay.h"

#include "base/ease.h"
#include "cabinet/notices.h"
#include "cabinet/till.h"
#include "cabinet/widgets.h"

enum { NOTICE_TICKS = 4 * TICKS_PER_SECOND, COIN_SHOWN_TICKS = 3 * TICKS_PER_SECOND };
static const float CORNER_WIDTH = 220; // of what is written in either bottom corner

static float seconds_since(const struct cabinet *cabinet, int64_t tick)
{
    return (float)(cabinet->ticks - tick) * TICK_SECONDS;
}

// Returns how far aside a word is while it shakes its head at a press without credit.
static float head_shake(const struct cabinet *cabinet)
{
    const float seconds = seconds_since(cabinet, cabinet->denied_tick);
    return 12 * ease_wave(seconds, 0.16f) * (1 - ease_progress(seconds, 0, 0.5f));
}

static struct text credit_words(const struct cabinet *cabinet, struct credits credits)
{
    if (!till_is_paid(cabinet))
        return text_format("%s", scene_word(cabinet, "cabinet/free-play"));
    const struct text part = text_format("%d/%d", credits.part, cabinet->settings.coins.per_credit);
    const struct text amount = !credits.part   ? text_format("%d", credits.count)
                               : credits.count ? text_format("%d + %s", credits.count, part.chars)
                                               : part;
    const struct text words = text_fill(scene_word(cabinet, "cabinet/credits"), amount.chars, NULL);
    if (!credits.unsaved && !credits.part_unsaved)
        return words;
    return text_fill(scene_word(cabinet, "cabinet/credits-unsaved"), words.chars, NULL);
}

static void draw_credits(const struct cabinet *cabinet, const struct stage *stage)
{
    const struct credits credits = ledger_credits(cabinet->parts.ledger);
    if (till_is_undecided(cabinet) && !credits.count && !credits.part)
        return;
    const float since_coin = seconds_since(cabinet, cabinet->coin_tick);
    const char *fill = credits.unsaved || credits.part_unsaved ? "kit/red"
                       : since_coin < 1                        ? "kit/gold"
                                                               : "kit/paper";
    struct lettering style = look_lettering(stage->theme, fill, 14);
    style.align = ALIGN_RIGHT;
    style.max_width = CORNER_WIDTH - 22;
    const float hop = 14 * sinf(TAU / 2 * ease_progress(since_coin, 0, 0.3f));
    const vec2 corner = rect_point(stage->view.bounds, 1, 1);
    draw_text(&stage->view, credit_words(cabinet, credits).chars,
              vec(corner.x - 22 + head_shake(cabinet), corner.y - 20 - hop), style);
}

static void draw_notice(const struct stage *stage, const char *text)
{
    const struct rect strip = {0, 0, stage->view.bounds.width, 24};
    draw_rect(&stage->view, strip, theme_colour(stage->theme, "kit/ink"));
    draw_sprite(&stage->view, "cabinet/warning", vec(16, 12));
    widget_label(stage, text, vec(32, 12), 10, "kit/cream", ALIGN_LEFT, strip.width - 40);
}

static void draw_notices(const struct cabinet *cabinet, const struct stage *stage)
{
    struct notices notices;
    notices_list(cabinet, &notices);
    if (notices.count)
        draw_notice(stage, notices.lines[cabinet->ticks / NOTICE_TICKS % notices.count].chars);
}

static void draw_timeout(const struct cabinet *cabinet, const struct stage *stage)
{
    const struct scene *scene = cabinet->scene;
    const float left = scene->patience_seconds - scene->idle_ticks * TICK_SECONDS;
    if (!scene->patience_seconds || left > WARNING_SECONDS)
        return;
    const float risen = ease_pop(ease_progress(WARNING_SECONDS - left, 0, 0.3f));
    const float width = view_is_portrait(&stage->view) ? 136 : 176; // clear of a centred button
    const struct rect area = {14, stage->view.bounds.height - 42 * risen, width, 36};
    widget_button(stage, area,
                  text_fill_number(scene_word(cabinet, "cabinet/timeout"), (int)ceilf(left)).chars,
                  "kit/red");
}

void overlay_draw(const struct cabinet *cabinet, const struct view *screen)
{
    const struct stage stage = {.view = *screen, .theme = cabinet->parts.theme};
    const char *showing = cabinet->scene->screen->name;
    const bool playing = text_equal(showing, "play");
    const bool in_service = text_equal(showing, "service");
    const int64_t last_news = MAX(cabinet->coin_tick, cabinet->denied_tick);

    if (!(playing || in_service) || cabinet->ticks - last_news < COIN_SHOWN_TICKS)
        draw_credits(cabinet, &stage);
    if (text_equal(showing, "attract"))
        draw_notices(cabinet, &stage);
    else if (!playing && !in_service && notices_disk(cabinet))
        draw_notice(&stage, notices_disk(cabinet));
    draw_timeout(cabinet, &stage);
}

static const char *prompt_name(const struct cabinet *cabinet)
{
    if (!till_can_pay_for(cabinet, 1))
        return "cabinet/insert-coin";
    if (roster_cabinet_has_touch(cabinet))
        return roster_cabinet_has_buttons(cabinet) ? "cabinet/press-or-touch" : "cabinet/touch";
    return roster_pad_style(cabinet) == STYLE_STICK ? "cabinet/press-start"
                                                    : "cabinet/press-button";
}

static bool can_invite(const struct cabinet *cabinet)
{
    return !till_is_undecided(cabinet) || till_can_pay_for(cabinet, 1);
}

static vec2 prompt_place(const struct cabinet *cabinet, const struct stage *stage, float y)
{
    const float bob = 3 * ease_wave((float)(cabinet->ticks % 3600) * TICK_SECONDS, 1.2f);
    return vec(stage->view.bounds.width / 2 + head_shake(cabinet), y + bob);
}

void overlay_draw_prompt(const struct cabinet *cabinet, const struct stage *stage, float y)
{
    if (!can_invite(cabinet))
        return;
    hud_words(stage, scene_word(cabinet, prompt_name(cabinet)), prompt_place(cabinet, stage, y),
              "kit/gold", 27, stage->view.bounds.width - 60);
}

void overlay_draw_low_prompt(const struct cabinet *cabinet, const struct stage *stage)
{
    if (!can_invite(cabinet))
        return;
    const struct rect screen = stage->view.bounds;
    const float between = screen.width - 2 * CORNER_WIDTH;
    const bool fits = between >= 340;
    hud_tag(stage, scene_word(cabinet, prompt_name(cabinet)),
            prompt_place(cabinet, stage, screen.height - (fits ? 30 : 60)), "kit/gold", 20,
            fits ? between : screen.width - 40);
}
