#include "cabinet/ui/ticket_display.h"

#include "base/ease.h"
#include "cabinet/ui/overlay.h"
#include "cabinet/ui/touch_controls.h"
#include "cabinet/ui/widgets.h"

#define TICKET "tickets/ticket"
#define BLANK_TICKET "tickets/blank"

// For how long a ticket slides after its notch.
enum { FEED_TICKS = 6 };

void ticket_display_number(const struct stage *stage, vec2 centre, float height, int number)
{
    widget_sprite(stage, BLANK_TICKET, centre, height);
    widget_label(stage, text_format("%d", number).chars, vec(centre.x, centre.y - 0.02f * height),
                 0.38f * height, "kit/ink", ALIGN_CENTRE, 0.88f * height);
}

// The next ticket gains its colour from the left as it is earned.
static void draw_count(const struct stage *stage, vec2 right, float earned)
{
    const struct view *view = &stage->view;
    const struct rect pill = {right.x - 116, right.y - 20, 116, 40};
    const vec2 ticket = vec(pill.x + 35, right.y), size = draw_sprite_size(view, TICKET);
    const float scale = 30 / size.y, width = size.x * scale;
    struct stage earned_part = *stage;
    earned_part.view = view_clip(
        view, (struct rect){ticket.x - width / 2, pill.y, width * fmodf(earned, 1), pill.height});
    draw_round_rect(view, pill, 16, theme_colour(stage->theme, "kit/ink"));
    draw_sprite_posed(view, TICKET, ticket, (struct pose){pose_scale(scale), .fade = 0.4f});
    widget_sprite(&earned_part, TICKET, ticket, 30);
    widget_label(stage, text_format("%d", (int)earned).chars, vec(pill.x + 87, right.y), 20,
                 "kit/gold", ALIGN_CENTRE, 46);
}

// Several players share one count, as they do the dispenser. The ticket that fills is the nearest.
static float earned_by_all(const struct settings *settings, const struct session *session)
{
    float whole = 0, next = 0;
    for (int i = 0; i < session->setup.players; i++) {
        const float earned = payout_earned(settings, session->game, session->status.scores[i]);
        whole += floorf(earned);
        next = fmaxf(next, fmodf(earned, 1));
    }
    return whole + next;
}

void ticket_display_play(const struct cabinet *cabinet, const struct session *session,
                         const struct stage *stage)
{
    if (!payout_applies(&cabinet->settings))
        return;
    const struct rect screen = stage->view.bounds;
    const float below = fmaxf(touch_controls_height(session, &stage->view),
                              overlay_shows_credits(cabinet) ? 30 : 0);
    // In a low quarter of the screen, all that is above the buttons is road, but for its top edge.
    const bool in_low_quarter = touch_controls_have_buttons(session) &&
                                session->setup.players > 2 && !view_is_portrait(&stage->view);
    const float y = in_low_quarter ? screen.height / 2 + 26 : screen.height - 26 - below;
    draw_count(stage, vec(screen.width - 8, y), earned_by_all(&cabinet->settings, session));
}

// The strip leaves a slot at the left, and the first ticket is the furthest along.
static void draw_strip_of_tickets(const struct cabinet *cabinet, const struct stage *stage,
                                  struct rect area, int paid)
{
    static const float HEIGHT = 36, PITCH = 52;
    struct stage inside = *stage;
    inside.view = view_clip(&stage->view, area);
    const float y = rect_centre(area).y;
    const float since = (float)(cabinet->ticks - cabinet->dispensing.paid_tick) - 1 + stage->blend;
    const float fed = (float)paid - 1 + ease_progress(since, 0, FEED_TICKS);
    for (int i = MAX(0, paid - (int)(area.width / PITCH) - 2); i < paid; i++)
        widget_sprite(&inside, TICKET, vec(area.x + 6 + (fed - (float)i - 0.5f) * PITCH, y),
                      HEIGHT);
    draw_round_rect(&stage->view, (struct rect){area.x - 4, y - 23, 12, 46}, 5,
                    theme_colour(stage->theme, "kit/ink"));
}

void ticket_display_payout(const struct cabinet *cabinet, const struct stage *stage,
                           struct rect well, struct payout payout, float counted)
{
    const int shown = (int)lrintf((float)payout.tickets * counted);
    const int unpaid = (int)MIN(dispensing_owed(cabinet), payout.tickets);
    const bool bonus = payout.bonus > 0 && counted >= 1;
    const float y = rect_centre(well).y, words = well.x + 80, slot = well.x + 208;
    const float width = slot - words - 12;
    draw_round_rect(&stage->view, well, 10, theme_colour(stage->theme, "kit/row"));
    hud_text(stage, text_format("%d", shown).chars, vec(well.x + 42, y - 2), "kit/gold", 27, 60);
    widget_label(stage, scene_word(cabinet, "tickets/won"), vec(words, bonus ? y - 9 : y), 15,
                 "kit/paper", ALIGN_LEFT, width);
    if (bonus)
        widget_label(
            stage,
            text_fill_number(scene_word(cabinet, "tickets/record-bonus"), payout.bonus).chars,
            vec(words, y + 12), 10, "kit/mint", ALIGN_LEFT, width);
    draw_strip_of_tickets(cabinet, stage,
                          (struct rect){slot, well.y, well.x + well.width - slot, well.height},
                          payout.tickets - unpaid);
}

void ticket_display_owed(const struct cabinet *cabinet, const struct stage *stage)
{
    static const float LEFT = 52, WIDTH = 154;
    const float top = stage->view.bounds.height - 46;
    if (!dispensing_needs_attendant(cabinet))
        return;
    hud_box(stage, (struct rect){-14, top, 230, 68}, "kit/cream");
    widget_sprite(stage, TICKET, vec(26, top + 24), 26);
    widget_label(
        stage,
        text_fill_number(scene_word(cabinet, "tickets/owed"), dispensing_owed(cabinet)).chars,
        vec(LEFT, top + 17), 13, "kit/ink", ALIGN_LEFT, WIDTH);
    widget_label(stage, scene_word(cabinet, "tickets/call-attendant"), vec(LEFT, top + 35), 9,
                 "kit/board", ALIGN_LEFT, WIDTH);
}
