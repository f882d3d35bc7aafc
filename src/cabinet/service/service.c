// The service screen: a stack of pages.
#include <stdlib.h>

#include "cabinet/screens/screens.h"
#include "cabinet/service/page.h"
#include "gfx/draw.h"

enum { MAX_DEPTH = 8 };

struct open_page {
    const struct page *page;
    void *state;
    struct menu menu;
};

struct service {
    struct cabinet *cabinet;
    struct open_page stack[MAX_DEPTH];
    int depth;
    bool closing;
};

struct cabinet *service_cabinet(struct service *service)
{
    return service->cabinet;
}

void *service_open(struct service *service, const struct page *page)
{
    assert(service->depth < MAX_DEPTH);
    struct open_page *top = &service->stack[service->depth++];
    *top = (struct open_page){.page = page, .state = allocate(1, page->state_size)};
    return top->state;
}

void service_close(struct service *service)
{
    service->closing = true;
}

void service_link(struct service *service, struct menu *menu, const struct page *page)
{
    if (menu_button(menu, scene_word(service->cabinet, page->title), ""))
        service_open(service, page);
}

// Takes a page out of the stack, from under any that it has opened in its place.
static void remove_page(struct service *service, int index)
{
    struct open_page *open = &service->stack[index];
    if (open->page->leave)
        open->page->leave(service, open->state);
    free(open->state);
    for (service->depth--; index < service->depth; index++)
        service->stack[index] = service->stack[index + 1];
}

static void tick_top(struct service *service, const struct input_frame *input)
{
    const int index = service->depth - 1;
    struct open_page *top = &service->stack[index];
    service->closing = false;
    const bool stays = top->page->list ? menu_begin(&top->menu, service->cabinet, input)
                                       : top->page->tick(service, top->state, input);
    if (stays && top->page->list)
        top->page->list(service, top->state, &top->menu);
    if (!stays || service->closing)
        remove_page(service, index);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct service *service = scene->state;
    tick_top(service, input);
    // A list is built again, so that this frame shows what the press did.
    if (service->depth && service->stack[service->depth - 1].page->list) {
        struct open_page *top = &service->stack[service->depth - 1];
        menu_begin_again(&top->menu);
        top->page->list(service, top->state, &top->menu);
    }
    if (cabinet->handover.exit != EXIT_NONE)
        return NEXT_ON;
    return service->depth ? NEXT_STAY : NEXT_ATTRACT;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct service *service = scene->state;
    // The scenery stands still, so that an idle menu costs nothing to show.
    struct stage still = *stage;
    still.seconds = 0;
    scene->game->draw_backdrop(&still);
    draw_rect(&stage->view, stage->view.bounds, theme_colour(stage->theme, "service/veil"));
    if (service->depth == 0)
        return;
    const struct open_page *top = &service->stack[service->depth - 1];
    if (!top->page->list) {
        top->page->draw(cabinet, top->state, stage);
        return;
    }
    menu_draw(&top->menu, cabinet, stage,
              top->menu.title ? top->menu.title : scene_word(cabinet, top->page->title));
    if (top->page->draw_below && !top->menu.dialog.open)
        top->page->draw_below(cabinet, top->state, stage,
                              menu_area_below(&top->menu, stage->view.bounds));
}

static void leave(struct cabinet *cabinet, struct scene *scene)
{
    (void)cabinet;
    struct service *service = scene->state;
    while (service->depth)
        remove_page(service, service->depth - 1);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct service *service = scene->state;
    cabinet->roster = (struct roster){0};
    cabinet->service_entry = (struct service_entry){0};
    cabinet->lockout = LOCKOUT_OPEN; // for testing and binding the chutes
    service->cabinet = cabinet;
    service_open(service, cabinet->handover.needs_pin ? &pin_page : &home_page);
}

const struct screen service_screen = {
    .name = "service",
    .state_size = sizeof(struct service),
    .idle_limit_seconds = 120,
    .age_limit_seconds = 60 * 60,
    .is_operators = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .leave = leave,
};

const struct menu *service_menu(const struct cabinet *cabinet)
{
    if (cabinet->scene->screen != &service_screen)
        return NULL;
    const struct service *service = cabinet->scene->state;
    const struct open_page *top = &service->stack[service->depth - 1];
    return top->page->list ? &top->menu : NULL;
}
