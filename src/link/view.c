#include "link/view.h"

#include <stdlib.h>

const char *link_state_name(enum link_state state)
{
    static const char *const names[LINK_STATES] = {
        "off", "starting", "searching", "unreachable", "refused", "no-hub", "up",
    };
    return names[state];
}

const char *activity_name(enum activity activity)
{
    static const char *const names[ACTIVITIES] = {"attract", "playing", "service", "asleep"};
    return names[activity];
}

struct link_view link_view_copy(const struct link_view *view)
{
    struct link_view copy = *view;
    copy.boards = shared_boards_copy(&view->boards);
    copy.cabinets = allocate(view->cabinet_count + 1, sizeof *copy.cabinets);
    for (int i = 0; i < view->cabinet_count; i++)
        copy.cabinets[i] = view->cabinets[i];
    return copy;
}

void link_view_finish(struct link_view *view)
{
    shared_boards_finish(&view->boards);
    free(view->cabinets);
    view->cabinets = NULL;
    view->cabinet_count = 0;
}
