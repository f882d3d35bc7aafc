// Walks to every page of the service menu, in every language, and checks all the text that is
// drawn. tests/menu-sheets has it save their pictures instead.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/credits.h"
#include "cabinet/flow.h"
#include "cabinet/score_key.h"
#include "cabinet/screens/screens.h"
#include "cabinet/service/menu_view.h"
#include "cabinet/service/page.h"
#include "cabinet/stick.h"
#include "gfx/draw.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"
#include "types/language.h"

enum { PATH_MAX_ROWS = 16, ROWS_MAX = 256, LONG_WORD_BYTES = 80, HOUR = 60 * 60 };

static const float SMALLEST_READABLE = 8; // units: 8 pixels on an 800x480 screen

enum { CONFIRM = -1 };

struct menu_path {
    int rows[PATH_MAX_ROWS]; // each is chosen in turn, or is CONFIRM to answer a dialog
    int length;
};

static struct {
    struct test_cabinet *cab;
    struct settings settings; // that every walk begins with
    enum link_role role;      // likewise
    struct menu_path to_link, to_stick;
    struct stick stick;                // in place of the one that a thread works for
    enum transfer_result stick_result; // of every job, or TRANSFER_RESULTS if none ever ends
    struct name_table pages, rows, complaints;
    const char *pictures; // the folder for them, or NULL
} walk;

static void complain(const char *what, const char *text)
{
    const struct text complaint = text_format("%s: \"%s\"", what, text);
    const int before = walk.complaints.count;
    if (name_table_add(&walk.complaints, complaint.chars) == before)
        print_error("%dx%d, page \"%s\": %s\n", walk.cab->status.width, walk.cab->status.height,
                    service_title(walk.cab->cabinet), complaint.chars);
}

static bool is_a_word(const char *text)
{
    const struct theme *theme = walk.cab->app->assets.theme;
    const struct name_table *names = theme_word_names(theme);
    for (int i = 0; i < names->count; i++)
        if (text_equal(theme_word(theme, names->by_index[i]), text))
            return true;
    return false;
}

// The linker sends every call of `draw_text` here, and gives these their reserved names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __real_draw_text(const struct view *view, const char *text, vec2 at, struct text_style style);
void __wrap_draw_text(const struct view *view, const char *text, vec2 at, struct text_style style);

void __wrap_draw_text(const struct view *view, const char *text, vec2 at, struct text_style style)
{
    const struct view screen = scene_screen(walk.cab->cabinet);
    const float full = draw_text_width(view, text, (struct text_style){.size = style.size});
    const float width = style.max_width > 0 ? fminf(full, style.max_width) : full;
    const float before = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_RIGHT ? 1 : 0.5f;
    const vec2 left = vec(at.x - width * before, at.y), right = vec(left.x + width, at.y);
    if (width < full && style.size * width / full < SMALLEST_READABLE)
        complain("too small to read", text);
    if (!rect_contains(screen.bounds, view_convert(view, left, &screen)) ||
        !rect_contains(screen.bounds, view_convert(view, right, &screen)))
        complain("off the screen", text);
    if (strstr(text, "…") && !is_a_word(text))
        complain("cut off", text);
    if (walk.pictures)
        __real_draw_text(view, text, at, style);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static bool is_new(struct name_table *seen, const char *name)
{
    const int before = seen->count;
    return name_table_add(seen, name) == before;
}

static void move_to(int row)
{
    const struct menu *menu = service_menu(walk.cab->cabinet);
    while (menu->cursor != row)
        test_cabinet_press(walk.cab, 0,
                           menu->as_tiles       ? BUTTON_RIGHT
                           : row > menu->cursor ? BUTTON_DOWN
                                                : BUTTON_UP);
}

// Every setting changes, and there is one of each kind of file.
static void add_changes(struct import_preview *preview)
{
    static const char *const texts[][2] = {
        {"game.enabled", "flap, race"},  {"coins.currency", "CHF"},
        {"coins.pulse_worth", "0.20"},   {"tickets.worth", "0.005"},
        {"display.canvas", "1280x720"},  {"lamps.start1", "capslock"},
        {"theme.dir", "sweets"},         {"brand.colour", "#e2001a"},
        {"cabinet.name", "bar-left"},    {"event.sleep_hours", "23:00-07:00"},
        {"cabinet.day_starts", "06:00"},
    };
    struct error error;
    preview->before = preview->after = walk.settings;
    for (int i = 0; i < settings_count(); i++)
        assert_true(setting_parse(settings_at(i),
                                  setting_step(settings_at(i), &walk.settings, 1).chars,
                                  &preview->after, &error));
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_true(setting_parse(settings_find(texts[i][0], &error), texts[i][1], &preview->after,
                                  &error));
    for (enum import_item item = ITEM_LOGO; item <= ITEM_OTHER; item++)
        preview->files[preview->file_count++] = (struct file_change){item, {"summer"}, 1, 12};
    preview->link = (struct link_import){.after.role = LINK_ROLE_CABINET, .wifi.network = "Hall 4"};
    preview->change_count = settings_count();
    preview->faults =
        (struct problems){1, .first = {{"slides/3.gif: not a PNG, JPEG or SVG file"}}};
}

static void answer_stick(void)
{
    struct stick *stick = &walk.stick;
    const int64_t now = walk.cab->status.calendar;
    if (stick->request.job == STICK_NONE || walk.stick_result == TRANSFER_RESULTS)
        return;
    stick->report = (struct stick_report){
        .job = stick->request.job,
        .error = {walk.stick_result, {"flapcade.db: Input/output error"}},
        .folder = {"flapcade/bar-left"},
        .places = {{{""}, now}, {{"bar-right"}, now}, {{"bar-left"}, now, .replaced = 1}},
        .place_count = walk.stick_result == TRANSFER_DONE ? 3 : 0,
        .brought_logo = stick->task == STICK_LIST_IMPORTS,
        .preview = {.backup = {{"bar-right"}, now, 123456, 52, 3, 1200, .holds_value = true},
                    .present = {{"bar-left"}, now, 24, 1, 24}},
    };
    add_changes(&stick->report.preview.changes);
    stick->request.job = STICK_NONE;
}

// Opens the menu anew, with the settings as they were, and chooses a row on each page. Returns
// whether it is still open.
static bool follow(const struct menu_path *path)
{
    struct cabinet *cabinet = walk.cab->cabinet;
    cabinet->handover.needs_pin = false;
    flow_enter(cabinet, &service_screen);
    cabinet->wipe_ticks_left = 0;
    for (int i = 0; i < settings_count(); i++) {
        const struct text value = setting_format(settings_at(i), &walk.settings);
        if (!text_equal(value.chars, setting_format(settings_at(i), &cabinet->settings).chars))
            live_settings_set(cabinet, settings_at(i), value.chars);
    }
    cabinet->link.config.role = walk.role;
    cabinet->link.state = walk.role == LINK_ROLE_OFF ? LINK_OFF : LINK_UP;
    walk.stick = (struct stick){.can_undo = true, .has_imported_files = true};
    cabinet->parts.stick = &walk.stick;
    test_cabinet_run(walk.cab, 2);
    for (int i = 0; i < path->length; i++) {
        const struct menu *menu = service_menu(cabinet);
        if (!menu || path->rows[i] >= menu->count)
            return false;
        if (path->rows[i] == CONFIRM) {
            test_cabinet_confirm(walk.cab);
        } else {
            move_to(path->rows[i]);
            test_cabinet_press(walk.cab, 0, BUTTON_A);
        }
        answer_stick();
        test_cabinet_run(walk.cab, 1);
    }
    return service_targets(cabinet) != NULL;
}

// Pages and rows that differ only in their numbers, as those of two lamps do, count as one.
static bool is_new_place(const char *row, const char *detail)
{
    struct text name =
        text_format("%c|%s|%s|%s", 'a' + walk.role, service_title(walk.cab->cabinet), row, detail);
    char *end = name.chars;
    for (const char *at = name.chars; *at; at++)
        if (!isdigit((unsigned char)*at))
            *end++ = *at;
    *end = '\0';
    return is_new(&walk.pages, name.chars);
}

static bool is_new_page(void)
{
    const struct menu *menu = service_menu(walk.cab->cabinet);
    return is_new_place(menu && !menu->first ? menu->rows[0].label.chars : "",
                        !menu               ? ""
                        : menu->dialog.open ? menu->dialog.title.chars
                                            : menu->message.chars);
}

static void save_picture(void)
{
    struct surface picture = test_cabinet_paint(walk.cab);
    struct error error;
    assert_true(surface_write_png(
        &picture, text_format("%s/%03d.png", walk.pictures, walk.pages.count).chars, &error));
    bitmap_destroy(&picture);
}

// Checks the row at the cursor, and returns whether choosing it may lead to another page.
static bool check_row(const struct menu *menu)
{
    const struct row *row = &menu->rows[menu->cursor - menu->first];
    if (!*row->label.chars)
        complain("a blank row", row->value.chars);
    if (!*menu->help.chars && row->kind != ROW_NOTE)
        complain("no help", row->label.chars);
    // Moving on shows a new help or a row that was out of view, and otherwise nothing new.
    const bool is_new_row =
        is_new(&walk.rows, text_format("%s|%s", row->label.chars, row->value.chars).chars);
    if (is_new(&walk.rows, menu->help.chars) || (is_new_row && menu->first))
        test_cabinet_draw(walk.cab);
    const bool is_tried = row->kind == ROW_OPTION && (row->on || strstr(row->label.chars, "180"));
    return (row->kind == ROW_BUTTON || row->kind == ROW_LINK || is_tried) &&
           is_new_place(row->label.chars, "[chosen]");
}

static void visit(struct menu_path path)
{
    struct cabinet *cabinet = walk.cab->cabinet;
    if (!follow(&path) || !is_new_page())
        return;
    if (text_equal(service_title(cabinet), scene_word(cabinet, "link/title")))
        walk.to_link = path;
    if (text_equal(service_title(cabinet), scene_word(cabinet, "service/stick")))
        walk.to_stick = path;
    cabinet->scene->ticks += TICKS_PER_SECOND; // so that headings have dropped in
    test_cabinet_draw(walk.cab);
    if (walk.pictures)
        save_picture();
    const struct menu *menu = service_menu(cabinet);
    assert_true(path.length < PATH_MAX_ROWS);
    if (!menu)
        return;
    if (menu->dialog.open) {
        // Only the stick's dialogs lead on to pages, and its jobs here change nothing.
        path.rows[path.length++] = CONFIRM;
        if (walk.stick.task != STICK_NONE)
            visit(path);
        return;
    }
    if (!*service_title(cabinet) || menu->count == 0)
        complain("a blank page", "");

    bool leads_on[ROWS_MAX];
    const int count = menu->count;
    assert_true(count <= ROWS_MAX);
    for (int row = 0; row < count; row++) {
        move_to(row);
        leads_on[row] = check_row(menu);
    }
    path.length++;
    for (int row = 0; row < count; row++) {
        path.rows[path.length - 1] = row;
        if (leads_on[row])
            visit(path);
    }
}

static void add_history(struct test_cabinet *cab)
{
    static const char *const names[] = {"ABI", "MAXIMILIANE", "TOM", "ZOE", "KAI"};
    const struct game_setup setup = {.difficulty = DIFFICULTY_NORMAL, .lives = 3};
    const struct table_key key = score_key_for(cab->cabinet, games_find("flap"), &setup);
    for (int i = 0; i < 24; i++) {
        const int points = 3 + i * i * 7 % 61;
        for (int coins = 0; coins < 2; coins++)
            test_cabinet_coin(cab);
        assert_true(ledger_start_play(cab->ledger, "flap", 1, 1));
        ledger_end_play(cab->ledger,
                        &(struct play_result){key, 1, {points}, .ticks = (int64_t)points * 90});
        ledger_name_score(cab->ledger, 0, names[i % COUNT_OF(names)]);
        if (i == 12)
            ledger_collect(cab->ledger);
        cab->status.calendar += (int64_t)(i % 5) * HOUR;
        cab->status.now += (int64_t)(i % 5) * HOUR * SECOND;
        test_cabinet_run(cab, 2);
    }
    ledger_fault(cab->ledger, "sound", "No sound card");
    test_cabinet_run(cab, 5 * TICKS_PER_SECOND); // for the last coin's notice to go
}

static void add_link(struct link_view *link)
{
    *link = (struct link_view){
        .config = {.key = "K7QM-2X9D-H95H-3C4C"},
        .installed = true,
        .address = {"192.168.1.20"},
        .page = {"http://192.168.1.20:8080"},
        .has_wifi = true,
        .wifi = {.networks = {{"Hall 4", -50, .secured = true}}, .count = 1},
        .cabinet_count = 1,
        .cabinets = allocate(1, sizeof *link->cabinets),
    };
    *link->cabinets = (struct linked_cabinet){"0123456789ab", true,
                                              .status = {.name = "bar-left",
                                                         .version = "1.0",
                                                         .currency = "EUR",
                                                         .takings = {12350, 99000},
                                                         .coins = {247, 1980},
                                                         .plays = {247, 1980},
                                                         .tickets_owed = 12}};
}

// A cabinet with all that can add a page or a row.
static struct test_cabinet *create_busy_cabinet(int width, int height)
{
    static const char *const settings[][2] = {
        {"coins.mode", "paid"},
        {"coins.currency", "EUR"},
        {"coins.pulse_worth", "0.50"},
        {"tickets.enabled", "on"},
        {"event.quiet_hours", "22:00-08:00"},
    };
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    cab->status.width = width;
    cab->status.height = height;
    cab->status.under_unit = cab->status.on_kms = true;
    cab->status.modes = (struct screen_choices){{"1920x1080@60", "1280x720@60"}, 2};
    cab->status.screens = (struct screen_list){{{"HDMI-A-1@pci", "HDMI-A-1, 1920x1080"}}, 1};
    cab->status.sound = (struct sound_outputs){{{"hdmi:0", "ACME 27", SOCKET_SCREEN}}, 1, "hdmi:0"};
    for (int i = 0; i < COUNT_OF(settings); i++)
        live_settings_set(cab->cabinet, settings_find(settings[i][0], &(struct error){0}),
                          settings[i][1]);
    add_history(cab);
    add_link(&cab->cabinet->link);
    return cab;
}

// Many a help or message shows only after a failure, or with a device or a network.
static void check_unreached_words(void)
{
    const struct theme *theme = walk.cab->app->assets.theme;
    const struct name_table *names = theme_word_names(theme);
    for (int i = 0; i < names->count; i++) {
        const char *name = names->by_index[i], *word = theme_word(theme, name);
        if (strncmp(name, "service/", strlen("service/")) != 0 || strlen(word) < LONG_WORD_BYTES ||
            !is_new(&walk.rows, word))
            continue;
        struct menu menu = {0};
        if (strstr(name, "warning"))
            dialog_open(&menu.dialog, "", word, false);
        else if (strstr(name, "help"))
            menu.help = text_format("%s", word);
        else
            menu_message(&menu, word);
        if (strlen(word) >= sizeof(struct text))
            complain("longer than a text holds", name);
        const struct stage stage = {.view = renderer_begin(walk.cab->app->assets.renderer,
                                                           walk.cab->status.width,
                                                           walk.cab->status.height, ROTATION_0),
                                    .theme = theme};
        menu_draw(&menu, walk.cab->cabinet, &stage, "", NULL);
    }
}

// Each of the stick's tasks fails in every way, and then never ends.
static void visit_stick_failures(void)
{
    assert_true(walk.to_stick.length > 0 && follow(&walk.to_stick));
    const int tasks = service_menu(walk.cab->cabinet)->count;
    while (walk.stick_result++ < TRANSFER_RESULTS) {
        for (int task = 0; task < tasks; task++) {
            struct menu_path path = walk.to_stick;
            path.rows[path.length++] = task;
            visit(path);
        }
    }
    walk.stick_result = TRANSFER_DONE;
}

static void walk_in(const char *language)
{
    live_settings_set(walk.cab->cabinet, SETTING(cabinet.language), language);
    walk.settings.cabinet.language = walk.cab->cabinet->settings.cabinet.language;
    visit((struct menu_path){0});
    for (walk.role = LINK_ROLE_HUB; walk.role != LINK_ROLE_OFF; walk.role--)
        visit(walk.to_link);
    visit_stick_failures();
    assert_true(walk.pages.count > 50 && follow(&(struct menu_path){0}));
    check_unreached_words();
    name_table_finish(&walk.pages);
    walk.pages = (struct name_table){0};
}

static void walk_at(int width, int height, const char *only_language)
{
    static const char *const languages[] = {LANGUAGE_CODES};
    walk.cab = create_busy_cabinet(width, height);
    walk.settings = walk.cab->cabinet->settings;
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (!only_language || text_equal(only_language, languages[i]))
            walk_in(languages[i]);
    test_cabinet_destroy(walk.cab);
    name_table_finish(&walk.rows);
    walk.rows = (struct name_table){0};
}

TEST(no_text_of_the_menu_is_blank_cut_off_or_too_small)
{
    const char *size = getenv("MENU_SIZE"), *language = getenv("MENU_LANGUAGE");
    walk.pictures = getenv("MENU_PICTURES");
    if (size) {
        char *rest;
        const int width = (int)strtol(size, &rest, 10);
        walk_at(width, (int)strtol(rest + (*rest != '\0'), NULL, 10), language);
    } else {
        walk_at(800, 480, language);
        walk_at(720, 1280, language);
    }
    assert_int_equal(walk.complaints.count, 0);
}

RUN_TESTS(cmocka_unit_test(no_text_of_the_menu_is_blank_cut_off_or_too_small))
