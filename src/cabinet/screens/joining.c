#include "cabinet/screens/joining.h"

#include <string.h>

#include "cabinet/credits.h"
#include "cabinet/ui/join_row.h"
#include "cabinet/ui/widgets.h"

enum { LEAVE_TICKS = TICKS_PER_SECOND };

// A narrow screen has no room for the row between a game's own buttons.
static float row_y(const struct scene *scene, struct rect screen)
{
    const bool crowded = screen.width < 700 && scene->session->setup.styles[0] == STYLE_TOUCH;
    return screen.height - 34 - (crowded ? scene->game->buttons_height : 0);
}

static bool shows_row(const struct joining *joining, const struct cabinet *cabinet,
                      const struct game *game)
{
    return !joining->closed && (join_row_has_room(cabinet, game) ||
                                roster_count(&cabinet->roster) > joining->first_players);
}

// Returns the buttons whose hold backs out. It must not be how the game itself is played.
static unsigned leaving_buttons(const struct cabinet *cabinet)
{
    if (roster_pad_style(cabinet) == STYLE_STICK)
        return BUTTON_B;
    return cabinet->scene->game->has_long_holds ? 0 : BUTTONS_PUSH;
}

// Returns whether someone is holding their button to back out. A short press closes the joining.
static bool follow_leaving(struct joining *joining, struct cabinet *cabinet,
                           const struct input_frame *input)
{
    const unsigned buttons = leaving_buttons(cabinet);
    for (int seat = 0; seat < MAX_PLAYERS && !joining->leaving_ticks; seat++) {
        joining->leaving_seat = seat;
        joining->leaving_ticks = joining->may_leave[seat] && input->pads[seat].pressed & buttons;
    }
    if (!joining->leaving_ticks)
        return false;
    const int seat = joining->leaving_seat;
    joining->closed = !(input->pads[seat].held & buttons) || input->pads[seat].released & buttons;
    if (!joining->closed && ++joining->leaving_ticks > LEAVE_TICKS) {
        roster_leave(cabinet, seat);
        joining->leaving_ticks = 0;
    }
    return !joining->closed;
}

bool joining_tick(struct joining *joining, struct cabinet *cabinet, const struct input_frame *input)
{
    const struct scene *scene = cabinet->scene;
    const struct roster before = cabinet->roster, *roster = &cabinet->roster;
    const bool used =
        follow_leaving(joining, cabinet, input) ||
        (shows_row(joining, cabinet, scene->game) &&
         join_row_tick(cabinet, scene->game, input, row_y(scene, scene_screen(cabinet).bounds)));
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (roster->seats[i].taken != before.seats[i].taken)
            joining->may_leave[i] = roster->seats[i].taken &&
                                    roster->seats[i].style != STYLE_TOUCH &&
                                    credits_are_needed(cabinet) && leaving_buttons(cabinet);
    // If the question whether to add a player is declined, the touch was meant for the game.
    joining->closed |= before.asking_ticks && !roster->asking_ticks &&
                       roster_count(roster) == roster_count(&before);
    return !joining->closed && (used || roster->asking_ticks || cabinet->service_entry.complete);
}

bool joining_is_over(const struct joining *joining, const struct cabinet *cabinet)
{
    // The rest of a coin may pay for another seat, and a held button may yet open the service menu.
    return joining->closed || cabinet->scene->session->ticks >= JOINING_TICKS ||
           (!shows_row(joining, cabinet, cabinet->scene->game) &&
            !credits_coin_is_arriving(cabinet) && !cabinet->service_entry.switches);
}

void joining_draw(const struct joining *joining, const struct cabinet *cabinet,
                  const struct stage *stage)
{
    const struct scene *scene = cabinet->scene;
    if (!shows_row(joining, cabinet, scene->game))
        return;
    const float y = row_y(scene, stage->view.bounds);
    const char *hint =
        leaving_buttons(cabinet) == BUTTON_B ? "cabinet/hold-b-to-leave" : "cabinet/hold-to-leave";
    if (memchr(joining->may_leave, true, sizeof joining->may_leave))
        widget_hint(stage, scene_word(cabinet, hint), y - 60);
    if (joining->leaving_ticks)
        widget_progress(stage, rect_around(vec(stage->view.bounds.width / 2, y - 88), 200, 14),
                        (float)joining->leaving_ticks / LEAVE_TICKS);
    join_row_draw(cabinet, scene->game, stage, y);
}
