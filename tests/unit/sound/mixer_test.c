#include <math.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/rng.h"
#include "sound/limiter.h"
#include "sound/music.h"
#include "tests/unit/sound/signals.h"

enum { HALF = SOUND_FULL_SCALE / 2, TIMEOUT_MS = 60000 };

static const struct cues SILENCE = {0};

// "flat" and "floor" are constants, in which any click stands out as a step.
static struct mixer *started(enum mixer_pace pace)
{
    static const struct {
        enum sound_kind kind;
        const char *name;
        struct tone tone;
    } FILES[] = {
        {SOUND_EFFECT, "beep", {.hertz = 400, .level = 0.5f, .seconds = 0.5f}},
        {SOUND_EFFECT, "flat", {.level = 0.5f, .seconds = 0.25f}},
        {SOUND_EFFECT, "speck", {.level = 0.5f, .seconds = 1.0f / SOUND_RATE}},
        {SOUND_MUSIC, "low", {.hertz = 100, .level = 0.5f, .seconds = 0.3f}},
        {SOUND_MUSIC, "high", {.hertz = 200, .level = 0.5f, .seconds = 0.3f, .rate = 44100}},
        {SOUND_MUSIC, "floor", {.level = 0.5f, .seconds = 0.1f}},
    };
    struct mixer *mixer = mixer_create();
    for (int i = 0; i < COUNT_OF(FILES); i++)
        mixer_add(mixer, FILES[i].kind, FILES[i].name,
                  write_tone(FILES[i].name, FILES[i].tone).chars);
    if (pace == MIXER_LIVE) // the card can be quicker to start than the loader
        assert_int_equal(peak(record(mixer, (struct cues){.music = "low"}, 2), 0), 0);
    mixer_start(mixer, pace);
    if (pace == MIXER_OFFLINE)
        record(mixer, SILENCE, 1);
    return mixer;
}

static struct cues shot(const char *name, float volume, float pitch, float pan)
{
    return (struct cues){.shots = {{name, volume, pitch, pan}}, .shot_count = 1};
}

static struct cues random_cues(struct rng *rng)
{
    static const char *const EFFECTS[] = {"beep", "flat", "speck", NULL};
    static const char *const PIECES[] = {"low", "high", "floor", NULL};
    static const float ODD[] = {0, -1, 1e30f, NAN, INFINITY};
    struct cues cues = {.music = PIECES[rng_int(rng, 0, 3)],
                        .shot_count = rng_int(rng, 0, CUES_MAX)};
    for (int i = 0; i < CUES_MAX + LOOPS_MAX; i++) {
        float values[3];
        for (int k = 0; k < 3; k++)
            values[k] = rng_chance(rng, 0.1f) ? ODD[rng_int(rng, 0, 4)] : rng_float(rng, -0.5f, 2);
        *(i < CUES_MAX ? &cues.shots[i] : &cues.loops[i - CUES_MAX]) =
            (struct cue){EFFECTS[rng_int(rng, 0, 3)], values[0], values[1], values[2]};
    }
    return cues;
}

TEST(a_shot_has_its_volume_pitch_and_pan)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    struct recording heard = record(mixer, shot("beep", 1, 1, 0), 31);
    assert_in_range(peak(heard, 0), HALF - 3, HALF + 3);
    assert_int_equal(peak(heard, 1), peak(heard, 0));
    assert_float_equal(frequency(heard), 400, 1);
    assert_int_not_equal(heard.frames[BLOCK_FRAMES + 1].sides[0], 0); // all the lag that it adds

    heard = record(mixer, shot("beep", 0.5f, 1.5f, -1), 21);
    assert_in_range(peak(heard, 0), HALF / 2 - 3, HALF / 2 + 3);
    assert_int_equal(peak(heard, 1), 0);
    assert_float_equal(frequency(heard), 600, 1);
    assert_int_equal(peak(record(mixer, SILENCE, 1), 0), 0);
    mixer_destroy(mixer);
}

TEST(a_file_with_sharp_ends_does_not_click)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    assert_in_range(largest_step(record(mixer, shot("flat", 1, 1, 0), 20)), 1, HALF / 40);
    mixer_destroy(mixer);
}

TEST(a_loop_loops_follows_its_cue_and_fades_when_dropped)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    struct cues cues = {.loops[2] = {"flat", 1, 1, 0}};
    assert_in_range(largest_step(record(mixer, cues, 60)), 1, 30);
    cues.loops[2].pan = 1;
    assert_in_range(largest_step(record(mixer, cues, 5)), 1, 30);
    assert_int_equal(peak(record(mixer, cues, 1), 0), 0);
    assert_in_range(largest_step(record(mixer, SILENCE, 5)), 1, 30);
    assert_int_equal(peak(record(mixer, SILENCE, 1), 1), 0);

    record(mixer, (struct cues){.loops[0] = {"beep", 1, 1, 0}}, 5);
    cues = (struct cues){.loops[0] = {"beep", 1, 2, 0}};
    assert_in_range(frequency(record(mixer, cues, 1)), 420, 680);
    record(mixer, cues, 10);
    assert_float_equal(frequency(record(mixer, cues, 60)), 800, 1);
    mixer_destroy(mixer);
}

TEST(the_oldest_shot_fades_to_make_room)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    record(mixer, shot("flat", 1, 0.5f, -1), 1);
    struct cues crowd = {0};
    for (int i = 0; i < 12; i++)
        cues_add(&crowd, (struct cue){"flat", 0.01f, 1, 1});
    record(mixer, crowd, 1);
    assert_in_range(largest_step(record(mixer, crowd, 1)), 1, HALF / 200);
    const struct recording heard = record(mixer, SILENCE, 1);
    assert_int_equal(peak(heard, 0), 0);
    assert_in_range(peak(heard, 1), 24 * HALF / 100 - 5, 24 * HALF / 100 + 5);
    mixer_destroy(mixer);
}

TEST(a_pile_of_shots_is_turned_down_not_clipped)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    struct cues pile = {0};
    for (int i = 0; i < CUES_MAX; i++)
        cues_play(&pile, "beep");
    record(mixer, pile, 2);
    const struct recording heard = record(mixer, SILENCE, 20);
    assert_in_range(peak(heard, 0), LIMITER_CEILING * 9 / 10, LIMITER_CEILING);
    // A clipped wave would cross zero far more steeply than a sine of that height.
    assert_in_range(largest_step(heard), 1, 1.15 * LIMITER_CEILING * 2 * M_PI * 400 / SOUND_RATE);
    record(mixer, SILENCE, 60);
    assert_in_range(peak(record(mixer, shot("beep", 1, 1, 0), 5), 0), HALF - 3, HALF + 3);
    mixer_destroy(mixer);
}

TEST(the_limiter_holds_for_any_input)
{
    struct rng rng = rng_seeded(1, 0);
    struct limiter limiter = {0};
    int sign = 1;
    for (int round = 0; round < 3000; round++) {
        struct block block = {0};
        const int at = rng_int(&rng, 0, BLOCK_FRAMES - 1);
        if (round % 100 == 0) {
            limiter = (struct limiter){0};
            sign = -sign;
        }
        block.frames[at][round % 2] = (float)sign * expf(rng_float(&rng, 5, 15));
        struct stereo frames[BLOCK_FRAMES];
        limiter_pass(&limiter, &block, frames);
        for (int i = 0; i < 2 * BLOCK_FRAMES; i++) // one that wrapped round has the wrong sign
            assert_in_range(sign * frames[i / 2].sides[i % 2], 0, LIMITER_CEILING + 1);
    }
}

TEST(music_loops_and_fades_across_without_a_click)
{
    enum { SMOOTH = 400 };
    struct mixer *mixer = started(MIXER_OFFLINE);
    static const char *const PIECES[] = {"low", "high"};
    for (int i = 0; i < 2; i++) {
        const struct cues cues = {.music = PIECES[i]};
        assert_in_range(largest_step(record(mixer, cues, 40)), 1, SMOOTH);
        const struct recording heard = record(mixer, cues, 120);
        assert_in_range(largest_step(heard), 1, SMOOTH);
        assert_float_equal(frequency(heard), 100 * (i + 1), 0.1f);
    }
    struct rng rng = rng_seeded(2, 0);
    for (int i = 0; i < 40; i++) {
        const struct cues cues = {.music = random_cues(&rng).music};
        assert_in_range(largest_step(record(mixer, cues, rng_int(&rng, 1, 12))), 0, SMOOTH);
    }
    record(mixer, SILENCE, 40);
    assert_int_equal(peak(record(mixer, SILENCE, 1), 0), 0);
    mixer_destroy(mixer);
}

TEST(music_that_the_loader_starves_dies_away_and_comes_back)
{
    struct sound_bank bank = {0};
    bank_add(&bank, SOUND_MUSIC, "floor",
             write_tone("f", (struct tone){.level = 0.5f, .seconds = 1}).chars);
    struct music music;
    music_init(&music);
    float last = 0;
    for (int round = 0; round < 3; round++) {
        float loudest = 0;
        music_stream(&music, &bank);
        for (int i = 0; i < SOUND_RATE / BLOCK_FRAMES; i++) {
            struct block block = {0};
            music_mix(&music, 0, &block);
            for (int k = 0; k < BLOCK_FRAMES; last = block.frames[k++][0])
                assert_true(fabsf(block.frames[k][0] - last) < 100);
            loudest = MAX(loudest, last);
        }
        assert_float_equal(loudest, round ? HALF : 0, 2);
        assert_float_equal(last, 0, 0);
    }
    music_finish(&music);
    bank_finish(&bank);
}

TEST(volumes_ramp_and_reach_silence)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    const struct cues cues = {.music = "floor", .loops[0] = {"flat", 1, 1, 0}};
    record(mixer, cues, 10);
    mixer_set_volumes(mixer, 50, 0);
    assert_in_range(largest_step(record(mixer, cues, 5)), 1, 30);
    assert_in_range(peak(record(mixer, cues, 1), 0), HALF / 4 - 2, HALF / 4 + 2);
    mixer_set_volumes(mixer, 0, 100);
    record(mixer, cues, 5);
    assert_int_equal(peak(record(mixer, cues, 1), 0), 0);
    mixer_destroy(mixer);
}

TEST(what_was_asked_for_with_no_card_is_not_played_later)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    const struct cues cues = shot("beep", 1, 1, 0);
    for (int tick = 0; tick < 1000; tick++)
        mixer_submit(mixer, &cues);
    assert_int_equal(peak(record(mixer, SILENCE, 2), 0), 0);
    assert_int_not_equal(peak(record(mixer, cues, 1), 0), 0);
    mixer_destroy(mixer);
}

TEST(unknown_names_are_counted)
{
    struct mixer *mixer = started(MIXER_OFFLINE);
    struct cues cues = shot("low", 1, 1, 0);
    cues.music = "beep";
    assert_int_equal(peak(record(mixer, cues, 1), 0), 0);
    assert_int_equal(mixer_unknown_names(mixer), 2);
    mixer_destroy(mixer);
}

TEST(a_run_repeats_however_it_is_cut_up)
{
    uint64_t hashes[2] = {0};
    for (int run = 0; run < 2; run++) {
        struct mixer *mixer = started(MIXER_OFFLINE);
        struct rng rng = rng_seeded(3, 0), cuts = rng_seeded(run, 1);
        for (int tick = 0; tick < 90; tick++) {
            const struct cues cues = random_cues(&rng);
            struct stereo frames[SOUND_FRAMES_PER_TICK];
            mixer_submit(mixer, &cues);
            for (int at = 0, count; at < COUNT_OF(frames); at += count) {
                count = rng_int(&cuts, 0, COUNT_OF(frames) - at);
                mixer_mix(mixer, (int16_t *)&frames[at], count);
            }
            assert_in_range(peak((struct recording){frames, COUNT_OF(frames)}, 0), 1,
                            LIMITER_CEILING + 1);
            hashes[run] = hash_bytes(hashes[run], frames, sizeof frames);
        }
        mixer_destroy(mixer);
    }
    assert_true(hashes[0] == hashes[1]);
}

static _Thread_local int allocations;

// AddressSanitizer calls this at every allocation.
void __sanitizer_malloc_hook(const volatile void *memory, size_t size); // NOLINT(*-reserved-*)
void __sanitizer_malloc_hook(const volatile void *memory, size_t size)  // NOLINT(*-reserved-*)
{
    (void)memory, (void)size;
    allocations++;
}

TEST(live_the_loader_does_all_the_reading_and_allocating)
{
    struct mixer *mixer = started(MIXER_LIVE);
#ifdef __SANITIZE_ADDRESS__
    assert_int_not_equal(allocations, 0);
#endif
    allocations = 0;
    struct rng rng = rng_seeded(4, 0);
    for (int tick = 0; tick < 30; tick++)
        record(mixer, random_cues(&rng), 1);
    record(mixer, SILENCE, 300);
    for (int waited = 0;
         fabsf(frequency(record(mixer, (struct cues){.music = "high"}, 6)) - 200) > 1 ||
         !mixer_problems(mixer);
         waited++, usleep(1000))
        assert_in_range(waited, 0, TIMEOUT_MS);
    assert_int_equal(allocations, 0);
    mixer_destroy(mixer);
}

RUN_TESTS(cmocka_unit_test(a_shot_has_its_volume_pitch_and_pan),
          cmocka_unit_test(a_file_with_sharp_ends_does_not_click),
          cmocka_unit_test(a_loop_loops_follows_its_cue_and_fades_when_dropped),
          cmocka_unit_test(the_oldest_shot_fades_to_make_room),
          cmocka_unit_test(a_pile_of_shots_is_turned_down_not_clipped),
          cmocka_unit_test(the_limiter_holds_for_any_input),
          cmocka_unit_test(music_loops_and_fades_across_without_a_click),
          cmocka_unit_test(music_that_the_loader_starves_dies_away_and_comes_back),
          cmocka_unit_test(volumes_ramp_and_reach_silence),
          cmocka_unit_test(what_was_asked_for_with_no_card_is_not_played_later),
          cmocka_unit_test(unknown_names_are_counted),
          cmocka_unit_test(a_run_repeats_however_it_is_cut_up),
          cmocka_unit_test(live_the_loader_does_all_the_reading_and_allocating))
