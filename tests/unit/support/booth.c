#include "tests/unit/support/booth.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/page.h"
#include "controls/controls.h"
#include "games/list.h"
#include "gfx/bitmap.h"
#include "tests/unit/support/test.h"

static const int64_t NOON_IN_JUNE_2030 = 1907755200;

static void hear_store(struct booth *booth)
{
    if (!booth->disk_stalled)
        store_thread_wait(booth->store);
}

static void boot(struct booth *booth)
{
    struct problems problems = {0};
    booth->controls = controls_create(test_share(), &problems);
    booth->ledger = ledger_create();
    booth->store =
        store_thread_create(*booth->state.chars ? booth->state.chars : NULL, booth->ledger);
    booth->cabinet = cabinet_create(&(struct cabinet_parts){
        .theme = booth->media.theme,
        .config = &booth->config,
        .sprites = booth->media.sprites,
        .shelf = booth->media.shelf,
        .ledger = booth->ledger,
        .controls = booth->controls,
        .only_game = booth->media.only_game,
        .seed = (uint64_t)booth->status.now,
    });
    booth->panel = (struct panel){0};
    hear_store(booth);
    booth_run(booth, 1);
}

static void halt(struct booth *booth, bool crash)
{
    if (crash)
        store_thread_destroy(booth->store);
    cabinet_destroy(booth->cabinet);
    if (!crash)
        store_thread_destroy(booth->store);
    ledger_destroy(booth->ledger);
    controls_destroy(booth->controls);
}

struct booth *booth_create(const char *game, const char *settings, const char *state)
{
    struct booth *booth = allocate(1, sizeof *booth);
    struct problems problems = {0};
    struct error error;
    setenv("TZ", "UTC", true);
    config_load(&booth->config, NULL, NULL, &problems);
    struct text list = text_format("%s", settings);
    char *rest = list.chars;
    for (const char *assignment; (assignment = strtok_r(rest, " ", &rest));)
        assert_true(config_override(&booth->config, assignment, &error));
    assert_true(media_init(&booth->media, test_share(),
                           config_resolve(&booth->config, NULL).theme.dir.chars,
                           game ? games_find(game) : NULL, &problems));

    if (state)
        booth->state = test_path(state);
    booth->status = (struct machine_status){
        .calendar = NOON_IN_JUNE_2030,
        .has_picture = true,
        .width = 800,
        .height = 480,
        .styles = (1 << STYLE_COUNT) - 1,
        .pads = MAX_PLAYERS,
    };
    boot(booth);
    return booth;
}

void booth_destroy(struct booth *booth)
{
    halt(booth, false);
    media_finish(&booth->media);
    free(booth);
}

void booth_restart(struct booth *booth, bool crash)
{
    halt(booth, crash);
    boot(booth);
}

static void note(struct booth *booth, const char *event)
{
    size_t length = strlen(booth->log);
    if (length > sizeof booth->log * 3 / 4) {
        memmove(booth->log, booth->log + length / 2, length - length / 2 + 1);
        length = strlen(booth->log);
    }
    snprintf(booth->log + length, sizeof booth->log - length, "%s\n", event);
}

void booth_run(struct booth *booth, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        booth->status.calendar +=
            (booth->status.now + TICK_NANOS) / SECOND - booth->status.now / SECOND;
        booth->status.now += TICK_NANOS;
        booth->requests = cabinet_tick(booth->cabinet, &booth->panel, &booth->status);
        mixer_submit(booth->media.mixer, &booth->requests->cues);
        for (int event = 0; event < booth->requests->event_count; event++)
            note(booth, log_event_format(&booth->requests->events[event]).chars);
        hear_store(booth);
        panel_next_tick(&booth->panel);
    }
}

void booth_run_to(struct booth *booth, const char *screen, int most_seconds)
{
    for (int i = 0; i < most_seconds * TICKS_PER_SECOND && !booth_shows(booth, screen); i++)
        booth_run(booth, 1);
    assert_string_equal(cabinet_screen(booth->cabinet), screen);
}

void booth_press(struct booth *booth, int pad, enum button button)
{
    for (int down = 1; down >= 0; down--) {
        pad_set(&booth->panel.pads[pad], button, down);
        booth_run(booth, 1);
    }
}

void booth_touch(struct booth *booth, float x, float y)
{
    const struct rect screen =
        view_of_screen(NULL, booth->status.width, booth->status.height).bounds;
    for (int down = 1; down >= 0; down--) {
        finger_set(&booth->panel.fingers[0], vec(x / screen.width, y / screen.height), down);
        booth_run(booth, 1);
    }
}

void booth_coin(struct booth *booth)
{
    booth->panel.coin_pulses[0]++;
    booth_run(booth, 2);
}

void booth_service(struct booth *booth)
{
    booth->panel.service = true;
    booth_run(booth, 2);
}

void booth_hold(struct booth *booth, int pad, enum button button, int ticks)
{
    pad_set(&booth->panel.pads[pad], button, true);
    booth_run(booth, ticks);
    pad_set(&booth->panel.pads[pad], button, false);
    booth_run(booth, 1);
}

int booth_find_row(struct booth *booth, const char *label)
{
    const struct menu *menu = service_menu(booth->cabinet);
    assert_non_null(menu);
    for (int moves = 0; moves <= menu->count; moves++) {
        const int shown = menu->cursor - menu->first;
        if (shown >= 0 && strncmp(menu->rows[shown].label.chars, label, strlen(label)) == 0)
            return shown;
        booth_press(booth, 0, BUTTON_DOWN);
    }
    fail_msg("the menu has no row \"%s\"", label);
    return 0;
}

void booth_choose(struct booth *booth, const char *path)
{
    struct text labels = text_format("%s", path);
    for (char *rest = labels.chars; rest;) {
        booth_find_row(booth, strsep(&rest, "/"));
        booth_press(booth, 0, BUTTON_A);
        booth_draw(booth);
    }
}

void booth_confirm(struct booth *booth)
{
    assert_true(service_menu(booth->cabinet)->dialog.open);
    booth_press(booth, 0, BUTTON_RIGHT);
    booth_press(booth, 0, BUTTON_A);
}

void booth_draw(struct booth *booth)
{
    const struct view screen = renderer_begin(booth->media.renderer, booth->status.width,
                                              booth->status.height, ROTATION_0);
    cabinet_draw(booth->cabinet, &screen, 1);
    assert_int_equal(renderer_missing_sprites(booth->media.renderer), 0);
    assert_int_equal(mixer_unknown_names(booth->media.mixer), 0);
}

struct surface booth_paint(struct booth *booth)
{
    const struct surface picture = bitmap_create(booth->status.width, booth->status.height);
    booth_draw(booth);
    renderer_paint(booth->media.renderer, &picture, 0);
    return picture;
}

bool booth_shows(const struct booth *booth, const char *screen)
{
    return text_equal(cabinet_screen(booth->cabinet), screen);
}

bool booth_logged(const struct booth *booth, const char *event)
{
    return strstr(booth->log, text_format("%s\n", event).chars) != NULL;
}

int64_t booth_counter(const struct booth *booth, const char *name)
{
    return money_counter(&ledger_books(booth->ledger)->money, name).lifetime;
}
