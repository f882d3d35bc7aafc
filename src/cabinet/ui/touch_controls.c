#include "cabinet/ui/touch_controls.h"

#include "games/kit/party.h"

int touch_controls_count_players(const struct session *session)
{
    int count = 0;
    for (int i = 0; i < session->setup.players; i++)
        count += session->setup.styles[i] == STYLE_TOUCH;
    return count;
}

bool touch_controls_have_buttons(const struct session *session)
{
    return touch_controls_count_players(session) > 0 && session->game->buttons_height > 0;
}

float touch_controls_height(const struct session *session, const struct view *view)
{
    if (touch_controls_have_buttons(session))
        return session->game->buttons_height;
    return touch_controls_count_players(session) > 1 && !session->game->takes_turns
               ? party_key_height(view)
               : 0;
}
