#include "platform/alsa/diagnose.h"

#include <errno.h>

#include "tests/unit/alsa/cards.h"
#include "tests/unit/support/test.h"

static int set_up(void **state)
{
    (void)state;
    fake_reset();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    return fake.open_now;
}

static void check_diagnosis(const char *device, bool well, const char *words)
{
    char text[2048] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_int_equal(audio_diagnose(out, device), well);
    fclose(out);
    assert_contains(text, words);
}

TEST(the_doctor_says_what_to_fix)
{
    check_diagnosis("auto", false, "No sound card");
    check_diagnosis("off", true, "turned off");
    struct fake_sound_card slow = PC;
    slow.least_period = 512;
    fake_plug(0, slow);
    fake_plug(1, pi_hdmi(0, FAKE_OFF));
    check_diagnosis("auto", true, ANALOG ": opens, with a buffer of 42.7 ms");
    check_diagnosis("auto", true, "vc4hdmi0,DEV=0: no screen");
    check_diagnosis("hw:CARD=Gone", false, "hw:CARD=Gone: it is not connected");
}

TEST(the_doctor_tries_a_pis_hdmi_unless_it_is_in_standby)
{
    fake_plug(0, pi_hdmi(0, FAKE_ABSENT));
    connect_tv("HDMI-A-1");
    check_diagnosis("auto", true, HDMI_0 ": opens");
    fake_connect((struct fake_screen){"HDMI-A-1", 41, .audio = FAKE_NO_AUDIO});
    check_diagnosis("auto", false, "has no speakers");
    fake_connect((struct fake_screen){"HDMI-A-1", 41, .standby = true});
    check_diagnosis("auto", true, "standby");
    assert_int_equal(fake.dark_uses, 0);
}

TEST(the_doctor_blames_a_mute_that_the_cabinet_will_not_undo)
{
    struct fake_sound_card card = PC_WITH_HDMI;
    fake_plug(0, card);
    check_diagnosis("auto", true, "turns it up when it starts");
    fake.master_volume = 30;
    check_diagnosis("auto", false, "amixer -c PCH set Master");
    check_diagnosis("hw:0", false, "Master is muted");
    check_diagnosis("off", true, "turned off");
    fake.master_on = true;
    check_diagnosis("auto", true, "opens");
    fake.master_volume = 0;
    check_diagnosis("auto", false, "Master is at zero");

    // Muted while the cabinet holds the card, which it turns up only on opening it.
    fake.master_on = false;
    card.direct_error = -EBUSY;
    fake_plug(0, card);
    check_diagnosis("auto", false, "Master is muted");
    assert_false(fake.master_on);

    // Master has no say over HDMI.
    connect_tv("HDMI-A-1");
    check_diagnosis("auto", true, "hdmi:CARD=PCH,DEV=0");
    fake_plug(0, PI_JACK);
    check_diagnosis("auto", false, "PCM is muted");
}

TEST(the_report_gives_each_card_and_its_eld_and_opens_none)
{
    struct fake_sound_card locked = USB;
    locked.refused = true;
    fake_plug(0, pi_hdmi(0, FAKE_ABSENT));
    fake_plug(1, (struct fake_sound_card){"HDMI", "HDA-Intel", "HDA ATI HDMI",
                                          .sockets = {{"HDMI 0", 3, FAKE_ON, FAKE_ON, 41}}});
    fake_plug(2, locked);
    char text[2048] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    audio_report(out);
    fclose(out);
    assert_contains(text, "card 0: vc4hdmi0, \"vc4-hdmi-0\", driver vc4-hdmi");
    assert_contains(text, "ELD: empty\n");
    assert_contains(text,
                    "ELD, device 3: 100006006400000000000000000000002900000044454c4c09000000\n");
    assert_contains(text, "card 2: Permission denied");
    assert_int_equal(fake.opens, 0);
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
RUN_TESTS(CASE(the_doctor_says_what_to_fix),
          CASE(the_doctor_tries_a_pis_hdmi_unless_it_is_in_standby),
          CASE(the_doctor_blames_a_mute_that_the_cabinet_will_not_undo),
          CASE(the_report_gives_each_card_and_its_eld_and_opens_none))
