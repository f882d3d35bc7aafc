// The keypad, for entering the PIN or choosing a new one, by touch, by buttons or on a keyboard.
#include "cabinet/service/pages/pin.h"

#include <string.h>

#include "cabinet/ui/widgets.h"

// Each is the character that a keyboard types for it. Cancel has the last row to itself.
static const char KEYS[] = "123456789\b0\n\033";

enum { KEY_COUNT = sizeof KEYS - 1, KEY_CANCEL_INDEX = KEY_COUNT - 1, KEY_COLUMNS = 3 };
enum { IDLE_LIMIT_SECONDS = 25, LIMIT_SECONDS = 120 };

struct keypad {
    char digits[PIN_SIZE];
    int cursor;
    struct nav nav;
    const char *heading; // the name of a word
    int wait_seconds;
    bool *chosen;
};

static struct grid keys_of(struct rect screen)
{
    return (struct grid){
        .area = rect_shift(screen, vec(0, 52)),
        .count = KEY_COUNT - 1,
        .columns = KEY_COLUMNS,
        .cell = {96, 58},
        .gap = 10,
    };
}

static struct rect key_area(struct rect screen, int key)
{
    const struct grid keys = keys_of(screen);
    return key == KEY_CANCEL_INDEX ? rect_around(vec_add(rect_centre(screen), vec(0, 211)), 202, 38)
                                   : grid_cell(&keys, key);
}

enum keyed { KEYED_NOTHING, KEYED_DONE, KEYED_BACK };

static enum keyed press(struct cabinet *cabinet, struct keypad *keypad, char key)
{
    const size_t length = strlen(keypad->digits);
    scene_sound(cabinet, "cabinet/letter");
    cabinet->scene->idle_ticks = 0;
    if (key == '\n')
        return KEYED_DONE;
    if (key == '\033' || (key == '\b' && length == 0))
        return KEYED_BACK;
    if (key == '\b')
        keypad->digits[length - 1] = '\0';
    else if (length < PIN_DIGITS_MAX)
        keypad->digits[length] = key;
    return KEYED_NOTHING;
}

static enum keyed read_keys(struct service *service, struct keypad *keypad,
                            const struct input_frame *input)
{
    struct cabinet *cabinet = service_cabinet(service);
    service_expect_typing(service, TYPING_DIGITS);
    for (const char *typed = input->typed; *typed; typed++) {
        const enum keyed keyed = press(cabinet, keypad, *typed);
        if (keyed != KEYED_NOTHING)
            return keyed;
    }

    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&keypad->nav, &pad, roster_pad_style(cabinet));
    nav_move(cabinet, choice, &keypad->cursor, KEY_COUNT, KEY_COLUMNS);
    vec2 at;
    for (int key = 0; key < KEY_COUNT && scene_tap(cabinet, input, &at); key++)
        if (rect_contains(rect_grow(key_area(scene_screen(cabinet).bounds, key), 5), at))
            return press(cabinet, keypad, KEYS[key]);
    if (choice.back)
        return press(cabinet, keypad, '\b');
    return choice.choose ? press(cabinet, keypad, KEYS[keypad->cursor]) : KEYED_NOTHING;
}

static const char *list_targets(const struct cabinet *cabinet, const void *state,
                                struct targets *targets)
{
    const struct keypad *keypad = state;
    targets->secret = true;
    for (int i = 0; i < KEY_COUNT; i++)
        targets_add(targets,
                    KEYS[i] == '\b'         ? "[delete]"
                    : KEYS[i] == '\n'       ? "[done]"
                    : i == KEY_CANCEL_INDEX ? "[cancel]"
                                            : text_format("%c", KEYS[i]).chars,
                    key_area(scene_screen(cabinet).bounds, i), i == keypad->cursor);
    return scene_word(cabinet, keypad->heading ? keypad->heading : "service/pin");
}

static bool tick_pin(struct service *service, void *state, const struct input_frame *input)
{
    struct keypad *keypad = state;
    struct cabinet *cabinet = service_cabinet(service);
    struct scene *scene = cabinet->scene;
    const enum keyed keyed = read_keys(service, keypad, input);
    keypad->wait_seconds = pin_guard_wait(cabinet);
    scene->idle_limit_seconds = IDLE_LIMIT_SECONDS;
    scene->age_limit_seconds = LIMIT_SECONDS;
    if (!input->door_switch && (keyed != KEYED_DONE || keypad->wait_seconds || !*keypad->digits))
        return keyed != KEYED_BACK;

    if (input->door_switch || pin_guard_try(cabinet, keypad->digits)) {
        scene->idle_limit_seconds = scene->screen->idle_limit_seconds;
        scene->age_limit_seconds = scene->screen->age_limit_seconds;
        if (!input->door_switch) {
            scene_log(cabinet, (struct log_event){.kind = LOG_RIGHT_PIN});
            service_note_pin_known(service);
            set_up_offer_end(cabinet);
        }
        service_open(service, &home_page);
        return false;
    }
    scene_log(cabinet, (struct log_event){.kind = LOG_WRONG_PIN});
    scene_sound(cabinet, "cabinet/denied");
    memset(keypad->digits, 0, sizeof keypad->digits);
    keypad->heading = "service/pin-wrong";
    return true;
}

static bool tick_new_pin(struct service *service, void *state, const struct input_frame *input)
{
    struct keypad *keypad = state;
    struct cabinet *cabinet = service_cabinet(service);
    const enum keyed keyed = read_keys(service, keypad, input);
    keypad->heading = "service/pin-new";
    if (keyed != KEYED_DONE)
        return keyed != KEYED_BACK;
    if (strlen(keypad->digits) < PIN_DIGITS_MIN) {
        scene_sound(cabinet, "cabinet/denied");
        return true;
    }
    ledger_set_pin(cabinet->parts.ledger, keypad->digits);
    service_note_pin_known(service);
    set_up_offer_end(cabinet);
    if (keypad->chosen)
        *keypad->chosen = true;
    scene_sound(cabinet, "cabinet/choose");
    return false;
}

static void draw_keypad(const struct cabinet *cabinet, const struct keypad *keypad,
                        const struct stage *stage, const char *shown)
{
    const struct rect screen = stage->view.bounds;
    const vec2 middle = rect_centre(screen);
    const struct text heading =
        text_fill_number(scene_word(cabinet, keypad->wait_seconds ? "service/pin-wait"
                                             : keypad->heading    ? keypad->heading
                                                                  : "service/pin"),
                         keypad->wait_seconds);
    hud_text(stage, heading.chars, vec(middle.x, middle.y - 194), "kit/paper", 24, 440);
    const struct rect display = rect_around(vec(middle.x, middle.y - 124), 308, 60);
    draw_round_rect(&stage->view, display, 14, theme_colour(stage->theme, "kit/ink"));
    widget_label(stage, shown, rect_centre(display), 28, "kit/gold", ALIGN_CENTRE, 280);

    if (roster_cabinet_has_buttons(cabinet))
        widget_cursor(stage, key_area(screen, keypad->cursor), nav_hold(&keypad->nav));
    for (int i = 0; i < KEY_COUNT; i++) {
        const struct rect key = key_area(screen, i);
        if (KEYS[i] == '\b')
            widget_delete(stage, key, "kit/red");
        else if (i == KEY_CANCEL_INDEX)
            widget_button(stage, key, scene_word(cabinet, "service/cancel"), "kit/board");
        else if (KEYS[i] == '\n')
            widget_button(stage, key, scene_word(cabinet, "cabinet/done"), "kit/mint");
        else
            widget_button(stage, key, text_format("%c", KEYS[i]).chars, "kit/cream");
    }
}

static void draw_pin(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct keypad *keypad = state;
    const int bytes = (int)(strlen(keypad->digits) * strlen("• "));
    draw_keypad(cabinet, keypad, stage, text_format(" %.*s", bytes, "• • • • • • • • ").chars);
}

static void draw_new_pin(const struct cabinet *cabinet, const void *state,
                         const struct stage *stage)
{
    const struct keypad *keypad = state;
    draw_keypad(cabinet, keypad, stage, keypad->digits);
}

const struct page pin_page = {.title = "service/pin",
                              .state_size = sizeof(struct keypad),
                              .tick = tick_pin,
                              .draw = draw_pin,
                              .targets = list_targets};

const struct page new_pin_page = {.title = "service/change-pin",
                                  .icon = "service/lock",
                                  .state_size = sizeof(struct keypad),
                                  .tick = tick_new_pin,
                                  .draw = draw_new_pin,
                                  .targets = list_targets};

void new_pin_open(struct service *service, bool *chosen)
{
    struct keypad *keypad = service_open(service, &new_pin_page);
    keypad->heading = "service/pin-new";
    keypad->chosen = chosen;
}
