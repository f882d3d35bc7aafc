#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rng.h"
#include "sound/decoder.h"
#include "sound/sound_bank.h"
#include "tests/unit/sound/signals.h"

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS,
    FLOATS = SF_FORMAT_WAV | SF_FORMAT_FLOAT,
};

static struct text write_override(int format, int rate, int channels)
{
    return write_tone("owners", (struct tone){300, 0.5f, 0.5f, rate, channels, format});
}

// Ours is at 500 Hz, and an owner's at 300 Hz.
static struct mixer *with_override(enum sound_kind kind, const char *path)
{
    struct mixer *mixer = mixer_create();
    mixer_add(
        mixer, kind, "x",
        write_tone("ours", (struct tone){.hertz = 500, .level = 0.5f, .seconds = 0.2f}).chars);
    mixer_add(mixer, kind, "x", path);
    mixer_start(mixer, MIXER_OFFLINE);
    return mixer;
}

static struct recording listen_to(struct mixer *mixer, enum sound_kind kind)
{
    struct cues cues = {.music = kind == SOUND_MUSIC ? "x" : NULL};
    if (kind == SOUND_EFFECT)
        cues_play(&cues, "x");
    record(mixer, cues, 7);
    return record(mixer, (struct cues){.music = cues.music}, 4);
}

static void check_refused_as(enum sound_kind kind, struct text path, const char *cause)
{
    struct mixer *mixer = with_override(kind, path.chars);
    const struct problems *problems = mixer_problems(mixer);
    assert_int_equal(problems->count, 1);
    assert_contains(problems->first[0].message, path.chars);
    assert_contains(problems->first[0].message, cause);
    assert_float_equal(frequency(listen_to(mixer, kind)), 500, 1);
    mixer_destroy(mixer);
}

static void check_refused(struct text path, const char *cause)
{
    check_refused_as(SOUND_EFFECT, path, cause);
    check_refused_as(SOUND_MUSIC, path, cause);
}

static struct text resized(struct text path, double factor)
{
    struct stat status;
    assert_int_equal(stat(path.chars, &status), 0);
    assert_int_equal(truncate(path.chars, (off_t)((double)status.st_size * factor)), 0);
    return path;
}

TEST(files_are_taken_as_tools_save_them)
{
    static const int FORMS[][3] = {
        {WAV, 48000, 2},
        {WAV, 44100, 1},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000, 2},
        {FLOATS, 192000, 1},
        {WAV, 11025, 2},
        {OGG, 44100, 2},
        {OGG, 22050, 1},
        {OPUS, 48000, 2},
        {OPUS, 16000, 1},
        {MP3, 44100, 2},
        {MP3, 22050, 1},
        {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 44100, 2},
        {SF_FORMAT_CAF | SF_FORMAT_ALAC_16, 44100, 2},
        {SF_FORMAT_AU | SF_FORMAT_ULAW, 8000, 1},
        {SF_FORMAT_AU | SF_FORMAT_G721_32, 8000, 1}, // in which libsndfile cannot seek
        {FLAC, 32000, 1},
        {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 88200, 2},
    };
    for (int i = 0; i < COUNT_OF(FORMS); i++) {
        const struct text path = write_override(FORMS[i][0], FORMS[i][1], FORMS[i][2]);
        for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
            struct mixer *mixer = with_override(kind, path.chars);
            assert_int_equal(mixer_problems(mixer)->count, 0);
            const struct recording heard = listen_to(mixer, kind);
            assert_float_equal(frequency(heard), 300, 1);
            assert_float_equal((float)peak(heard, 0) / peak(heard, 1), FORMS[i][2], 0.2f);
            if (kind == SOUND_MUSIC) {
                record(mixer, (struct cues){.music = "x"}, 25);
                assert_float_equal(frequency(listen_to(mixer, kind)), 300, 1);
            }
            mixer_destroy(mixer);
        }
    }
}

TEST(any_length_at_any_rate_is_decoded_whole)
{
    struct rng rng = rng_seeded(1, 0);
    for (int round = 0; round < 60; round++) {
        const int rate =
            (int)expf(rng_float(&rng, logf(DECODER_MIN_RATE + 1), logf(DECODER_MAX_RATE)));
        const int length = rng_int(&rng, 8, round % 2 ? 40 : MIN(3000, rate / 10));
        struct sound_bank bank = {0};
        const struct tone tone = {100, 0.5f, (float)length / (float)rate, rate, 1 + round % 3 % 2,
                                  WAV};
        bank_add(&bank, SOUND_EFFECT, "x", write_tone("any", tone).chars);
        bank_load(&bank, SOUND_EFFECT, 0);
        assert_non_null(bank_clip(&bank, 0));
        assert_int_equal(bank_clip(&bank, 0)->length, (int64_t)length * SOUND_RATE / rate);
        bank_finish(&bank);
    }
}

TEST(a_bad_file_is_named_and_ours_plays)
{
    check_refused(test_path("absent.wav"), "No such file");
    check_refused(test_file("empty.wav", ""), "not a sound file");
    check_refused(test_file("words.ogg", "Only words, though enough of them."), "not a sound file");
    check_refused(write_tone("none", (struct tone){0}), "holds no sound");
    check_refused(write_override(WAV, 48000, 6), "6 channels");
    check_refused(write_override(WAV, 500, 1), "500 Hz");
    check_refused(resized(write_override(FLAC, 48000, 2), 0.6), "cut short");
    assert_int_equal(mkfifo(test_path("pipe.wav").chars, 0600), 0);
    check_refused(test_path("pipe.wav"), "not an ordinary file");
}

// Puts bytes before a file, in place of its first `cut`.
static struct text with_start(struct text path, const void *start, size_t length, size_t cut)
{
    size_t size;
    char *bytes = file_read(path.chars, 1 << 20, &size, &(struct error){0});
    FILE *file = fopen(path.chars, "wb");
    fwrite(start, 1, length, file);
    fwrite(bytes + cut, 1, size - cut, file);
    fclose(file);
    free(bytes);
    return path;
}

// An ID3 tag with a cover picture of 256 KB, full of bytes that look like the start of a frame.
static struct text with_cover(struct text path, size_t stray_zeros)
{
    enum { TAG_BYTES = 10 + (1 << 18) };
    static const char START[] = "ID3\3\0\0\0\x10\0\0APIC\0\3\xff\xf6\0\0\0image/jpeg\0\3";
    uint8_t *tag = allocate(TAG_BYTES + stray_zeros, 1);
    memset(tag, 0xff, TAG_BYTES);
    memcpy(tag, START, sizeof START);
    with_start(path, tag, TAG_BYTES + stray_zeros, 0);
    free(tag);
    return path;
}

// An encoder that writes to a pipe cannot go back to record the length.
static struct text as_if_piped(int format, float seconds)
{
    const struct text path =
        write_tone("piped", (struct tone){300, 0.5f, seconds, 48000, 2, format});
    char *bytes = file_read(path.chars, 1 << 20, NULL, &(struct error){0});
    if (format == FLAC) {
        memset(bytes + 22, 0, 4);
        with_start(path, bytes, 26, 26);
    } else {
        assert_memory_equal(bytes + 36, "Xing", 4);
        with_start(path, "", 0, 384); // that first frame, at 128 kbit/s
    }
    free(bytes);
    return path;
}

// Returns the length of a file as an effect, having checked that as music it repeats just that.
static int check_loop(struct text path)
{
    struct sound_bank bank = {0};
    for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
        bank_add(&bank, kind, "x", path.chars);
        bank_load(&bank, kind, 0);
    }
    assert_string_equal(bank.problems.count ? bank.problems.first[0].message : "", "");
    const struct clip clip = *bank_clip(&bank, 0);
    struct decoder *music = decoder_create(path.chars, MUSIC_MAX_SECONDS, true, &(struct error){0});
    struct stereo *frames = allocate(clip.length, sizeof *frames);
    for (int round = 0; round < 3; round++) {
        assert_int_equal(decoder_read(music, frames, clip.length), clip.length);
        for (int i = 0; i < clip.length; i++)
            assert_in_range(abs(frames[i].sides[0] - clip_sample(&clip, i, 0)), 0, 2);
    }
    assert_float_equal(frequency((struct recording){frames + 4800, 9600}), 300, 1);
    free(frames);
    decoder_destroy(music);
    bank_finish(&bank);
    return clip.length;
}

TEST(music_loops_with_no_sample_added_or_lost)
{
    static const int FORMATS[] = {WAV, OGG, FLAC, OPUS, MP3};
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        assert_int_equal(check_loop(write_override(FORMATS[i], 48000, 2)), 24000);
}

TEST(an_mp3_may_have_cover_art)
{
    assert_int_equal(check_loop(with_cover(write_override(MP3, 48000, 2), 0)), 24000);
    assert_int_equal(check_loop(with_cover(write_override(MP3, 48000, 2), 700)), 24000);
    assert_int_equal(check_loop(with_cover(with_cover(write_override(MP3, 48000, 2), 0), 0)),
                     24000);
    check_refused(resized(write_override(MP3, 48000, 2), 0.6), "cut short");
}

TEST(a_file_that_does_not_record_its_length_is_played_whole)
{
    assert_int_equal(check_loop(as_if_piped(FLAC, 2)), 96000);
    check_refused_as(SOUND_EFFECT, as_if_piped(FLAC, EFFECT_MAX_SECONDS + 1), "limit of 15 s");
}

// Nothing then says how much of its first and last frames the encoder added.
TEST(an_mp3_of_variable_bit_rate_needs_no_header)
{
    assert_in_range(check_loop(as_if_piped(MP3, 2)), 96000, 96000 + 3 * 1152);
}

TEST(a_good_mp3_of_any_length_loads_and_prints_nothing)
{
    FILE *log = fopen(test_path("stderr").chars, "w");
    const int saved = dup(STDERR_FILENO);
    struct sound_bank bank = {0};
    dup2(fileno(log), STDERR_FILENO);
    for (int i = 0; i < 24; i++) {
        const struct tone tone = {300, 0.5f, 0.03f * (float)(i + 1), i % 2 ? 22050 : 48000, 2, MP3};
        bank_add(&bank, SOUND_MUSIC, text_format("%d", i).chars, write_tone("good", tone).chars);
        bank_load(&bank, SOUND_MUSIC, i);
    }
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_int_equal(bank.problems.count, 0);
    assert_int_equal(lseek(fileno(log), 0, SEEK_END), 0);
    fclose(log);
    bank_finish(&bank);
}

static void check_start_refused(const char *start, size_t length, size_t at, const char *cause)
{
    char bytes[128] = "OggS";
    memcpy(bytes + at, start, length);
    check_refused(with_start(test_file("other.ogg", ""), bytes, sizeof bytes, 0), cause);
}

TEST(a_format_that_cannot_be_read_is_named)
{
    check_start_refused("\x80theora", 7, 28, "-vn");
    check_start_refused("\177FLAC", 5, 28, "FLAC inside Ogg");
    check_start_refused("\0\0\0 ftypM4A ", 12, 0, "M4A");
    check_start_refused("\xff\xf1\x50\x80", 4, 0, "AAC");
    check_start_refused("MThd", 4, 0, "MIDI");
}

TEST(limits_are_checked_before_decoding)
{
    // These would be "cut short" if they were decoded, as only their headers are whole.
    struct tone tone = {300, 0.5f, EFFECT_MAX_SECONDS + 1, 1000, 1, FLAC};
    check_refused_as(SOUND_EFFECT, resized(write_tone("long", tone), 0.5), "limit of 15 s");
    tone.seconds = MUSIC_MAX_SECONDS + 1;
    tone.hertz = 0;
    check_refused(resized(write_tone("long", tone), 0.5), "lasts 1201.0 s");
    check_refused(resized(write_override(WAV, 48000, 1), 10000), "limit of 256 MB");

    struct sound_bank bank = {.loaded_frames = ALL_EFFECTS_MAX_SECONDS * SOUND_RATE};
    for (int i = 0; i < 2; i++)
        bank_add(&bank, SOUND_EFFECT, "x", write_override(WAV, 48000, 1).chars);
    bank_load(&bank, SOUND_EFFECT, 0);
    assert_int_equal(bank.problems.count, 1);
    assert_contains(bank.problems.first[0].message, "240 s in all");
    assert_non_null(bank_clip(&bank, 0));
    bank_finish(&bank);
}

TEST(floats_out_of_range_are_tamed)
{
    const float levels[] = {NAN, INFINITY, 1e30f};
    for (int i = 0; i < COUNT_OF(levels); i++) {
        const struct tone tone = {0, levels[i], 0.3f, 44100, 1, FLOATS};
        struct mixer *mixer = with_override(SOUND_EFFECT, write_tone("wild", tone).chars);
        const struct recording heard = listen_to(mixer, SOUND_EFFECT);
        assert_in_range(peak(heard, 0), i ? 30000 : 0, i ? 31001 : 0);
        mixer_destroy(mixer);
    }
}

// libsndfile 1.2.0 loses a few kilobytes when it refuses a damaged Vorbis header.
const char *__lsan_default_suppressions(void); // NOLINT(*-reserved-*)
const char *__lsan_default_suppressions(void)  // NOLINT(*-reserved-*)
{
    return "leak:vorbis_info_init";
}

TEST(a_damaged_file_never_crashes_or_hangs)
{
    static const int FORMATS[] = {WAV, OGG, FLAC, MP3};
    struct rng rng = rng_seeded(2, 0);
    int refused = 0;
    for (int format = 0; format < COUNT_OF(FORMATS); format++) {
        const struct text path = write_override(FORMATS[format], 8000, 2);
        size_t size;
        char *bytes = file_read(path.chars, 1 << 20, &size, &(struct error){0});
        for (int round = 0; round < 16; round++) {
            const int at = rng_int(&rng, 0, round % 4 < 2 ? 60 : (int)size - 1);
            const char good = bytes[at];
            bytes[at] = (char)rng_int(&rng, 0, 255);
            FILE *file = fopen(path.chars, "wb");
            fwrite(bytes, 1, round % 3 ? size : size * 9 / 10, file);
            fclose(file);
            bytes[at] = good;
            struct mixer *mixer = with_override(round % 2, path.chars);
            refused += mixer_problems(mixer)->count;
            listen_to(mixer, round % 2);
            mixer_destroy(mixer);
        }
        free(bytes);
    }
    assert_in_range(refused, 10, 63);
}

RUN_TESTS(cmocka_unit_test(music_loops_with_no_sample_added_or_lost),
          cmocka_unit_test(an_mp3_may_have_cover_art),
          cmocka_unit_test(a_good_mp3_of_any_length_loads_and_prints_nothing),
          cmocka_unit_test(a_file_that_does_not_record_its_length_is_played_whole),
          cmocka_unit_test(an_mp3_of_variable_bit_rate_needs_no_header),
          cmocka_unit_test(a_format_that_cannot_be_read_is_named),
          cmocka_unit_test(files_are_taken_as_tools_save_them),
          cmocka_unit_test(any_length_at_any_rate_is_decoded_whole),
          cmocka_unit_test(a_bad_file_is_named_and_ours_plays),
          cmocka_unit_test(limits_are_checked_before_decoding),
          cmocka_unit_test(floats_out_of_range_are_tamed),
          cmocka_unit_test(a_damaged_file_never_crashes_or_hangs))
