// The service pages in a whole cabinet, worked through raw events.
#include "cabinet/scene.h"
#include "controls/calibrator.h"
#include "tests/unit/controls/fixture.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test_cabinet.h"

enum { BOARD = 1, TOUCHSCREEN = 2 };

struct page_fixture {
    struct test_cabinet *cab;
    struct controls_fixture fixture;
};

static void run(struct page_fixture *pages, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        pages->cab->input =
            controls_tick(pages->fixture.controls, pages->fixture.now += TICK_NANOS);
        test_cabinet_run(pages->cab, 1);
    }
}

static void plug_in(struct page_fixture *pages)
{
    pages->fixture = (struct controls_fixture){pages->cab->controls, SECOND, 0};
    fixture_plug(&pages->fixture, fake_dragonrise(), "usb-1");
    fixture_plug(&pages->fixture, fake_touchscreen(), "usb-2");
    run(pages, 2);
}

static void press(struct page_fixture *pages, int key, int ticks)
{
    for (int down = 1; down >= 0; down--) {
        fixture_key(&pages->fixture, BOARD, key, down);
        run(pages, ticks);
        test_cabinet_draw(pages->cab);
    }
}

static void choose(struct page_fixture *pages, int row)
{
    for (int i = 0; i < 2 * row; i++) {
        fixture_axis(&pages->fixture, BOARD, ABS_HAT0Y, i % 2 == 0);
        run(pages, 1);
    }
    press(pages, BTN_TRIGGER, 1);
}

static struct page_fixture open_page(const char *state, const char *path)
{
    struct page_fixture pages = {.cab = test_cabinet_create("flap", "", test_path(state).chars)};
    plug_in(&pages);
    pages.cab->status.under_unit = false;
    test_cabinet_service(pages.cab);
    test_cabinet_choose(pages.cab, text_format("Controls and tests/%s", path).chars);
    return pages;
}

static void crash(struct page_fixture *pages)
{
    test_cabinet_restart(pages->cab, true);
    plug_in(pages);
}

TEST(a_useless_touchscreen_is_calibrated_by_buttons_and_stays_so)
{
    struct page_fixture pages = open_page("touch", "Calibrate touch/Begin");
    for (int i = 0; i < 2 * CALIBRATOR_TARGETS; i++) {
        run(&pages, 20);
        test_cabinet_draw(pages.cab);
        const vec2 target = calibrator_target(i / 2);
        fixture_touch(&pages.fixture, TOUCHSCREEN, 0, vec(target.y / 2, 1 - target.x), i % 2 == 0);
    }
    run(&pages, 2);
    test_cabinet_draw(pages.cab);
    crash(&pages);
    fixture_touch(&pages.fixture, TOUCHSCREEN, 0, vec(0.1f, 0.3f), true);
    const vec2 at = fixture_tick(&pages.fixture).fingers[0].at;
    assert_true(vec_distance(at, vec(0.7f, 0.2f)) < 0.001f);
    test_cabinet_destroy(pages.cab);
}

// The wizard's own menus, which `test_cabinet_choose` cannot see.
enum { SKIP_ROW, AGAIN_ROW, BACK_ROW, FINISH_ROW, CANCEL_ROW, ANYWAY_ROW };
enum { SAVE_ROW };

TEST(every_question_of_the_wizard_is_drawn_and_its_answers_are_kept)
{
    struct page_fixture pages = open_page("bind", "Bind buttons/Bind all buttons");
    const int questions = MAX_PLAYERS * BUTTONS_PER_PLAYER + ACTION_QUIT - ACTION_SERVICE + 1;
    for (int i = 0; i < questions; i++)
        press(&pages, BTN_TRIGGER_HAPPY1 + i, 20);
    choose(&pages, SAVE_ROW);
    crash(&pages);
    assert_int_equal(fixture_tap(&pages.fixture, BOARD, BTN_TRIGGER_HAPPY9).pads[1].pressed,
                     BUTTON_A);
    assert_true(fixture_tap(&pages.fixture, BOARD, BTN_TRIGGER_HAPPY1 + questions - 1).quit);
    test_cabinet_destroy(pages.cab);
}

static bool is_bound(const struct page_fixture *pages, enum action action)
{
    return *controls_binding(pages->fixture.controls, action).chars;
}

TEST(the_fire_button_becomes_the_door_switch_only_if_another_button_says_so)
{
    struct page_fixture pages =
        open_page("door", "Bind buttons/Bind one button/Door switch (no PIN)");
    press(&pages, BTN_TRIGGER, 30);
    choose(&pages, ANYWAY_ROW);
    for (int i = 0; i < 5; i++)
        press(&pages, BTN_TRIGGER, 30);
    assert_false(is_bound(&pages, ACTION_DOOR));
    press(&pages, BTN_THUMB2, 1);
    choose(&pages, SAVE_ROW);
    assert_true(fixture_tap(&pages.fixture, BOARD, BTN_TRIGGER).door_switch);
    test_cabinet_destroy(pages.cab);
}

static void choose_by_one_button(struct page_fixture *pages, int row)
{
    for (int i = 0; i <= row; i++)
        press(pages, BTN_TRIGGER, i < row ? 1 : 45);
}

static void touch(struct page_fixture *pages, struct rect area)
{
    const vec2 at = rect_centre(area);
    test_cabinet_touch(pages->cab, at.x, at.y);
    test_cabinet_draw(pages->cab);
}

TEST(the_coin_check_is_worked_by_stick_by_one_button_and_by_touch)
{
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        struct page_fixture pages =
            open_page(text_format("coins-%d", style).chars, "Bind buttons/Bind the coin inputs");
        pages.cab->status.styles = 1u << style;
        press(&pages, BTN_BASE3, 4);
        run(&pages, 80);
        if (style == STYLE_TOUCH) {
            const struct rect screen = scene_screen(pages.cab->cabinet).bounds;
            touch(&pages, rect_shift(screen, vec(0, 193)));
            touch(&pages, driver_find(pages.cab, BY_TOUCH, "Save"));
        } else {
            press(&pages, BTN_TRIGGER, 4);
            run(&pages, 80);
            (style == STYLE_STICK ? choose : choose_by_one_button)(&pages, SKIP_ROW);
            (style == STYLE_STICK ? choose : choose_by_one_button)(&pages, SAVE_ROW);
        }
        run(&pages, 2);
        assert_false(test_cabinet_logged(pages.cab, "coin credits=1"));
        crash(&pages);
        assert_true(controls_coins_are_bound(pages.fixture.controls));
        assert_true(is_bound(&pages, ACTION_COIN1) && !is_bound(&pages, ACTION_COIN2));
        test_cabinet_destroy(pages.cab);
    }
}

TEST(a_cancelled_or_forgotten_wizard_changes_nothing_and_gives_the_controls_back)
{
    for (int forgotten = 0; forgotten < 2; forgotten++) {
        struct page_fixture pages =
            open_page(forgotten ? "forgotten" : "cancelled", "Bind buttons/Bind the coin inputs");
        for (int i = 0; i < 2; i++) {
            press(&pages, BTN_BASE3, 4);
            run(&pages, 80);
        }
        if (forgotten)
            test_cabinet_run_to(pages.cab, "attract", 200);
        else
            choose(&pages, CANCEL_ROW);
        assert_false(is_bound(&pages, ACTION_COIN1));
        assert_int_equal(fixture_tap(&pages.fixture, BOARD, BTN_BASE3).coin_pulses[0], 1);
        test_cabinet_destroy(pages.cab);
    }
}

TEST(the_input_test_is_left_only_by_holding)
{
    struct page_fixture pages = open_page("test", "Input test");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++)
            press(&pages, BTN_THUMB, 1);
        assert_int_equal(test_cabinet_shows(pages.cab, "service"), round == 0);
        if (round == 0)
            press(&pages, BTN_TRIGGER, 3 * TICKS_PER_SECOND);
    }
    test_cabinet_destroy(pages.cab);
}

RUN_TESTS(
    cmocka_unit_test(a_useless_touchscreen_is_calibrated_by_buttons_and_stays_so),
    cmocka_unit_test(every_question_of_the_wizard_is_drawn_and_its_answers_are_kept),
    cmocka_unit_test(the_fire_button_becomes_the_door_switch_only_if_another_button_says_so),
    cmocka_unit_test(the_coin_check_is_worked_by_stick_by_one_button_and_by_touch),
    cmocka_unit_test(a_cancelled_or_forgotten_wizard_changes_nothing_and_gives_the_controls_back),
    cmocka_unit_test(the_input_test_is_left_only_by_holding))
