// Small panels on SPI: no timings, no vblank, and a slow bus.

#include "tests/unit/kms/rig.h"

// 16 bits at 24 MHz.
#define PIXEL_TIME ((nanos)667)

static struct fake_card *start(struct rig *rig)
{
    rig_init(rig);
    struct fake_card *card = fake_add_card(0, NULL);
    fake_plug(card->connectors, DRM_MODE_CONNECTOR_SPI, "480x320@0");
    card->unpaced = true;
    card->pixel_time = PIXEL_TIME;
    return card;
}

TEST(the_game_starts_at_once_and_keeps_its_speed)
{
    for (int delay = 0; delay <= 1; delay++) {
        struct rig rig;
        start(&rig);
        rig.options.frame_delay = delay;
        const nanos begun = fake.now;
        rig_run(&rig, 3 * SECOND);
        assert_true(fake.now - begun < 3100 * MILLISECOND);
        assert_in_range(rig.ticks, 176, 184);
        assert_showing(&rig, "SPI-1 480x320@60 480x320");
        rig_finish(&rig);
    }
}

TEST(only_what_was_painted_crosses_the_bus)
{
    struct rig rig;
    struct fake_card *card = start(&rig);
    rig.painted = &(struct box){16, 8, 112, 72};
    rig.options.wishes.overscan = 5;
    rig_run(&rig, SECOND);
    rig_run(&rig, SECOND);
    assert_in_range(rig.figures.flips, 59, 61);
    const struct box inset = {24 + 16, 16 + 8, 24 + 112, 16 + 72}, whole = {0, 0, 480, 320};
    assert_memory_equal(&card->sent, &inset, sizeof inset);

    // The panel has not seen what a refused frame painted.
    card->refusals = 1;
    for (const int flips = card->flips; card->flips == flips;)
        rig_run(&rig, 1);
    assert_memory_equal(&card->sent, &whole, sizeof whole);

    rig.painted = &(struct box){0};
    rig_run(&rig, SECOND);
    rig_run(&rig, SECOND);
    assert_in_range(rig.figures.flips, 59, 61);
    assert_int_equal(card->sent.right - card->sent.left, 1);
    rig_finish(&rig);
}

RUN_TESTS(cmocka_unit_test(the_game_starts_at_once_and_keeps_its_speed),
          cmocka_unit_test(only_what_was_painted_crosses_the_bus))
