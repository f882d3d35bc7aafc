#include "tests/unit/support/test_cabinet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/store_thread.h"
#include "cabinet/service/page.h"
#include "games/list.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

static const int64_t NOON_IN_JUNE_2030 = 1907755200;

static void boot(struct test_cabinet *cab)
{
    cab->share = text_format("%s", test_share());
    cab->assignments = cab->overrides;
    struct options options = {
        .config = cab->config.chars,
        .state = cab->state.chars,
        .state_given = *cab->state.chars,
        .share = cab->share.chars,
        .game = *cab->game.chars ? cab->game.chars : NULL,
        .seed = (uint64_t)cab->status.now,
    };
    char *rest = cab->assignments.chars;
    for (const char *assignment; (assignment = strtok_r(rest, " ", &rest));) {
        assert_true(config_override(&(struct config){0}, assignment, &(struct error){0}));
        options.overrides[options.override_count++] = assignment;
    }
    cab->app = app_create(&options, APP_OFFLINE);
    assert_non_null(cab->app);
    cab->controls = cab->app->controls;
    cab->ledger = cab->app->ledger;
    cab->cabinet = cab->app->cabinet;
    cab->input = (struct input_frame){0};
    cab->dispenser.dispenser = (struct dispenser){0};
    test_cabinet_run(cab, 1);
}

struct test_cabinet *test_cabinet_create(const char *game, const char *settings, const char *state)
{
    struct test_cabinet *cab = allocate(1, sizeof *cab);
    setenv("TZ", "UTC", true);
    cab->game = text_format("%s", game ? game : "");
    cab->overrides = text_format("%s", settings);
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
    app_destroy(cab->app);
    free(cab);
}

void test_cabinet_restart(struct test_cabinet *cab, bool crash)
{
    if (crash) {
        store_thread_destroy(cab->app->store);
        cab->app->store = NULL;
    }
    app_destroy(cab->app);
    boot(cab);
}

static void add_to_log(struct test_cabinet *cab, const char *event)
{
    size_t length = strlen(cab->log);
    if (length > sizeof cab->log * 3 / 4) {
        memmove(cab->log, cab->log + length / 2, length - length / 2 + 1);
        length = strlen(cab->log);
    }
    snprintf(cab->log + length, sizeof cab->log - length, "%s\n", event);
}

struct table_key test_table_key(const char *game, const char *rules)
{
    struct table_key key = {.fingerprint = games_find(game)->rules_version};
    TEXT_COPY(key.game, game);
    TEXT_COPY(key.rules, rules);
    return key;
}

void test_cabinet_run(struct test_cabinet *cab, int ticks)
{
    // To stall the disk, the app gets a store thread that answers some other ledger.
    struct store_thread *store = cab->app->store;
    struct ledger *unused = cab->disk_stalled ? ledger_create() : NULL;
    if (unused)
        cab->app->store = store_thread_create(NULL, unused);
    for (int i = 0; i < ticks; i++) {
        cab->status.calendar += (cab->status.now + TICK_NANOS) / SECOND - cab->status.now / SECOND;
        cab->status.now += TICK_NANOS;
        cab->status.dispenser =
            model_dispenser_run(&cab->dispenser, &cab->app->requests->dispenser, cab->status.now);
        app_tick(cab->app, &cab->input, &cab->status);
        cab->requests = cab->app->requests;
        for (int event = 0; event < cab->requests->event_count; event++)
            if (cab->requests->events[event].kind != LOG_TARGET)
                add_to_log(cab, log_event_format(&cab->requests->events[event]).chars);
        input_frame_clear_edges(&cab->input);
    }
    if (unused) {
        store_thread_destroy(cab->app->store);
        ledger_destroy(unused);
        cab->app->store = store;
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
    driver_find(cab, BY_STICK, label);
    const struct menu *menu = service_menu(cab->cabinet);
    assert_non_null(menu);
    return menu->cursor - menu->first;
}

void test_cabinet_choose(struct test_cabinet *cab, const char *path)
{
    driver_choose(cab, BY_STICK, path);
}

void test_cabinet_confirm(struct test_cabinet *cab)
{
    assert_true(service_menu(cab->cabinet)->dialog.open);
    test_cabinet_press(cab, 0, BUTTON_RIGHT);
    test_cabinet_press(cab, 0, BUTTON_A);
}

void test_cabinet_draw(struct test_cabinet *cab)
{
    app_draw(cab->app, cab->status.width, cab->status.height, ROTATION_0, 1);
    assert_int_equal(renderer_missing_sprites(cab->app->assets.renderer), 0);
    assert_int_equal(mixer_unknown_names(cab->app->assets.mixer), 0);
}

struct surface test_cabinet_paint(struct test_cabinet *cab)
{
    const struct surface picture = bitmap_create(cab->status.width, cab->status.height);
    test_cabinet_draw(cab);
    app_paint(cab->app, &picture, 0);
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
