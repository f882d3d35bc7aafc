#include "cabinet/roster.h"

#include "cabinet/credits.h"
#include "controls/controls.h"

int roster_count(const struct roster *roster)
{
    int count = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        count += roster->seats[i].taken;
    return count;
}

int roster_count_touching(const struct roster *roster)
{
    int count = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        count += roster->seats[i].taken && roster->seats[i].style == STYLE_TOUCH;
    return count;
}

int roster_seat_of(const struct roster *roster, int player)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (roster->seats[i].taken && player-- == 0)
            return i;
    return 0;
}

void roster_keep_one(struct roster *roster, int seat, enum control_style style)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        roster->seats[i].taken = i == seat;
    roster->seats[seat].style = style;
}

bool roster_leave(struct cabinet *cabinet, int seat)
{
    if (roster_count(&cabinet->roster) == 1)
        return false;
    cabinet->roster.seats[seat] = (struct seat){0};
    scene_sound(cabinet, "cabinet/back");
    return true;
}

void roster_fit(struct roster *roster, const struct game *game)
{
    for (int i = MAX_PLAYERS - 1; i >= 0; i--) {
        struct seat *seat = &roster->seats[i];
        if (roster_count(roster) > game->max_players ||
            (seat->style == STYLE_TOUCH && roster_count_touching(roster) > game->max_touch_players))
            *seat = (struct seat){0};
    }
}

static bool game_has_room(const struct roster *roster, const struct game *game, bool by_touch)
{
    return roster_count(roster) < (game ? game->max_players : MAX_PLAYERS) &&
           (!by_touch ||
            roster_count_touching(roster) < (game ? game->max_touch_players : MAX_PLAYERS));
}

bool roster_has_room(const struct cabinet *cabinet, const struct game *game, bool by_touch)
{
    bool has_control = by_touch && roster_cabinet_has_touch(cabinet);
    for (int i = 0; !by_touch && i < MIN(cabinet->status.pads, MAX_PLAYERS); i++)
        has_control |= !cabinet->roster.seats[i].taken;
    return has_control && game_has_room(&cabinet->roster, game, by_touch);
}

static bool admit(struct cabinet *cabinet, const struct game *game, int seat,
                  enum control_style style)
{
    struct roster *roster = &cabinet->roster;
    if (!game_has_room(roster, game, style == STYLE_TOUCH))
        return false;
    if (!credits_suffice_for(cabinet, roster_count(roster) + 1)) {
        credits_deny(cabinet);
        return false;
    }
    scene_sound(cabinet, roster_count(roster) ? "cabinet/join" : "cabinet/start");
    roster->seats[seat] = (struct seat){.taken = true, .style = style};
    return true;
}

bool roster_admit(struct cabinet *cabinet, const struct game *game, const struct input_frame *input,
                  bool touched)
{
    const struct seat *seats = cabinet->roster.seats;
    bool admitted = false;
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (!seats[i].taken && input->pads[i].pressed & BUTTONS_PUSH)
            admitted |= admit(cabinet, game, i, roster_pad_style(cabinet));
    for (int i = 0; touched && i < MAX_PLAYERS; i++)
        if (!seats[i].taken)
            return admit(cabinet, game, i, STYLE_TOUCH) || admitted;
    return admitted;
}

enum control_style roster_pad_style(const struct cabinet *cabinet)
{
    const int chosen = cabinet->settings.controls.style;
    const bool stick = chosen == PLAY_AS_AUTO ? cabinet->status.styles & 1 << STYLE_STICK
                                              : chosen == PLAY_AS_STICK;
    return stick ? STYLE_STICK : STYLE_ONE_BUTTON;
}

enum control_style roster_shown_style(const struct cabinet *cabinet, int turn)
{
    const bool touch = roster_cabinet_has_touch(cabinet);
    return touch && (turn % 2 || !roster_cabinet_has_buttons(cabinet)) ? STYLE_TOUCH
                                                                       : roster_pad_style(cabinet);
}

bool roster_cabinet_has_touch(const struct cabinet *cabinet)
{
    return cabinet->status.styles & 1 << STYLE_TOUCH;
}

bool roster_cabinet_has_buttons(const struct cabinet *cabinet)
{
    return cabinet->status.styles & ~(1u << STYLE_TOUCH);
}
