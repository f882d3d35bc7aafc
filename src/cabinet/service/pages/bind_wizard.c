#include "cabinet/service/pages/bind_wizard.h"

#include "cabinet/service/menu_view.h"
#include "cabinet/service/page.h"
#include "cabinet/ui/widgets.h"
#include "controls/binder.h"
#include "games/kit/hint.h"

static const float BOARD_WIDTH = 420, BOARD_HEIGHT = 250;

struct bind_wizard {
    struct binder binder;
    struct menu menu; // shown whenever it is not asking
    struct text title;
    bool over;
};

// The touch buttons below a question.
enum shortcut { SHORTCUT_BACK, SHORTCUT_SKIP, SHORTCUT_CANCEL, SHORTCUT_COUNT };

static const char *const SHORTCUT_WORDS[SHORTCUT_COUNT] = {"controls/go-back", "controls/skip",
                                                           "controls/cancel"};

// Finds the word that is named `prefix` and then "a", "left", "coin1" and so on.
static const char *action_word(const struct cabinet *cabinet, const char *prefix,
                               enum action action)
{
    const size_t player_length = action_player(action) < 0 ? 0 : sizeof("p1");
    return scene_word(
        cabinet,
        text_format("controls/%s%s", prefix, action_name(action).chars + player_length).chars);
}

struct text bind_wizard_label(const struct cabinet *cabinet, enum action action)
{
    return text_fill_number(action_word(cabinet, "name-", action), action_player(action) + 1);
}

static bool is_asking(const struct binder *binder)
{
    return binder->state == BINDER_ASKING || binder->state == BINDER_SETTLING;
}

static bool add_button(const struct cabinet *cabinet, struct menu *menu, const char *word)
{
    return menu_button(menu, scene_word(cabinet, word), "");
}

static struct text conflict_words(const struct cabinet *cabinet, const struct binder *binder)
{
    const struct input_activity *press = &binder->press;
    return text_fill(scene_word(cabinet, "controls/doubt"), input_code_name(press->code).chars,
                     bind_wizard_label(cabinet, press->action).chars);
}

// "Use it anyway" cannot be chosen with the button in question, so a cabinet cannot lose the only
// button that works its menu.
static void list_confirmation(struct cabinet *cabinet, struct bind_wizard *wizard, bool touched)
{
    struct binder *binder = &wizard->binder;
    const struct input_activity *latest = controls_activity(cabinet->parts.controls);
    const bool by_itself =
        !touched && latest->device == binder->press.device && latest->code == binder->press.code;
    const struct text label = text_fill(scene_word(cabinet, "controls/use-anyway"),
                                        input_code_name(binder->press.code).chars, NULL);
    const bool chosen = menu_button(&wizard->menu, label.chars, "");
    const bool shared = binder->press.shared && binder_is_for_coins(binder);
    menu_help(&wizard->menu, scene_word(cabinet, shared ? "controls/use-shared-help"
                                                        : "controls/use-anyway-help"));
    if (chosen && by_itself)
        scene_sound(cabinet, "cabinet/denied");
    else if (chosen)
        binder_accept(binder);
}

static void list_pause(struct cabinet *cabinet, struct bind_wizard *wizard, bool touched)
{
    struct binder *binder = &wizard->binder;
    struct menu *menu = &wizard->menu;
    const bool confirming = binder->state == BINDER_CONFIRMING;
    if (add_button(cabinet, menu, "controls/skip"))
        binder_skip(binder);
    if (confirming)
        menu_help(menu, conflict_words(cabinet, binder).chars);
    if (add_button(cabinet, menu, "controls/ask-again"))
        binder_ask(binder, binder->asking);
    if (add_button(cabinet, menu, "controls/go-back"))
        binder_go_back(binder);
    if (add_button(cabinet, menu, "controls/finish"))
        binder_finish(binder);
    wizard->over |= add_button(cabinet, menu, "controls/cancel");
    if (confirming)
        list_confirmation(cabinet, wizard, touched);
}

static void list_answer(const struct cabinet *cabinet, struct bind_wizard *wizard,
                        enum action action)
{
    const struct binder_answer *answer = &wizard->binder.answers[action];
    const bool bound = *controls_binding(cabinet->parts.controls, action).chars;
    const char *skipped =
        action_chute(action) >= 0 && !bound ? "controls/unused" : "controls/unchanged";
    if (answer->asked)
        menu_note(&wizard->menu, bind_wizard_label(cabinet, action).chars,
                  answer->given ? input_code_name(answer->code).chars
                                : scene_word(cabinet, skipped));
}

static void list_summary(struct cabinet *cabinet, struct bind_wizard *wizard)
{
    struct binder *binder = &wizard->binder;
    struct menu *menu = &wizard->menu;
    if (binder_has_answers(binder)) {
        if (add_button(cabinet, menu, "controls/save")) {
            binder_save(binder, cabinet->parts.controls);
            scene_log(cabinet, (struct log_event){LOG_BOUND, .name = binder_is_for_coins(binder)
                                                                         ? "coins"
                                                                         : "buttons"});
            wizard->over = true;
        }
        menu_help(menu, scene_word(cabinet, binder_is_for_coins(binder) ? "controls/save-coins-help"
                                                                        : "controls/save-help"));
    }
    wizard->over |= add_button(cabinet, menu, "controls/cancel");
    if (add_button(cabinet, menu, "controls/go-back"))
        binder_go_back(binder);
    for (int i = 0; i < ACTION_COUNT; i++) // the players first
        list_answer(cabinet, wizard, (ACTION_PLAYERS + i) % ACTION_COUNT);
}

static void list_menu(struct cabinet *cabinet, struct bind_wizard *wizard, bool touched)
{
    if (wizard->binder.state == BINDER_FINISHED)
        list_summary(cabinet, wizard);
    else
        list_pause(cabinet, wizard, touched);
}

static struct rect board_of(struct rect screen)
{
    return rect_around(vec_add(rect_centre(screen), vec(0, -32)), BOARD_WIDTH, BOARD_HEIGHT);
}

static struct grid shortcuts_of(struct rect screen)
{
    const struct rect board = board_of(screen);
    return (struct grid){
        .area = {board.x, board.y + board.height + 76, board.width, 48},
        .count = SHORTCUT_COUNT,
        .columns = SHORTCUT_COUNT,
        .cell = {132, 48},
        .gap = 12,
    };
}

static void tick_question(struct cabinet *cabinet, struct bind_wizard *wizard,
                          const struct input_frame *input)
{
    const struct grid shortcuts = shortcuts_of(scene_screen(cabinet).bounds);
    vec2 at;
    const int touched = scene_tap(cabinet, input, &at) ? grid_find(&shortcuts, at) : -1;
    if (touched >= 0)
        scene_sound(cabinet, "cabinet/letter");
    if (touched == SHORTCUT_BACK)
        binder_go_back(&wizard->binder);
    else if (touched == SHORTCUT_SKIP)
        binder_skip(&wizard->binder);
    wizard->over = touched == SHORTCUT_CANCEL;
}

static bool wizard_tick(struct service *service, void *state, const struct input_frame *input)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct bind_wizard *wizard = state;
    struct binder *binder = &wizard->binder;
    // `coin_check_page` is opened with nothing started, so that any page can open it.
    if (!binder->asking)
        binder_start(binder, cabinet->parts.controls, ACTION_COIN1, ACTION_COIN4);
    const enum binder_state before = binder->state;
    const enum action asked = binder->asking;
    if (is_asking(binder))
        tick_question(cabinet, wizard, input);
    else if (menu_begin(&wizard->menu, cabinet, input))
        list_menu(cabinet, wizard, input_frame_new_finger(input));
    else if (before == BINDER_FINISHED)
        binder_go_back(binder);
    else
        binder_ask(binder, binder->asking);
    binder_tick(binder, cabinet->parts.controls);

    if (binder->state != before || binder->asking != asked) {
        wizard->menu = (struct menu){0};
        // Captured presses do not reach the input frame, so the menu would time out.
        cabinet->scene->idle_ticks = 0;
        if (binder->state == BINDER_SETTLING)
            scene_sound(cabinet, "cabinet/choose");
    }
    if (!is_asking(binder)) {
        menu_begin_again(&wizard->menu);
        list_menu(cabinet, wizard, false);
    }
    wizard->title = binder->state == BINDER_FINISHED
                        ? text_format("%s", scene_word(cabinet, "controls/summary"))
                        : bind_wizard_label(cabinet, binder->asking);
    return !wizard->over;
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

static void draw_question(const struct cabinet *cabinet, const struct binder *binder,
                          const struct stage *stage)
{
    const enum action action = binder->asking;
    const int player = action_player(action);
    const bool answered = binder->state == BINDER_SETTLING;
    const struct rect board = board_of(stage->view.bounds);
    const float width = board.width - 48;
    const char *heading = player >= 0                   ? "controls/player"
                          : binder_is_for_coins(binder) ? "controls/coins"
                                                        : "controls/switches";
    widget_heading(stage, text_fill_number(scene_word(cabinet, heading), player + 1).chars,
                   board.y - 42);
    hud_box(stage, board, "kit/board");
    if (player >= 0)
        skin_player_badge(&stage->view, stage->theme, player, vec(board.x + 8, board.y + 8), 22);
    hud_text(stage, action_word(cabinet, "", action), rect_point(board, 0.5f, 0.16f), "kit/gold",
             22, width);
    draw_control(stage, action, rect_point(board, 0.5f, 0.53f),
                 answered || binder->ticks % TICKS_PER_SECOND >= TICKS_PER_SECOND / 2);

    const vec2 below = rect_point(board, 0.5f, 0.87f);
    if (answered)
        widget_label(stage, input_code_name(binder->press.code).chars, below, 18, "kit/mint",
                     ALIGN_CENTRE, width);
    else
        widget_progress(stage, rect_around(below, width, 14), 1 - binder_waited(binder));
}

static void draw_ways_out(const struct cabinet *cabinet, const struct binder *binder,
                          const struct stage *stage)
{
    const struct rect board = board_of(stage->view.bounds);
    const struct grid shortcuts = shortcuts_of(stage->view.bounds);
    const float top = board.y + board.height + 26;
    const bool coins = binder_is_for_coins(binder);
    if (coins)
        widget_hint(stage, scene_word(cabinet, "controls/test-coins"), top);
    if (roster_cabinet_has_buttons(cabinet))
        widget_hint(stage,
                    scene_word(cabinet, action_player(binder->asking) < 0
                                            ? "controls/pause-switch"
                                            : "controls/pause-button"),
                    top + (coins ? 26 : 10));
    for (int i = 0; roster_cabinet_has_touch(cabinet) && i < SHORTCUT_COUNT; i++)
        widget_button(stage, grid_cell(&shortcuts, i), scene_word(cabinet, SHORTCUT_WORDS[i]),
                      "kit/board");
}

static void wizard_draw(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct bind_wizard *wizard = state;
    const struct binder *binder = &wizard->binder;
    if (!is_asking(binder)) {
        menu_draw(&wizard->menu, cabinet, stage, wizard->title.chars, "service/controls");
    } else if (binder->asking) {
        draw_question(cabinet, binder, stage);
        draw_ways_out(cabinet, binder, stage);
    }
}

static const char *wizard_targets(const struct cabinet *cabinet, const void *state,
                                  struct targets *targets)
{
    const struct bind_wizard *wizard = state;
    const struct rect screen = scene_screen(cabinet).bounds;
    const struct grid shortcuts = shortcuts_of(screen);
    if (!is_asking(&wizard->binder))
        targets_add_menu(targets, &wizard->menu, screen);
    for (int i = 0; is_asking(&wizard->binder) && i < SHORTCUT_COUNT; i++)
        targets_add(targets, scene_word(cabinet, SHORTCUT_WORDS[i]), grid_cell(&shortcuts, i),
                    false);
    return wizard->title.chars;
}

static void wizard_leave(struct service *service, void *state)
{
    (void)state;
    binder_stop(service_cabinet(service)->parts.controls);
}

static const struct page wizard_page = {
    .title = "controls/bind",
    .state_size = sizeof(struct bind_wizard),
    .tick = wizard_tick,
    .draw = wizard_draw,
    .targets = wizard_targets,
    .leave = wizard_leave,
};

const struct page coin_check_page = {
    .title = "controls/bind-coins",
    .state_size = sizeof(struct bind_wizard),
    .tick = wizard_tick,
    .draw = wizard_draw,
    .targets = wizard_targets,
    .leave = wizard_leave,
};

struct binder *bind_wizard_open(struct service *service)
{
    struct bind_wizard *wizard = service_open(service, &wizard_page);
    return &wizard->binder;
}
