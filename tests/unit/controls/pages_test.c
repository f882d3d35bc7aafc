// The service pages in a whole cabinet, worked through raw events.
#include "controls/binder.h"
#include "controls/calibrator.h"
#include "tests/unit/controls/rig.h"
#include "tests/unit/support/booth.h"

enum { BOARD = 1, PANEL = 2 };
enum { INPUT_TEST_ROW, BIND_ROW, CALIBRATE_ROW };

struct bench {
    struct booth *booth;
    struct rig rig;
};

static void run(struct bench *bench, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        bench->booth->panel = controls_tick(bench->rig.controls, bench->rig.now += TICK_NANOS);
        booth_run(bench->booth, 1);
    }
}

static void plug_in(struct bench *bench)
{
    bench->rig = (struct rig){bench->booth->controls, SECOND, 0};
    rig_plug(&bench->rig, fake_dragonrise(), "usb-1");
    rig_plug(&bench->rig, fake_touch_panel(), "usb-2");
    run(bench, 2);
}

static void press(struct bench *bench, int key, int ticks)
{
    for (int down = 1; down >= 0; down--) {
        rig_key(&bench->rig, BOARD, key, down);
        run(bench, ticks);
        booth_draw(bench->booth);
    }
}

static void choose(struct bench *bench, int row)
{
    for (int i = 0; i < 2 * row; i++) {
        rig_axis(&bench->rig, BOARD, ABS_HAT0Y, i % 2 == 0);
        run(bench, 1);
    }
    press(bench, BTN_TRIGGER, 1);
}

static struct bench open_page(const char *state, int row)
{
    struct bench bench = {.booth = booth_create("flap", "", test_path(state).chars)};
    plug_in(&bench);
    bench.booth->status.under_unit = false;
    booth_service(bench.booth);
    choose(&bench, 1);
    choose(&bench, row);
    return bench;
}

static void crash(struct bench *bench)
{
    booth_restart(bench->booth, true);
    plug_in(bench);
}

TEST(a_useless_touch_panel_is_calibrated_by_buttons_and_stays_so)
{
    struct bench bench = open_page("touch", CALIBRATE_ROW);
    choose(&bench, 0);
    for (int i = 0; i < 2 * CALIBRATOR_TARGETS; i++) {
        run(&bench, 20);
        booth_draw(bench.booth);
        const vec2 target = calibrator_target(i / 2);
        rig_touch(&bench.rig, PANEL, 0, vec(target.y / 2, 1 - target.x), i % 2 == 0);
    }
    run(&bench, 2);
    booth_draw(bench.booth);
    crash(&bench);
    rig_touch(&bench.rig, PANEL, 0, vec(0.1f, 0.3f), true);
    const vec2 at = rig_tick(&bench.rig).fingers[0].at;
    assert_true(vec_distance(at, vec(0.7f, 0.2f)) < 0.001f);
    booth_destroy(bench.booth);
}

TEST(every_step_of_the_wizard_is_drawn_and_its_bindings_are_kept)
{
    struct bench bench = open_page("bind", BIND_ROW);
    choose(&bench, 0);
    for (int step = 0; step < BINDER_STEPS; step++)
        press(&bench, BTN_TRIGGER_HAPPY1 + step, action_chute(binder_action(step)) < 0 ? 20 : 80);
    crash(&bench);
    assert_int_equal(rig_tap(&bench.rig, BOARD, BTN_TRIGGER_HAPPY9).pads[1].pressed, BUTTON_A);
    assert_true(rig_tap(&bench.rig, BOARD, BTN_TRIGGER_HAPPY1 + BINDER_STEPS - 1).quit);
    booth_destroy(bench.booth);
}

TEST(the_input_test_is_left_only_by_holding)
{
    struct bench bench = open_page("test", INPUT_TEST_ROW);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++)
            press(&bench, BTN_THUMB, 1);
        assert_int_equal(booth_shows(bench.booth, "service"), round == 0);
        if (round == 0)
            press(&bench, BTN_TRIGGER, 3 * TICKS_PER_SECOND);
    }
    booth_destroy(bench.booth);
}

RUN_TESTS(cmocka_unit_test(a_useless_touch_panel_is_calibrated_by_buttons_and_stays_so),
          cmocka_unit_test(every_step_of_the_wizard_is_drawn_and_its_bindings_are_kept),
          cmocka_unit_test(the_input_test_is_left_only_by_holding))
