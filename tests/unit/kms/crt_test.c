// Arcade monitors and TVs: modes from video=, interlace, and pixels that are not square.

#include <stdlib.h>

#include "app/loops/display_config.h"
#include "base/rng.h"
#include "tests/unit/kms/fixture.h"

#define A_MOMENT (100 * MILLISECOND)
#define HDMI DRM_MODE_CONNECTOR_HDMIA
#define VGA DRM_MODE_CONNECTOR_VGA
#define COMPOSITE DRM_MODE_CONNECTOR_Composite

// With no EDID the kernel lists the VESA modes, none preferred, and adds the one from video=.
static struct fake_drm_card *start_without_edid(struct kms_fixture *fixture, const char *user_mode)
{
    fixture_init(fixture);
    struct fake_drm_card *card = fake_add_card(0, NULL);
    fake_plug(card->connectors, VGA,
              text_format("1024x768@60 800x600@60 640x480@60 %s", user_mode).chars);
    card->connectors[0].modes[0].type = DRM_MODE_TYPE_DRIVER;
    card->connectors[0].modes[3].type = DRM_MODE_TYPE_USERDEF;
    return card;
}

static struct mode_request request_for(const char *mode)
{
    struct settings settings = {0};
    settings.display.mode = text_format("%s", mode);
    settings.display.canvas = text_format("auto");
    return display_config_from_settings(&settings).mode;
}

TEST(the_video_options_mode_wins_unless_another_is_named)
{
    const char *const cases[][3] = {
        {"648x480i@60/525", "auto", "648x480i@60"},
        {"1024x768@50", "auto", "1024x768@50"},
        {"648x480i@60/525", "1280x720", "648x480i@60"},
        {"648x480i@60/525", "800x600", "800x600@60"},
        {"648x480i@60/525", "648x480@60", "648x480i@60"},
        {"640x480i@60/525", "640x480", "640x480i@60"},
        {"640x480i@60/525", "640x480@60", "640x480@60"},
        {"800x600@50 640x480i@60/525", "640x480i@60", "640x480i@60"},
        {"800x600@50 640x480i@60/525", "640x480@60i", "640x480i@60"},
        {"800x600@50 640x480i@60/525", "640 x 480 I", "640x480i@60"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        const struct fake_drm_card *card = start_without_edid(&fixture, cases[i][0]);
        fixture.options.config.mode = request_for(cases[i][1]);
        fixture_run(&fixture, A_MOMENT);
        assert_string_equal(mode_name(&card->mode).chars, cases[i][2]);
        fixture_finish(&fixture);
    }
}

// drm_helper_probe_add_cmdline_mode marks a listed mode of that size and rate, and adds none.
TEST(interlace_is_kept_where_the_kernel_forgets_it)
{
    const struct {
        const char *options, *modes, *expected;
        int hertz; // of lines
    } cases[] = {
        {"video=VGA-1:640x480@60ie", "640x480@60/525 800x600@60", "640x480i@60", 15750},
        {"video=640x480i,rotate=90", "640x480@60/525 800x600@60", "640x480i@60", 15750},
        {"video=VGA-1:640x480,margin_left=8", "640x480@60/525", "640x480@60", 31500},
        {"video=VGA-2:640x480i", "640x480@60/525", "640x480@60", 31500},
        {"video=720x480i", "720x480@60/525 720x480i@60/527", "720x480i@60", 15810},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, NULL);
        fake_plug(card->connectors, VGA, cases[i].modes);
        card->connectors[0].modes[0].type = DRM_MODE_TYPE_DRIVER | DRM_MODE_TYPE_USERDEF;
        fake.boot_options = cases[i].options;
        fixture_run(&fixture, A_MOMENT);
        assert_string_equal(mode_name(&card->mode).chars, cases[i].expected);
        assert_int_equal(1000 * card->mode.clock / card->mode.htotal, cases[i].hertz);
        fixture_finish(&fixture);
    }
}

TEST(every_listed_name_picks_its_own_mode)
{
    struct kms_fixture fixture;
    const struct fake_drm_card *card = start_without_edid(&fixture, "640x480i@60/525");
    fixture_run(&fixture, A_MOMENT);
    const struct screen_choices listed = presenter_display(fixture.presenter)->modes;
    assert_int_equal(listed.count, 4);
    for (int i = 0; i < listed.count; i++) {
        fixture.options.config.mode = request_for(listed.names[i]);
        fixture_run(&fixture, A_MOMENT);
        assert_string_equal(mode_name(&card->mode).chars, listed.names[i]);
    }
    fixture_finish(&fixture);
}

TEST(neither_a_slow_board_nor_a_refusal_leaves_the_video_options_mode)
{
    struct kms_fixture fixture;
    start_without_edid(&fixture, "1024x768i@60");
    fixture.frame_cost = 50 * MILLISECOND;
    fixture_run(&fixture, 5 * SECOND);
    assert_showing(&fixture, "VGA-1 1024x768i@60 1024x768");
    fixture_finish(&fixture);

    start_without_edid(&fixture, "1024x768i@60")->memory = 4 << 20;
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "dark");
    assert_contains(fixture_fault(&fixture), "cannot show 1024x768i@60");
    fixture_finish(&fixture);
}

TEST(the_canvas_has_square_pixels_whether_or_not_the_card_scales)
{
    const struct {
        uint32_t type;
        const char *mode;
        uint32_t flags;
        struct size millimetres;
        float aspect;
        int width;
    } cases[] = {
        {COMPOSITE, "720x480i@59.94/525", .width = 640},
        {COMPOSITE, "720x576i@50/625", .width = 768},
        {COMPOSITE, "704x432i@59.98/525", .width = 576},
        {COMPOSITE, "720x240@60.05/262", .width = 320},
        {COMPOSITE, "720x576i@50/625", .aspect = 16.0f / 9, .width = 1024},
        {VGA, "1920x240@60/262", .width = 320},
        {VGA, "320x480i@60/525", .aspect = 4.0f / 3, .width = 640},
        {VGA, "648x480i@60/525", .width = 648},
        {HDMI, "720x480@59.94/525", DRM_MODE_FLAG_PIC_AR_16_9, .width = 853},
        {HDMI, "720x576@50/625", DRM_MODE_FLAG_PIC_AR_4_3, .width = 768},
        {HDMI, "1280x1024@60", .width = 1280},
        {HDMI, "1024x768@60", .aspect = 16.0f / 9, .width = 1365},
        {HDMI, "600x1024@60", .aspect = 16.0f / 10, .width = 640},
        {DRM_MODE_CONNECTOR_DPI, "480x272@55/286", .millimetres = {95, 54}, .width = 480},
        {DRM_MODE_CONNECTOR_DPI, "480x272@55/286", .aspect = ASPECT_SQUARE_PIXELS, .width = 480},
        {DRM_MODE_CONNECTOR_SPI, "240x240@60/250", .width = 240},
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        fixture_init(&fixture);
        struct fake_drm_card *card = fake_add_card(0, NULL);
        struct fake_connector *connector = card->connectors;
        fake_plug(connector, cases[i / 2].type, cases[i / 2].mode);
        connector->modes[0].flags |= cases[i / 2].flags;
        connector->width_mm = cases[i / 2].millimetres.width;
        connector->height_mm = cases[i / 2].millimetres.height;
        card->scales = i % 2;
        fixture.options.config.aspect = cases[i / 2].aspect;
        fixture_run(&fixture, A_MOMENT);
        fake.hotplug = true;
        fixture_run(&fixture, A_MOMENT);
        assert_int_equal(fixture.canvas.width, cases[i / 2].width);
        assert_int_equal(fixture.canvas.height, card->mode.vdisplay);
        assert_int_equal(fake_shown(card)->width,
                         card->scales ? fixture.canvas.width : card->mode.hdisplay);
        assert_int_equal(card->modesets, 1);
        assert_string_equal(fixture_fault(&fixture), "");
        fixture_finish(&fixture);
    }
}

// Touches are fractions of the screen less the overscan, so the picture must lie just there.
TEST(a_stretched_picture_fills_the_screen_within_the_overscan)
{
    struct kms_fixture fixture;
    const struct fake_drm_card *card = start_without_edid(&fixture, "1920x240@60/262");
    fixture.options.config.overscan = 5;
    fixture_run(&fixture, A_MOMENT);
    fixture.still = true;
    fixture_run(&fixture, A_MOMENT);
    assert_int_equal(fake_pixel(card, 95, 12), 0);
    assert_int_equal(fake_pixel(card, 96, 12), fixture.picture);
    assert_int_equal(fake_pixel(card, 1919 - 96, 239 - 12), fixture.picture);
    assert_int_equal(fake_pixel(card, 1919 - 95, 239 - 12), 0);
    fixture_finish(&fixture);
}

TEST(stretching_keeps_an_edge_in_its_place_and_sharp)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 300; i++) {
        const int from = rng_int(&rng, 64, 1400), to = rng_int(&rng, from / 2 + 1, 2560);
        const int edge = rng_int(&rng, 0, from);
        struct software_scaler *scaler = software_scaler_create((struct size){from, 1}, to);
        for (int x = 0; x < from; x++)
            scaler->canvas.pixels[x] = x < edge ? 0xffff00ff : 0xff00ff00;
        const struct surface target = {allocate(to, sizeof(pixel)), to, 1, to * 4};
        software_scaler_blit(scaler, &target);
        int red = 0, mixed = 0;
        for (int x = 0; x < to; x++) {
            const int blue = (int)(target.pixels[x] & 0xff);
            red += (int)(target.pixels[x] >> 16 & 0xff);
            mixed += blue > 0 && blue < 255;
            assert_in_range(blue + (target.pixels[x] >> 8 & 0xff), 254, 255);
        }
        assert_float_equal(red / 255.0f, (float)edge * to / from, 0.5f);
        assert_true(mixed <= 1);
        free(target.pixels);
        software_scaler_destroy(scaler);
    }
}

TEST(a_driver_with_one_vblank_for_both_fields_misses_no_flips)
{
    for (int by_frame = 0; by_frame <= 1; by_frame++) {
        struct kms_fixture fixture;
        start_without_edid(&fixture, "648x480i@60/525")->vblank_by_frame = by_frame;
        fixture_run(&fixture, SECOND);
        fixture_run(&fixture, 2 * SECOND);
        assert_float_equal(fixture.stats.flips, by_frame ? 60 : 120, 1.5);
        assert_int_equal(fixture.stats.missed, 0);
        assert_in_range(fixture.ticks, 118, 122);
        fixture_finish(&fixture);
    }
}

RUN_TESTS(cmocka_unit_test(the_video_options_mode_wins_unless_another_is_named),
          cmocka_unit_test(interlace_is_kept_where_the_kernel_forgets_it),
          cmocka_unit_test(every_listed_name_picks_its_own_mode),
          cmocka_unit_test(neither_a_slow_board_nor_a_refusal_leaves_the_video_options_mode),
          cmocka_unit_test(the_canvas_has_square_pixels_whether_or_not_the_card_scales),
          cmocka_unit_test(a_stretched_picture_fills_the_screen_within_the_overscan),
          cmocka_unit_test(stretching_keeps_an_edge_in_its_place_and_sharp),
          cmocka_unit_test(a_driver_with_one_vblank_for_both_fields_misses_no_flips))
