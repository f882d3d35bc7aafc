#include "platform/alsa/outputs.h"

#include <alsa/asoundlib.h>
#include <glob.h>

#include "platform/alsa/sysfs_connector.h"
#include "platform/system/node.h"

// An ELD is the part of a screen's EDID that the video driver hands to the sound driver.
enum { ELD_NAME_LENGTH_AT = 4, ELD_MODEL_AT = 16, ELD_NAME_AT = 20 };

struct alsa_card {
    snd_ctl_t *control;
    int number;
    const char *id, *driver, *name, *components;
    int video_sockets; // how many have been listed so far
    bool has_plain_output;
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_control(const struct alsa_card *card, snd_ctl_elem_iface_t interface,
                         const char *name, int device, snd_ctl_elem_value_t *value)
{
    snd_ctl_elem_value_clear(value);
    snd_ctl_elem_value_set_interface(value, interface);
    snd_ctl_elem_value_set_name(value, name);
    snd_ctl_elem_value_set_device(value, device);
    return snd_ctl_elem_read(card->control, value) >= 0;
}

// A Pi has a card for each socket: vc4-hdmi or vc4-hdmi-0 for HDMI-A-1, and so on. Its ELD is only
// a copy made when it was last opened, and many kernels give it no jack, so the connector decides.
static void identify_pi_socket(struct alsa_output *output, const struct alsa_card *card,
                               const struct sysfs_connector *shown)
{
    const int number = starts_with(card->name, "vc4-hdmi-") ? strrchr(card->name, '-')[1] - '0' : 0;
    const struct text name = text_format("HDMI-A-%d", number + 1);
    const bool is_shown = text_equal(name.chars, shown->name.chars);
    const struct sysfs_connector own = is_shown ? *shown : sysfs_connector_read(name.chars);
    TEXT_COPY(output->name, *own.screen_name ? own.screen_name : name.chars);
    if (!is_shown && !own.lit)
        output->kind = OUTPUT_UNLIT_SOCKET;
    else if (!own.has_edid)
        output->kind = OUTPUT_NO_SCREEN;
    else if (!own.takes_sound)
        output->kind = OUTPUT_SPEAKERLESS_SCREEN;
    else
        output->kind = is_shown ? OUTPUT_THIS_SCREEN : OUTPUT_OTHER_SCREEN;
}

// A PC's sockets are not tied to connectors, so the screen is known by its model.
static void identify_socket(struct alsa_output *output, const struct alsa_card *card,
                            const struct sysfs_connector *shown)
{
    snd_ctl_elem_value_t *jack, *eld;
    snd_ctl_elem_value_alloca(&jack);
    snd_ctl_elem_value_alloca(&eld);
    const struct text jack_name = text_format("HDMI/DP,pcm=%d Jack", output->device);
    const bool has_jack = read_control(card, SND_CTL_ELEM_IFACE_CARD, jack_name.chars, 0, jack) ||
                          read_control(card, SND_CTL_ELEM_IFACE_CARD, "HDMI Jack", 0, jack);
    const bool has_eld = read_control(card, SND_CTL_ELEM_IFACE_PCM, "ELD", output->device, eld);
    const uint8_t *bytes = snd_ctl_elem_value_get_bytes(eld);
    const struct text name =
        text_format("%.*s", bytes[ELD_NAME_LENGTH_AT] & 0x1f, (const char *)bytes + ELD_NAME_AT);
    if (*name.chars)
        TEXT_COPY(output->name, name.chars);

    const bool carries_sound =
        starts_with(shown->name.chars, "HDMI") || starts_with(shown->name.chars, "DP");
    const bool other_model = bytes[0] != 0 && shown->has_edid &&
                             memcmp(bytes + ELD_MODEL_AT, shown->model, SCREEN_MODEL_BYTES) != 0;
    if (has_jack ? !snd_ctl_elem_value_get_boolean(jack, 0) : has_eld && bytes[0] == 0)
        output->kind = OUTPUT_NO_SCREEN;
    else if (!carries_sound || other_model)
        output->kind = OUTPUT_OTHER_SCREEN;
    else if (shown->has_edid && !shown->takes_sound)
        output->kind = OUTPUT_SPEAKERLESS_SCREEN;
    else
        output->kind = OUTPUT_THIS_SCREEN;
}

// Sony's pads are known by their maker, and others by a joystick on the same USB device.
static bool is_gamepad(const struct alsa_card *card)
{
    const struct text pattern =
        text_format("/sys/class/sound/card%d/device/../*:*/*:*/input/input*/js*", card->number);
    glob_t joysticks = {0};
    const bool has_joystick = glob(pattern.chars, 0, NULL, &joysticks) == 0;
    globfree(&joysticks);
    return has_joystick || strstr(card->components, "USB054c:");
}

static enum output_kind kind_of_card(const struct alsa_card *card)
{
    if (text_equal(card->driver, "USB-Audio"))
        return is_gamepad(card) ? OUTPUT_GAMEPAD : OUTPUT_USB;
    return starts_with(card->driver, "bcm2835_") ? OUTPUT_PI_JACK : OUTPUT_BUILT_IN;
}

static void add_route(struct alsa_output *output, struct text name)
{
    TEXT_COPY(output->routes[output->route_count], name.chars);
    output->route_count++;
}

static void add_output(struct alsa_outputs *outputs, struct alsa_card *card,
                       const snd_pcm_info_t *info, const struct sysfs_connector *shown)
{
    const int device = (int)snd_pcm_info_get_device(info);
    const bool pi_video = text_equal(card->driver, "vc4-hdmi");
    const bool video = pi_video || strcasestr(snd_pcm_info_get_id(info), "HDMI");
    if (outputs->count == OUTPUTS_MAX || (!video && card->has_plain_output))
        return;
    struct alsa_output *output = &outputs->items[outputs->count++];
    output->card_number = card->number;
    output->device = device;
    output->video_socket = video ? card->video_sockets++ : NOT_VIDEO;
    TEXT_COPY(output->name, video ? snd_pcm_info_get_name(info) : card->name);
    TEXT_COPY(output->card, card->id);
    TEXT_COPY(output->title, text_format("%s, %s", card->name, snd_pcm_info_get_name(info)).chars);
    if (video) {
        // Only this route makes the IEC 958 subframes that a Pi's HDMI needs.
        add_route(output, text_format("hdmi:CARD=%s,DEV=%d", card->id, output->video_socket));
        (pi_video ? identify_pi_socket : identify_socket)(output, card, shown);
    } else {
        card->has_plain_output = true;
        output->kind = kind_of_card(card);
    }
    add_route(output, text_format("plughw:CARD=%s,DEV=%d", card->id, device));
    if (device == 0) // slower, but it can share the card with another program
        add_route(output, text_format("sysdefault:CARD=%s", card->id));
}

static void add_card(struct alsa_outputs *outputs, snd_ctl_t *control, int number,
                     const struct sysfs_connector *shown)
{
    static const char *const NOT_SPEAKERS[] = {"Dummy", "Loopback", "PC-Speaker"};
    snd_ctl_card_info_t *about;
    snd_pcm_info_t *info;
    snd_ctl_card_info_alloca(&about);
    snd_pcm_info_alloca(&info);
    if (snd_ctl_card_info(control, about) < 0)
        return;
    struct alsa_card card = {
        .control = control,
        .number = number,
        .id = snd_ctl_card_info_get_id(about),
        .driver = snd_ctl_card_info_get_driver(about),
        .name = snd_ctl_card_info_get_name(about),
        .components = snd_ctl_card_info_get_components(about),
    };
    for (int i = 0; i < COUNT_OF(NOT_SPEAKERS); i++) {
        if (text_equal(card.driver, NOT_SPEAKERS[i]))
            return;
    }
    for (int device = -1; snd_ctl_pcm_next_device(control, &device) == 0 && device >= 0;) {
        snd_pcm_info_set_device(info, device);
        snd_pcm_info_set_subdevice(info, 0);
        snd_pcm_info_set_stream(info, SND_PCM_STREAM_PLAYBACK);
        if (snd_ctl_pcm_info(control, info) == 0)
            add_output(outputs, &card, info, shown);
    }
}

static int compare_outputs(const void *first, const void *second)
{
    const struct alsa_output *a = first, *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return text_equal(a->card, b->card) ? a->device - b->device : strcmp(a->card, b->card);
}

void outputs_find(struct alsa_outputs *outputs, const char *connector)
{
    memset(outputs, 0, sizeof *outputs);
    const struct sysfs_connector shown = sysfs_connector_read(connector);
    // snd_card_next would skip a card that we may not open, and so hide why there is no sound.
    glob_t nodes = {0};
    glob("/dev/snd/controlC*", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const int number = (int)strtol(strrchr(nodes.gl_pathv[i], 'C') + 1, NULL, 10);
        snd_ctl_t *control;
        if (access(nodes.gl_pathv[i], R_OK | W_OK) != 0) {
            outputs->refused += errno != ENOENT && !node_awaits_udev(nodes.gl_pathv[i]);
        } else if (snd_ctl_open(&control, text_format("hw:%d", number).chars, 0) == 0) {
            add_card(outputs, control, number, &shown);
            snd_ctl_close(control);
        }
    }
    globfree(&nodes);
    qsort(outputs->items, outputs->count, sizeof(struct alsa_output), compare_outputs);
}

void outputs_for_menu(const struct alsa_outputs *outputs, struct sound_outputs *menu)
{
    static const enum sound_socket SOCKETS[] = {
        [OUTPUT_THIS_SCREEN] = SOCKET_SCREEN,  [OUTPUT_USB] = SOCKET_USB,
        [OUTPUT_BUILT_IN] = SOCKET_BUILT_IN,   [OUTPUT_PI_JACK] = SOCKET_JACK,
        [OUTPUT_OTHER_SCREEN] = SOCKET_SCREEN, [OUTPUT_SPEAKERLESS_SCREEN] = SOCKET_SCREEN,
        [OUTPUT_GAMEPAD] = SOCKET_GAMEPAD,
    };
    for (int i = 0; i < outputs->count && outputs->items[i].kind < OUTPUT_NO_SCREEN; i++) {
        const struct alsa_output *output = &outputs->items[i];
        struct sound_output *item = &menu->items[menu->count++];
        TEXT_COPY(item->device, output->routes[0]);
        TEXT_COPY(item->name, output->name);
        item->socket = SOCKETS[output->kind];
    }
}
