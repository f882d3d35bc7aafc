// The keypad for looking up a claim code. The last symbol opens the score that the code names.
#include <ctype.h>
#include <string.h>

#include "cabinet/service/pages/score.h"
#include "cabinet/ui/widgets.h"

static const char SYMBOLS[] = CLAIM_CODE_SYMBOLS;

enum { KEY_DELETE = sizeof SYMBOLS - 1, KEY_CANCEL, KEY_COUNT, KEY_COLUMNS = 7 };

struct code_entry {
    char typed[CLAIM_CODE_LENGTH + 1];
    const char *heading; // the name of a word
    bool refused;
    int cursor;
    struct nav nav;
};

static struct grid keys_of(struct rect screen)
{
    return (struct grid){.area = rect_shift(screen, vec(0, 76)),
                         .count = KEY_COUNT,
                         .columns = KEY_COLUMNS,
                         .cell = {58, 52},
                         .gap = 7};
}

// Cancel has the last row to itself, and is wider than the other keys.
static struct rect key_area(struct rect screen, int key)
{
    const struct grid keys = keys_of(screen);
    const struct rect cell = grid_cell(&keys, key);
    return key == KEY_CANCEL ? rect_around(rect_centre(cell), 188, 40) : cell;
}

// Returns the key that was pressed, or -1.
static int read_key(struct cabinet *cabinet, struct code_entry *entry,
                    const struct input_frame *input)
{
    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&entry->nav, &pad, roster_pad_style(cabinet));
    nav_move(cabinet, choice, &entry->cursor, KEY_COUNT, KEY_COLUMNS);
    vec2 at;
    for (int key = 0; key < KEY_COUNT && scene_tap(cabinet, input, &at); key++)
        if (rect_contains(rect_grow(key_area(scene_screen(cabinet).bounds, key), 3.5f), at))
            return key;
    if (choice.back)
        return *entry->typed ? KEY_DELETE : KEY_CANCEL;
    return choice.choose ? entry->cursor : -1;
}

static void press(struct cabinet *cabinet, struct code_entry *entry, int key)
{
    const size_t length = strlen(entry->typed);
    if (key == KEY_DELETE)
        entry->typed[length ? length - 1 : 0] = '\0';
    else if (length < CLAIM_CODE_LENGTH)
        entry->typed[length] = SYMBOLS[key];
    entry->heading = NULL;
    entry->refused = false;
    scene_sound(cabinet, key == KEY_DELETE ? "cabinet/back" : "cabinet/letter");
}

// Returns whether the score was found, and its page opened.
static bool look_up(struct service *service, struct code_entry *entry)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct history_query query = {.kind = HISTORY_CODE};
    if (entry->refused || !claim_code_parse(query.code, entry->typed))
        return false;
    const struct history_page *page = ledger_history(cabinet->parts.ledger, &query);
    if (!page) {
        entry->heading = "service/reading";
    } else if (page->count) {
        scene_sound(cabinet, "cabinet/choose");
        score_page_open(service, &page->scores[0]);
    } else {
        scene_sound(cabinet, "cabinet/denied");
        entry->heading = page->failed ? "service/unreadable" : "service/claim-unknown";
        entry->refused = true;
    }
    return page && page->count;
}

static bool tick(struct service *service, void *state, const struct input_frame *input)
{
    struct cabinet *cabinet = service_cabinet(service);
    service_expect_typing(service, TYPING_TEXT);
    for (const char *typed = input->typed; *typed; typed++) {
        const char *symbol = strchr(SYMBOLS, toupper(*typed));
        cabinet->scene->idle_ticks = 0;
        if (symbol || *typed == '\b')
            press(cabinet, state, symbol ? (int)(symbol - SYMBOLS) : KEY_DELETE);
    }
    const int key = read_key(cabinet, state, input);
    if (key == KEY_CANCEL || strchr(input->typed, '\033')) {
        scene_sound(cabinet, "cabinet/back");
        return false;
    }
    if (key >= 0)
        press(cabinet, state, key);
    return !look_up(service, state);
}

static void draw_typed(const struct code_entry *entry, const struct stage *stage, vec2 middle)
{
    enum { HALF = CLAIM_CODE_LENGTH / 2 };
    const int length = (int)strlen(entry->typed);
    const colour gold = theme_colour(stage->theme, "kit/gold");
    hud_box(stage, rect_around(vec(middle.x, middle.y + 3), 448, 84), "kit/board");
    draw_round_rect(&stage->view, rect_around(middle, 14, 6), 3,
                    theme_colour(stage->theme, "kit/dim"));
    for (int i = 0; i < CLAIM_CODE_LENGTH; i++) {
        const vec2 centre =
            vec(middle.x + ((float)(i - HALF) + 0.5f) * 50 + (i < HALF ? -12.0f : 12.0f), middle.y);
        draw_round_rect(&stage->view, rect_around(centre, 45, 56), 9,
                        theme_colour(stage->theme, "kit/row"));
        if (i < length)
            hud_text(stage, text_format("%c", entry->typed[i]).chars, vec(centre.x, centre.y - 2),
                     entry->refused ? "kit/red" : "kit/gold", 28, 42);
        else if (i == length)
            draw_round_rect(&stage->view, rect_around(vec(centre.x, centre.y + 17), 26, 5), 2,
                            gold);
    }
}

static void draw(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct code_entry *entry = state;
    const struct rect screen = stage->view.bounds;
    const vec2 middle = rect_centre(screen);
    hud_text(stage, scene_word(cabinet, entry->heading ? entry->heading : "service/claim"),
             vec(middle.x, middle.y - 202), "kit/paper", 22, 440);
    draw_typed(entry, stage, vec(middle.x, middle.y - 129));
    if (roster_cabinet_has_buttons(cabinet))
        widget_cursor(stage, key_area(screen, entry->cursor), nav_hold(&entry->nav));
    for (int key = 0; key < KEY_DELETE; key++)
        widget_button(stage, key_area(screen, key), text_format("%c", SYMBOLS[key]).chars,
                      "kit/cream");
    widget_delete(stage, key_area(screen, KEY_DELETE), "kit/red");
    widget_button(stage, key_area(screen, KEY_CANCEL), scene_word(cabinet, "service/cancel"),
                  "kit/board");
}

static const char *list_targets(const struct cabinet *cabinet, const void *state,
                                struct targets *targets)
{
    const struct code_entry *entry = state;
    targets->secret = true;
    for (int key = 0; key < KEY_COUNT; key++)
        targets_add(targets,
                    key == KEY_DELETE   ? "[delete]"
                    : key == KEY_CANCEL ? "[cancel]"
                                        : text_format("%c", SYMBOLS[key]).chars,
                    key_area(scene_screen(cabinet).bounds, key), key == entry->cursor);
    return scene_word(cabinet, "service/claim");
}

const struct page claim_code_page = {.title = "service/claim",
                                     .icon = "service/search",
                                     .state_size = sizeof(struct code_entry),
                                     .tick = tick,
                                     .draw = draw,
                                     .targets = list_targets};
