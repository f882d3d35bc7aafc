// Which of several screens gets the picture.

#include "tests/unit/kms/fixture.h"

#define A_MOMENT (100 * MILLISECOND)
#define HDMI DRM_MODE_CONNECTOR_HDMIA

struct attached_screen {
    const char *place;
    uint32_t type;
    const char *modes;
};

// Starts a machine of two cards, whose drivers load in either order. Returns the first screen's.
static struct fake_drm_card *boot(struct kms_fixture *fixture,
                                  const struct attached_screen screens[2], int swapped)
{
    fixture_init(fixture);
    fixture->still = true;
    for (int i = 0; i < 2; i++) {
        fake_plug(fake_add_card(i ^ swapped, NULL)->connectors, screens[i].type, screens[i].modes);
        fake_place_card(i ^ swapped, screens[i].place);
    }
    return &fake.cards[swapped];
}

TEST(the_main_screen_wins_whichever_driver_loads_first)
{
    const struct attached_screen cases[][2] = {
        {{"pci-2", HDMI, "1920x1080@60"}, {"pci-1", HDMI, "1280x390@60"}},
        {{"pci-2", DRM_MODE_CONNECTOR_VGA, "640x480@60"}, {"pci-1", HDMI, "1280x390@60"}},
        {{"pci-2", DRM_MODE_CONNECTOR_VGA, "1920x240@60/262"}, {"pci-1", HDMI, "480x1920@60"}},
        {{"platform-z", HDMI, "640x480@60"}, {"platform-a", DRM_MODE_CONNECTOR_DSI, "720x1280@60"}},
        {{"platform-z", DRM_MODE_CONNECTOR_DPI, "320x240@60"},
         {"platform-a", DRM_MODE_CONNECTOR_SPI, "480x320@0"}},
        {{"platform-z", HDMI, "800x600@60"}, {"pci-1-usb-0:2:1.0", HDMI, "1024x768@60"}},
        {{"pci-2", HDMI, "1024x768@60"}, {"pci-1", HDMI, "800x480@60"}},
        {{"pci-1", HDMI, "800x600@60"}, {"pci-2", HDMI, "800x600@60"}},
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct kms_fixture fixture;
        const struct fake_drm_card *card = boot(&fixture, cases[i / 2], i % 2);
        fixture_run(&fixture, A_MOMENT);
        if (!fake_shown(card))
            fail_msg("case %d shows %s", i, fixture_showing(&fixture).chars);
        fixture_finish(&fixture);
    }
}

TEST(a_picked_screen_stays_picked_when_the_kernels_names_change)
{
    const struct attached_screen screens[] = {{"pci-2", HDMI, "1280x390@60"},
                                              {"pci-1", HDMI, "800x600@60"}};
    struct kms_fixture fixture;
    boot(&fixture, screens, 0);
    fixture_run(&fixture, A_MOMENT);
    const struct listed_screen picked = presenter_display(fixture.presenter)->screens.items[1];
    assert_string_equal(picked.label, "HDMI-A-1, 1280x390");
    assert_string_equal(picked.id, "HDMI-A-1@pci-2");
    fixture_finish(&fixture);

    for (int swapped = 0; swapped <= 1; swapped++) {
        boot(&fixture, screens, swapped);
        fixture.options.config.connector = text_format("%s", picked.id);
        fixture_run(&fixture, A_MOMENT);
        assert_showing(&fixture, text_format("HDMI-A-%d 1280x390@60 1280x390", 1 + swapped).chars);
        assert_string_equal(fixture_fault(&fixture), "");
        assert_string_equal(presenter_display(fixture.presenter)->screens.items[1].id, picked.id);
        fixture_finish(&fixture);
    }
}

TEST(a_laptops_lid_is_followed)
{
    struct kms_fixture fixture;
    fixture_init(&fixture);
    fixture.still = true;
    struct fake_drm_card *card = fake_add_card(0, NULL);
    fake_plug(&card->connectors[0], DRM_MODE_CONNECTOR_eDP, "1366x768@60");
    fake_plug(&card->connectors[1], HDMI, "800x600@60");
    for (int i = 0; i < 3; i++) {
        fake.lid_shut = i != 1;
        fixture_run(&fixture, i ? SECOND : A_MOMENT);
        assert_showing(&fixture,
                       i == 1 ? "eDP-1 1366x768@60 1366x768" : "HDMI-A-1 800x600@60 800x600");
    }

    // A switch can be wrong, so a shut lid never costs the only picture, nor the owner's choice.
    fixture.options.config.connector = text_format("eDP-1");
    fixture_run(&fixture, A_MOMENT);
    assert_int_equal(card->connector, 0);
    fixture.options.config.connector = text_format("auto");
    fake_plug(&card->connectors[1], HDMI, NULL);
    fixture_run(&fixture, A_MOMENT);
    assert_showing(&fixture, "eDP-1 1366x768@60 1366x768");
    fixture_finish(&fixture);
}

RUN_TESTS(cmocka_unit_test(the_main_screen_wins_whichever_driver_loads_first),
          cmocka_unit_test(a_picked_screen_stays_picked_when_the_kernels_names_change),
          cmocka_unit_test(a_laptops_lid_is_followed))
