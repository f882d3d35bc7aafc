// Taking a mode of 120 Hz or more, and giving it up.

#include "tests/unit/kms/fixture.h"

#define TV "1920x1080@60 1920x1080@120 1280x720@120 1280x720@60"
#define AT_120 "HDMI-A-1 1920x1080@120 1920x1080"
#define AT_60 "HDMI-A-1 1920x1080@60 1920x1080"

static struct fake_drm_card *start(struct kms_fixture *fixture, const char *modes)
{
    fixture_init(fixture);
    return fake_add_card(0, modes);
}

TEST(the_slowest_mode_from_120_hertz_up_is_taken_at_the_same_size)
{
    const char *const cases[][2] = {
        {"2560x1440@144 2560x1440@240 2560x1440@119.88 2560x1440@59.95", "2560x1440@120"},
        {"1920x1080@60 1920x1080@240 1920x1080@144", "1920x1080@144"},
        {"1920x1080@60 1920x1080@240", "1920x1080@240"},
        {"1920x1080@240 1920x1080@144", "1920x1080@144"},
        {"3840x2160@30 1920x1080@60 1920x1080@120", "1920x1080@120"},
        {"3840x2160@60 1920x1080@120", "3840x2160@60"},
        {"1920x1080@60 1920x1080@100 1920x1080i@120", "1920x1080@60"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        const struct fake_drm_card *card = start(&fixture, cases[i][0]);
        fixture_run(&fixture, 10 * SECOND);
        assert_string_equal(mode_name(&card->mode).chars, cases[i][1]);
        assert_int_equal(card->modesets, 1);
        assert_in_range(fixture.ticks, 597, 603);
        fixture_finish(&fixture);
    }
}

TEST(a_fast_mode_of_another_shape_is_not_taken)
{
    struct kms_fixture fixture;
    start(&fixture, TV)->connectors[0].modes[1].flags |= DRM_MODE_FLAG_PIC_AR_64_27;
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, AT_60);
    fixture_finish(&fixture);
}

TEST(the_owners_mode_is_kept_however_cheap_or_dear_frames_are)
{
    struct kms_fixture fixture;
    start(&fixture, TV)->connectors[0].modes[0].type |= DRM_MODE_TYPE_USERDEF;
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, AT_60);
    fixture_finish(&fixture);

    start(&fixture, TV);
    fixture.options.config.mode.size = (struct size){1920, 1080};
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, AT_60);
    fixture.options.config.mode.hertz = 120;
    fixture.frame_cost = 10 * MILLISECOND;
    fixture_run(&fixture, 10 * SECOND);
    assert_showing(&fixture, AT_120);
    fixture_finish(&fixture);
}

TEST(dear_frames_give_up_the_rate_once_and_between_plays)
{
    for (int canvas_is_set = 0; canvas_is_set <= 1; canvas_is_set++) {
        struct kms_fixture fixture;
        struct fake_drm_card *card = start(&fixture, TV);
        card->scales = true;
        fixture.options.config.canvas = (struct size){1920, 1080};
        fixture.options.config.canvas_is_set = canvas_is_set;
        fixture.options.in_play = true;
        fixture.frame_cost = 6 * MILLISECOND;
        fixture_run(&fixture, 5 * SECOND);
        fake.hotplug = true;
        fixture_run(&fixture, 5 * SECOND);
        assert_showing(&fixture, AT_120);

        fixture.options.in_play = false;
        fixture_run(&fixture, 10 * SECOND);
        assert_showing(&fixture, AT_60);
        fixture.frame_cost = MILLISECOND;
        fake.hotplug = true;
        fixture_run(&fixture, 60 * SECOND);
        assert_int_equal(card->modesets, 2);
        assert_string_equal(fixture_fault(&fixture), "");
        fixture_finish(&fixture);
    }
}

TEST(a_wipe_every_few_seconds_does_not_cost_the_rate)
{
    struct kms_fixture fixture;
    start(&fixture, TV);
    for (int i = 0; i < 10; i++) {
        fixture.frame_cost = 6 * MILLISECOND;
        fixture_run(&fixture, 330 * MILLISECOND);
        fixture.frame_cost = 4 * MILLISECOND;
        fixture_run(&fixture, 3 * SECOND);
    }
    assert_showing(&fixture, AT_120);
    fixture_finish(&fixture);
}

TEST(the_rate_goes_before_the_canvas_does)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, TV);
    card->scales = true;
    fixture.frame_cost = 20 * MILLISECOND;
    fixture_run(&fixture, 20 * SECOND);
    assert_showing(&fixture, "HDMI-A-1 1920x1080@60 1280x720");
    assert_int_equal(card->modesets, 3);
    fixture_finish(&fixture);
}

TEST(a_fast_mode_that_the_driver_refuses_is_no_fault)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture, TV);
    card->most_kilohertz = card->connectors[0].modes[0].clock;
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, AT_60);
    assert_string_equal(fixture_fault(&fixture), "");
    fixture_finish(&fixture);
}

RUN_TESTS(cmocka_unit_test(the_slowest_mode_from_120_hertz_up_is_taken_at_the_same_size),
          cmocka_unit_test(a_fast_mode_of_another_shape_is_not_taken),
          cmocka_unit_test(the_owners_mode_is_kept_however_cheap_or_dear_frames_are),
          cmocka_unit_test(dear_frames_give_up_the_rate_once_and_between_plays),
          cmocka_unit_test(a_wipe_every_few_seconds_does_not_cost_the_rate),
          cmocka_unit_test(the_rate_goes_before_the_canvas_does),
          cmocka_unit_test(a_fast_mode_that_the_driver_refuses_is_no_fault))
