#include "tests/unit/support/test_cabinet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/page.h"
#include "controls/controls.h"
#include "games/list.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"

static const int64_t NOON_IN_JUNE_2030 = 1907755200;

static void hear_store(struct test_cabinet *cab)
{
    if (!cab->disk_stalled)
        store_thread_wait(cab->store);
}

static void boot(struct test_cabinet *cab)
{
    struct problems problems = {0};
    cab->controls = controls_create(test_share(), &problems);
    cab->ledger = ledger_create();
    cab->store = store_thread_create(*cab->state.chars ? cab->state.chars : NULL, cab->ledger);
    cab->cabinet = cabinet_create(&(struct cabinet_parts){
        .theme = cab->assets.theme,
        .config = &cab->config,
        .sprites = cab->assets.sprites,
        .level_cache = cab->assets.level_cache,
        .ledger = cab->ledger,
        .controls = cab->controls,
        .only_game = cab->assets.only_game,
        .seed = (uint64_t)cab->status.now,
    });
    cab->input = (struct input_frame){0};
    hear_store(cab);
    test_cabinet_run(cab, 1);
}

static void halt(struct test_cabinet *cab, bool crash)
{
    if (crash)
        store_thread_destroy(cab->store);
    cabinet_destroy(cab->cabinet);
    if (!crash)
        store_thread_destroy(cab->store);
    ledger_destroy(cab->ledger);
    controls_destroy(cab->controls);
}

struct test_cabinet *test_cabinet_create(const char *game, const char *settings, const char *state)
{
    struct test_cabinet *cab = allocate(1, sizeof *cab);
    struct problems problems = {0};
    struct error error;
    setenv("TZ", "UTC", true);
    config_load(&cab->config, NULL, NULL, &problems);
    struct text list = text_format("%s", settings);
    char *rest = list.chars;
    for (const char *assignment; (assignment = strtok_r(rest, " ", &rest));)
        assert_true(config_override(&cab->config, assignment, &error));
    assert_true(assets_init(&cab->assets, test_share(),
                            config_resolve(&cab->config, NULL).theme.dir.chars,
                            game ? games_find(game) : NULL, &problems));

    if (state)
        cab->state = test_path(state);
    cab->status = (struct machine_status){
        .calendar = NOON_IN_JUNE_2030,
        .has_picture = true,
        .width = 800,
        .height = 480,
        .styles = (1 << STYLE_COUNT) - 1,
        .pads = MAX_PLAYERS,
    };
    boot(cab);
    return cab;
}

void test_cabinet_destroy(struct test_cabinet *cab)
{
    halt(cab, false);
    assets_finish(&cab->assets);
    free(cab);
}

void test_cabinet_restart(struct test_cabinet *cab, bool crash)
{
    halt(cab, crash);
    boot(cab);
}

static void note(struct test_cabinet *cab, const char *event)
{
    size_t length = strlen(cab->log);
    if (length > sizeof cab->log * 3 / 4) {
        memmove(cab->log, cab->log + length / 2, length - length / 2 + 1);
        length = strlen(cab->log);
    }
    snprintf(cab->log + length, sizeof cab->log - length, "%s\n", event);
}

void test_cabinet_run(struct test_cabinet *cab, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        cab->status.calendar += (cab->status.now + TICK_NANOS) / SECOND - cab->status.now / SECOND;
        cab->status.now += TICK_NANOS;
        cab->requests = cabinet_tick(cab->cabinet, &cab->input, &cab->status);
        mixer_submit(cab->assets.mixer, &cab->requests->cues);
        for (int event = 0; event < cab->requests->event_count; event++)
            note(cab, log_event_format(&cab->requests->events[event]).chars);
        hear_store(cab);
        input_frame_clear_edges(&cab->input);
    }
}

void test_cabinet_run_to(struct test_cabinet *cab, const char *screen, int most_seconds)
{
    for (int i = 0; i < most_seconds * TICKS_PER_SECOND && !test_cabinet_shows(cab, screen); i++)
        test_cabinet_run(cab, 1);
    assert_string_equal(cabinet_screen(cab->cabinet), screen);
}

void test_cabinet_press(struct test_cabinet *cab, int pad, enum button button)
{
    for (int down = 1; down >= 0; down--) {
        pad_set(&cab->input.pads[pad], button, down);
        test_cabinet_run(cab, 1);
    }
}

void test_cabinet_touch(struct test_cabinet *cab, float x, float y)
{
    const struct rect screen = view_of_screen(NULL, cab->status.width, cab->status.height).bounds;
    for (int down = 1; down >= 0; down--) {
        finger_set(&cab->input.fingers[0], vec(x / screen.width, y / screen.height), down);
        test_cabinet_run(cab, 1);
    }
}

void test_cabinet_coin(struct test_cabinet *cab)
{
    cab->input.coin_pulses[0]++;
    test_cabinet_run(cab, 2);
}

void test_cabinet_service(struct test_cabinet *cab)
{
    cab->input.service = true;
    test_cabinet_run(cab, 2);
}

void test_cabinet_hold(struct test_cabinet *cab, int pad, enum button button, int ticks)
{
    pad_set(&cab->input.pads[pad], button, true);
    test_cabinet_run(cab, ticks);
    pad_set(&cab->input.pads[pad], button, false);
    test_cabinet_run(cab, 1);
}

int test_cabinet_find_row(struct test_cabinet *cab, const char *label)
{
    const struct menu *menu = service_menu(cab->cabinet);
    assert_non_null(menu);
    for (int moves = 0; moves <= menu->count; moves++) {
        const int shown = menu->cursor - menu->first;
        if (shown >= 0 && strncmp(menu->rows[shown].label.chars, label, strlen(label)) == 0)
            return shown;
        test_cabinet_press(cab, 0, BUTTON_DOWN);
    }
    fail_msg("the menu has no row \"%s\"", label);
    return 0;
}

void test_cabinet_choose(struct test_cabinet *cab, const char *path)
{
    struct text labels = text_format("%s", path);
    for (char *rest = labels.chars; rest;) {
        test_cabinet_find_row(cab, strsep(&rest, "/"));
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_draw(cab);
    }
}

void test_cabinet_confirm(struct test_cabinet *cab)
{
    assert_true(service_menu(cab->cabinet)->dialog.open);
    test_cabinet_press(cab, 0, BUTTON_RIGHT);
    test_cabinet_press(cab, 0, BUTTON_A);
}

void test_cabinet_draw(struct test_cabinet *cab)
{
    const struct view screen =
        renderer_begin(cab->assets.renderer, cab->status.width, cab->status.height, ROTATION_0);
    cabinet_draw(cab->cabinet, &screen, 1);
    assert_int_equal(renderer_missing_sprites(cab->assets.renderer), 0);
    assert_int_equal(mixer_unknown_names(cab->assets.mixer), 0);
}

struct surface test_cabinet_paint(struct test_cabinet *cab)
{
    const struct surface picture = bitmap_create(cab->status.width, cab->status.height);
    test_cabinet_draw(cab);
    renderer_paint(cab->assets.renderer, &picture, 0);
    return picture;
}

bool test_cabinet_shows(const struct test_cabinet *cab, const char *screen)
{
    return text_equal(cabinet_screen(cab->cabinet), screen);
}

bool test_cabinet_logged(const struct test_cabinet *cab, const char *event)
{
    return strstr(cab->log, text_format("%s\n", event).chars) != NULL;
}

int64_t test_cabinet_counter(const struct test_cabinet *cab, const char *name)
{
    return money_counter(&ledger_books(cab->ledger)->money, name).lifetime;
}
