#include "cabinet/service/pick_list.h"

struct pick_list {
    struct text title, help, in_force, if_empty;
    bool has_value, shown;
    pick_source *source;
    pick_taker *take;
    void *context;
};

static void list(struct service *service, void *state, struct menu *menu)
{
    struct pick_list *picks = state;
    const struct cabinet *cabinet = service_cabinet(service);
    menu->title = picks->title.chars;
    for (struct pick pick = {0}; picks->source(cabinet, picks->context, menu->count, &pick);
         pick = (struct pick){0}) {
        const bool in_force =
            picks->has_value && text_equal(pick.value.chars, picks->in_force.chars);
        if (in_force && !picks->shown)
            menu->cursor = menu->count;
        if (menu_option(menu, *pick.label.chars ? pick.label.chars : pick.value.chars,
                        pick.detail.chars, in_force)) {
            service_close(service);
            picks->take(service, picks->context, pick.value.chars);
            return;
        }
        menu_help(menu, *pick.help.chars ? pick.help.chars : picks->help.chars);
        menu_icon(menu, pick.icon);
        menu_swatch(menu, pick.swatch);
    }
    picks->shown = true;
    if (menu->count == 0) {
        menu_message(menu, picks->if_empty.chars);
        if (menu_button(menu, scene_word(cabinet, "service/cancel"), ""))
            service_close(service);
    }
}

static const struct page pick_page = {.state_size = sizeof(struct pick_list), .list = list};

void pick_list_open(struct service *service, const struct pick_request *request)
{
    const char *nothing = scene_word(service_cabinet(service), "service/nothing");
    *(struct pick_list *)service_open(service, &pick_page) = (struct pick_list){
        .title = text_format("%s", request->title),
        .help = text_format("%s", request->help ? request->help : ""),
        .in_force = text_format("%s", request->in_force ? request->in_force : ""),
        .if_empty = text_format("%s", request->if_empty ? request->if_empty : nothing),
        .has_value = request->in_force != NULL,
        .source = request->source,
        .take = request->take,
        .context = request->context,
    };
}
