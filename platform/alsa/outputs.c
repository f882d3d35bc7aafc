#include "platform/alsa/outputs.h"

#include <alsa/asoundlib.h>
#include <glob.h>

#include "platform/system/node.h"

// A screen's maker and model stand at these offsets in its EDID, and in the ELD made from that.
enum { EDID_MODEL_AT = 8, ELD_MODEL_AT = 16, MODEL_BYTES = 4 };

struct screen {
    const char *connector;
    bool has_model;
    uint8_t model[MODEL_BYTES];
};

struct card {
    snd_ctl_t *control;
    const char *id, *driver, *name;
    int video_sockets; // how many have been listed so far
    bool has_plain_output;
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static struct screen screen_on(const char *connector)
{
    struct screen screen = {.connector = connector};
    glob_t paths = {0};
    glob(text_format("/sys/class/drm/card*-%s/edid", connector).chars, 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc && !screen.has_model; i++) {
        uint8_t start[EDID_MODEL_AT + MODEL_BYTES];
        FILE *file = fopen(paths.gl_pathv[i], "rbe");
        if (!file)
            continue;
        screen.has_model = fread(start, sizeof start, 1, file) == 1;
        memcpy(screen.model, start + EDID_MODEL_AT, MODEL_BYTES);
        fclose(file);
    }
    globfree(&paths);
    return screen;
}

static bool read_control(const struct card *card, snd_ctl_elem_iface_t interface, const char *name,
                         int device, snd_ctl_elem_value_t *value)
{
    snd_ctl_elem_value_clear(value);
    snd_ctl_elem_value_set_interface(value, interface);
    snd_ctl_elem_value_set_name(value, name);
    snd_ctl_elem_value_set_device(value, device);
    return snd_ctl_elem_read(card->control, value) >= 0;
}

// A Pi with two sockets has a card for each: vc4-hdmi-0 for HDMI-A-1, and so on.
static bool is_wired_to(const struct card *card, const char *connector)
{
    const char *socket = card->name + strlen("vc4-hdmi-");
    return !starts_with(card->name, "vc4-hdmi-") ||
           text_equal(connector, text_format("HDMI-A-%d", *socket - '0' + 1).chars);
}

static enum output_kind kind_of_socket(const struct card *card, int device,
                                       const struct screen *screen)
{
    snd_ctl_elem_value_t *jack, *eld;
    snd_ctl_elem_value_alloca(&jack);
    snd_ctl_elem_value_alloca(&eld);
    const struct text jack_name = text_format("HDMI/DP,pcm=%d Jack", device);
    const bool has_jack = read_control(card, SND_CTL_ELEM_IFACE_CARD, jack_name.chars, 0, jack) ||
                          read_control(card, SND_CTL_ELEM_IFACE_CARD, "HDMI Jack", 0, jack);
    const bool has_eld = read_control(card, SND_CTL_ELEM_IFACE_PCM, "ELD", device, eld);
    const uint8_t *bytes = snd_ctl_elem_value_get_bytes(eld);

    // The jack is believed first, since a Pi keeps the ELD of a screen that has gone.
    if (has_jack ? !snd_ctl_elem_value_get_boolean(jack, 0) : has_eld && bytes[0] == 0)
        return OUTPUT_NO_SCREEN;
    const bool carries_sound =
        starts_with(screen->connector, "HDMI") || starts_with(screen->connector, "DP");
    const bool other_model = has_eld && bytes[0] != 0 && screen->has_model &&
                             memcmp(bytes + ELD_MODEL_AT, screen->model, MODEL_BYTES) != 0;
    return carries_sound && is_wired_to(card, screen->connector) && !other_model
               ? OUTPUT_THIS_SCREEN
               : OUTPUT_OTHER_SCREEN;
}

static void add_route(struct output *output, struct text name)
{
    TEXT_COPY(output->routes[output->route_count], name.chars);
    output->route_count++;
}

static void add_output(struct outputs *outputs, struct card *card, const snd_pcm_info_t *info,
                       const struct screen *screen)
{
    const int device = (int)snd_pcm_info_get_device(info);
    const bool video =
        text_equal(card->driver, "vc4-hdmi") || strcasestr(snd_pcm_info_get_id(info), "HDMI");
    if (outputs->count == OUTPUTS_MAX || (!video && card->has_plain_output))
        return;
    struct output *output = &outputs->items[outputs->count++];
    output->device = device;
    TEXT_COPY(output->card, card->id);
    TEXT_COPY(output->title, text_format("%s, %s", card->name, snd_pcm_info_get_name(info)).chars);
    if (video) {
        // Only this route makes the IEC 958 subframes that a Pi's HDMI needs.
        add_route(output, text_format("hdmi:CARD=%s,DEV=%d", card->id, card->video_sockets++));
        output->kind = kind_of_socket(card, device, screen);
    } else {
        card->has_plain_output = true;
        output->kind = text_equal(card->driver, "USB-Audio") ? OUTPUT_USB : OUTPUT_BUILT_IN;
    }
    add_route(output, text_format("plughw:CARD=%s,DEV=%d", card->id, device));
    if (device == 0) // slower, but it can share the card with another program
        add_route(output, text_format("sysdefault:CARD=%s", card->id));
}

static void add_card(struct outputs *outputs, snd_ctl_t *control, const struct screen *screen)
{
    static const char *const NOT_SPEAKERS[] = {"Dummy", "Loopback", "PC-Speaker"};
    snd_ctl_card_info_t *about;
    snd_pcm_info_t *info;
    snd_ctl_card_info_alloca(&about);
    snd_pcm_info_alloca(&info);
    if (snd_ctl_card_info(control, about) < 0)
        return;
    struct card card = {
        .control = control,
        .id = snd_ctl_card_info_get_id(about),
        .driver = snd_ctl_card_info_get_driver(about),
        .name = snd_ctl_card_info_get_name(about),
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
            add_output(outputs, &card, info, screen);
    }
}

static int compare_outputs(const void *first, const void *second)
{
    const struct output *a = first, *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return text_equal(a->card, b->card) ? a->device - b->device : strcmp(a->card, b->card);
}

void outputs_find(struct outputs *outputs, const char *connector)
{
    memset(outputs, 0, sizeof *outputs);
    const struct screen screen = screen_on(connector);
    // snd_card_next would pass over a card that is refused to us, and so hide the cause.
    glob_t nodes = {0};
    glob("/dev/snd/controlC*", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *number = strrchr(nodes.gl_pathv[i], 'C') + 1;
        snd_ctl_t *control;
        if (access(nodes.gl_pathv[i], R_OK | W_OK) != 0) {
            outputs->refused += errno != ENOENT && !node_awaits_udev(nodes.gl_pathv[i]);
        } else if (snd_ctl_open(&control, text_format("hw:%s", number).chars, 0) == 0) {
            add_card(outputs, control, &screen);
            snd_ctl_close(control);
        }
    }
    globfree(&nodes);
    qsort(outputs->items, outputs->count, sizeof(struct output), compare_outputs);
}
