#include "platform/alsa/volume.h"

#include <alsa/asoundlib.h>

static snd_mixer_t *open_mixer(const struct alsa_output *output)
{
    snd_mixer_t *mixer;
    if (snd_mixer_open(&mixer, 0) < 0)
        return NULL;
    if (snd_mixer_attach(mixer, text_format("hw:CARD=%s", output->card).chars) == 0 &&
        snd_mixer_selem_register(mixer, NULL, NULL) == 0 && snd_mixer_load(mixer) == 0)
        return mixer;
    snd_mixer_close(mixer);
    return NULL;
}

static snd_mixer_elem_t *find(snd_mixer_t *mixer, const char *name, int index)
{
    snd_mixer_selem_id_t *id;
    snd_mixer_selem_id_alloca(&id);
    snd_mixer_selem_id_set_name(id, name);
    snd_mixer_selem_id_set_index(id, index);
    return snd_mixer_find_selem(mixer, id);
}

// A control may lack either its switch or its volume.
static struct volume_state read_element(snd_mixer_elem_t *element, const char *name)
{
    int on;
    long volume, lowest, highest;
    struct volume_state state = {.control = name};
    state.muted =
        snd_mixer_selem_get_playback_switch(element, SND_MIXER_SCHN_MONO, &on) == 0 && !on;
    state.at_zero =
        snd_mixer_selem_get_playback_volume(element, SND_MIXER_SCHN_MONO, &volume) == 0 &&
        snd_mixer_selem_get_playback_volume_range(element, &lowest, &highest) == 0 &&
        volume == lowest && lowest < highest;
    state.is_kernel_default = state.muted && state.at_zero && text_equal(name, "Master");
    return state;
}

static struct volume_state read_main_control(snd_mixer_t *mixer)
{
    // USB cards, HATs and a Pi's jack have no Master.
    static const char *const NAMES[] = {"Master", "PCM", "Digital", "Speaker", "Headphone"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        snd_mixer_elem_t *element = find(mixer, NAMES[i], 0);
        if (element)
            return read_element(element, NAMES[i]);
    }
    return (struct volume_state){0};
}

struct volume_state volume_read(const struct alsa_output *output)
{
    snd_mixer_t *mixer = output_is_video(output) ? NULL : open_mixer(output);
    if (!mixer)
        return (struct volume_state){0};
    const struct volume_state state = read_main_control(mixer);
    snd_mixer_close(mixer);
    return state;
}

void volume_unmute(const struct alsa_output *output)
{
    snd_mixer_t *mixer = open_mixer(output);
    if (!mixer)
        return;
    if (output_is_video(output)) {
        // The route "hdmi:" does this, but alsa-lib has none for an Intel SOF card.
        snd_mixer_elem_t *digital = find(mixer, "IEC958", output->video_socket);
        if (digital)
            snd_mixer_selem_set_playback_switch_all(digital, 1);
    } else if (read_main_control(mixer).is_kernel_default) {
        snd_mixer_elem_t *master = find(mixer, "Master", 0);
        snd_mixer_selem_set_playback_dB_all(master, 0, -1);
        snd_mixer_selem_set_playback_switch_all(master, 1);
    }
    snd_mixer_close(mixer);
}
