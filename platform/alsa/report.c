// The sound cards as `flapcade doctor --report` prints them.

#include <alsa/asoundlib.h>
#include <glob.h>

#include "platform/alsa/audio.h"

// An ELD's header gives the length of the rest, in words of four bytes.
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
