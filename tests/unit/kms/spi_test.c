// Small panels on SPI: no timings, no vblank, and a slow bus.

#include "tests/unit/kms/fixture.h"

// 16 bits at 24 MHz.
#define PIXEL_TIME ((nanos)667)

static struct fake_drm_card *start(struct kms_fixture *fixture)
{
    fixture_init(fixture);
    struct fake_drm_card *card = fake_add_card(0, NULL);
    fake_plug(card->connectors, DRM_MODE_CONNECTOR_SPI, "480x320@0");
    card->unpaced = true;
    card->pixel_time = PIXEL_TIME;
    return card;
}

TEST(the_game_starts_at_once_and_keeps_its_speed)
{
    for (int delay = 0; delay <= 1; delay++) {
        struct kms_fixture fixture;
        start(&fixture);
        fixture.options.frame_delay = delay;
        const nanos begun = fake.now;
        fixture_run(&fixture, 3 * SECOND);
        assert_true(fake.now - begun < 3100 * MILLISECOND);
        assert_in_range(fixture.ticks, 176, 184);
        assert_showing(&fixture, "SPI-1 480x320@60 480x320");
        fixture_finish(&fixture);
    }
}

TEST(only_what_was_painted_crosses_the_bus)
{
    struct kms_fixture fixture;
    struct fake_drm_card *card = start(&fixture);
    fixture.painted = &(struct box){16, 8, 112, 72};
    fixture.options.config.overscan = 5;
    fixture_run(&fixture, SECOND);
    fixture_run(&fixture, SECOND);
    assert_in_range(fixture.stats.flips, 59, 61);
    const struct box inset = {24 + 16, 16 + 8, 24 + 112, 16 + 72}, whole = {0, 0, 480, 320};
    assert_memory_equal(&card->sent, &inset, sizeof inset);

    // The panel has not seen what a refused frame painted.
    card->refusals = 1;
    for (const int flips = card->flips; card->flips == flips;)
        fixture_run(&fixture, 1);
    assert_memory_equal(&card->sent, &whole, sizeof whole);

    fixture.painted = &(struct box){0};
    fixture_run(&fixture, SECOND);
    fixture_run(&fixture, SECOND);
    assert_in_range(fixture.stats.flips, 59, 61);
    assert_int_equal(card->sent.right - card->sent.left, 1);
    fixture_finish(&fixture);
}

RUN_TESTS(cmocka_unit_test(the_game_starts_at_once_and_keeps_its_speed),
          cmocka_unit_test(only_what_was_painted_crosses_the_bus))
