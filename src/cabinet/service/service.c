// The service screen: a stack of pages.
#include <stdlib.h>

#include "cabinet/screens/screens.h"
#include "cabinet/service/menu_view.h"
#include "cabinet/service/page.h"
#include "controls/controls.h"
#include "gfx/draw.h"

enum { MAX_DEPTH = 12 };

struct open_page {
    const struct page *page;
    void *state;
    const char *icon;
    struct menu menu;
};

struct service {
    struct cabinet *cabinet;
    struct open_page stack[MAX_DEPTH];
    int depth;
    bool closing, closing_all;
    bool was_unlocked, pin_known; // during this visit
    enum typing typing;           // that the top page expects
    struct targets_log log;
};

struct cabinet *service_cabinet(struct service *service)
{
    return service->cabinet;
}

static const char *icon_of(const struct open_page *open)
{
    return open->menu.icon ? open->menu.icon : open->icon;
}

void *service_open(struct service *service, const struct page *page)
{
    assert(service->depth < MAX_DEPTH);
    struct open_page *top = &service->stack[service->depth++];
    *top = (struct open_page){
        .page = page,
        .state = allocate(1, page->state_size),
        .icon = page->icon || top == service->stack ? page->icon : icon_of(top - 1),
    };
    return top->state;
}

void service_close(struct service *service)
{
    service->closing = true;
}

void service_close_all(struct service *service)
{
    service->closing_all = true;
}

void service_note_pin_known(struct service *service)
{
    service->pin_known = true;
}

void service_expect_typing(struct service *service, enum typing typing)
{
    service->typing = typing;
}

void service_link(struct service *service, struct menu *menu, const struct page *page)
{
    const struct theme *theme = service->cabinet->parts.theme;
    const char *help = theme_find_word(theme, text_format("%s-help", page->title).chars);
    if (menu_link(menu, theme_word(theme, page->title), ""))
        service_open(service, page);
    menu_icon(menu, page->icon);
    menu_help(menu, help ? help : "");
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
    const struct page *page = top->page;
    bool stays = page->list ? menu_begin(&top->menu, service->cabinet, input)
                            : page->tick(service, top->state, input);
    if (stays && page->list)
        page->list(service, top->state, &top->menu);
    else if (!stays && page->back)
        stays = page->back(service, top->state);
    // A page with no icon of its own takes that of the row that opened it.
    const int shown = top->menu.cursor - top->menu.first;
    if (service->depth > index + 1 && !top[1].page->icon && shown >= 0 && shown < MENU_ROWS_SHOWN &&
        top->menu.rows[shown].icon)
        top[1].icon = top->menu.rows[shown].icon;
    if (!stays || service->closing)
        remove_page(service, index);
}

// However a menu that was open to all comes to be locked, the operator is told its PIN.
static void announce_pin(struct service *service)
{
    const bool locked = service_entry_is_locked(service->cabinet);
    service->was_unlocked |= !locked;
    if (locked && service->was_unlocked && !service->pin_known) {
        service->pin_known = true;
        service_open(service, &pin_notice_page);
    }
}

static const char *title_of(const struct cabinet *cabinet, const struct open_page *open)
{
    if (open->menu.title)
        return open->menu.title;
    return open->page->title ? scene_word(cabinet, open->page->title) : "";
}

// Builds a list again, so that this frame shows what the press did, and logs what can be touched.
static void refresh_top(struct service *service, const struct input_frame *input)
{
    struct cabinet *cabinet = service->cabinet;
    struct open_page *top = &service->stack[service->depth - 1];
    const struct rect screen = scene_screen(cabinet).bounds;
    struct targets targets = {.selected = -1};
    const int first = top->menu.first;
    for (int pass = 0; top->page->list && (pass == 0 || (pass == 1 && first != top->menu.first));
         pass++) {
        menu_begin_again(&top->menu);
        top->page->list(service, top->state, &top->menu);
        menu_follow_cursor(&top->menu, screen);
    }
    if (top->page->list)
        targets_add_menu(&targets, &top->menu, screen);
    const char *title = top->page->targets ? top->page->targets(cabinet, top->state, &targets)
                                           : title_of(cabinet, top);
    targets_log(&service->log, cabinet, &targets, title,
                input_frame_any_pad(input).pressed || input_frame_new_finger(input) ||
                    *input->typed);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct service *service = scene->state;
    const enum typing before = service->typing;
    service->typing = TYPING_NONE;
    tick_top(service, input);
    controls_expect_typing(cabinet->parts.controls, service->typing);
    if (before || service->typing)
        cabinet->lockout = service->typing ? LOCKOUT_CLOSED : LOCKOUT_OPEN;
    announce_pin(service);
    if (service->closing_all)
        return NEXT_ATTRACT;
    if (service->depth)
        refresh_top(service, input);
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
    menu_draw(&top->menu, cabinet, stage, title_of(cabinet, top), icon_of(top));
    if (top->page->draw_below && !top->menu.dialog.open)
        top->page->draw_below(cabinet, top->state, stage,
                              menu_lay_out(&top->menu, stage->view.bounds).spare);
}

static void leave(struct cabinet *cabinet, struct scene *scene)
{
    struct service *service = scene->state;
    controls_expect_typing(cabinet->parts.controls, TYPING_NONE);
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
    service_open(service, !cabinet->handover.needs_pin   ? &home_page
                          : set_up_offer_stands(cabinet) ? &set_up_offer_page
                                                         : &pin_page);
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

const struct targets *service_targets(const struct cabinet *cabinet)
{
    const struct service *service = cabinet->scene->state;
    return cabinet->scene->screen == &service_screen ? &service->log.targets : NULL;
}

const char *service_title(const struct cabinet *cabinet)
{
    const struct service *service = cabinet->scene->state;
    return service->log.title.chars;
}
