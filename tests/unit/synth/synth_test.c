#include <glob.h>
#include <math.h>
#include <sndfile.h>

#include "base/rng.h"
#include "tests/unit/support/test.h"
#include "tools/synth/oscillator.h"
#include "tools/synth/parser.h"
#include "tools/synth/render.h"

static bool read_text(struct synth_score *score, const char *text, struct error *error)
{
    const struct text path = test_file("a.sound", text);
    return parse_files(score, (const char *[]){path.chars}, 1, error);
}

static struct synth_score score_of(const char *text)
{
    struct synth_score score;
    struct error error;
    if (!read_text(&score, text, &error))
        fail_msg("%s", error.message);
    return score;
}

static void check_notes(const char *text, const char *expected)
{
    struct synth_score score = score_of(text);
    struct text notes = {0};
    for (const note *at = score.notes; at < score.notes + score.note_count; at++)
        notes = text_format("%s%.3g:%.0f ", notes.chars, at->at, at->pitch.to);
    assert_string_equal(notes.chars, expected);
    score_finish(&score);
}

TEST(notation_becomes_notes)
{
    check_notes("tone pitch=100>a5 at=2", "2:880 ");
    check_notes("\xef\xbb\xbftempo 15e1\r\n\tvoice v # x\r\nv A4:2 r c#5+bb3",
                "0:440 0.4:554 0.4:233 ");
    check_notes("voice a pitch=100\nvoice b pitch=50 with=a\nb x.o a2",
                "0:50 0:100 0.25:50 0.25:100 0.375:110 0.375:220 ");
    check_notes("voice v pitch=a3\nchords Am:3 G7\nv 1 3 5, 7' *",
                "0:220 0.125:262 0.25:165 0.375:1397 0.5:392 0.5:247 0.5:294 0.5:349 ");
    check_notes("swing 0.5\nvoice v\nv x.x.x", "0:440 0.312:440 0.5:440 ");
    check_notes("voice v\nvoice w\npart a\nv a3:4\npart b\nw x.\nsong a a+b",
                "0:220 0.5:220 0.5:440 0.75:440 ");
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const CASES[][2] = {
        {"\ntone pich=3", "a.sound:2: there is no property named \"pich\""},
        {"tone pitch=nan", "\"nan\" is not a number from 1 to 20000"},
        {"tone volume=1>", "\"\" is not a number"},
        {"tone wave=sin", "no wave named"},
        {"tone at 3", "no voice named \"at\""},
        {"tempo 120 130", "one word too many"},
        {"voice v\nv c4:15 |", ":2: bar 1 is too short by 1 steps"},
        {"voice v\nv h4", "\"h4\" is not a note"},
        {"chords Cx", "not a chord"},
        {"voice v\nv 1", "follows chords, but there are none"},
        {"voice v\nvoice w with=v\nvoice v with=w", "would go with itself"},
        {"voice v\nvoice w\npart a\nv c4:3\nw c4:4\nsong a", "3 steps of v do not go into 4"},
        {"song a", "no part named"},
        {"# nothing", "plays nothing"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct synth_score score;
        struct error error;
        assert_false(read_text(&score, CASES[i][0], &error));
        assert_contains(error.message, CASES[i][1]);
        score_finish(&score);
    }
}

TEST(a_mistyped_source_is_read_or_refused)
{
    static const char GOOD[] = "voice v wave=saw pitch=1>a2/0.1\nvoice w v with=v\npart a\n"
                               "chords C:8 Am7:8\nv 1:4 3' * c4+e4? |\nw x.o.\nsong a a+a\n";
    struct rng rng = rng_seeded(1, 0);
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        struct text text = text_format("%s", GOOD);
        const int at = rng_int(&rng, 0, sizeof GOOD - 2);
        text.chars[at] = GOOD[rng_int(&rng, 0, sizeof GOOD - 1)];
        struct synth_score score;
        refused += !read_text(&score, text.chars, &(struct error){0});
        score_finish(&score);
    }
    assert_in_range(refused, 100, 299);
}

// Returns the amplitude of one frequency in a tenth of a second of a wave at 2,900 Hz.
static float amplitude(enum wave wave, int hertz)
{
    enum { LENGTH = SOUND_RATE / 10 };
    static struct oscillator oscillator;
    oscillator_init(&oscillator, 0, 0);
    const struct timbre timbre = {.wave = wave, .step = 2900.0f / SOUND_RATE, .width = 0.5f};
    double real = 0, imaginary = 0;
    for (int i = 0; i < LENGTH; i++) {
        const float sample = oscillator_next(&oscillator, &timbre);
        real += sample * cos(2 * M_PI * hertz * i / SOUND_RATE);
        imaginary += sample * sin(2 * M_PI * hertz * i / SOUND_RATE);
    }
    return (float)(2 * hypot(real, imaginary) / LENGTH);
}

TEST(high_notes_do_not_alias)
{
    // The 15th harmonic would fold down to 4,500 Hz, at 1/15 of a saw or 1/225 of a triangle.
    assert_true(amplitude(WAVE_SAW, 4500) < amplitude(WAVE_SAW, 2900) / 500);
    assert_true(amplitude(WAVE_SQUARE, 4500) < amplitude(WAVE_SQUARE, 2900) / 500);
    assert_true(amplitude(WAVE_TRIANGLE, 4500) < amplitude(WAVE_TRIANGLE, 2900) / 5000);
}

TEST(loudness_agrees_with_the_standard)
{
    // By ITU-R BS.1770, a full-scale sine of 997 Hz on one side reads -3.01.
    struct synth_buffer buffer;
    buffer_init(&buffer, SOUND_RATE);
    for (int i = 0; i < buffer.length; i++)
        buffer.frames[i][0] = (float)sin(2 * M_PI * 997 * i / SOUND_RATE);
    assert_float_equal(buffer_loudness(&buffer, buffer.length), -3.01f, 0.1f);
    buffer_finish(&buffer);
}

static float step_into(const struct synth_buffer *buffer, int i)
{
    return fabsf(buffer->frames[i][0] - buffer->frames[wrap(i - 1, buffer->length)][0]);
}

TEST(a_drone_has_no_seam)
{
    struct synth_score score = score_of("loop 0.5\ntone pitch=100 length=0.5");
    struct synth_buffer buffer = render_score(&score);
    assert_int_equal(buffer.length, SOUND_RATE / 2);
    const int period = SOUND_RATE / 100;
    for (int i = 0; i < buffer.length; i++)
        assert_float_equal(buffer.frames[i][0], buffer.frames[(i + period) % buffer.length][0],
                           0.003f);
    buffer_finish(&buffer);
    score_finish(&score);
}

static void check_built(const char *path, bool music)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.channels, 2);
    struct synth_buffer buffer;
    buffer_init(&buffer, (int)info.frames);
    assert_int_equal(sf_readf_float(file, buffer.frames[0], buffer.length), buffer.length);
    sf_close(file);

    float peak = 0, steepest = 0;
    for (int i = 1; i < buffer.length; i++) {
        peak = MAX(peak, MAX(fabsf(buffer.frames[i][0]), fabsf(buffer.frames[i][1])));
        steepest = MAX(steepest, step_into(&buffer, i));
    }
    const bool loops = music || fabsf(buffer.frames[buffer.length - 1][0]) +
                                        fabsf(buffer.frames[buffer.length - 1][1]) >
                                    0.001f;
    const float loudness = buffer_loudness(&buffer, loops ? buffer.length : SHOT_WINDOW_FRAMES);
    if (fabsf(loudness - BUFFER_LOUDNESS) > 1 || peak > 0.97f)
        fail_msg("%s: %.1f LUFS, with a peak of %.2f", path, loudness, peak);
    if (step_into(&buffer, 0) > (music ? steepest / 4 : steepest))
        fail_msg("%s: a step of %.3f where it loops", path, step_into(&buffer, 0));
    if (music)
        assert_in_range(buffer.length, 30 * SOUND_RATE, 60 * SOUND_RATE);
    buffer_finish(&buffer);
}

TEST(all_our_sounds_are_equally_loud_and_loop_cleanly)
{
    for (int music = 0; music < 2; music++) {
        glob_t found;
        const char *kind = music ? "music/*.ogg" : "sounds/*.wav";
        assert_int_equal(glob(text_format("%s/*/%s", test_share(), kind).chars, 0, NULL, &found),
                         0);
        for (size_t i = 0; i < found.gl_pathc; i++)
            check_built(found.gl_pathv[i], music);
        globfree(&found);
    }
}

RUN_TESTS(cmocka_unit_test(notation_becomes_notes),
          cmocka_unit_test(mistakes_are_named_with_their_line),
          cmocka_unit_test(a_mistyped_source_is_read_or_refused),
          cmocka_unit_test(high_notes_do_not_alias),
          cmocka_unit_test(loudness_agrees_with_the_standard),
          cmocka_unit_test(a_drone_has_no_seam),
          cmocka_unit_test(all_our_sounds_are_equally_loud_and_loop_cleanly))
