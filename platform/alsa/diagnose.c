#include "platform/alsa/diagnose.h"

#include <alsa/asoundlib.h>
#include <glob.h>

#include "platform/alsa/playback.h"
#include "platform/alsa/routes.h"
#include "platform/alsa/sysfs_connector.h"
#include "platform/alsa/volume.h"

// Returns zero or a negative errno, and says the same in words.
static int probe(const char *name, struct text *verdict)
{
    struct playback *playback;
    const int failure = playback_open(&playback, name);
    if (failure) {
        *verdict = text_format("%s: %s", name, playback_explain(failure));
        return failure;
    }
    *verdict = text_format("%s: opens, with a buffer of %.1f ms", name,
                           playback_status(playback).buffer_frames * 1000.0 / PLAYBACK_RATE);
    playback_close(playback);
    return 0;
}

static void list_output(FILE *out, const struct alsa_output *output, bool lit)
{
    fprintf(out, "  %s\n", output->title);
    if (output_is_video(output) && !lit) {
        fprintf(out, "    %s: not tried while the screen is in standby\n", output->routes[0]);
        return;
    }
    if (output->kind >= OUTPUT_NO_SCREEN) {
        fprintf(out, "    %s: no screen that takes sound is connected\n", output->routes[0]);
        return;
    }
    for (int i = 0, failure = 1; i < output->route_count && failure; i++) {
        struct text verdict;
        failure = probe(output->routes[i], &verdict);
        fprintf(out, "    %s\n", verdict.chars);
    }
}

// The cabinet undoes the kernel's default mute only as it opens a card, so not on a busy one.
static bool check_volume(FILE *out, const struct alsa_output *output, bool busy)
{
    const struct volume_state state = volume_read(output);
    if (!state.muted && !state.at_zero)
        return true;
    if (state.is_kernel_default && !busy) {
        fprintf(out, "  Its %s has not been set yet. The cabinet turns it up when it starts.\n",
                state.control);
        return true;
    }
    fprintf(out, "  Its %s is %s, so nothing is heard. Run: amixer -c %s set %s 0dB unmute\n",
            state.control, state.muted ? "muted" : "at zero", output->card, state.control);
    return false;
}

static bool check_route(FILE *out, const struct routes *routes, const struct route *route,
                        bool busy)
{
    fprintf(out, "  The cabinet's output is %s.\n", route->name);
    if (route->warning)
        fprintf(out, "  %s. Connect a sound card, or choose that output or Off in the menu.\n",
                route->warning);
    const struct alsa_output *output = routes_output(routes, route);
    return (!output || check_volume(out, output, busy)) && !route->warning;
}

bool audio_diagnose(FILE *out, const char *device)
{
    struct route_request request = {text_format("%s", device),
                                    .connector = sysfs_connector_in_use()};
    request.lit = !*request.connector.chars || sysfs_connector_read(request.connector.chars).lit;
    struct routes routes;
    routes_find(&routes, &request);
    for (int i = 0; i < routes.outputs.count; i++)
        list_output(out, &routes.outputs.items[i], request.lit);

    struct text cause = routes.why_none;
    for (int i = 0; i < routes.count; i++) {
        struct text verdict;
        const int failure = probe(routes.items[i].name, &verdict);
        // A busy card is most likely one that the cabinet is playing on.
        if (!failure || failure == -EBUSY)
            return check_route(out, &routes, &routes.items[i], failure == -EBUSY);
        cause = i == 0 ? verdict : cause;
    }
    if (*cause.chars)
        fprintf(out, "  With audio.device = %s there is no sound. %s.\n", device, cause.chars);
    else if (routes_are_off(&request))
        fprintf(out, "  Sound is turned off by audio.device.\n");
    return !*cause.chars;
}

// The header of an ELD, a sound card's extract of an EDID, gives its length in 4-byte words.
enum { ELD_HEADER_BYTES = 4, ELD_LENGTH_AT = 2, VALUES_SHOWN = 8 };

// An ELD names the screen's maker and model, but unlike an EDID has no serial number.
static void print_eld(FILE *out, const snd_ctl_elem_value_t *value, unsigned size)
{
    const uint8_t *bytes = snd_ctl_elem_value_get_bytes(value);
    const unsigned length = size && bytes[0] ? ELD_HEADER_BYTES + 4u * bytes[ELD_LENGTH_AT] : 0;
    fputs(length ? " " : " empty", out);
    for (unsigned i = 0; i < MIN(length, size); i++)
        fprintf(out, "%02x", bytes[i]);
}

static void print_values(FILE *out, const snd_ctl_elem_info_t *info,
                         const snd_ctl_elem_value_t *value)
{
    const snd_ctl_elem_type_t type = snd_ctl_elem_info_get_type(info);
    for (unsigned i = 0; i < MIN(snd_ctl_elem_info_get_count(info), VALUES_SHOWN); i++) {
        if (type == SND_CTL_ELEM_TYPE_BOOLEAN)
            fputs(snd_ctl_elem_value_get_boolean(value, i) ? " on" : " off", out);
        else if (type == SND_CTL_ELEM_TYPE_INTEGER)
            fprintf(out, " %ld", snd_ctl_elem_value_get_integer(value, i));
        else if (type == SND_CTL_ELEM_TYPE_ENUMERATED)
            fprintf(out, " item %u", snd_ctl_elem_value_get_enumerated(value, i));
    }
    if (type == SND_CTL_ELEM_TYPE_INTEGER)
        fprintf(out, " (%ld to %ld)", snd_ctl_elem_info_get_min(info),
                snd_ctl_elem_info_get_max(info));
}

// Controls that hold other bytes are only named, since a driver may keep anything in them.
static void print_control(FILE *out, snd_ctl_t *control, const snd_ctl_elem_id_t *id)
{
    snd_ctl_elem_info_t *info;
    snd_ctl_elem_value_t *value;
    snd_ctl_elem_info_alloca(&info);
    snd_ctl_elem_value_alloca(&value);
    snd_ctl_elem_info_set_id(info, id);
    snd_ctl_elem_value_set_id(value, id);
    const char *name = snd_ctl_elem_id_get_name(id);
    fprintf(out, "    %s", name);
    if (snd_ctl_elem_id_get_index(id))
        fprintf(out, ", index %u", snd_ctl_elem_id_get_index(id));
    if (snd_ctl_elem_id_get_device(id))
        fprintf(out, ", device %u", snd_ctl_elem_id_get_device(id));
    fputc(':', out);
    if (snd_ctl_elem_info(control, info) < 0 || snd_ctl_elem_read(control, value) < 0)
        fputs(" unreadable", out);
    else if (text_equal(name, "ELD"))
        print_eld(out, value, snd_ctl_elem_info_get_count(info));
    else
        print_values(out, info, value);
    fputc('\n', out);
}

static void print_controls(FILE *out, snd_ctl_t *control)
{
    snd_ctl_elem_list_t *list;
    snd_ctl_elem_id_t *id;
    snd_ctl_elem_list_alloca(&list);
    snd_ctl_elem_id_alloca(&id);
    // The first listing only counts.
    if (snd_ctl_elem_list(control, list) == 0 &&
        snd_ctl_elem_list_alloc_space(list, snd_ctl_elem_list_get_count(list)) == 0 &&
        snd_ctl_elem_list(control, list) == 0) {
        for (unsigned i = 0; i < snd_ctl_elem_list_get_used(list); i++) {
            snd_ctl_elem_list_get_id(list, i, id);
            print_control(out, control, id);
        }
    }
    snd_ctl_elem_list_free_space(list);
}

static void print_card(FILE *out, snd_ctl_t *control)
{
    snd_ctl_card_info_t *about;
    snd_pcm_info_t *info;
    snd_ctl_card_info_alloca(&about);
    snd_pcm_info_alloca(&info);
    snd_ctl_card_info(control, about);
    // The long name is left out, as some drivers put a serial number in it.
    fprintf(out, "%s, \"%s\", driver %s, components \"%s\"\n", snd_ctl_card_info_get_id(about),
            snd_ctl_card_info_get_name(about), snd_ctl_card_info_get_driver(about),
            snd_ctl_card_info_get_components(about));
    for (int device = -1; snd_ctl_pcm_next_device(control, &device) == 0 && device >= 0;) {
        snd_pcm_info_set_device(info, device);
        snd_pcm_info_set_subdevice(info, 0);
        snd_pcm_info_set_stream(info, SND_PCM_STREAM_PLAYBACK);
        if (snd_ctl_pcm_info(control, info) == 0)
            fprintf(out, "    playback device %d: %s, %u of %u streams free\n", device,
                    snd_pcm_info_get_id(info), snd_pcm_info_get_subdevices_avail(info),
                    snd_pcm_info_get_subdevices_count(info));
    }
    print_controls(out, control);
}

void audio_report(FILE *out)
{
    glob_t nodes = {0};
    glob("/dev/snd/controlC*", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *number = strrchr(nodes.gl_pathv[i], 'C') + 1;
        fprintf(out, "  card %s: ", number);
        snd_ctl_t *control = NULL;
        const int failure = access(nodes.gl_pathv[i], R_OK | W_OK) != 0
                                ? -errno
                                : snd_ctl_open(&control, text_format("hw:%s", number).chars, 0);
        if (failure) {
            fprintf(out, "%s\n", snd_strerror(failure));
            continue;
        }
        print_card(out, control);
        snd_ctl_close(control);
    }
    if (nodes.gl_pathc == 0)
        fputs("  no sound card\n", out);
    globfree(&nodes);
}
