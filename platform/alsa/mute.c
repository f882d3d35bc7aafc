#include "platform/alsa/mute.h"

#include <alsa/asoundlib.h>

#include "base/text.h"

static void wake_element(snd_mixer_elem_t *element)
{
    int on;
    long volume, lowest, highest;
    if (snd_mixer_selem_get_playback_switch(element, SND_MIXER_SCHN_MONO, &on) == 0 && !on &&
        snd_mixer_selem_get_playback_volume(element, SND_MIXER_SCHN_MONO, &volume) == 0 &&
        snd_mixer_selem_get_playback_volume_range(element, &lowest, &highest) == 0 &&
        volume == lowest) {
        snd_mixer_selem_set_playback_dB_all(element, 0, -1);
        snd_mixer_selem_set_playback_switch_all(element, 1);
    }
}

void mute_lift(const char *card)
{
    snd_mixer_t *mixer;
    if (snd_mixer_open(&mixer, 0) < 0)
        return;
    if (snd_mixer_attach(mixer, text_format("hw:CARD=%s", card).chars) == 0 &&
        snd_mixer_selem_register(mixer, NULL, NULL) == 0 && snd_mixer_load(mixer) == 0) {
        snd_mixer_selem_id_t *id;
        snd_mixer_selem_id_alloca(&id);
        snd_mixer_selem_id_set_name(id, "Master");
        snd_mixer_elem_t *master = snd_mixer_find_selem(mixer, id);
        if (master)
            wake_element(master);
    }
    snd_mixer_close(mixer);
}
