// The service pages in a whole cabinet, worked through raw events.
#include "cabinet/service/menu_layout.h"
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

enum { ALL_ROW, ONE_ROW, COINS_ROW };
enum { SKIP_ROW, AGAIN_ROW, BACK_ROW, FINISH_ROW, CANCEL_ROW, ANYWAY_ROW };
enum { SAVE_ROW, DOOR_ROW };

TEST(every_question_of_the_wizard_is_drawn_and_its_answers_are_kept)
{
    struct bench bench = open_page("bind", BIND_ROW);
    choose(&bench, ALL_ROW);
    const int questions = MAX_PLAYERS * BUTTONS_PER_PLAYER + ACTION_QUIT - ACTION_SERVICE + 1;
    for (int i = 0; i < questions; i++)
        press(&bench, BTN_TRIGGER_HAPPY1 + i, 20);
    choose(&bench, SAVE_ROW);
    crash(&bench);
    assert_int_equal(rig_tap(&bench.rig, BOARD, BTN_TRIGGER_HAPPY9).pads[1].pressed, BUTTON_A);
    assert_true(rig_tap(&bench.rig, BOARD, BTN_TRIGGER_HAPPY1 + questions - 1).quit);
    booth_destroy(bench.booth);
}

static bool is_bound(const struct bench *bench, enum action action)
{
    return *controls_binding(bench->rig.controls, action).chars;
}

TEST(the_fire_button_becomes_the_door_switch_only_if_another_button_says_so)
{
    struct bench bench = open_page("door", BIND_ROW);
    choose(&bench, ONE_ROW);
    choose(&bench, DOOR_ROW);
    press(&bench, BTN_TRIGGER, 30);
    choose(&bench, ANYWAY_ROW);
    for (int i = 0; i < 5; i++)
        press(&bench, BTN_TRIGGER, 30);
    assert_false(is_bound(&bench, ACTION_DOOR));
    press(&bench, BTN_THUMB2, 1);
    choose(&bench, SAVE_ROW);
    assert_true(rig_tap(&bench.rig, BOARD, BTN_TRIGGER).door_switch);
    booth_destroy(bench.booth);
}

static void choose_by_one_button(struct bench *bench, int row)
{
    for (int i = 0; i <= row; i++)
        press(bench, BTN_TRIGGER, i < row ? 1 : 45);
}

static void touch(struct bench *bench, struct rect area)
{
    const vec2 at = rect_centre(area);
    booth_touch(bench->booth, at.x, at.y);
    booth_draw(bench->booth);
}

TEST(the_coin_check_is_worked_by_stick_by_one_button_and_by_touch)
{
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        struct bench bench = open_page(text_format("coins-%d", style).chars, BIND_ROW);
        choose(&bench, COINS_ROW);
        bench.booth->status.styles = 1u << style;
        press(&bench, BTN_BASE3, 4);
        run(&bench, 80);
        if (style == STYLE_TOUCH) {
            const struct rect screen = scene_screen(bench.booth->cabinet).bounds;
            const struct menu_layout layout = menu_lay_out(screen);
            touch(&bench, rect_shift(screen, vec(0, 193)));
            touch(&bench, menu_row_area(&layout, SAVE_ROW));
        } else {
            press(&bench, BTN_TRIGGER, 4);
            run(&bench, 80);
            (style == STYLE_STICK ? choose : choose_by_one_button)(&bench, SKIP_ROW);
            (style == STYLE_STICK ? choose : choose_by_one_button)(&bench, SAVE_ROW);
        }
        run(&bench, 2);
        assert_false(booth_logged(bench.booth, "coin credits=1"));
        crash(&bench);
        assert_true(controls_coins_are_bound(bench.rig.controls));
        assert_true(is_bound(&bench, ACTION_COIN1) && !is_bound(&bench, ACTION_COIN2));
        booth_destroy(bench.booth);
    }
}

TEST(a_cancelled_or_forgotten_wizard_changes_nothing_and_gives_the_controls_back)
{
    for (int forgotten = 0; forgotten < 2; forgotten++) {
        struct bench bench = open_page(forgotten ? "forgotten" : "cancelled", BIND_ROW);
        choose(&bench, COINS_ROW);
        for (int i = 0; i < 2; i++) {
            press(&bench, BTN_BASE3, 4);
            run(&bench, 80);
        }
        if (forgotten)
            booth_run_to(bench.booth, "attract", 200);
        else
            choose(&bench, CANCEL_ROW);
        assert_false(is_bound(&bench, ACTION_COIN1));
        assert_int_equal(rig_tap(&bench.rig, BOARD, BTN_BASE3).coin_pulses[0], 1);
        booth_destroy(bench.booth);
    }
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

RUN_TESTS(
    cmocka_unit_test(a_useless_touch_panel_is_calibrated_by_buttons_and_stays_so),
    cmocka_unit_test(every_question_of_the_wizard_is_drawn_and_its_answers_are_kept),
    cmocka_unit_test(the_fire_button_becomes_the_door_switch_only_if_another_button_says_so),
    cmocka_unit_test(the_coin_check_is_worked_by_stick_by_one_button_and_by_touch),
    cmocka_unit_test(a_cancelled_or_forgotten_wizard_changes_nothing_and_gives_the_controls_back),
    cmocka_unit_test(the_input_test_is_left_only_by_holding))
