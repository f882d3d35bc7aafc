// The keypad, for entering the PIN or choosing a new one. Wrong tries are counted in the store, so
// the wall switch does not shorten the wait that they earn.
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/page.h"
#include "cabinet/widgets.h"

static const char KEYS[] = "123456789<0>";

enum { KEY_COUNT = sizeof KEYS - 1, KEY_COLUMNS = 3, FREE_TRIES = 2 };
enum { FIRST_WAIT_SECONDS = 5, LONGEST_WAIT_SECONDS = 15 * 60, PATIENCE_SECONDS = 25 };

struct keypad {
    char digits[PIN_SIZE];
    int cursor;
    struct chooser chooser;
    const char *heading; // the name of a word
    int wait_seconds;
};

static struct grid keys_of(struct rect screen)
{
    return (struct grid){
        .area = rect_shift(screen, vec(0, 52)),
        .count = KEY_COUNT,
        .columns = KEY_COLUMNS,
        .cell = {96, 58},
        .gap = 10,
    };
}

enum keyed { KEYED_NOTHING, KEYED_DONE, KEYED_BACK };

static enum keyed read_keys(struct cabinet *cabinet, struct keypad *keypad,
                            const struct panel *panel)
{
    const struct grid keys = keys_of(scene_screen(cabinet).bounds);
    const struct pad pad = panel_any_pad(panel);
    const struct choice choice = chooser_tick(&keypad->chooser, &pad, roster_pad_style(cabinet));
    chooser_move(cabinet, choice, &keypad->cursor, KEY_COUNT, KEY_COLUMNS);
    vec2 at;
    const int touched = scene_tap(cabinet, panel, &at) ? grid_find(&keys, at) : -1;
    if (touched < 0 && !choice.choose && !choice.back)
        return KEYED_NOTHING;

    const char key = (char)(choice.back ? '<' : KEYS[touched < 0 ? keypad->cursor : touched]);
    const size_t length = strlen(keypad->digits);
    scene_sound(cabinet, "cabinet/letter");
    if (key == '>')
        return KEYED_DONE;
    if (key == '<' && length == 0)
        return KEYED_BACK;
    if (key == '<')
        keypad->digits[length - 1] = '\0';
    else if (length < PIN_DIGITS_MAX)
        keypad->digits[length] = key;
    return KEYED_NOTHING;
}

static int wrong_tries(const struct cabinet *cabinet)
{
    const char *kept = ledger_kept(cabinet->parts.ledger, GATE_WRONG_PINS_KEY);
    return kept ? (int)strtol(kept, NULL, 10) : 0;
}

// The wait runs from the last wrong try, or from the start of the program.
static int seconds_to_wait(const struct cabinet *cabinet)
{
    const int punished = wrong_tries(cabinet) - FREE_TRIES;
    const int wait =
        punished <= 0 ? 0 : MIN(FIRST_WAIT_SECONDS << MIN(punished - 1, 10), LONGEST_WAIT_SECONDS);
    return (int)MAX(0, wait - (cabinet->ticks - cabinet->wrong_pin_tick) / TICKS_PER_SECOND);
}

static bool tick_pin(struct service *service, void *state, const struct panel *panel)
{
    struct keypad *keypad = state;
    struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    const enum keyed keyed = read_keys(cabinet, keypad, panel);
    keypad->wait_seconds = seconds_to_wait(cabinet);
    cabinet->scene->patience_seconds = PATIENCE_SECONDS;
    if (keyed != KEYED_DONE || keypad->wait_seconds || !*keypad->digits)
        return keyed != KEYED_BACK;

    if (text_equal(keypad->digits, ledger_pin(ledger))) {
        ledger_keep(ledger, GATE_WRONG_PINS_KEY, NULL);
        cabinet->scene->patience_seconds = cabinet->scene->screen->patience_seconds;
        scene_log(cabinet, "pin right=yes");
        service_open(service, &home_page);
        return false;
    }
    ledger_keep(ledger, GATE_WRONG_PINS_KEY, text_format("%d", wrong_tries(cabinet) + 1).chars);
    cabinet->wrong_pin_tick = cabinet->ticks;
    scene_log(cabinet, "pin right=no");
    scene_sound(cabinet, "cabinet/denied");
    memset(keypad->digits, 0, sizeof keypad->digits);
    keypad->heading = "service/pin-wrong";
    return true;
}

static bool tick_new_pin(struct service *service, void *state, const struct panel *panel)
{
    struct keypad *keypad = state;
    struct cabinet *cabinet = service_cabinet(service);
    const enum keyed keyed = read_keys(cabinet, keypad, panel);
    keypad->heading = "service/pin-new";
    if (keyed != KEYED_DONE || strlen(keypad->digits) < PIN_DIGITS_MIN)
        return keyed != KEYED_BACK;
    ledger_set_pin(cabinet->parts.ledger, keypad->digits);
    scene_sound(cabinet, "cabinet/choose");
    return false;
}

static void draw_keypad(const struct cabinet *cabinet, const struct keypad *keypad,
                        const struct stage *stage, const char *shown)
{
    const struct grid keys = keys_of(stage->view.bounds);
    const vec2 middle = rect_centre(stage->view.bounds);
    const struct text heading =
        text_fill_number(scene_word(cabinet, keypad->wait_seconds ? "service/pin-wait"
                                             : keypad->heading    ? keypad->heading
                                                                  : "service/pin"),
                         keypad->wait_seconds);
    hud_words(stage, heading.chars, vec(middle.x, middle.y - 194), "kit/paper", 24, 440);
    const struct rect display = rect_around(vec(middle.x, middle.y - 124), 308, 60);
    draw_round_rect(&stage->view, display, 14, theme_colour(stage->theme, "kit/ink"));
    widget_label(stage, shown, rect_centre(display), 28, "kit/gold", ALIGN_CENTRE, 280);

    if (roster_cabinet_has_buttons(cabinet))
        widget_cursor(stage, grid_cell(&keys, keypad->cursor), chooser_hold(&keypad->chooser));
    for (int i = 0; i < KEY_COUNT; i++) {
        const struct rect key = grid_cell(&keys, i);
        if (KEYS[i] == '<')
            widget_delete(stage, key, "kit/red");
        else if (KEYS[i] == '>')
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
                              .draw = draw_pin};

const struct page new_pin_page = {.title = "service/change-pin",
                                  .state_size = sizeof(struct keypad),
                                  .tick = tick_new_pin,
                                  .draw = draw_new_pin};
