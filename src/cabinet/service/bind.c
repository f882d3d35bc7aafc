// The devices that are plugged in, and press-to-bind.
#include "cabinet/service/coin_check.h"
#include "cabinet/widgets.h"
#include "controls/binder.h"
#include "games/kit/hint.h"

static const float BOARD_WIDTH = 420, BOARD_HEIGHT = 290;

static const char *action_words(const struct cabinet *cabinet, enum action action)
{
    const int player = action_player(action);
    const struct text name = action_name(action);
    return scene_word(
        cabinet, text_format("controls/%s", name.chars + (player < 0 ? 0 : sizeof("p1"))).chars);
}

static bool tick_wizard(struct service *service, void *state, const struct panel *panel)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct binder *binder = state;
    const struct binder before = *binder;
    const bool going = binder_tick(binder, cabinet->parts.controls, panel);
    if (binder->answered && !before.answered)
        scene_sound(cabinet, "cabinet/choose");
    // Captured presses do not reach the panel, so the menu would think itself forgotten.
    if (binder->step != before.step)
        cabinet->scene->idle_ticks = 0;
    return going;
}

static void draw_control(const struct stage *stage, enum action action, vec2 centre, bool pressed)
{
    const enum button button = action_button(action);
    const vec2 way = vec((button == BUTTON_RIGHT) - (button == BUTTON_LEFT),
                         (button == BUTTON_DOWN) - (button == BUTTON_UP));
    if (action_chute(action) >= 0) {
        draw_sprite(&stage->view, "controls/coin", vec_add(centre, vec(0, pressed ? 6 : 0)));
    } else if (way.x != 0 || way.y != 0) {
        hint_stick(&stage->view, centre, vec_scale(way, pressed));
        widget_arrow(stage, rect_around(vec_add(centre, vec(96, 0)), 52, 48),
                     way.x != 0 ? 1 - (int)way.x : 2 - (int)way.y);
    } else {
        hint_button(&stage->view, centre, pressed);
    }
}

static void draw_time_left(const struct stage *stage, struct rect bar, float left)
{
    draw_round_rect(&stage->view, bar, bar.height / 2, theme_colour(stage->theme, "kit/row"));
    const struct view part =
        view_clip(&stage->view, (struct rect){bar.x, bar.y, bar.width * left, bar.height});
    draw_round_rect(&part, bar, bar.height / 2, theme_colour(stage->theme, "kit/gold"));
}

static void draw_wizard(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct binder *binder = state;
    const enum action action = binder_action(binder->step);
    const int player = action_player(action);
    const struct rect board =
        rect_around(rect_centre(stage->view.bounds), BOARD_WIDTH, BOARD_HEIGHT);
    const float width = board.width - 48;
    const struct text heading = text_fill_number(
        scene_word(cabinet, player < 0 ? "controls/switches" : "controls/player"), player + 1);
    widget_heading(stage, heading.chars, board.y - 44);
    hud_slab(stage, board, "kit/board");
    if (player >= 0)
        look_player_badge(&stage->view, stage->theme, player, vec(board.x + 8, board.y + 8), 22);
    hud_words(stage, action_words(cabinet, action), rect_point(board, 0.5f, 0.16f), "kit/gold", 22,
              width);
    draw_control(stage, action, rect_point(board, 0.5f, 0.51f),
                 binder->answered || binder->ticks % TICKS_PER_SECOND >= TICKS_PER_SECOND / 2);

    const vec2 below = rect_point(board, 0.5f, 0.84f);
    if (binder->answered)
        widget_label(stage, contact_name(binder->seen.contact).chars, below, 18, "kit/mint",
                     ALIGN_CENTRE, width);
    else
        draw_time_left(stage, rect_around(below, width, 14),
                       1 - (float)binder->ticks / BINDER_WAIT_TICKS);
    widget_hint(stage, scene_word(cabinet, "controls/skip"), board.y + board.height + 34);
}

static void leave_wizard(struct service *service, void *state)
{
    (void)state;
    controls_capture(service_cabinet(service)->parts.controls, false);
}

static const struct page wizard_page = {
    .title = "controls/bind",
    .state_size = sizeof(struct binder),
    .tick = tick_wizard,
    .draw = draw_wizard,
    .leave = leave_wizard,
};

static void list_coins(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    if (menu_button(menu, scene_word(cabinet, "controls/coin1"), "")) {
        struct binder *binder = service_open(service, &wizard_page);
        binder_start(binder, cabinet->parts.controls);
        binder->step = MAX_PLAYERS * BUTTONS_PER_PLAYER;
    }
}

const struct page coin_check_page = {.title = "controls/bind", .list = list_coins};

static void list(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    struct controls *controls = cabinet->parts.controls;
    if (menu_button(menu, scene_word(cabinet, "controls/begin"), ""))
        binder_start(service_open(service, &wizard_page), controls);
    menu_help(menu, scene_word(cabinet, "controls/bind-help"));
    if (menu_danger(menu, scene_word(cabinet, "controls/forget-bindings"), ""))
        controls_forget_bindings(controls);
    for (int i = 0; i < controls_device_count(controls); i++) {
        const struct device_summary device = controls_device(controls, i);
        menu_note(menu, device.name.chars, device.use.chars);
        menu_help(menu, *device.advice.chars ? device.advice.chars : device.where.chars);
    }
}

const struct page bind_page = {.title = "controls/bind", .list = list};
