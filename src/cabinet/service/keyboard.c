#include "cabinet/service/keyboard.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/fitted_text.h"
#include "cabinet/service/menu_view.h"
#include "cabinet/ui/widgets.h"
#include "controls/controls.h"

enum { ROWS_MAX = 5, COLOUR_LENGTH = sizeof "#rrggbb" - 1 };
enum { REPEAT_AFTER_TICKS = TICKS_FROM_MS(450), REPEAT_EVERY_TICKS = TICKS_FROM_MS(50) };

// Keys that type nothing. The first three are what a real keyboard sends.
enum { DELETE = '\b', DONE = '\n', CANCEL = '\033', SHIFT = '\016', SYMBOLS = '\017' };

enum key_layer { LAYER_LOWER, LAYER_UPPER, LAYER_SYMBOLS, LAYER_COUNT };

// A character is a cell, and a run of the same character is one wide key.
static const char *const LAYOUTS[][LAYER_COUNT][ROWS_MAX + 1] = {
    [KEYS_TEXT] =
        {{"1234567890", "qwertyuiop", "asdfghjkl-", "\016zxcvbnm.\b", "\033\017:   /\n\n\n"},
         {"1234567890", "QWERTYUIOP", "ASDFGHJKL-", "\016ZXCVBNM.\b", "\033\017:   /\n\n\n"},
         {"1234567890", "!\"#$%&'()*", "+,;<=>?@[]", "\\^_`{|}~.\b", "\033\017:   /\n\n\n"}},
    [KEYS_CODE] = {{"1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM\b\b\b",
                    "\033\033\033\n\n\n\n\n\n\n"}},
    [KEYS_NUMBER] = {{"123", "456", "789", ".0\b", "\033\n\n"}},
    [KEYS_COLOUR] = {{"012345", "6789ab", "cdef\b\b", "\033\033\n\n\n\n"}},
};

struct keyboard {
    struct text_request request; // without its strings
    struct text title, help, text, placeholder;
    struct error complaint;
    enum key_layer layer;
    int row, column;    // of the cursor's cell
    int deleting_ticks; // for which Delete has been held, or zero
    struct nav nav;
};

struct key {
    char character;
    int row, first, last; // the cells that it spans
};

struct keyboard_layout {
    struct menu_header header;
    struct rect field, note;
    vec2 origin, pitch; // of the cells
};

static const char *const *rows_of(const struct keyboard *keyboard)
{
    return LAYOUTS[keyboard->request.keys][keyboard->layer];
}

static int count_rows(const struct keyboard *keyboard)
{
    int count = 1;
    while (rows_of(keyboard)[count])
        count++;
    return count;
}

static int count_columns(const struct keyboard *keyboard)
{
    return (int)strlen(rows_of(keyboard)[0]);
}

static struct key key_at(const struct keyboard *keyboard, int row, int column)
{
    const char *cells = rows_of(keyboard)[row];
    struct key key = {cells[column], row, column, column};
    while (key.first > 0 && cells[key.first - 1] == key.character)
        key.first--;
    while (cells[key.last + 1] == key.character)
        key.last++;
    return key;
}

// Returns the key that follows in reading order. Past the last, its character is zero.
static struct key key_after(const struct keyboard *keyboard, struct key key)
{
    if (key.last + 1 < count_columns(keyboard))
        return key_at(keyboard, key.row, key.last + 1);
    return key.row + 1 < count_rows(keyboard) ? key_at(keyboard, key.row + 1, 0) : (struct key){0};
}

static bool is_selected(const struct keyboard *keyboard, struct key key)
{
    return key.row == keyboard->row && key.first <= keyboard->column &&
           keyboard->column <= key.last;
}

static struct keyboard_layout lay_out(const struct keyboard *keyboard, struct rect screen)
{
    const struct menu_header header = menu_header_in(screen);
    const struct rect body = header.body;
    const bool portrait = screen.height > screen.width;
    const float width = fminf(body.width, 760), left = body.x + (body.width - width) / 2;
    const float columns = (float)count_columns(keyboard);
    const vec2 pitch = vec(floorf(fminf(104, (width + 5) / columns)), portrait ? 64 : 57);
    const struct rect field = {left, body.y + (portrait ? 90.0f : 0.0f), width, 56};
    const struct rect note = {left, field.y + field.height + 6, width, portrait ? 100 : 52};
    return (struct keyboard_layout){
        header, field, note,
        vec(floorf((screen.width - columns * pitch.x + 5) / 2), note.y + note.height + 8), pitch};
}

static struct rect key_area(const struct keyboard_layout *layout, struct key key)
{
    return (struct rect){layout->origin.x + (float)key.first * layout->pitch.x,
                         layout->origin.y + (float)key.row * layout->pitch.y,
                         (float)(key.last - key.first + 1) * layout->pitch.x - 5,
                         layout->pitch.y - 5};
}

static void move(struct cabinet *cabinet, struct keyboard *keyboard, struct nav_action choice)
{
    const struct key from = key_at(keyboard, keyboard->row, keyboard->column);
    if (choice.next) {
        const struct key next = key_after(keyboard, from);
        keyboard->row = next.row;
        keyboard->column = next.first;
    } else if (choice.x) {
        keyboard->column =
            wrap(choice.x < 0 ? from.first - 1 : from.last + 1, count_columns(keyboard));
    }
    keyboard->row = wrap(keyboard->row + choice.y, count_rows(keyboard));
    if (!is_selected(keyboard, from))
        scene_sound(cabinet, "cabinet/move");
}

// Returns the character of the key that the buttons or a finger pressed, or zero.
static char read_key(struct cabinet *cabinet, struct keyboard *keyboard,
                     const struct input_frame *input)
{
    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&keyboard->nav, &pad, roster_pad_style(cabinet));
    move(cabinet, keyboard, choice);
    if (choice.back)
        return *keyboard->text.chars ? DELETE : CANCEL;
    if (choice.choose)
        return key_at(keyboard, keyboard->row, keyboard->column).character;
    vec2 at;
    if (!scene_tap(cabinet, input, &at))
        return 0;
    const struct keyboard_layout layout = lay_out(keyboard, scene_screen(cabinet).bounds);
    for (struct key key = key_at(keyboard, 0, 0); key.character; key = key_after(keyboard, key)) {
        if (rect_contains(rect_grow(key_area(&layout, key), 2.5f), at)) {
            keyboard->row = key.row;
            keyboard->column = key.first;
            return key.character;
        }
    }
    return rect_contains(rect_grow(layout.header.back, 8), at) ? CANCEL : 0;
}

// Returns a character from a real keyboard as one of the keys has it, or zero if none does.
static char as_key(const struct keyboard *keyboard, char typed)
{
    if (keyboard->request.keys == KEYS_TEXT)
        return typed;
    if (keyboard->request.keys == KEYS_NUMBER && typed == ',')
        return '.';
    for (struct key key = key_at(keyboard, 0, 0); key.character; key = key_after(keyboard, key))
        if (tolower(key.character) == tolower(typed))
            return key.character;
    return 0;
}

static void delete_last(struct keyboard *keyboard)
{
    char *text = keyboard->text.chars;
    size_t length = strlen(text);
    while (length && (text[--length] & 0xc0) == 0x80)
        continue;
    text[keyboard->request.keys == KEYS_COLOUR && length == 1 ? 0 : length] = '\0';
}

static bool append(struct keyboard *keyboard, char character)
{
    const char *text = keyboard->text.chars;
    if ((int)strlen(text) >= keyboard->request.max_length)
        return false;
    keyboard->text = text_format(
        "%s%c", keyboard->request.keys == KEYS_COLOUR && !*text ? "#" : text, character);
    if (keyboard->layer == LAYER_UPPER)
        keyboard->layer = LAYER_LOWER;
    return true;
}

// Returns whether the keyboard stays open.
static bool press(struct service *service, struct keyboard *keyboard, char key)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct text_request *request = &keyboard->request;
    bool accepted = true;
    cabinet->scene->idle_ticks = 0;
    keyboard->complaint.message[0] = '\0';
    if (key == DONE) {
        accepted =
            request->take(service, request->context, keyboard->text.chars, &keyboard->complaint);
    } else if (key == SHIFT || key == SYMBOLS) {
        const enum key_layer layer = key == SHIFT ? LAYER_UPPER : LAYER_SYMBOLS;
        keyboard->layer = keyboard->layer == layer ? LAYER_LOWER : layer;
    } else if (key == DELETE) {
        delete_last(keyboard);
    } else if (key != CANCEL) {
        accepted = append(keyboard, key);
    }
    scene_sound(cabinet, !accepted                        ? "cabinet/denied"
                         : key == DONE                    ? "cabinet/choose"
                         : key == CANCEL || key == DELETE ? "cabinet/back"
                                                          : "cabinet/letter");
    return key != CANCEL && !(key == DONE && accepted);
}

static bool is_anything_held(const struct input_frame *input)
{
    bool held = input_frame_any_pad(input).held & BUTTONS_PUSH;
    for (int i = 0; i < MAX_FINGERS; i++)
        held |= input->fingers[i].held;
    return held;
}

static bool tick(struct service *service, void *state, const struct input_frame *input)
{
    struct keyboard *keyboard = state;
    struct cabinet *cabinet = service_cabinet(service);
    service_expect_typing(service, TYPING_TEXT);
    for (const char *typed = input->typed; *typed; typed++)
        if (as_key(keyboard, *typed) && !press(service, keyboard, as_key(keyboard, *typed)))
            return false;

    const char key = read_key(cabinet, keyboard, input);
    const bool still_held = !key && keyboard->deleting_ticks && is_anything_held(input);
    keyboard->deleting_ticks = still_held ? keyboard->deleting_ticks + 1 : key == DELETE;
    if (keyboard->deleting_ticks >= REPEAT_AFTER_TICKS &&
        keyboard->deleting_ticks % REPEAT_EVERY_TICKS == 0)
        delete_last(keyboard);
    return !key || press(service, keyboard, key);
}

// A text that is too long for the field loses its beginning.
static void draw_field(const struct keyboard *keyboard, const struct stage *stage,
                       struct rect field)
{
    const char *text = keyboard->text.chars;
    const struct text_style style = {
        .size = 20, .fill = theme_colour(stage->theme, "kit/ink"), .align = ALIGN_LEFT};
    draw_round_rect(&stage->view, field, 16, style.fill);
    draw_round_rect(&stage->view, rect_grow(field, -3), 13,
                    theme_colour(stage->theme, "kit/paper"));
    if (keyboard->request.keys == KEYS_COLOUR && strlen(text) == COLOUR_LENGTH) {
        const struct rect swatch = {field.x + field.width - 130, field.y + 12, 116, 32};
        draw_round_rect(&stage->view, rect_grow(swatch, 2.5f), 10, style.fill);
        draw_round_rect(&stage->view, swatch, 8, 0xff000000 | (colour)strtoul(text + 1, NULL, 16));
    }
    while (draw_text_width(&stage->view, text, style) > field.width - 44)
        text_next_character(&text);
    const vec2 at = vec(field.x + 18, rect_centre(field).y);
    draw_text(&stage->view, text, at, style);
    if (!*text)
        widget_label(stage, keyboard->placeholder.chars, vec(at.x + 14, at.y), style.size,
                     "service/faint", ALIGN_LEFT, field.width - 50);
    const vec2 caret = vec(at.x + draw_text_width(&stage->view, text, style) + 5, at.y);
    draw_round_rect(&stage->view, rect_around(caret, 4, 32), 2,
                    theme_colour(stage->theme, "kit/red"));
}

static void draw_key(const struct cabinet *cabinet, const struct keyboard *keyboard,
                     const struct stage *stage, char key, struct rect area)
{
    const bool is_lit = keyboard->layer == (key == SHIFT ? LAYER_UPPER : LAYER_SYMBOLS);
    if (key == DELETE) {
        widget_delete(stage, area, "kit/red");
    } else if (key == DONE) {
        widget_button(stage, area, scene_word(cabinet, "cabinet/done"), "kit/mint");
    } else if (key == SYMBOLS) {
        widget_button(stage, area, "#?", is_lit ? "kit/gold" : "kit/dim");
    } else if (key == SHIFT || key == CANCEL) {
        hud_box(stage, area, key == SHIFT && is_lit ? "kit/gold" : "kit/dim");
        menu_draw_icon(stage, key == SHIFT ? "service/shift" : "service/cross",
                       rect_point(area, 0.5f, 0.45f), 26);
    } else {
        widget_button(stage, area, key == ' ' ? "___" : text_format("%c", key).chars, "kit/cream");
    }
}

static void draw(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct keyboard *keyboard = state;
    const struct keyboard_layout layout = lay_out(keyboard, stage->view.bounds);
    const bool complains = *keyboard->complaint.message;
    const char *note = complains ? keyboard->complaint.message : keyboard->help.chars;
    menu_draw_header(&layout.header, stage, keyboard->title.chars, "service/keyboard");
    draw_field(keyboard, stage, layout.field);
    if (*note) {
        draw_round_rect(&stage->view, layout.note, 12, theme_colour(stage->theme, "kit/ink"));
        fitted_text_draw(stage, note,
                         (struct rect){layout.note.x + 12, layout.note.y + 2,
                                       layout.note.width - 24, layout.note.height - 4},
                         12, complains ? "service/bad" : "kit/cream", ALIGN_CENTRE);
    }
    const struct key selected = key_at(keyboard, keyboard->row, keyboard->column);
    for (struct key key = key_at(keyboard, 0, 0); key.character; key = key_after(keyboard, key))
        draw_key(cabinet, keyboard, stage, key.character, key_area(&layout, key));
    if (roster_cabinet_has_buttons(cabinet)) {
        widget_cursor(stage, key_area(&layout, selected), nav_hold(&keyboard->nav));
        draw_key(cabinet, keyboard, stage, selected.character, key_area(&layout, selected));
    }
}

static const char *list_targets(const struct cabinet *cabinet, const void *state,
                                struct targets *targets)
{
    static const char *const names[] = {
        [DELETE] = "[delete]",   [DONE] = "[done]",     [SHIFT] = "[shift]",
        [SYMBOLS] = "[symbols]", [CANCEL] = "[cancel]", [' '] = "[space]"};
    const struct keyboard *keyboard = state;
    const struct keyboard_layout layout = lay_out(keyboard, scene_screen(cabinet).bounds);
    targets->secret = keyboard->request.secret;
    for (struct key key = key_at(keyboard, 0, 0); key.character; key = key_after(keyboard, key))
        targets_add(targets,
                    key.character <= ' ' ? names[(int)key.character]
                                         : text_format("%c", key.character).chars,
                    key_area(&layout, key), is_selected(keyboard, key));
    return keyboard->title.chars;
}

static const struct page keyboard_page = {
    .state_size = sizeof(struct keyboard), .tick = tick, .draw = draw, .targets = list_targets};

void keyboard_open(struct service *service, const struct text_request *request)
{
    struct keyboard *keyboard = service_open(service, &keyboard_page);
    const int most = request->keys == KEYS_COLOUR ? COLOUR_LENGTH : (int)sizeof(struct text) - 1;
    keyboard->title = text_format("%s", request->title);
    keyboard->help = text_format("%s", request->help ? request->help : "");
    keyboard->text = text_format("%s", request->text ? request->text : "");
    keyboard->placeholder = text_format("%s", request->placeholder ? request->placeholder : "");
    keyboard->request = *request;
    keyboard->request.title = keyboard->request.help = NULL;
    keyboard->request.text = keyboard->request.placeholder = NULL;
    keyboard->request.max_length = request->max_length ? MIN(request->max_length, most) : most;
}
