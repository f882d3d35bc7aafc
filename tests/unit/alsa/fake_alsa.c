#include "tests/unit/alsa/fake_alsa.h"

#include <alsa/asoundlib.h>
#include <fnmatch.h>
#include <glob.h>
#include <pthread.h>

#include "platform/system/clock.h"
#include "tests/unit/support/test.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// The signatures are alsa-lib's and libc's.
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,readability-inconsistent-*,bugprone-reserved-identifier)

struct fake_alsa fake;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct fake_sound_card cards[FAKE_CARDS_MAX];
static struct fake_screen screens[FAKE_CARDS_MAX];
static _Atomic uint8_t copied_models[2]; // in the ELD of each vc4-hdmi card
static struct text playing, sysfs;
static pthread_t frame_thread;
static _Thread_local nanos now;
static _Thread_local struct fake_sound_card opened_card;

struct _snd_pcm {
    struct text name, card;
    bool converts, running;
    int buffer, period;
};

void fake_reset(void)
{
    memset(cards, 0, sizeof cards);
    fake = (struct fake_alsa){0};
    memset(screens, 0, sizeof screens);
    copied_models[0] = copied_models[1] = 0;
    sysfs = test_path("drm");
    frame_thread = pthread_self();
}

// Each file is replaced whole, as another thread may be reading it.
static void write_attribute(const char *connector, const char *name, const void *bytes, size_t size)
{
    const struct text draft = test_file(text_format("drm/card0-%s/draft", connector).chars, "");
    FILE *file = fopen(draft.chars, "wb");
    fwrite(bytes, 1, size, file);
    fclose(file);
    rename(draft.chars, text_format("%s/card0-%s/%s", sysfs.chars, connector, name).chars);
}

void fake_connect(struct fake_screen screen)
{
    // A base block with a name, then a CTA-861 block with video, HDMI and perhaps audio data
    // blocks.
    uint8_t edid[256] = {
        0, 255, 255, 255,  255,  255,  255,  0, screen.model, [93] = 0xfc, [126] = 1, [128] = 2,
        3, 13,  0,   0x42, 0x23, 0x10, 0x65, 3, 0x0c,         0,           0x10,      0};
    static const char NAME[] = "LG TV\n       ";
    memcpy(edid + 95, NAME, sizeof NAME - 1);
    edid[131] = screen.audio == FAKE_BASIC_AUDIO ? 0x40 : 0;
    if (screen.audio == FAKE_AUDIO_BLOCK) {
        memcpy(edid + 141, (uint8_t[]){0x23, 9, 7, 7}, 4);
        edid[130] += 4;
    }
    edid[126] = screen.audio != FAKE_DVI;
    write_attribute(screen.connector, "edid", edid, screen.model ? 128 * (1 + edid[126]) : 0);
    const char *enabled = screen.disabled ? "disabled\n" : "enabled\n";
    const char *dpms = screen.disabled || screen.standby ? "Off\n" : "On\n";
    write_attribute(screen.connector, "enabled", enabled, strlen(enabled));
    write_attribute(screen.connector, "dpms", dpms, strlen(dpms));

    pthread_mutex_lock(&lock);
    struct fake_screen *slot = screens;
    while (slot->connector && !text_equal(slot->connector, screen.connector))
        slot++;
    *slot = screen;
    pthread_mutex_unlock(&lock);
}

static struct fake_screen screen_numbered(int number)
{
    pthread_mutex_lock(&lock);
    const struct fake_screen screen = screens[number];
    pthread_mutex_unlock(&lock);
    return screen;
}

static bool is_vc4(const struct fake_sound_card *card)
{
    return card->id && text_equal(card->driver, "vc4-hdmi");
}

static int vc4_number(const struct fake_sound_card *card)
{
    return text_equal(card->name, "vc4-hdmi-1");
}

// Returns the screen of a vc4-hdmi card that is being opened or written to.
static struct fake_screen use_screen(const struct fake_sound_card *card)
{
    struct fake_screen found = {.disabled = true};
    for (int i = 0; i < FAKE_CARDS_MAX; i++) {
        const struct fake_screen screen = screen_numbered(i);
        if (screen.connector &&
            text_equal(screen.connector, vc4_number(card) ? "HDMI-A-2" : "HDMI-A-1"))
            found = screen;
    }
    fake.dark_uses += found.disabled || found.standby;
    return found;
}

void fake_plug(int number, struct fake_sound_card card)
{
    pthread_mutex_lock(&lock);
    cards[number] = card;
    pthread_mutex_unlock(&lock);
}

static struct fake_sound_card card_numbered(int number)
{
    pthread_mutex_lock(&lock);
    const struct fake_sound_card card = cards[number];
    pthread_mutex_unlock(&lock);
    return card;
}

static struct fake_sound_card card_named(const char *id)
{
    for (int number = 0; number < FAKE_CARDS_MAX; number++) {
        const struct fake_sound_card card = card_numbered(number);
        if (card.id && text_equal(card.id, id))
            return card;
    }
    return (struct fake_sound_card){.open_error = *id ? -ENODEV : 0,
                                    .write_error = *id ? -ENODEV : 0};
}

static struct text swap_playing(const struct text *name)
{
    pthread_mutex_lock(&lock);
    const struct text before = playing;
    playing = name ? *name : playing;
    pthread_mutex_unlock(&lock);
    return before;
}

struct text fake_playing(void)
{
    return swap_playing(NULL);
}

nanos clock_now(void)
{
    return now;
}

bool clock_wait(struct pollfd *watched, int count, nanos deadline)
{
    // The frame thread runs out of patience only with a card that hangs, however busy the host is.
    if (pthread_equal(pthread_self(), frame_thread)) {
        usleep(100);
        now = fake.close_hangs ? deadline : now;
        return false;
    }
    if (count > 0 && poll(watched, count, 1) > 0)
        return true;
    if (count == 0)
        fake.audio_thread_slept += deadline - now;
    now = deadline;
    return false;
}

static bool matches(const char *pattern, struct text path)
{
    return fnmatch(pattern, path.chars, FNM_PATHNAME) == 0;
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    found->gl_pathv = allocate(FAKE_CARDS_MAX, sizeof(char *));
    fake.scans += strstr(pattern, "/dev/snd") != NULL;
    for (int i = 0; i < FAKE_CARDS_MAX; i++) {
        const char *connector = screen_numbered(i).connector;
        const struct fake_sound_card card = card_numbered(i);
        const struct text joystick = text_format(
            "/sys/class/sound/card%d/device/../1-2:1.3/0003:0F0D:0084.0001/input/input7/js0", i);
        const struct text node = text_format("/dev/snd/controlC%d", i);
        char **next = &found->gl_pathv[found->gl_pathc];
        if (connector && matches(pattern, text_format("/sys/class/drm/card0-%s", connector)))
            *next = allocate_text("%s/card0-%s", sysfs.chars, connector);
        else if (card.has_joystick && matches(pattern, joystick))
            *next = allocate_text("%s", joystick.chars);
        else if (card.id && matches(pattern, node))
            *next = allocate_text("%s", node.chars);
        else
            continue;
        found->gl_pathc++;
    }
    return found->gl_pathc ? 0 : GLOB_NOMATCH;
}

void globfree(glob_t *found)
{
    for (size_t i = 0; i < found->gl_pathc; i++)
        free(found->gl_pathv[i]);
    free(found->gl_pathv);
}

static struct fake_sound_card card_ending(const char *name)
{
    return card_numbered(name[strlen(name) - 1] - '0');
}

int access(const char *path, int mode)
{
    errno = EACCES;
    return strstr(path, "controlC") ? -card_ending(path).refused
                                    : faccessat(AT_FDCWD, path, mode, 0);
}

int snd_ctl_open(snd_ctl_t **control, const char *name, int mode)
{
    *control = NULL;
    opened_card = card_ending(name);
    return opened_card.id ? 0 : -ENODEV;
}

#define ANSWER(value, type, function, ...) \
    type function(__VA_ARGS__) \
    { \
        return value; \
    }
#define SUCCEED(...) ANSWER(0, int, __VA_ARGS__)

static const struct fake_socket *socket_at(unsigned device)
{
    const struct fake_socket *socket = opened_card.sockets;
    while (socket->device != (int)device)
        socket++;
    return socket;
}

ANSWER(0, nanos, clock_thread_time, void)
ANSWER(0, int64_t, clock_calendar, void)

SUCCEED(snd_ctl_close, snd_ctl_t *control)
SUCCEED(snd_ctl_card_info, snd_ctl_t *control, snd_ctl_card_info_t *info)
SUCCEED(snd_ctl_pcm_info, snd_ctl_t *control, snd_pcm_info_t *info)
ANSWER(opened_card.id, const char *, snd_ctl_card_info_get_id, const snd_ctl_card_info_t *info)
ANSWER(opened_card.name, const char *, snd_ctl_card_info_get_name, const snd_ctl_card_info_t *info)
ANSWER(opened_card.driver, const char *, snd_ctl_card_info_get_driver,
       const snd_ctl_card_info_t *info)
ANSWER(opened_card.components ? opened_card.components : "", const char *,
       snd_ctl_card_info_get_components, const snd_ctl_card_info_t *info)
ANSWER(socket_at(snd_pcm_info_get_device(info))->id, const char *, snd_pcm_info_get_id,
       const snd_pcm_info_t *info)
ANSWER(snd_pcm_info_get_id(info), const char *, snd_pcm_info_get_name, const snd_pcm_info_t *info)

int snd_ctl_pcm_next_device(snd_ctl_t *control, int *device)
{
    const struct fake_socket *next = *device < 0 ? opened_card.sockets : socket_at(*device) + 1;
    *device =
        next < opened_card.sockets + COUNT_OF(opened_card.sockets) && next->id ? next->device : -1;
    return 0;
}

// The only control that is listed is the first socket's ELD.
SUCCEED(snd_ctl_elem_list, snd_ctl_t *control, snd_ctl_elem_list_t *list)
SUCCEED(snd_ctl_elem_info, snd_ctl_t *control, snd_ctl_elem_info_t *info)
ANSWER(1, unsigned, snd_ctl_elem_list_get_used, const snd_ctl_elem_list_t *list)
ANSWER(128, unsigned, snd_ctl_elem_info_get_count, const snd_ctl_elem_info_t *info)

void snd_ctl_elem_list_get_id(const snd_ctl_elem_list_t *list, unsigned index,
                              snd_ctl_elem_id_t *id)
{
    snd_ctl_elem_id_set_name(id, "ELD");
    snd_ctl_elem_id_set_device(id, opened_card.sockets[0].device);
}

int snd_ctl_elem_read(snd_ctl_t *control, snd_ctl_elem_value_t *value)
{
    const char *name = snd_ctl_elem_value_get_name(value);
    if (text_equal(name, "ELD") && is_vc4(&opened_card)) {
        const uint8_t model = copied_models[vc4_number(&opened_card)];
        snd_ctl_elem_value_set_byte(value, 0, model ? 0x10 : 0);
        snd_ctl_elem_value_set_byte(value, 16, model);
        return 0;
    }
    if (text_equal(name, "ELD")) {
        const struct fake_socket *socket = socket_at(snd_ctl_elem_value_get_device(value));
        snd_ctl_elem_value_set_byte(value, 0, socket->eld == FAKE_ON ? 0x10 : 0);
        snd_ctl_elem_value_set_byte(value, 16, socket->model);
        snd_ctl_elem_value_set_byte(value, 2, 6);
        snd_ctl_elem_value_set_byte(value, 4, 0x60 | 4);
        for (int i = 0; i < 5; i++) // its name, and then the first byte of an audio descriptor
            snd_ctl_elem_value_set_byte(value, 20 + i, "DELL\x09"[i]);
        return socket->eld == FAKE_ABSENT ? -ENOENT : 0;
    }
    const char *number = strchr(name, '=');
    if (!number != text_equal(opened_card.driver, "vc4-hdmi"))
        return -ENOENT;
    const struct fake_socket *socket = socket_at(number ? strtol(number + 1, NULL, 10) : 0);
    snd_ctl_elem_value_set_boolean(value, 0, socket->jack == FAKE_ON);
    return socket->jack == FAKE_ABSENT ? -ENOENT : 0;
}

int snd_pcm_open(snd_pcm_t **pcm, const char *name, snd_pcm_stream_t stream, int mode)
{
    assert(mode & SND_PCM_NONBLOCK);
    fake.opens++;
    struct _snd_pcm opened = {.name = text_format("%s", name)};
    const char *id = strstr(name, "CARD=");
    if (id)
        opened.card = text_format("%.*s", (int)strcspn(id + 5, ",'"), id + 5);
    else if (strstr(name, ":0"))
        opened.card = text_format("%s", id = card_numbered(0).id);
    const struct fake_sound_card card = card_named(opened.card.chars);
    const bool shares = strstr(name, "default");
    int error = id ? card.open_error : fake.default_error;
    if (!error && !shares)
        error = card.direct_error;
    // alsa-lib has no configuration for these cards, and so no such route.
    if (card.id && text_equal(card.driver, "sof-hda-dsp") && strstr(name, "hdmi:"))
        error = -ENOENT;
    if (!error && is_vc4(&card)) {
        const struct fake_screen screen = use_screen(&card);
        if (!screen.model || screen.audio == FAKE_DVI)
            return -KERNEL_ENOTSUPP;
        copied_models[vc4_number(&card)] = screen.model;
    }
    if (error)
        return error;
    // A Pi's HDMI takes plain samples only through the routes that convert them to subframes.
    opened.converts = is_vc4(&card) ? shares || strstr(name, "hdmi:")
                                    : !card.lacks_our_rate || shares || strstr(name, "plug");
    *pcm = allocate(1, sizeof opened);
    **pcm = opened;
    fake.open_now++;
    return 0;
}

int snd_pcm_close(snd_pcm_t *pcm)
{
    while (fake.close_hangs)
        usleep(100);
    if (text_equal(fake_playing().chars, pcm->name.chars))
        swap_playing(&(struct text){0});
    fake.open_now--;
    free(pcm);
    return 0;
}

#define HARDWARE snd_pcm_t *pcm, snd_pcm_hw_params_t *params
#define SOFTWARE snd_pcm_t *pcm, snd_pcm_sw_params_t *params
SUCCEED(snd_pcm_hw_params_any, HARDWARE)
SUCCEED(snd_pcm_hw_params_set_access, HARDWARE, snd_pcm_access_t access)
SUCCEED(snd_pcm_hw_params_set_channels, HARDWARE, unsigned channels)
SUCCEED(snd_pcm_hw_params_set_rate, HARDWARE, unsigned rate, int direction)
SUCCEED(snd_pcm_hw_params_set_periods_min, HARDWARE, unsigned *periods, int *direction)
SUCCEED(snd_pcm_hw_params, HARDWARE)
SUCCEED(snd_pcm_sw_params_current, SOFTWARE)
SUCCEED(snd_pcm_sw_params_set_avail_min, SOFTWARE, snd_pcm_uframes_t frames)
SUCCEED(snd_pcm_sw_params_set_start_threshold, SOFTWARE, snd_pcm_uframes_t frames)
SUCCEED(snd_pcm_sw_params, SOFTWARE)
SUCCEED(snd_pcm_drop, snd_pcm_t *pcm)
ANSWER(pcm->running = false, int, snd_pcm_hw_free, snd_pcm_t *pcm)
ANSWER(pcm->running = false, int, snd_pcm_prepare, snd_pcm_t *pcm)
ANSWER(pcm->converts ? 0 : -EINVAL, int, snd_pcm_hw_params_set_format, HARDWARE,
       snd_pcm_format_t format)

int snd_pcm_hw_params_set_period_size_near(HARDWARE, snd_pcm_uframes_t *size, int *direction)
{
    pcm->period = MAX((int)*size, card_named(pcm->card.chars).least_period);
    *size = pcm->period;
    return 0;
}

int snd_pcm_hw_params_set_buffer_size_near(HARDWARE, snd_pcm_uframes_t *size)
{
    fake.buffer_frames = pcm->buffer = MAX((int)*size, 2 * pcm->period);
    *size = pcm->buffer;
    return 0;
}

int snd_pcm_wait(snd_pcm_t *pcm, int timeout)
{
    assert(timeout >= 0);
    if (!fake.never_waits)
        usleep(200);
    if (!pcm->running || fake.underruns_due == 0)
        return 1;
    fake.underruns_due--;
    return -EPIPE;
}

snd_pcm_sframes_t snd_pcm_avail_update(snd_pcm_t *pcm)
{
    return card_named(pcm->card.chars).stalled ? 0 : pcm->running ? pcm->buffer / 2 : pcm->buffer;
}

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t *pcm, const void *buffer, snd_pcm_uframes_t frames)
{
    const struct fake_sound_card card = card_named(pcm->card.chars);
    if (card.write_error)
        return card.write_error;
    if (is_vc4(&card))
        use_screen(&card);
    const int16_t *samples = buffer;
    if (!pcm->running)
        fake.first_sample = samples[0];
    fake.last_sample = samples[2 * frames - 1];
    fake.frames_written += (int64_t)frames;
    pcm->running = true;
    swap_playing(&pcm->name);
    return (snd_pcm_sframes_t)frames;
}

#define ELEMENT snd_mixer_elem_t *element
#define CHANNEL ELEMENT, snd_mixer_selem_channel_id_t channel
ANSWER((*mixer = (void *)&fake, 0), int, snd_mixer_open, snd_mixer_t **mixer, int mode)
SUCCEED(snd_mixer_selem_register, snd_mixer_t *mixer, struct snd_mixer_selem_regopt *options,
        snd_mixer_class_t **class)
SUCCEED(snd_mixer_load, snd_mixer_t *mixer)
SUCCEED(snd_mixer_close, snd_mixer_t *mixer)
ANSWER((*on = fake.master_on, 0), int, snd_mixer_selem_get_playback_switch, CHANNEL, int *on)
ANSWER((*volume = fake.master_volume, 0), int, snd_mixer_selem_get_playback_volume, CHANNEL,
       long *volume)
ANSWER((*high = 100, *low = 0), int, snd_mixer_selem_get_playback_volume_range, ELEMENT, long *low,
       long *high)
ANSWER(atomic_exchange(&fake.master_volume, 100), int, snd_mixer_selem_set_playback_dB_all, ELEMENT,
       long level, int direction)

static _Thread_local struct fake_sound_card mixer_card;
static _Thread_local int digital_bit; // of the element last found, or zero for the volume

int snd_mixer_attach(snd_mixer_t *mixer, const char *name)
{
    mixer_card = card_named(strchr(name, '=') + 1);
    return mixer_card.id ? 0 : -ENODEV;
}

snd_mixer_elem_t *snd_mixer_find_selem(snd_mixer_t *mixer, const snd_mixer_selem_id_t *id)
{
    const char *name = snd_mixer_selem_id_get_name(id);
    digital_bit = text_equal(name, "IEC958") << snd_mixer_selem_id_get_index(id);
    const bool exists = digital_bit || text_equal(name, mixer_card.lacks_master ? "PCM" : "Master");
    return exists && !is_vc4(&mixer_card) ? (void *)&fake : NULL;
}

int snd_mixer_selem_set_playback_switch_all(ELEMENT, int on)
{
    if (digital_bit)
        fake.digital_on = on ? fake.digital_on | digital_bit : fake.digital_on & ~digital_bit;
    else
        fake.master_on = on;
    return 0;
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,readability-inconsistent-*,bugprone-reserved-identifier)
