#include "cabinet/ui/ticket_display.h"

#include "base/ease.h"
#include "cabinet/ui/widgets.h"

#define TICKET "tickets/ticket"
#define BLANK_TICKET "tickets/blank"

// For how long a ticket slides after its notch.
enum { FEED_TICKS = 6 };

static void draw_ticket(const struct view *view, const char *name, vec2 centre, float height)
{
    const float scale = height / draw_sprite_size(view, name).y;
    draw_sprite_posed(view, name, centre, (struct pose){.scale = pose_scale(scale)});
}

void ticket_display_number(const struct stage *stage, vec2 centre, float height, int number)
{
    draw_ticket(&stage->view, BLANK_TICKET, centre, height);
    widget_label(stage, text_format("%d", number).chars, vec(centre.x, centre.y - 0.02f * height),
                 0.38f * height, "kit/ink", ALIGN_CENTRE, 0.88f * height);
}

// The next ticket gains its colour from the left as it is earned.
static void draw_solo_count(const struct stage *stage, vec2 centre, float earned)
{
    const struct view *view = &stage->view;
    const struct rect pill = rect_around(centre, 124, 44);
    const vec2 ticket = vec(pill.x + 38, centre.y), size = draw_sprite_size(view, TICKET);
    const float scale = 32 / size.y, width = size.x * scale;
    const struct view earned_part = view_clip(
        view, (struct rect){ticket.x - width / 2, pill.y, width * fmodf(earned, 1), pill.height});
    draw_round_rect(view, pill, 16, theme_colour(stage->theme, "kit/ink"));
    draw_sprite_posed(view, TICKET, ticket, (struct pose){pose_scale(scale), .fade = 0.4f});
    draw_ticket(&earned_part, TICKET, ticket, 32);
    widget_label(stage, text_format("%d", (int)earned).chars, vec(pill.x + 92, centre.y), 20,
                 "kit/gold", ALIGN_CENTRE, 50);
}

static float touch_buttons_height(const struct session *session)
{
    for (int i = 0; i < session->setup.players; i++)
        if (session->setup.styles[i] == STYLE_TOUCH)
            return session->game->buttons_height;
    return 0;
}

void ticket_display_play(const struct cabinet *cabinet, const struct session *session,
                         const struct stage *stage)
{
    const struct settings *settings = &cabinet->settings;
    const struct rect screen = stage->view.bounds;
    const int players = session->setup.players;
    const vec2 centre = vec(screen.width / 2, screen.height - 28 - touch_buttons_height(session));
    if (!payout_applies(settings))
        return;
    if (players == 1) {
        draw_solo_count(stage, centre,
                        payout_earned(settings, session->game, session->status.scores[0]));
        return;
    }
    const float pitch = fminf(72, (screen.width - 32) / (float)players), height = 0.42f * pitch;
    const struct rect pill = rect_around(centre, pitch * (float)players + 12, height + 10);
    draw_round_rect(&stage->view, pill, 14, theme_colour(stage->theme, "kit/ink"));
    for (int i = 0; i < players; i++) {
        const float left = pill.x + 6 + pitch * (float)i;
        const float earned = payout_earned(settings, session->game, session->status.scores[i]);
        ticket_display_number(stage, vec(left + 0.64f * pitch, centre.y), height, (int)earned);
        skin_player_badge(&stage->view, stage->theme, i, vec(left + 0.19f * pitch, centre.y),
                          0.17f * pitch);
    }
}

// The strip leaves a slot at the left, and the first ticket is the furthest along.
static void draw_strip_of_tickets(const struct cabinet *cabinet, const struct stage *stage,
                                  struct rect area, int paid)
{
    static const float HEIGHT = 36, PITCH = 52;
    const struct view inside = view_clip(&stage->view, area);
    const float y = rect_centre(area).y;
    const float since = (float)(cabinet->ticks - cabinet->dispensing.paid_tick) - 1 + stage->blend;
    const float fed = (float)paid - 1 + ease_progress(since, 0, FEED_TICKS);
    for (int i = MAX(0, paid - (int)(area.width / PITCH) - 2); i < paid; i++)
        draw_ticket(&inside, TICKET, vec(area.x + 6 + (fed - (float)i - 0.5f) * PITCH, y), HEIGHT);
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
    static const struct rect TAB = {-14, -14, 250, 68};
    static const float LEFT = 56, WIDTH = 168;
    if (!dispensing_needs_attendant(cabinet))
        return;
    hud_box(stage, TAB, "kit/cream");
    draw_ticket(&stage->view, TICKET, vec(28, 23), 28);
    widget_label(
        stage,
        text_fill_number(scene_word(cabinet, "tickets/owed"), dispensing_owed(cabinet)).chars,
        vec(LEFT, 15), 13, "kit/ink", ALIGN_LEFT, WIDTH);
    widget_label(stage, scene_word(cabinet, "tickets/call-attendant"), vec(LEFT, 34), 9,
                 "kit/board", ALIGN_LEFT, WIDTH);
}
