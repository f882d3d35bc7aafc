// On the hub: the names that are hidden everywhere, and those in the tables that could be.
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/keyboard.h"
#include "cabinet/service/pages/link.h"

enum { NAMES_MAX = HIDDEN_NAMES_MAX + 400 };

// The list is made once, so that no row moves under the operator's finger.
struct name_list {
    bool made;
    int count;
    char names[NAMES_MAX][SCORE_NAME_SIZE];
};

static void add(struct name_list *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (text_equal(list->names[i], name))
            return;
    if (list->count < NAMES_MAX && !text_equal(name, UNNAMED))
        text_copy(list->names[list->count++], SCORE_NAME_SIZE, name);
}

static int by_letters(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void make_list(struct name_list *list, const struct link_view *link)
{
    for (int i = 0; i < link->event.hidden_count; i++)
        add(list, link->event.hidden[i]);
    for (int i = 0; i < link->boards.count * SPANS; i++) {
        const struct shared_table *table = &link->boards.items[i / SPANS].tables[i % SPANS];
        for (int row = 0; row < table->count; row++)
            add(list, table->rows[row].name);
    }
    qsort(list->names, list->count, sizeof *list->names, by_letters);
    list->made = true;
}

static bool take_name(struct service *service, void *list, const char *text, struct error *error)
{
    (void)error;
    if (text[strspn(text, " ")]) {
        link_page_command(service_cabinet(service), HUB_HIDE, text, 0);
        add(list, text);
    }
    return true;
}

static void list_names(struct service *service, void *state, struct menu *menu)
{
    struct name_list *list = state;
    struct cabinet *cabinet = service_cabinet(service);
    const char *help = scene_word(cabinet, "link/names-help");
    if (!list->made)
        make_list(list, &cabinet->link);
    link_page_refusal(cabinet, menu);
    if (menu_link(menu, scene_word(cabinet, "link/type-name"), ""))
        keyboard_open(service,
                      &(struct text_request){.title = scene_word(cabinet, "link/type-name"),
                                             .help = help,
                                             .max_length = NAME_LETTERS_MAX,
                                             .take = take_name,
                                             .context = list});
    menu_icon(menu, "service/keyboard");
    menu_help(menu, help);
    for (int i = 0; i < list->count; i++) {
        const bool hidden = link_event_hides(&cabinet->link.event, list->names[i]);
        if (menu_button(menu, list->names[i], hidden ? scene_word(cabinet, "link/hidden") : ""))
            link_page_command(cabinet, hidden ? HUB_UNHIDE : HUB_HIDE, list->names[i], 0);
        menu_tone(menu, TONE_BAD);
        menu_help(menu, hidden ? scene_word(cabinet, "link/hidden-help") : help);
    }
}

const struct page hidden_names_page = {.title = "link/names",
                                       .icon = "service/scores",
                                       .state_size = sizeof(struct name_list),
                                       .list = list_names};
