#include <string.h>

#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

#define TV "hdmi:CARD=vc4hdmi0,DEV=0"
#define DONGLE "plughw:CARD=Device,DEV=0"

static const struct sound_outputs PI = {
    {
        {TV, "LG TV", SOCKET_SCREEN},
        {DONGLE, "USB Audio Device", SOCKET_USB},
        {"plughw:CARD=Device_1,DEV=0", "USB Audio Device", SOCKET_USB},
        {"plughw:CARD=Headphones,DEV=0", "bcm2835 Headphones", SOCKET_JACK},
        {"plughw:CARD=Controller,DEV=0", "DualSense Wireless Controller", SOCKET_GAMEPAD},
    },
    .count = 5,
    .playing = TV,
};

// Goes down that many rows with the stick, or up, and chooses.
static void choose(struct test_cabinet *cab, int down)
{
    for (int i = 0; i < MAX(down, -down); i++)
        test_cabinet_press(cab, 0, down > 0 ? BUTTON_DOWN : BUTTON_UP);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_draw(cab);
}

static struct test_cabinet *open_page(const char *state)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", state);
    cab->status.sound = PI;
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Settings/Sound/Sound");
    return cab;
}

static void check_device(const struct test_cabinet *cab, const char *device)
{
    assert_string_equal(cabinet_settings(cab->cabinet)->audio.device.chars, device);
}

// Listens for three seconds. Each tone is written as its side.
static void check_tones(struct test_cabinet *cab, const char *sides)
{
    struct text accepted = {0};
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        test_cabinet_run(cab, 1);
        const struct cues *cues = &cab->requests->cues;
        for (int i = 0; i < cues->shot_count; i++)
            accepted = text_format("%s%c", accepted.chars, cues->shots[i].pan < 0 ? 'L' : 'R');
    }
    assert_string_equal(accepted.chars, sides);
}

TEST(an_output_is_stored_by_its_name_and_sounded_once_it_plays)
{
    struct test_cabinet *cab = open_page("output");
    check_tones(cab, "");
    choose(cab, 2);
    check_device(cab, DONGLE);
    check_tones(cab, "");
    TEXT_COPY(cab->status.sound.playing, DONGLE);
    check_tones(cab, "LR");
    test_cabinet_restart(cab, false);
    test_cabinet_run(cab, 2);
    check_device(cab, DONGLE);
    test_cabinet_destroy(cab);
}

TEST(off_is_silent_and_auto_can_be_had_again)
{
    struct test_cabinet *cab = open_page(NULL);
    choose(cab, PI.count + 1);
    check_device(cab, "off");
    TEXT_COPY(cab->status.sound.playing, "");
    check_tones(cab, "");
    choose(cab, -PI.count - 1);
    check_device(cab, "auto");
    TEXT_COPY(cab->status.sound.playing, TV);
    check_tones(cab, "LR");
    choose(cab, PI.count + 2);
    check_tones(cab, "R"); // the left came with the press
    check_device(cab, "auto");
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(an_output_is_stored_by_its_name_and_sounded_once_it_plays),
          cmocka_unit_test(off_is_silent_and_auto_can_be_had_again))
