// The ways into the service menu, its PIN, and the power key.
#include <string.h>

#include "app/commands.h"
#include "cabinet/service/page.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND, MINUTES = 60 * SECONDS };

static const vec2 CORNER = {0.02f, 0.98f};

static struct booth *paid_booth(void)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid game.lives=1", NULL);
    booth_coin(booth);
    booth_coin(booth);
    return booth;
}

static void expect_no_service(struct booth *booth, int seconds)
{
    booth_run(booth, seconds * SECONDS);
    assert_false(booth_logged(booth, "screen name=service"));
}

TEST(two_buttons_together_or_one_finger_in_a_corner_open_it_once_and_cost_nothing)
{
    for (int by_touch = 0; by_touch <= 1; by_touch++) {
        struct booth *booth = paid_booth();
        finger_set(&booth->panel.fingers[0], CORNER, by_touch);
        pad_set(&booth->panel.pads[0], BUTTON_START, !by_touch);
        booth_run(booth, by_touch ? 0 : TICKS_FROM_MS(100));
        pad_set(&booth->panel.pads[0], BUTTON_A, !by_touch);
        booth_run(booth, 5 * SECONDS - 1);
        booth_draw(booth);
        assert_false(booth_shows(booth, "service"));
        booth_run(booth, 1);
        assert_true(booth_shows(booth, "service"));
        assert_int_equal(ledger_credits(booth->ledger).count, 2);

        booth_run_to(booth, "attract", 121);
        *booth->log = '\0';
        expect_no_service(booth, 20);
        assert_int_equal(booth_counter(booth, "plays"), 0);
        booth_destroy(booth);
    }
}

TEST(a_palm_in_a_corner_ends_no_play)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", NULL);
    finger_set(&booth->panel.fingers[9], CORNER, true);
    booth_run(booth, 10);
    booth_coin(booth);
    for (int i = 0; i < 7; i++) {
        booth_run(booth, 43);
        booth_touch(booth, 400, 240);
    }
    expect_no_service(booth, 90);
    assert_true(booth_logged(booth, "screen name=result"));
    booth_destroy(booth);
}

TEST(two_children_who_each_hold_a_button_get_their_play)
{
    struct booth *booth = paid_booth();
    pad_set(&booth->panel.pads[0], BUTTON_A, true);
    booth_run(booth, TICKS_FROM_MS(100) + 1);
    pad_set(&booth->panel.pads[1], BUTTON_A, true);
    expect_no_service(booth, 60);
    assert_true(booth_logged(booth, "start game=flap players=2"));
    assert_true(booth_logged(booth, "screen name=result"));
    booth_destroy(booth);
}

TEST(any_new_press_cancels_the_hold_and_the_play_is_whole)
{
    struct booth *booth = paid_booth();
    pad_set(&booth->panel.pads[0], BUTTON_START | BUTTON_B, true);
    booth_run(booth, 4 * SECONDS);
    assert_int_equal(cabinet_play(booth->cabinet)->ticks, 0);
    booth_press(booth, 0, BUTTON_A);
    expect_no_service(booth, 20);
    assert_true(booth_logged(booth, "start game=flap players=1"));
    booth_destroy(booth);
}

TEST(a_stuck_switch_is_no_part_of_a_hold_and_hinders_none)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid controls.style=button", NULL);
    booth->status.under_unit = true;
    pad_set(&booth->panel.pads[1], BUTTON_B | BUTTON_RIGHT, true);
    booth_run(booth, SECONDS);
    booth_hold(booth, 0, BUTTON_A, 6 * SECONDS);
    expect_no_service(booth, 0);
    booth_hold(booth, 0, BUTTON_A | BUTTON_START, 5 * SECONDS);
    assert_true(booth_shows(booth, "service"));

    // Twelve taps lead to Cancel, if nothing else moves the cursor.
    for (int taps = 0; taps < 12; taps++)
        booth_press(booth, 0, BUTTON_A);
    booth_hold(booth, 0, BUTTON_A, 40);
    assert_true(booth_shows(booth, "attract"));
    booth_destroy(booth);
}

TEST(under_the_unit_nothing_but_the_door_switch_ends_a_play)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth->status.under_unit = true;
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 0, BUTTON_A);
    pad_set(&booth->panel.pads[0], BUTTON_A | BUTTON_B, true);
    booth_run(booth, 6 * SECONDS);
    booth_service(booth);
    assert_true(booth_shows(booth, "play"));

    crowd_leave(&booth->panel);
    booth->panel.door_switch = true;
    booth_service(booth);
    booth_choose(booth, "Give a credit");
    assert_int_equal(booth_counter(booth, "credits_service"), 1);
    booth_destroy(booth);
}

TEST(outside_the_unit_only_a_paid_cabinet_on_kms_asks_for_the_pin)
{
    for (int i = 0; i < 4; i++) {
        const bool paid = i & 1, on_kms = i & 2;
        struct booth *booth = booth_create("flap", paid ? "coins.mode=paid" : "", NULL);
        booth->status.on_kms = on_kms;
        booth_service(booth);
        assert_int_equal(service_menu(booth->cabinet) == NULL, paid && on_kms);
        booth_destroy(booth);
    }
}

static struct booth *locked_booth(const char *state)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", state);
    booth->status.under_unit = true;
    ledger_set_pin(booth->ledger, "4056");
    booth_run(booth, 2);
    return booth;
}

static void type(struct booth *booth, const char *keys)
{
    TEXT_COPY(booth->panel.typed, keys);
    booth_run(booth, 1);
}

// Opens the keypad, types, and leaves again. Returns whether the menu opened.
static bool pin_opens(struct booth *booth, const char *pin)
{
    booth_service(booth);
    type(booth, pin);
    type(booth, "\n");
    booth_draw(booth);
    const bool opened = service_menu(booth->cabinet) != NULL;
    if (opened)
        booth_press(booth, 0, BUTTON_B);
    else
        type(booth, "\033");
    assert_true(booth_shows(booth, "attract"));
    return opened;
}

static void guess_wrongly(struct booth *booth, int times)
{
    for (int i = 0; i < times; i++) {
        booth_run(booth, pin_guard_wait(booth->cabinet) * SECONDS);
        assert_false(pin_opens(booth, "1111"));
    }
}

TEST(the_keypad_works_by_touch_and_takes_no_coins_meanwhile)
{
    struct booth *booth = locked_booth(NULL);
    booth_service(booth);
    assert_false(booth->requests->lamps.accept_coins);
    booth_touch(booth, 400, 451);
    assert_true(booth_shows(booth, "attract") && booth->requests->lamps.accept_coins);

    booth_service(booth);
    static const vec2 keys[] = {{294, 258}, {400, 394}, {400, 258}, {506, 258}, {506, 394}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        booth_touch(booth, keys[i].x, keys[i].y);
    assert_true(booth_logged(booth, "pin right=yes"));
    booth_destroy(booth);
}

TEST(the_door_switch_opens_the_menu_from_the_keypad_too)
{
    struct booth *booth = locked_booth(NULL);
    booth_service(booth);
    booth->panel.door_switch = true;
    booth_service(booth);
    assert_non_null(service_menu(booth->cabinet));
    booth_destroy(booth);
}

TEST(no_stray_key_costs_a_paid_play_or_its_name)
{
    struct booth *booth = booth_create("hop", "coins.mode=paid", NULL);
    booth_coin(booth);
    booth->status.on_kms = true;
    for (int ticks = 0; !booth_shows(booth, "initials"); ticks++) {
        assert_true(ticks < MINUTES);
        pad_set(&booth->panel.pads[0], BUTTON_A, ticks < 300 && ticks % 48 == 0);
        booth->panel.service = booth->panel.quit = booth->panel.power = ticks % 2;
        booth_run(booth, 1);
        assert_int_equal(booth->requests->exit, EXIT_NONE);
    }
    booth_destroy(booth);
}

TEST(a_restart_shortens_no_wait_and_brings_back_none)
{
    struct booth *booth = locked_booth("pin");
    guess_wrongly(booth, 12);
    assert_in_range(pin_guard_wait(booth->cabinet), 300, 320);
    booth_restart(booth, true);
    assert_false(pin_opens(booth, "4056"));
    booth_run(booth, 320 * SECONDS);
    booth_restart(booth, true);
    assert_true(pin_opens(booth, "4056"));
    booth_destroy(booth);
}

TEST(wrong_tries_decay_and_a_new_pin_clears_them)
{
    struct booth *booth = locked_booth(NULL);
    for (int i = 0; i < 6; i++)
        assert_false(pin_opens(booth, "1"));
    assert_int_equal(pin_guard_wait(booth->cabinet), 0);

    guess_wrongly(booth, 3);
    assert_int_equal(pin_guard_wait(booth->cabinet), 5);
    booth_run(booth, 21 * MINUTES);
    guess_wrongly(booth, 1);
    assert_int_equal(pin_guard_wait(booth->cabinet), 0);

    guess_wrongly(booth, 4);
    ledger_set_pin(booth->ledger, "2468");
    booth_run(booth, 2);
    assert_true(pin_opens(booth, "2468"));
    booth_destroy(booth);
}

TEST(a_pin_set_while_the_cabinet_is_stopped_clears_them_too)
{
    struct booth *booth = locked_booth("stopped");
    guess_wrongly(booth, 5);
    struct text folder = booth->state;
    booth_destroy(booth);
    const struct options options = {
        .arguments = {"2468"}, .argument_count = 1, .state = folder.chars, .state_given = true};
    assert_int_equal(command_pin(&options), STATUS_OK);

    booth = booth_create("flap", "", "stopped");
    booth->status.under_unit = true;
    assert_true(pin_opens(booth, "2468"));
    booth_destroy(booth);
}

static void hold_power(struct booth *booth, int ticks)
{
    booth->panel.power = booth->panel.power_held = true;
    booth_run(booth, ticks);
    booth->panel.power_held = false;
    booth_run(booth, 1);
    booth_draw(booth);
}

TEST(the_power_key_must_be_held_during_a_play_and_the_screen_says_so_first)
{
    for (int playing = 0; playing <= 1; playing++) {
        struct booth *booth = paid_booth();
        for (int i = 0; playing && i < 2; i++)
            booth_press(booth, 0, BUTTON_A);
        hold_power(booth, SECONDS / 2);
        assert_true(booth_shows(booth, playing ? "play" : "goodbye"));
        if (playing)
            hold_power(booth, 2 * SECONDS);
        assert_true(booth_shows(booth, "goodbye"));
        assert_int_equal(booth->requests->exit, EXIT_NONE);
        assert_false(booth->requests->lamps.accept_coins);
        booth_run(booth, 2 * SECONDS);
        assert_int_equal(booth->requests->exit, EXIT_POWER_OFF);
        assert_int_equal(ledger_credits(booth->ledger).count, 2);
        booth_destroy(booth);
    }
}

RUN_TESTS(
    cmocka_unit_test(the_door_switch_opens_the_menu_from_the_keypad_too),
    cmocka_unit_test(no_stray_key_costs_a_paid_play_or_its_name),
    cmocka_unit_test(a_pin_set_while_the_cabinet_is_stopped_clears_them_too),
    cmocka_unit_test(two_buttons_together_or_one_finger_in_a_corner_open_it_once_and_cost_nothing),
    cmocka_unit_test(a_palm_in_a_corner_ends_no_play),
    cmocka_unit_test(two_children_who_each_hold_a_button_get_their_play),
    cmocka_unit_test(any_new_press_cancels_the_hold_and_the_play_is_whole),
    cmocka_unit_test(a_stuck_switch_is_no_part_of_a_hold_and_hinders_none),
    cmocka_unit_test(under_the_unit_nothing_but_the_door_switch_ends_a_play),
    cmocka_unit_test(outside_the_unit_only_a_paid_cabinet_on_kms_asks_for_the_pin),
    cmocka_unit_test(the_keypad_works_by_touch_and_takes_no_coins_meanwhile),
    cmocka_unit_test(a_restart_shortens_no_wait_and_brings_back_none),
    cmocka_unit_test(wrong_tries_decay_and_a_new_pin_clears_them),
    cmocka_unit_test(the_power_key_must_be_held_during_a_play_and_the_screen_says_so_first))
