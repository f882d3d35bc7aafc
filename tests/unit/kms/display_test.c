// Finding a screen and keeping it.

#include "base/rng.h"
#include "tests/unit/kms/fixture.h"

#define TV "1920x1080@60 1280x720@60 720x576@50 640x480@60"
#define ON_TV "HDMI-A-1 1920x1080@60 1920x1080"
#define HDMI DRM_MODE_CONNECTOR_HDMIA
#define A_MOMENT (100 * MILLISECOND)

TEST(the_mode_is_the_screens_shape_near_60_hertz)
{
    const char *const cases[][2] = {
        {"3840x2160@30 3840x2160@25 1920x1080@50 1920x1080i@60 1920x1080@60", "1920x1080@60"},
        {"1920x1080@50 1920x1080@60 1920x1080@59.94 1280x720@60", "1920x1080@60"},
        {"1920x1080@50 1280x1024@60 640x480@60", "1920x1080@50"},
        {"1920x1080i@60 1280x720@60", "1280x720@60"},
        {"2560x1440@75 2560x1440@100 2560x1440@59.95 1920x1080@60", "2560x1440@60"},
        {"1366x768@59.79 1920x1080@60 1280x720@60", "1366x768@60"},
        {"1280x1024@75 1024x768@60 640x480@60", "1280x1024@75"},
        {"720x576i@50 720x480i@59.94", "720x576i@50"},
        {"720x1280@60", "720x1280@60"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        const struct fake_drm_card *card = fake_add_card(0, cases[i][0]);
        fixture_run(&fixture, A_MOMENT);
        assert_string_equal(mode_name(&card->mode).chars, cases[i][1]);
        assert_false(card->mode.flags & DRM_MODE_FLAG_INTERLACE && card->mode.hdisplay > 720);
        assert_string_equal(fixture_fault(&fixture), "");
        fixture_finish(&fixture);
    }
}

TEST(a_mode_given_to_the_kernel_wins)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fake_add_card(0, TV)->connectors[0].modes[3].type = DRM_MODE_TYPE_USERDEF;
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-1 640x480@60 640x480");
    fixture_finish(&fixture);
}

TEST(cards_that_cannot_display_are_passed_over)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fake_add_card(0, "640x480@60")->render_only = true;
    fake_add_card(1, NULL);
    fake_add_card(2, TV);
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-2 1920x1080@60 1920x1080");
    fixture_finish(&fixture);
}

TEST(a_card_may_come_late_and_be_replaced)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fixture_run(&fixture, 2 * SECOND);
    assert_contains(fixture_fault(&fixture), "No display card");
    assert_in_range(fixture.ticks, 119, 122);

    fake_add_card(0, "1024x768@60")->unpaced = true;
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-1 1024x768@60 1024x768");

    // The same name and even the same modes, but another card.
    fake_remove_card(0);
    const struct fake_drm_card *card = fake_add_card(0, "1024x768@60");
    fixture_run(&fixture, 2 * A_MOMENT);
    assert_true(card->flips > 0);
    assert_string_equal(fixture_fault(&fixture), "");
    fixture_finish(&fixture);
}

TEST(a_held_card_is_taken_when_it_is_let_go)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, TV);
    card->held = true;
    fixture_run(&fixture, 10 * SECOND);
    assert_contains(fixture_fault(&fixture), "Another program");
    assert_in_range(fake.probes, 9, 12);
    card->held = false;
    fixture_run(&fixture, SECOND + A_MOMENT);
    assert_showing(&fixture, ON_TV);
    fixture_finish(&fixture);
}

TEST(a_tv_goes_off_and_returns_with_other_modes)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, TV);
    fixture_run(&fixture, A_MOMENT);
    fake_plug(card->connectors, HDMI, NULL);
    fixture_run(&fixture, 2 * SECOND);
    assert_showing(&fixture, "dark");
    assert_contains(fixture_fault(&fixture), "No screen");
    assert_in_range(fixture.ticks, 119, 122);

    fake_plug(card->connectors, HDMI, "1280x720@60");
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-1 1280x720@60 1280x720");
    // So quickly that it was never seen to be gone.
    fake_plug(card->connectors, HDMI, TV);
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, ON_TV);
    fixture_finish(&fixture);
}

TEST(an_event_sets_the_mode_again_only_if_the_link_failed)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, "1920x1080@50 1920x1080@60");
    fixture_run(&fixture, A_MOMENT);
    fake.hotplug = true;
    fixture_run(&fixture, A_MOMENT);
    assert_int_equal(card->modesets, 1);

    fake.hotplug = card->connectors[0].link_bad = true;
    fixture_run(&fixture, A_MOMENT);
    assert_int_equal(card->modesets, 2);
    assert_false(card->connectors[0].link_bad);
    fixture_finish(&fixture);
}

TEST(composite_is_used_until_hdmi_is_plugged_in)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, NULL);
    fake_plug(&card->connectors[0], DRM_MODE_CONNECTOR_Composite, "720x480i@59.94 720x576i@50");
    fake_plug(&card->connectors[1], HDMI, NULL);
    card->connectors[0].connection = DRM_MODE_UNKNOWNCONNECTION;
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, "Composite-1 720x480i@60 720x480");
    assert_in_range(fixture.stats.flips, 58, 61);

    fake_plug(&card->connectors[1], HDMI, TV);
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, ON_TV);
    assert_int_equal(card->connector, 1);
    fixture_finish(&fixture);
}

TEST(padded_rows_and_overscan_place_the_picture)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    const struct fake_drm_card *card = fake_add_card(0, "1366x768@60");
    fixture.still = true;
    fixture_run(&fixture, A_MOMENT);
    assert_true(fake_shown(card)->pitch > 1366 * 4);
    assert_int_equal(fake_pixel(card, 1365, 767), fixture.picture);

    fixture.options.config.overscan = 5;
    fixture_run(&fixture, A_MOMENT);
    assert_int_equal(fake_pixel(card, 68, 38), fixture.picture);
    assert_int_equal(fake_pixel(card, 1365 - 68, 767 - 38), fixture.picture);
    assert_int_equal(fake_pixel(card, 0, 0), 0);
    fixture_finish(&fixture);
}

TEST(a_panel_declares_its_orientation)
{
    const enum rotation expected[] = {ROTATION_0, ROTATION_180, ROTATION_270, ROTATION_90};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, "720x1280@60");
        card->connectors[0].orientation = i;
        card->cursor_on = true;
        fixture_run(&fixture, A_MOMENT);
        assert_int_equal(presenter_display(fixture.presenter)->orientation, expected[i]);
        assert_int_equal(card->plane_rotation, DRM_MODE_ROTATE_0);
        assert_false(card->cursor_on);
        fixture_finish(&fixture);
    }
}

TEST(a_driver_without_atomic_commits_works)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fake_add_card(0, TV)->legacy = true;
    fixture_run(&fixture, SECOND);
    assert_showing(&fixture, ON_TV);
    assert_in_range(fixture.stats.flips, 58, 61);
    fixture_finish(&fixture);
}

TEST(without_memory_a_smaller_mode_is_used)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, TV);
    card->memory = 1;
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "dark");
    assert_contains(fixture_fault(&fixture), "memory");

    card->memory = 10 << 20;
    fixture_run(&fixture, SECOND + A_MOMENT);
    assert_showing(&fixture, "HDMI-A-1 1280x720@60 1280x720");
    assert_contains(fixture_fault(&fixture), "cannot show 1920x1080@60");

    // There is room for the new buffers only once the old ones are gone.
    card->memory = 17 << 20;
    fixture.options.config.overscan = 1;
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, ON_TV);
    fixture_finish(&fixture);
}

TEST(the_connector_and_mode_can_be_chosen_while_it_runs)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fake_plug(&fake_add_card(0, TV)->connectors[1], HDMI, "1280x720@60 1280x720@50 800x600@60");
    fixture_run(&fixture, A_MOMENT);
    assert_string_equal(presenter_display(fixture.presenter)->screens.items[1].label,
                        "HDMI-A-2, 1280x720");
    assert_string_equal(presenter_display(fixture.presenter)->modes.names[1], "1280x720@60");

    fixture.options.config.connector = text_format("hdmi-a-2");
    fixture.options.config.mode = (struct mode_request){.size = {1280, 720}, .hertz = 50};
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-2 1280x720@50 1280x720");
    assert_string_equal(fixture_fault(&fixture), "");

    fixture.options.config.mode = (struct mode_request){.size = {1024, 600}};
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "HDMI-A-2 1280x720@60 1280x720");
    assert_contains(fixture_fault(&fixture), "display.mode");

    fixture.options.config.connector = text_format("DP-7");
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, ON_TV);
    assert_contains(fixture_fault(&fixture), "no screen on DP-7");
    fixture_finish(&fixture);
}

TEST(a_screen_stays_in_standby_until_it_is_wanted)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, TV);
    fixture_run(&fixture, A_MOMENT);
    fixture.options.screen_off = true;
    fixture_run(&fixture, A_MOMENT);
    fake_plug(card->connectors, HDMI, NULL);
    fixture_run(&fixture, 2 * SECOND);
    fake_plug(card->connectors, HDMI, TV);
    fixture_run(&fixture, 2 * SECOND);
    assert_true(card->asleep);
    assert_in_range(fixture.ticks, 119, 122);

    fixture.options.screen_off = false;
    fixture_run(&fixture, SECOND);
    assert_in_range(fixture.stats.flips, 58, 61);
    assert_int_equal(card->modesets, 1);
    fixture_finish(&fixture);
}

TEST(a_screen_that_is_slow_to_wake_keeps_its_signal)
{
    for (int returns = 0; returns <= 1; returns++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, TV);
        fixture.still = true;
        fixture_run(&fixture, A_MOMENT);
        fixture.options.screen_off = true;
        fixture_run(&fixture, A_MOMENT);
        fake_plug(card->connectors, HDMI, NULL);
        fixture_run(&fixture, 20 * SECOND);
        fixture.options.screen_off = false;
        fixture_run(&fixture, 10 * SECOND);
        assert_showing(&fixture, ON_TV);
        assert_false(card->asleep);

        if (returns)
            fake_plug(card->connectors, HDMI, TV);
        fixture_run(&fixture, 10 * SECOND);
        assert_showing(&fixture, returns ? ON_TV : "dark");
        assert_int_equal(card->modesets, 1);
        fixture_finish(&fixture);
    }
}

static void note_signal(void *context)
{
    struct text *notes = context;
    const struct fake_drm_card *card = &fake.cards[0];
    *notes = text_format("%s %d%s", notes->chars, fake_shown(card) ? card->mode.vdisplay : 0,
                         card->asleep ? "z" : "");
}

TEST(sound_is_told_before_each_change_of_the_signal)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    struct fake_drm_card *card = fake_add_card(0, TV);
    struct text notes = {""};
    presenter_before_change(fixture.presenter, (struct signal_hook){note_signal, &notes});
    fixture_run(&fixture, A_MOMENT);
    fake.hotplug = true;
    fixture_run(&fixture, A_MOMENT);
    fixture.options.config.mode.size = (struct size){1280, 720};
    fixture_run(&fixture, A_MOMENT);
    fixture.options.screen_off = true;
    fixture_run(&fixture, A_MOMENT);
    fixture.options.screen_off = false;
    fixture.still = true;
    fixture_run(&fixture, 20 * SECOND);
    fake_plug(card->connectors, HDMI, NULL);
    fixture_run(&fixture, 3 * SECOND);
    assert_string_equal(notes.chars, " 0 1080 720 720z 720");
    fixture_finish(&fixture);
}

TEST(colours_that_a_front_end_left_are_reset)
{
    for (int legacy = 0; legacy <= 1; legacy++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, TV);
        card->legacy = legacy;
        card->colour_properties = legacy ? 0 : 0x1f;
        fixture_run(&fixture, A_MOMENT);
        assert_int_equal(card->colour_properties, 0);
        for (int i = 0; legacy && i < FAKE_GAMMA_SIZE; i++)
            assert_int_equal(card->gamma[i], i * 0x101);
        fixture_finish(&fixture);
    }
}

TEST(the_picture_turns_with_the_console_unless_a_rotation_is_set)
{
    const struct {
        const char *options;
        int orientation;
        bool is_set;
        enum rotation expected;
    } cases[] = {
        {"quiet video=HDMI-A-1:1920x1080@60,rotate=180\n", 0, false, ROTATION_180},
        {"video=HDMI-A-1:1920x1080@60,rotate=180", 0, true, ROTATION_0},
        {"video=HDMI-A-1:rotate=90,margin_left=8 rw", 0, false, ROTATION_270},
        {"video=HDMI-A-1:rotate=90", 2, false, ROTATION_180},
        {"video=1920x1080,rotate=270", 0, false, ROTATION_90},
        {"video=HDMI-A-1:D video=1920x1080,rotate=270", 0, false, ROTATION_0},
        {"video=HDMI-A-10:rotate=180 fbcon=rotate:2 x.rotate=180", 0, false, ROTATION_0},
        {"video=HDMI-A-1:rotate=90 video=HDMI-A-1:rotate=180", 0, false, ROTATION_180},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        fake_add_card(0, TV)->connectors[0].orientation = cases[i].orientation;
        fake.boot_options = cases[i].options;
        fixture.options.config.rotation_is_set = cases[i].is_set;
        fixture_run(&fixture, A_MOMENT);
        assert_int_equal(presenter_display(fixture.presenter)->orientation, cases[i].expected);
        fixture_finish(&fixture);
    }
}

static void inject_fault(struct kms_fixture *fixture, struct rng *rng)
{
    const char *const screens[] = {NULL, "640x480@60", "800x480@75 400x240@60", "720x240@60/262"};
    struct fake_drm_card *card = &fake.cards[0];
    const char *screen = screens[rng_int(rng, 0, COUNT_OF(screens) - 1)];
    switch (rng_int(rng, 0, 6)) {
    case 0:
        fake_remove_card(0);
        card = fake_add_card(0, screen);
        card->legacy = rng_chance(rng, 0.5f);
        card->scales = rng_chance(rng, 0.5f);
        card->unpaced = rng_chance(rng, 0.5f);
        break;
    case 1:
        fake_plug(&card->connectors[rng_int(rng, 0, 1)], HDMI, screen);
        break;
    case 2:
        card->refusals = rng_int(rng, 0, 80);
        break;
    case 3:
        card->lost_events = rng_int(rng, 0, 6);
        break;
    case 4:
        card->event_delay = rng_int(rng, 0, 400) * MILLISECOND;
        break;
    case 5:
        fixture->options.config.overscan = rng_int(rng, 0, 10);
        break;
    default:
        fixture->still = rng_chance(rng, 0.5f);
    }
}

TEST(after_any_faults_the_picture_is_back)
{
    for (int seed = 0; seed < 15; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, "640x480@60");
        for (int i = 0; i < 20; i++) {
            inject_fault(&fixture, &rng);
            fixture_run(&fixture, rng_int(&rng, 0, 300) * MILLISECOND);
        }
        fake_plug(card->connectors, HDMI, "640x480@60");
        fixture.still = false;
        fixture_run(&fixture, 4 * SECOND);
        fixture_run(&fixture, SECOND);
        assert_showing(&fixture, "HDMI-A-1 640x480@60 640x480");
        assert_in_range(fixture.stats.flips, 59, 61);
        fixture_finish(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(the_mode_is_the_screens_shape_near_60_hertz),
          cmocka_unit_test(a_mode_given_to_the_kernel_wins),
          cmocka_unit_test(cards_that_cannot_display_are_passed_over),
          cmocka_unit_test(a_card_may_come_late_and_be_replaced),
          cmocka_unit_test(a_held_card_is_taken_when_it_is_let_go),
          cmocka_unit_test(a_tv_goes_off_and_returns_with_other_modes),
          cmocka_unit_test(an_event_sets_the_mode_again_only_if_the_link_failed),
          cmocka_unit_test(composite_is_used_until_hdmi_is_plugged_in),
          cmocka_unit_test(padded_rows_and_overscan_place_the_picture),
          cmocka_unit_test(a_panel_declares_its_orientation),
          cmocka_unit_test(a_driver_without_atomic_commits_works),
          cmocka_unit_test(without_memory_a_smaller_mode_is_used),
          cmocka_unit_test(the_connector_and_mode_can_be_chosen_while_it_runs),
          cmocka_unit_test(a_screen_stays_in_standby_until_it_is_wanted),
          cmocka_unit_test(a_screen_that_is_slow_to_wake_keeps_its_signal),
          cmocka_unit_test(sound_is_told_before_each_change_of_the_signal),
          cmocka_unit_test(colours_that_a_front_end_left_are_reset),
          cmocka_unit_test(the_picture_turns_with_the_console_unless_a_rotation_is_set),
          cmocka_unit_test(after_any_faults_the_picture_is_back))
