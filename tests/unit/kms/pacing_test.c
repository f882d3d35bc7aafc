// When frames run and are shown, in the fake machine's time.

#include "tests/unit/kms/fixture.h"

#define SMALL "640x480@60"
#define TV "1920x1080@60 1680x1050@60 1280x720@50 1280x720@60 640x480@60"

static struct fake_drm_card *start(struct kms_fixture *fixture, const char *modes)
{
    fixture_init(fixture);
    return fake_add_card(0, modes);
}

static nanos mean_lead(const struct kms_fixture *fixture)
{
    return fixture->stats.lead / fixture->stats.flips;
}

TEST(near_60_hertz_each_vblank_gets_one_tick)
{
    const char *const modes[] = {"640x480@59.5", "640x480@59.94", SMALL, "640x480@60.5"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        struct kms_fixture fixture;
        start(&fixture, modes[i]);
        fixture_run(&fixture, SECOND);
        fixture_run(&fixture, 10 * SECOND);
        assert_int_equal(fixture.most_ticks, 1);
        assert_int_equal(fixture.ticks, fixture.stats.flips);
        assert_in_range(fixture.ticks, 594, 606);
        fixture_finish(&fixture);
    }
}

TEST(the_game_keeps_its_speed_at_any_other_rate)
{
    const int rates[] = {24, 30, 50, 57, 75, 120, 144};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        struct kms_fixture fixture;
        start(&fixture, text_format("640x480@%d", rates[i]).chars);
        fixture_run(&fixture, SECOND);
        fixture_run(&fixture, 10 * SECOND);
        assert_in_range(fixture.ticks, 598, 603);
        assert_in_range(fixture.stats.flips, 10 * rates[i] - 1, 10 * rates[i] + 1);
        fixture_finish(&fixture);
    }
}

TEST(a_driver_that_does_not_pace_gets_60_frames_a_second)
{
    struct kms_fixture fixture;
    start(&fixture, "640x480@75")->unpaced = true;
    fixture_run(&fixture, SECOND);
    fixture_run(&fixture, 10 * SECOND);
    assert_in_range(fixture.stats.flips, 599, 601);
    assert_int_equal(fixture.ticks, fixture.stats.flips);
    fixture_finish(&fixture);
}

TEST(frames_start_as_late_as_the_driver_allows)
{
    for (nanos latch = 0; latch <= 4 * MILLISECOND; latch += 2 * MILLISECOND) {
        struct kms_fixture fixture;
        start(&fixture, SMALL)->latch = latch;
        fixture_run(&fixture, 70 * SECOND);
        fixture_run(&fixture, 30 * SECOND);
        assert_in_range(mean_lead(&fixture), latch, latch + MILLISECOND);
        assert_in_range(fixture.stats.missed, 0, 5);

        fixture.options.frame_delay = false;
        fixture_run(&fixture, 10 * SECOND);
        assert_in_range(mean_lead(&fixture), 16 * MILLISECOND, 17 * MILLISECOND);
        assert_in_range(fixture.stats.flips, 599, 602);
        fixture_finish(&fixture);
    }
}

TEST(no_flip_is_risked_during_a_play)
{
    struct kms_fixture fixture;
    start(&fixture, SMALL)->latch = 1500 * MICROSECOND;
    fixture_run(&fixture, 45 * SECOND);
    assert_true(fixture.stats.missed > 0);
    fixture.options.in_play = true;
    fixture_run(&fixture, 180 * SECOND);
    assert_int_equal(fixture.stats.missed, 0);
    assert_true(mean_lead(&fixture) < 2 * MILLISECOND);
    fixture_finish(&fixture);
}

TEST(the_lead_follows_the_cost_and_ignores_hiccups)
{
    struct kms_fixture fixture;
    start(&fixture, TV);
    fixture_run(&fixture, SECOND);
    fixture.frame_cost = 30 * MILLISECOND;
    fixture_run(&fixture, 100 * MILLISECOND);
    fixture.frame_cost = 10 * MILLISECOND;
    fixture_run(&fixture, 1);
    fixture.frame_cost = MILLISECOND;
    fixture_run(&fixture, SECOND);
    assert_true(mean_lead(&fixture) < 4 * MILLISECOND);
    fixture_run(&fixture, 5 * SECOND);

    fixture.frame_cost = 8 * MILLISECOND;
    fixture_run(&fixture, 5 * SECOND);
    assert_in_range(fixture.stats.missed, 1, 2);
    fixture.frame_cost = MILLISECOND;
    fixture_run(&fixture, 5 * SECOND);
    fixture_run(&fixture, SECOND);
    assert_true(mean_lead(&fixture) < 3 * MILLISECOND);
    fixture_finish(&fixture);
}

TEST(a_stall_is_dropped_and_not_caught_up)
{
    struct kms_fixture fixture;
    start(&fixture, SMALL);
    fixture_run(&fixture, SECOND);
    fake.now += 3 * SECOND;
    fixture_run(&fixture, SECOND);
    assert_int_equal(fixture.most_ticks, 1);
    fixture_finish(&fixture);
}

TEST(uptime_may_pass_2_to_the_32_milliseconds)
{
    struct kms_fixture fixture;
    start(&fixture, SMALL);
    fake.now = ((nanos)1 << 32) * MILLISECOND - 2 * SECOND;
    fixture_run(&fixture, SECOND);
    fixture_run(&fixture, 2 * SECOND);
    assert_in_range(fixture.stats.flips, 119, 121);
    assert_int_equal(fixture.stats.missed, 0);
    assert_true(mean_lead(&fixture) < 3 * MILLISECOND);
    fixture_finish(&fixture);
}

TEST(a_still_screen_is_not_flipped_and_wakes_once_a_tick)
{
    struct kms_fixture fixture;
    const struct fake_drm_card *card = start(&fixture, SMALL);
    fixture.still = true;
    fixture_run(&fixture, SECOND);
    fake.wakes = fake.probes = 0;
    fixture_run(&fixture, 10 * SECOND);
    assert_int_equal(card->flips, 1);
    assert_int_equal(fake.wakes, fixture.ticks);
    assert_int_equal(fake.probes, 0);
    fixture_finish(&fixture);
}

TEST(drift_during_a_still_screen_adds_no_lag)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, SMALL);
    for (int i = 0; i < 10; i++) {
        fixture.still = true;
        fixture_run(&fixture, 2 * SECOND);
        card->first_vblank -= 7 * MILLISECOND;
        fixture.still = false;
        fixture_run(&fixture, 100 * MILLISECOND);
    }
    fixture_run(&fixture, SECOND);
    assert_true(mean_lead(&fixture) < 3 * MILLISECOND);
    fixture_finish(&fixture);
}

TEST(a_refused_frame_is_shown_even_if_nothing_changes_after_it)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, SMALL);
    fixture_run(&fixture, SECOND);
    card->refusals = 3;
    fixture_run(&fixture, 1);
    fixture.still = true;
    fixture_run(&fixture, SECOND);
    assert_int_equal(fake_pixel(card, 0, 0), fixture.picture);
    assert_int_equal(card->modesets, 1);
    fixture_finish(&fixture);
}

TEST(a_card_that_refuses_or_loses_every_flip_is_set_up_again)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, SMALL);
    fixture_run(&fixture, SECOND);
    card->wedged = true;
    fixture_run(&fixture, 2 * SECOND);
    assert_int_equal(card->modesets, 2);
    assert_in_range(fixture.ticks, 119, 122);
    assert_true(fixture.stats.flips > 50);

    card->lost_events = 1000;
    fixture_run(&fixture, 1500 * MILLISECOND);
    assert_int_equal(card->modesets, 3);
    fixture_finish(&fixture);
}

TEST(ticks_go_on_when_a_flip_event_is_lost_or_late)
{
    const nanos delays[] = {0, 30 * MILLISECOND, 200 * MILLISECOND, 400 * MILLISECOND};
    for (int i = 0; i < COUNT_OF(delays); i++) {
        struct kms_fixture fixture;
        struct fake_drm_card *card = start(&fixture, SMALL);
        fixture_run(&fixture, SECOND);
        card->lost_events = !delays[i];
        card->event_delay = delays[i];
        fixture_run(&fixture, 2 * SECOND);
        assert_in_range(fixture.ticks, 119, 122);
        assert_true(fixture.stats.flips > 80);
        assert_int_equal(card->modesets, 1);
        fixture_finish(&fixture);
    }
}

TEST(a_slow_board_lowers_its_canvas_between_plays)
{
    struct kms_fixture fixture;
    start(&fixture, TV)->scales = true;
    fixture.frame_cost = 40 * MILLISECOND;
    fixture.options.in_play = true;
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 1920x1080");
    assert_in_range(fixture.ticks, 596, 604);

    fixture.options.in_play = false;
    fixture_run(&fixture, 5 * SECOND);
    assert_in_range(fixture.ticks, 295, 304);
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 960x540");
    assert_in_range(fixture.stats.flips, 598, 601);
    assert_string_equal(fixture_fault(&fixture), "");
    fixture_finish(&fixture);
}

TEST(where_no_plane_scales_it_picks_a_smaller_mode)
{
    struct kms_fixture fixture;
    const struct fake_drm_card *card = start(&fixture, TV);
    fixture.frame_cost = 40 * MILLISECOND;
    fixture_run(&fixture, 5 * SECOND);
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1280x720@60 1280x720");
    assert_in_range(fixture.ticks, 597, 603);
    assert_int_equal(card->modesets, 2);
    fixture_finish(&fixture);
}

TEST(a_fast_board_and_an_owners_choices_are_left_alone)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, TV);
    fixture.frame_cost = 12 * MILLISECOND;
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 1920x1080");

    fixture.frame_cost = 60 * MILLISECOND;
    fixture.options.config.mode.size = (struct size){1920, 1080};
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 1920x1080");

    fixture.options.config.canvas = (struct size){720, 1280};
    fixture.options.config.canvas_is_set = true;
    fixture_run(&fixture, SECOND);
    assert_contains(fixture_fault(&fixture), "cannot scale");

    card->scales = true;
    fixture.options.config.overscan = 1;
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 1280x720");
    fixture_finish(&fixture);
}

TEST(ticks_and_blend_add_up_to_the_time_shown)
{
    for (int hertz = 24; hertz <= 240; hertz += 7) {
        struct pacer pacer;
        pacer_init(&pacer, SECOND / hertz, 0);
        int ticks = 0;
        for (nanos now = 0; now < 2 * SECOND;) {
            const struct frame_plan plan = pacer_plan(&pacer, now, true);
            const struct frame_steps steps = pacer_begin(&pacer, plan);
            ticks += steps.ticks;
            now = plan.vblank;
            assert_true(steps.blend > 0 && steps.blend <= 1);
            assert_float_equal(ticks - 1 + steps.blend, (float)now * TICKS_PER_SECOND / SECOND,
                               0.001);
        }
    }
}

RUN_TESTS(cmocka_unit_test(near_60_hertz_each_vblank_gets_one_tick),
          cmocka_unit_test(the_game_keeps_its_speed_at_any_other_rate),
          cmocka_unit_test(a_driver_that_does_not_pace_gets_60_frames_a_second),
          cmocka_unit_test(frames_start_as_late_as_the_driver_allows),
          cmocka_unit_test(no_flip_is_risked_during_a_play),
          cmocka_unit_test(the_lead_follows_the_cost_and_ignores_hiccups),
          cmocka_unit_test(a_stall_is_dropped_and_not_caught_up),
          cmocka_unit_test(uptime_may_pass_2_to_the_32_milliseconds),
          cmocka_unit_test(a_still_screen_is_not_flipped_and_wakes_once_a_tick),
          cmocka_unit_test(drift_during_a_still_screen_adds_no_lag),
          cmocka_unit_test(a_refused_frame_is_shown_even_if_nothing_changes_after_it),
          cmocka_unit_test(a_card_that_refuses_or_loses_every_flip_is_set_up_again),
          cmocka_unit_test(ticks_go_on_when_a_flip_event_is_lost_or_late),
          cmocka_unit_test(a_slow_board_lowers_its_canvas_between_plays),
          cmocka_unit_test(where_no_plane_scales_it_picks_a_smaller_mode),
          cmocka_unit_test(a_fast_board_and_an_owners_choices_are_left_alone),
          cmocka_unit_test(ticks_and_blend_add_up_to_the_time_shown))
