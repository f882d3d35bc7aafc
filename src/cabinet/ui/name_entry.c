#include "cabinet/ui/name_entry.h"

#include <string.h>

#include "cabinet/ui/widgets.h"

enum { KEY_COLUMNS = 7, REFUSAL_TICKS = 2 * TICKS_PER_SECOND };

// A short word blocks only the name that it is, since many good names hold one. A longer word
// blocks any name that it is part of.
static bool is_blocked(const struct cabinet *cabinet, const char *name)
{
    const char *list = scene_word(cabinet, "cabinet/blocked-names");
    while (*list) {
        const size_t length = strcspn(list, " ,");
        const struct text word = text_format("%.*s", (int)length, list);
        if (length > INITIALS_LETTERS ? strcasestr(name, word.chars) != NULL
                                      : length && strcasecmp(name, word.chars) == 0)
            return true;
        list += length + strspn(list + length, " ,");
    }
    return false;
}

// Returns whether the key accepted the name.
static bool press(struct name_entry *entry, struct cabinet *cabinet, int key)
{
    const int length = (int)strlen(entry->name);
    if (key == NAME_KEY_DELETE) {
        entry->name[length ? length - 1 : 0] = '\0';
        entry->typed = true;
        scene_sound(cabinet, "cabinet/back");
    } else if (key != NAME_KEY_DONE) {
        // One letter too many begins initials again, but only replaces the end of a long name.
        const int again_at = entry->letters > INITIALS_LETTERS ? entry->letters - 1 : 0;
        const int at = !entry->typed ? 0 : length < entry->letters ? length : again_at;
        entry->typed = true;
        entry->name[at] = (char)('A' + key);
        entry->name[at + 1] = '\0';
        entry->cursor = at + 1 == entry->letters ? NAME_KEY_DONE : key;
        scene_sound(cabinet, "cabinet/letter");
    } else if (is_blocked(cabinet, entry->name)) {
        entry->name[0] = '\0';
        entry->cursor = 0;
        entry->refusal_ticks = REFUSAL_TICKS;
        scene_sound(cabinet, "cabinet/denied");
    } else {
        scene_sound(cabinet, "cabinet/choose");
        return true;
    }
    return false;
}

struct rect name_entry_board(struct rect screen)
{
    return rect_around(vec(screen.width / 2, screen.height / 2 + 10), 460, 372);
}

static struct grid keys_of(struct rect board)
{
    return (struct grid){
        .area = {board.x, board.y + 104, board.width, 226},
        .count = NAME_KEY_COUNT,
        .columns = KEY_COLUMNS,
        .cell = {54, 49},
        .gap = 7,
    };
}

struct name_entry name_entry_make(const struct cabinet *cabinet, const char *offered)
{
    struct name_entry entry = {.letters = cabinet->settings.scores.name_length,
                               .cursor = *offered ? NAME_KEY_DONE : 0};
    TEXT_COPY(entry.name, offered);
    return entry;
}

static bool follow_pad(struct name_entry *entry, struct cabinet *cabinet, const struct pad *pad,
                       int columns)
{
    const struct nav_action choice = nav_tick(&entry->nav, pad, roster_pad_style(cabinet));
    entry->refusal_ticks = MAX(0, entry->refusal_ticks - 1);
    nav_move(cabinet, choice, &entry->cursor, NAME_KEY_COUNT, columns);
    return (choice.choose || choice.back) &&
           press(entry, cabinet, choice.back ? NAME_KEY_DELETE : entry->cursor);
}

bool name_entry_tick_keyboard(struct name_entry *entry, struct cabinet *cabinet,
                              const struct pad *pad, const struct input_frame *touches)
{
    const struct grid keys = keys_of(name_entry_board(scene_screen(cabinet).bounds));
    vec2 at;
    if (scene_tap(cabinet, touches, &at) && grid_find(&keys, at) >= 0)
        return press(entry, cabinet, grid_find(&keys, at));
    return follow_pad(entry, cabinet, pad, KEY_COLUMNS);
}

bool name_entry_tick_wheel(struct name_entry *entry, struct cabinet *cabinet, const struct pad *pad)
{
    return follow_pad(entry, cabinet, pad, 1);
}

const char *name_entry_so_far(const struct name_entry *entry, const struct cabinet *cabinet)
{
    return entry->typed && !is_blocked(cabinet, entry->name) ? entry->name : "";
}

const char *name_entry_heading(const struct name_entry *entry, const struct cabinet *cabinet)
{
    return scene_word(cabinet, entry->refusal_ticks                ? "cabinet/name-refused"
                               : entry->letters > INITIALS_LETTERS ? "cabinet/enter-long-name"
                                                                   : "cabinet/enter-name");
}

static void draw_caret(const struct stage *stage, vec2 at, float width)
{
    if (fmodf(stage->seconds, 0.8f) < 0.53f)
        draw_round_rect(&stage->view, rect_around(at, width, 6), 3,
                        theme_colour(stage->theme, "kit/gold"));
}

static void draw_slots(const struct name_entry *entry, const struct stage *stage, vec2 middle)
{
    const int length = (int)strlen(entry->name);
    for (int i = 0; i < INITIALS_LETTERS; i++) {
        const vec2 centre = vec(middle.x + (i - 1) * 68, middle.y);
        const struct rect slot = rect_around(centre, 60, 76);
        draw_round_rect(&stage->view, slot, 10, theme_colour(stage->theme, "kit/row"));
        if (i < length)
            hud_text(stage, text_format("%c", entry->name[i]).chars, vec(centre.x, centre.y - 3),
                     "kit/gold", 40, slot.width);
        else if (i == length)
            draw_caret(stage, vec(centre.x, centre.y + 24), 36);
    }
}

// A longer name is one line, above a dot for each letter that it may have.
static void draw_field(const struct name_entry *entry, const struct stage *stage, struct rect field)
{
    const int length = (int)strlen(entry->name);
    const vec2 middle = rect_centre(field);
    draw_round_rect(&stage->view, field, 10, theme_colour(stage->theme, "kit/row"));
    hud_text(stage, entry->name, vec(middle.x, middle.y - 10), "kit/gold", 30, field.width - 24);
    for (int i = 0; i < entry->letters; i++) {
        const vec2 at = vec(middle.x + (i - (entry->letters - 1) / 2.0f) * 18, middle.y + 26);
        if (i == length)
            draw_caret(stage, at, 14);
        else
            draw_disc(&stage->view, at, 3.5f,
                      theme_colour(stage->theme, i < length ? "kit/gold" : "kit/dim"));
    }
}

static void draw_key(const struct name_entry *entry, const struct cabinet *cabinet,
                     const struct stage *stage, struct rect area, int key)
{
    const char *fill = key == entry->cursor     ? "kit/gold"
                       : key == NAME_KEY_DELETE ? "kit/red"
                       : key == NAME_KEY_DONE   ? "kit/mint"
                                                : "kit/cream";
    if (key == NAME_KEY_DELETE)
        widget_delete(stage, area, fill);
    else
        widget_button(stage, area,
                      key == NAME_KEY_DONE ? scene_word(cabinet, "cabinet/done")
                                           : text_format("%c", 'A' + key).chars,
                      fill);
}

void name_entry_draw_keyboard(const struct name_entry *entry, const struct cabinet *cabinet,
                              const struct stage *stage, struct rect board, int player,
                              enum control_style style)
{
    const struct grid keys = keys_of(board);
    const bool is_long = entry->letters > INITIALS_LETTERS;
    const float y = board.y + 55;
    hud_box(stage, board, "kit/board");
    if (is_long)
        draw_field(entry, stage, (struct rect){board.x + 82, y - 38, board.width - 208, 76});
    else
        draw_slots(entry, stage, vec(rect_centre(board).x, y));
    skin_player_badge(&stage->view, stage->theme, player, vec(board.x + (is_long ? 46 : 68), y),
                      27);
    if (style != STYLE_TOUCH)
        widget_cursor(stage, grid_cell(&keys, entry->cursor), nav_hold(&entry->nav));
    for (int key = 0; key < NAME_KEY_COUNT; key++)
        draw_key(entry, cabinet, stage, grid_cell(&keys, key), key);
    widget_label(stage, nav_hint(cabinet, style),
                 vec(rect_centre(board).x, board.y + board.height - 27), 12, "kit/cream",
                 ALIGN_CENTRE, board.width - 40);
}

void name_entry_draw_wheel(const struct name_entry *entry, const struct cabinet *cabinet,
                           const struct stage *stage, vec2 centre)
{
    const struct rect middle = rect_around(centre, 40, 34);
    for (int side = -1; side <= 1; side += 2)
        draw_key(entry, cabinet, stage, rect_around(vec(centre.x + side * 46, centre.y), 38, 32),
                 wrap(entry->cursor + side, NAME_KEY_COUNT));
    widget_cursor(stage, middle, nav_hold(&entry->nav));
    draw_key(entry, cabinet, stage, middle, entry->cursor);
}
