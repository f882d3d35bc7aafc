// The sound cards that the tests plug in, and the ALSA names that lead to them.
#pragma once

#include "tests/unit/alsa/fake_alsa.h"

#define ANALOG "plughw:CARD=PCH,DEV=0"
#define JACK "plughw:CARD=Headphones,DEV=0"
#define HDMI_0 "hdmi:CARD=vc4hdmi0,DEV=0"
#define HDMI_1 "hdmi:CARD=vc4hdmi1,DEV=0"
#define DONGLE "plughw:CARD=Device,DEV=0"

static const struct fake_sound_card NOTHING = {0};
static const struct fake_sound_card PC = {"PCH", "HDA-Intel", "HDA Intel PCH",
                                          .sockets = {{.id = "ALC892"}}};
static const struct fake_sound_card USB = {"Device", "USB-Audio", "USB Sound",
                                           .sockets = {{.id = "USB Audio"}}};
static const struct fake_sound_card PI_JACK = {
    "Headphones",         "bcm2835_headpho",
    "bcm2835 Headphones", .sockets = {{.id = "bcm2835 Headphones"}},
    .lacks_master = true, .least_period = 480};
static const struct fake_sound_card PC_WITH_HDMI = {
    "PCH", "HDA-Intel", "HDA Intel PCH",
    .sockets = {{.id = "ALC892"}, {"HDMI 0", 3, FAKE_ON, FAKE_ON, 41}}};

// Debian's kernels have no jack, and Raspberry Pi's have had one since 2024.
static inline struct fake_sound_card pi_hdmi(int socket, enum fake_flag jack)
{
    return (struct fake_sound_card){socket ? "vc4hdmi1" : "vc4hdmi0", "vc4-hdmi",
                                    socket ? "vc4-hdmi-1" : "vc4-hdmi-0",
                                    .sockets = {{"MAI PCM i2s-hifi-0", .jack = jack}}};
}

static inline void connect_tv(const char *connector)
{
    fake_connect((struct fake_screen){connector, .model = 41});
}
