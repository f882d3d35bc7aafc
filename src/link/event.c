#include "link/event.h"

#include <ctype.h>
#include <string.h>

bool link_event_equal(const struct link_event *a, const struct link_event *b)
{
    bool equal =
        text_equal(a->id, b->id) && a->course == b->course && a->hidden_count == b->hidden_count;
    for (int i = 0; equal && i < a->hidden_count; i++)
        equal = text_equal(a->hidden[i], b->hidden[i]);
    return equal;
}

static bool same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (!*a || toupper((unsigned char)*a) != toupper((unsigned char)*b))
            return !*a && !*b;
    }
}

static int index_of(const struct link_event *event, const char *name)
{
    for (int i = 0; i < event->hidden_count; i++)
        if (same_name(event->hidden[i], name))
            return i;
    return -1;
}

bool link_event_hides(const struct link_event *event, const char *name)
{
    return index_of(event, name) >= 0;
}

bool link_event_hide(struct link_event *event, const char *name)
{
    if (!link_event_hides(event, name) && event->hidden_count < HIDDEN_NAMES_MAX)
        text_copy(event->hidden[event->hidden_count++], SCORE_NAME_SIZE, name);
    return link_event_hides(event, name);
}

void link_event_unhide(struct link_event *event, const char *name)
{
    const int at = index_of(event, name);
    if (at >= 0)
        memmove(event->hidden + at, event->hidden + at + 1,
                (--event->hidden_count - at) * sizeof *event->hidden);
}

void link_event_mask_table(const struct link_event *event, struct shared_table *table)
{
    for (int row = 0; row < table->count; row++)
        if (link_event_hides(event, table->rows[row].name))
            TEXT_COPY(table->rows[row].name, UNNAMED);
}

void link_event_mask(const struct link_event *event, struct shared_boards *boards)
{
    for (int i = 0; i < boards->count * SPANS; i++)
        link_event_mask_table(event, &boards->items[i / SPANS].tables[i % SPANS]);
}
