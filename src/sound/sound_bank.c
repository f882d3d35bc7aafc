#include "sound/sound_bank.h"

#include <stdlib.h>

#include "sound/decoder.h"

void bank_finish(struct sound_bank *bank)
{
    for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
        for (int i = 0; i < bank->names[kind].count; i++) {
            struct bank_entry *entry = &bank->entries[kind][i];
            while (entry->path_count > 0)
                free(entry->paths[--entry->path_count]);
            free(entry->paths);
            free(entry->clip.samples);
        }
        free(bank->entries[kind]);
        name_table_finish(&bank->names[kind]);
    }
}

void bank_add(struct sound_bank *bank, enum sound_kind kind, const char *name, const char *path)
{
    const int count = bank->names[kind].count;
    const int index = name_table_add(&bank->names[kind], name);
    if (index == count) {
        bank->entries[kind] = reallocate(bank->entries[kind], count + 1, sizeof(struct bank_entry));
        bank->entries[kind][index] = (struct bank_entry){0};
    }
    struct bank_entry *entry = &bank->entries[kind][index];
    entry->paths = reallocate(entry->paths, entry->path_count + 1, sizeof(char *));
    entry->paths[entry->path_count++] = allocate_text("%s", path);
}

static struct clip clip_of(const struct stereo *frames, int length)
{
    int channels = 1;
    for (int i = 0; i < length && channels == 1; i++)
        channels += frames[i].sides[0] != frames[i].sides[1];
    int16_t *samples = allocate(length, channels * sizeof *samples);
    for (int i = 0; i < length; i++)
        for (int side = 0; side < channels; side++)
            samples[i * channels + side] = frames[i].sides[side];
    return (struct clip){samples, length, channels};
}

static bool decode_clip(struct decoder *decoder, struct clip *clip)
{
    const int length = decoder_length(decoder);
    struct stereo *frames = allocate(length, sizeof *frames);
    const bool whole = decoder_read(decoder, frames, length) == length;
    if (whole)
        *clip = clip_of(frames, length);
    free(frames);
    return whole;
}

static bool load_last_file(struct sound_bank *bank, enum sound_kind kind, struct bank_entry *entry,
                           struct error *error)
{
    const char *path = entry->paths[entry->path_count - 1];
    const bool effect = kind == SOUND_EFFECT;
    struct decoder *decoder =
        decoder_create(path, effect ? EFFECT_MAX_SECONDS : MUSIC_MAX_SECONDS, !effect, error);
    if (!decoder)
        return false;

    // A name's first file is exempt from the limit, so that there is always one to fall back to.
    const int room = ALL_EFFECTS_MAX_SECONDS * SOUND_RATE - bank->loaded_frames;
    bool good = true;
    if (effect && entry->path_count > 1 && decoder_length(decoder) > room)
        good = failure(error, "%s: takes the effects past their limit of %d s in all", path,
                       ALL_EFFECTS_MAX_SECONDS);
    else if (!(effect ? decode_clip(decoder, &entry->clip) : decoder_is_whole(decoder)))
        good = failure(error, "%s: damaged or cut short", path);
    bank->loaded_frames += entry->clip.length;
    decoder_destroy(decoder);
    return good;
}

void bank_load(struct sound_bank *bank, enum sound_kind kind, int index)
{
    struct bank_entry *entry = &bank->entries[kind][index];
    if (entry->loaded)
        return;
    for (struct error error; entry->path_count > 0 && !load_last_file(bank, kind, entry, &error);) {
        problems_add(&bank->problems, "%s", error.message);
        free(entry->paths[--entry->path_count]);
    }
    entry->loaded = true;
}

const struct clip *bank_clip(const struct sound_bank *bank, int index)
{
    const struct bank_entry *entry = &bank->entries[SOUND_EFFECT][index];
    return entry->loaded && entry->clip.samples ? &entry->clip : NULL;
}

const char *bank_music_path(struct sound_bank *bank, int index)
{
    bank_load(bank, SOUND_MUSIC, index);
    const struct bank_entry *entry = &bank->entries[SOUND_MUSIC][index];
    return entry->path_count > 0 ? entry->paths[entry->path_count - 1] : NULL;
}
