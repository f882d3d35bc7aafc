#include "platform/alsa/audio.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/alsa/playback.h"
#include "platform/system/clock.h"
#include "tests/unit/alsa/cards.h"
#include "tests/unit/support/test.h"

enum { LEVEL = 10000, TIMEOUT_MS = 60000, SCANS_PER_MINUTE = 120 };

#define EVENTUALLY(condition) \
    for (int waited = 0; !(condition); waited++, usleep(1000)) \
    assert_true(waited < TIMEOUT_MS && #condition)

static struct audio *audio;
static atomic_int level;

static void mix(void *context, int16_t *samples, int frames)
{
    const int16_t value = (int16_t) * (atomic_int *)context;
    for (int i = 0; i < 2 * frames; i++)
        samples[i] = value;
}

static int set_up(void **state)
{
    (void)state;
    fake_reset();
    level = LEVEL;
    audio = audio_create((struct audio_options){.mix = mix, .context = &level});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    audio_destroy(audio);
    return fake.open_now;
}

static void choose(const char *device, const char *connector)
{
    audio_configure(audio, device, connector, true);
}

static void plays_on(const char *name)
{
    EVENTUALLY(text_equal(fake_playing().chars, name) && !*audio_status(audio)->fault.chars);
}

static void reports_fault(const char *words)
{
    EVENTUALLY(strstr(audio_status(audio)->fault.chars, words));
}

static void let_scans_pass(int count)
{
    const int end = fake.scans + count;
    EVENTUALLY(fake.scans >= end);
}

static void let_seconds_play(int seconds)
{
    const int64_t end = fake.frames_written + (int64_t)seconds * PLAYBACK_RATE;
    fake.never_waits = true;
    EVENTUALLY(fake.frames_written >= end);
    fake.never_waits = false;
}

static void underrun(int count)
{
    fake.underruns_due = count;
    EVENTUALLY(fake.underruns_due == 0);
    const int64_t written = fake.frames_written;
    EVENTUALLY(fake.frames_written > written);
}

TEST(the_order_of_cards_does_not_matter)
{
    struct fake_sound_card twin = PC;
    twin.id = "PCH_1";
    for (int first = 0; first < 2; first++) {
        fake_plug(first, PC);
        fake_plug(1 - first, twin);
        choose("auto", "");
        plays_on(ANALOG);
        choose("off", "");
        plays_on("");
    }
}

TEST(a_missing_sound_server_is_passed_over)
{
    fake.default_error = -EHOSTDOWN;
    fake_plug(0, PC);
    choose("auto", "");
    plays_on(ANALOG);
    choose("default", "");
    reports_fault("default: its sound server is not running");
}

TEST(a_desktop_shares_its_sound_server_if_it_has_one)
{
    audio_destroy(audio);
    audio = audio_create((struct audio_options){mix, &level, .desktop = true});
    fake.default_error = -EHOSTDOWN;
    fake_plug(0, PC);
    choose("auto", "");
    plays_on(ANALOG);
    fake.default_error = 0;
    plays_on("default");
    assert_false(fake.master_on);
}

TEST(a_pi_plays_through_the_screen_in_use)
{
    fake_plug(0, PI_JACK);
    fake_plug(1, pi_hdmi(0, FAKE_ON));
    fake_plug(2, pi_hdmi(1, FAKE_ON));
    connect_tv("HDMI-A-1");
    connect_tv("HDMI-A-2");
    choose("auto", "HDMI-A-2");
    plays_on(HDMI_1);
    choose("auto", "DSI-1");
    plays_on(JACK);
    choose("auto", "HDMI-A-1");
    plays_on(HDMI_0);
    fake_connect((struct fake_screen){"HDMI-A-1", .model = 0});
    plays_on(JACK);
}

TEST(a_pi_needs_neither_its_eld_nor_its_jack)
{
    fake_plug(0, PI_JACK);
    fake_plug(1, pi_hdmi(0, FAKE_ABSENT));
    connect_tv("HDMI-A-1");
    choose("auto", "HDMI-A-1");
    plays_on(HDMI_0);

    // Another screen, while the ELD is still the first one's, on a connector forced on.
    choose("off", "HDMI-A-1");
    plays_on("");
    fake_connect((struct fake_screen){"HDMI-A-1", 42, .audio = FAKE_AUDIO_BLOCK});
    fake_plug(1, pi_hdmi(0, FAKE_OFF));
    choose("auto", "HDMI-A-1");
    plays_on(HDMI_0);
}

TEST(a_monitor_without_speakers_loses_to_the_jack)
{
    fake_plug(0, PI_JACK);
    fake_plug(1, pi_hdmi(0, FAKE_ON));
    fake_connect((struct fake_screen){"HDMI-A-1", 41, .audio = FAKE_NO_AUDIO});
    choose("auto", "HDMI-A-1");
    plays_on(JACK);

    // An audio extractor may be in the cable, so it is still better than nothing.
    fake_plug(0, NOTHING);
    reports_fault("has no speakers");
    EVENTUALLY(text_equal(fake_playing().chars, HDMI_0));
    choose(HDMI_0, "HDMI-A-1");
    plays_on(HDMI_0);
}

TEST(hdmi_sound_is_closed_for_a_mode_set_and_opened_after_it)
{
    fake_plug(0, PI_JACK);
    fake_plug(1, pi_hdmi(0, FAKE_ON));
    connect_tv("HDMI-A-1");
    for (int mode_sets = 0; mode_sets < 20; mode_sets++) {
        choose("auto", "HDMI-A-1");
        plays_on(HDMI_0);
        audio_release_hdmi(audio);
        assert_int_equal(fake.open_now, 0);
        usleep(3000); // the jack must not stand in meanwhile
        assert_int_equal(fake.opens, mode_sets + 1);
    }
    choose(JACK, "HDMI-A-1");
    plays_on(JACK);
    audio_release_hdmi(audio);
    choose(JACK, "HDMI-A-1");
    let_scans_pass(3);
    assert_int_equal(fake.opens, 21);
}

TEST(hdmi_sound_stays_closed_with_no_fault_in_standby)
{
    static const char *const DEVICES[] = {"auto", HDMI_0, "sysdefault:0"};
    fake_plug(0, pi_hdmi(0, FAKE_ON));
    for (int i = 0; i < 2 * COUNT_OF(DEVICES); i++) {
        const char *device = DEVICES[i / 2];
        connect_tv("HDMI-A-1");
        choose(device, "HDMI-A-1");
        if (i % 2) // or else the standby comes while it is opening
            plays_on(i > 1 ? device : HDMI_0);
        audio_release_hdmi(audio);
        fake_connect((struct fake_screen){"HDMI-A-1", 41, .standby = true});
        audio_configure(audio, device, "HDMI-A-1", false);
        let_scans_pass(SCANS_PER_MINUTE / 2);
        assert_int_equal(fake.open_now + fake.dark_uses, 0);
        assert_string_equal(audio_status(audio)->fault.chars, "");
    }
}

TEST(a_socket_that_is_not_lit_is_never_opened)
{
    fake_plug(0, pi_hdmi(1, FAKE_ON));
    fake_connect((struct fake_screen){"HDMI-A-2", 41, .disabled = true});
    choose(HDMI_1, "HDMI-A-1");
    let_scans_pass(3);
    assert_int_equal(fake.dark_uses, 0);
    reports_fault("shows no picture");
    choose("auto", "HDMI-A-1");
    reports_fault("No screen that takes sound");
    assert_int_equal(fake.dark_uses, 0);
}

TEST(a_card_that_hangs_does_not_hold_up_a_mode_set)
{
    fake_plug(0, pi_hdmi(0, FAKE_ON));
    connect_tv("HDMI-A-1");
    choose("auto", "HDMI-A-1");
    plays_on(HDMI_0);
    fake.close_hangs = true;
    const nanos before = clock_now();
    audio_release_hdmi(audio);
    choose("auto", "HDMI-A-1");
    fake.close_hangs = false;
    assert_in_range(clock_now() - before, 0, 100 * MILLISECOND);
    EVENTUALLY(fake.opens == 2);
}

TEST(a_gamepads_headset_socket_comes_last)
{
    struct fake_sound_card pads[] = {USB, USB};
    pads[0].components = "USB054c:0ce6";
    pads[1].has_joystick = true;
    for (int i = 0; i < COUNT_OF(pads); i++) {
        fake_plug(0, PI_JACK);
        fake_plug(1, pads[i]);
        choose("auto", "");
        plays_on(JACK);
        fake_plug(0, NOTHING);
        reports_fault("gamepad");
    }
}

TEST(a_hat_comes_before_the_pis_jack)
{
    fake_plug(0, PI_JACK);
    fake_plug(1,
              (struct fake_sound_card){"sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac",
                                       .sockets = {{.id = "HifiBerry DAC HiFi pcm5102a-hifi-0"}}});
    choose("auto", "");
    plays_on("plughw:CARD=sndrpihifiberry,DEV=0");
}

TEST(the_pis_jack_gets_four_of_its_long_periods)
{
    fake_plug(0, PI_JACK);
    choose("auto", "");
    plays_on(JACK);
    assert_int_equal(fake.buffer_frames, 1920);
}

TEST(a_size_that_fails_a_second_time_is_not_tried_again)
{
    fake_plug(0, PC);
    choose("auto", "");
    plays_on(ANALOG);
    underrun(2);
    assert_int_equal(fake.buffer_frames, 1024);
    level = 0;
    let_seconds_play(601);
    assert_int_equal(fake.buffer_frames, 512);
    underrun(2);
    let_seconds_play(610);
    assert_int_equal(fake.buffer_frames, 1024);
}

TEST(hdmi_is_switched_on_where_alsa_lib_has_no_route_that_does_it)
{
    fake_plug(0, (struct fake_sound_card){"sofhdadsp", "sof-hda-dsp", "sof-hda-dsp",
                                          .sockets = {{.id = "HDA Analog (*)"},
                                                      {"HDMI1 (*)", 3, FAKE_OFF, FAKE_OFF, 0},
                                                      {"HDMI2 (*)", 4, FAKE_ON, FAKE_ON, 41}}});
    choose("auto", "HDMI-A-1");
    plays_on("plughw:CARD=sofhdadsp,DEV=4");
    assert_int_equal(fake.digital_on, 1 << 1);

    // The name that the menu stores leads there too.
    choose("off", "HDMI-A-1");
    plays_on("");
    choose("hdmi:CARD=sofhdadsp,DEV=1", "HDMI-A-1");
    plays_on("plughw:CARD=sofhdadsp,DEV=4");
}

TEST(a_chosen_output_is_turned_up_and_outlasts_a_swap_of_ids)
{
    struct fake_sound_card analog = PC, video = PC;
    video.sockets[0] = (struct fake_socket){"HDMI 0", 3, FAKE_ON, FAKE_ON, 41};
    // Many PCs have two cards of one name, and the second to start gets a suffix.
    for (int swapped = 0; swapped < 2; swapped++) {
        video.id = swapped ? "Generic_1" : "Generic";
        analog.id = swapped ? "Generic" : "Generic_1";
        fake_plug(swapped, video);
        fake_plug(!swapped, analog);
        choose("plughw:CARD=Generic_1,DEV=0", "HDMI-A-1");
        plays_on(text_format("plughw:CARD=%s,DEV=0", analog.id).chars);
        assert_true(fake.master_on);
    }
}

TEST(hdmi_that_will_not_open_is_retried_gently_until_it_does)
{
    struct fake_sound_card dark = pi_hdmi(0, FAKE_ABSENT);
    dark.open_error = -KERNEL_ENOTSUPP;
    connect_tv("HDMI-A-1");
    fake_plug(0, dark);
    choose("auto", "HDMI-A-1");
    reports_fault("the screen is off");
    let_scans_pass(SCANS_PER_MINUTE);
    assert_in_range(fake.opens, 3, fake.scans / 3);

    fake_plug(1, USB);
    plays_on(DONGLE);
    fake_plug(0, pi_hdmi(0, FAKE_ABSENT));
    plays_on("hdmi:CARD=vc4hdmi0,DEV=0");
}

TEST(a_pc_picks_the_socket_whose_screen_shows_the_picture)
{
    struct fake_sound_card video = {"HDMI", "HDA-Intel", "HDA ATI HDMI",
                                    .sockets = {{"HDMI 0", 3, FAKE_OFF, FAKE_OFF, 0},
                                                {"HDMI 1", 7, FAKE_ON, FAKE_ON, 41},
                                                {"HDMI 2", 8, FAKE_ON, FAKE_ON, 42}}};
    fake_plug(0, video);
    fake_plug(1, PC);
    fake_connect((struct fake_screen){"DP-2", .model = 42});
    choose("auto", "DP-2");
    plays_on("hdmi:CARD=HDMI,DEV=2");
    fake_connect((struct fake_screen){"DP-2", 43, .audio = FAKE_NO_AUDIO});
    plays_on(ANALOG);
    fake_plug(1, NOTHING);
    plays_on("hdmi:CARD=HDMI,DEV=1");
    video.sockets[1].jack = video.sockets[2].jack = FAKE_OFF;
    fake_plug(0, video);
    reports_fault("No screen that takes sound");
}

TEST(a_card_may_come_late_be_pulled_and_return)
{
    fake_plug(
        0, (struct fake_sound_card){"Dummy", "Dummy", "Dummy", .sockets = {{.id = "Dummy PCM"}}});
    choose("auto", "");
    for (int number = 1; number < FAKE_CARDS_MAX; number++) {
        reports_fault("No sound card");
        assert_int_equal(fake.open_now, 0);
        fake_plug(number, USB);
        plays_on(DONGLE);
        fake_plug(number, NOTHING);
    }
}

TEST(a_usb_card_takes_over_and_hands_back)
{
    fake_plug(0, PC);
    choose("auto", "VGA-1");
    plays_on(ANALOG);
    const int opens = fake.opens;
    let_scans_pass(SCANS_PER_MINUTE);
    assert_int_equal(fake.opens, opens);
    fake_plug(1, USB);
    plays_on(DONGLE);
    fake_plug(1, NOTHING);
    plays_on(ANALOG);
}

TEST(a_card_in_use_is_shared_or_waited_for)
{
    struct fake_sound_card busy = PC;
    busy.open_error = busy.direct_error = -EBUSY;
    fake_plug(0, busy);
    choose("auto", "");
    reports_fault("another program");
    busy.open_error = 0;
    fake_plug(0, busy);
    plays_on("sysdefault:CARD=PCH");
}

TEST(a_card_that_opens_but_does_not_play_gives_way)
{
    fake_plug(0, PC);
    for (int stalled = 0; stalled < 2; stalled++) {
        struct fake_sound_card broken = USB;
        broken.stalled = stalled;
        broken.write_error = stalled ? 0 : -EIO;
        choose("off", "");
        plays_on("");
        fake_plug(1, broken);
        choose("auto", "");
        plays_on(ANALOG);
        const int opens = fake.opens;
        let_scans_pass(SCANS_PER_MINUTE / 2);
        assert_int_equal(fake.opens, opens);
    }
    fake_plug(0, NOTHING);
    reports_fault("it has stopped taking sound");
    fake_plug(1, USB);
    plays_on(DONGLE);
}

TEST(a_missing_group_is_named)
{
    struct fake_sound_card locked = PC;
    locked.refused = true;
    fake_plug(0, locked);
    choose("auto", "");
    reports_fault("group audio");
    fake_plug(0, PC);
    plays_on(ANALOG);
}

TEST(a_named_device_is_the_only_one_used)
{
    struct fake_sound_card odd = USB;
    odd.lacks_our_rate = true;
    fake_plug(0, PC);
    choose("hw:CARD=Device", "");
    reports_fault("hw:CARD=Device: it is not connected");
    fake_plug(1, odd);
    plays_on("plug:'hw:CARD=Device'");
    choose("OFF", "");
    plays_on("");
}

TEST(repeated_underruns_grow_the_buffer_and_a_clean_run_shrinks_it)
{
    fake_plug(0, PC);
    choose("auto", "");
    plays_on(ANALOG);
    underrun(1);
    let_seconds_play(11);
    underrun(1);
    assert_int_equal(fake.buffer_frames, 512);
    let_seconds_play(11);
    underrun(2);
    assert_int_equal(fake.buffer_frames, 1024);
    underrun(20);
    assert_int_equal(fake.buffer_frames, 8192);

    let_seconds_play(610);
    assert_int_equal(fake.buffer_frames, 8192); // not while there is something to hear
    level = 0;
    EVENTUALLY(fake.buffer_frames == 4096);
    assert_int_equal(fake.opens, 1);
}

TEST(a_device_that_never_waits_does_not_spin_the_thread)
{
    fake_plug(0, PC);
    choose("auto", "");
    let_seconds_play(10);
    assert_true(fake.audio_thread_slept > 4 * SECOND);
}

TEST(sound_fades_in_and_out)
{
    fake_plug(0, PC);
    choose("auto", "");
    EVENTUALLY(fake.last_sample == LEVEL);
    assert_int_equal(fake.first_sample, 0);
    choose("off", "");
    plays_on("");
    assert_in_range(fake.last_sample, 0, LEVEL / 100);
}

TEST(only_a_card_that_nobody_has_set_is_turned_up)
{
    fake.master_volume = 30;
    fake_plug(0, PC);
    choose("auto", "");
    plays_on(ANALOG);
    assert_false(fake.master_on);
    fake.master_volume = 0;
    fake_plug(1, USB);
    plays_on(DONGLE);
    assert_true(fake.master_on && fake.master_volume == 100);
}

static void check_menu_item(int place, const char *device, const char *name,
                            enum sound_socket socket)
{
    const struct sound_output *output = &audio_status(audio)->outputs.items[place];
    assert_string_equal(output->device, device);
    assert_string_equal(output->name, name);
    assert_int_equal(output->socket, socket);
}

TEST(the_menu_is_offered_each_output_that_has_something_on_it)
{
    fake_plug(0, PI_JACK);
    fake_plug(1, pi_hdmi(0, FAKE_ABSENT));
    fake_plug(2, pi_hdmi(1, FAKE_ABSENT));
    fake_plug(3, PC_WITH_HDMI);
    fake_connect((struct fake_screen){"HDMI-A-1", .model = 50});
    choose("off", "HDMI-A-1");
    EVENTUALLY(audio_status(audio)->outputs.count == 4);
    check_menu_item(0, HDMI_0, "LG TV", SOCKET_SCREEN);
    check_menu_item(1, ANALOG, "HDA Intel PCH", SOCKET_BUILT_IN);
    check_menu_item(2, JACK, "bcm2835 Headphones", SOCKET_JACK);
    check_menu_item(3, "hdmi:CARD=PCH,DEV=0", "DELL", SOCKET_SCREEN);
    assert_string_equal(audio_status(audio)->outputs.playing, "");
    choose("hw:0", "HDMI-A-1");
    EVENTUALLY(text_equal(audio_status(audio)->outputs.playing, JACK));
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
RUN_TESTS(CASE(the_order_of_cards_does_not_matter), CASE(a_missing_sound_server_is_passed_over),
          CASE(a_desktop_shares_its_sound_server_if_it_has_one),
          CASE(a_pi_plays_through_the_screen_in_use), CASE(a_pi_needs_neither_its_eld_nor_its_jack),
          CASE(a_monitor_without_speakers_loses_to_the_jack),
          CASE(hdmi_sound_is_closed_for_a_mode_set_and_opened_after_it),
          CASE(hdmi_sound_stays_closed_with_no_fault_in_standby),
          CASE(a_socket_that_is_not_lit_is_never_opened),
          CASE(a_card_that_hangs_does_not_hold_up_a_mode_set),
          CASE(a_gamepads_headset_socket_comes_last), CASE(a_hat_comes_before_the_pis_jack),
          CASE(the_pis_jack_gets_four_of_its_long_periods),
          CASE(a_size_that_fails_a_second_time_is_not_tried_again),
          CASE(hdmi_is_switched_on_where_alsa_lib_has_no_route_that_does_it),
          CASE(a_chosen_output_is_turned_up_and_outlasts_a_swap_of_ids),
          CASE(hdmi_that_will_not_open_is_retried_gently_until_it_does),
          CASE(a_pc_picks_the_socket_whose_screen_shows_the_picture),
          CASE(a_card_may_come_late_be_pulled_and_return),
          CASE(a_usb_card_takes_over_and_hands_back), CASE(a_card_in_use_is_shared_or_waited_for),
          CASE(a_card_that_opens_but_does_not_play_gives_way), CASE(a_missing_group_is_named),
          CASE(a_named_device_is_the_only_one_used),
          CASE(repeated_underruns_grow_the_buffer_and_a_clean_run_shrinks_it),
          CASE(a_device_that_never_waits_does_not_spin_the_thread), CASE(sound_fades_in_and_out),
          CASE(only_a_card_that_nobody_has_set_is_turned_up),
          CASE(the_menu_is_offered_each_output_that_has_something_on_it))
