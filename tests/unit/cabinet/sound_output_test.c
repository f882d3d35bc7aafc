#include <string.h>

#include "tests/unit/support/booth.h"
#include "tests/unit/support/test.h"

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
static void choose(struct booth *booth, int down)
{
    for (int i = 0; i < MAX(down, -down); i++)
        booth_press(booth, 0, down > 0 ? BUTTON_DOWN : BUTTON_UP);
    booth_press(booth, 0, BUTTON_A);
    booth_draw(booth);
}

static struct booth *open_page(const char *state)
{
    struct booth *booth = booth_create("flap", "", state);
    booth->status.sound = PI;
    booth_service(booth);
    booth_choose(booth, "Settings/Sound/Sound");
    return booth;
}

static void check_device(const struct booth *booth, const char *device)
{
    assert_string_equal(cabinet_settings(booth->cabinet)->audio.device.chars, device);
}

// Listens for three seconds. Each tone is written as its side.
static void check_tones(struct booth *booth, const char *sides)
{
    struct text heard = {0};
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        booth_run(booth, 1);
        const struct cues *cues = &booth->requests->cues;
        for (int i = 0; i < cues->shot_count; i++)
            heard = text_format("%s%c", heard.chars, cues->shots[i].pan < 0 ? 'L' : 'R');
    }
    assert_string_equal(heard.chars, sides);
}

TEST(an_output_is_stored_by_its_name_and_sounded_once_it_plays)
{
    struct booth *booth = open_page("output");
    check_tones(booth, "");
    choose(booth, 2);
    check_device(booth, DONGLE);
    check_tones(booth, "");
    TEXT_COPY(booth->status.sound.playing, DONGLE);
    check_tones(booth, "LR");
    booth_restart(booth, false);
    booth_run(booth, 2);
    check_device(booth, DONGLE);
    booth_destroy(booth);
}

TEST(off_is_silent_and_auto_can_be_had_again)
{
    struct booth *booth = open_page(NULL);
    choose(booth, PI.count + 1);
    check_device(booth, "off");
    TEXT_COPY(booth->status.sound.playing, "");
    check_tones(booth, "");
    choose(booth, -PI.count - 1);
    check_device(booth, "auto");
    TEXT_COPY(booth->status.sound.playing, TV);
    check_tones(booth, "LR");
    choose(booth, PI.count + 2);
    check_tones(booth, "R"); // the left came with the press
    check_device(booth, "auto");
    booth_destroy(booth);
}

RUN_TESTS(cmocka_unit_test(an_output_is_stored_by_its_name_and_sounded_once_it_plays),
          cmocka_unit_test(off_is_silent_and_auto_can_be_had_again))
