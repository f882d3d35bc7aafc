// On a screen faster than 60 Hz the tick in progress is predicted. Each test runs two cabinets side
// by side, from the same seed and with a keyboard each.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/app.h"
#include "base/file.h"
#include "base/rng.h"
#include "gfx/raster/bitmap.h"
#include "platform/system/clock.h"
#include "sound/format.h"
#include "tests/unit/support/test.h"

// The size that tests/guest/latency measures at, where a small movement shows least.
enum { WIDTH = 160, HEIGHT = 120, KEYBOARD = 1 };

static const char *const GAMES[] = {"flap", "hop"};
static const int RATES[] = {120, 144, 240, 75};

// The clock, in place of platform/system/clock.c.
static nanos now;

nanos clock_now(void)
{
    return now;
}

nanos clock_suspended(void)
{
    return 0;
}

nanos clock_thread_time(void)
{
    return 0;
}

int64_t clock_calendar(void)
{
    return 1907755200 + now / SECOND;
}

bool clock_wait(struct pollfd *watched, int count, nanos deadline)
{
    (void)watched, (void)count, (void)deadline;
    abort();
}

struct app_pair {
    struct app *apps[2];
    struct pacer pacer;
};

static struct text events_path(int app)
{
    return test_path(app ? "second-events" : "first-events");
}

static struct app_pair pair_create(const char *game, const char *coin_mode, int hertz,
                                   uint64_t seed)
{
    struct device_info keyboard = {.name = "Keyboard"};
    memset(&keyboard.keys[KEY_ESC], true, KEY_MUTE);
    struct app_pair pair;
    now = SECOND;
    pacer_init(&pair.pacer, SECOND / hertz, now);
    for (int i = 0; i < 2; i++) {
        struct text share = text_format("%s", test_share()), none = {""};
        const struct text events = events_path(i);
        remove(events.chars);
        const struct options options = {
            .config = none.chars,
            .share = share.chars,
            .game = game,
            .events = events.chars,
            .seed = seed,
            .overrides = {coin_mode, "audio.music_volume=0"},
            .override_count = 2,
        };
        struct app *app = pair.apps[i] = app_create(&options, APP_OFFLINE);
        assert_non_null(app);
        app_begin_frame(app, (struct app_display){WIDTH, HEIGHT, .connector = ""});
        app_event(app, &(struct device_event){EVENT_ADDED, KEYBOARD, now, .info = &keyboard});
    }
    return pair;
}

static void pair_destroy(struct app_pair *pair)
{
    for (int i = 0; i < 2; i++)
        assert_true(app_destroy(pair->apps[i]));
}

static struct frame_steps next_frame(struct app_pair *pair)
{
    const struct frame_plan plan = pacer_plan(&pair->pacer, now, true);
    now = plan.vblank;
    return pacer_begin(&pair->pacer, plan);
}

static void send_key(struct app *app, int key, bool down)
{
    app_event(app, &(struct device_event){EVENT_KEY, KEYBOARD, now, key, .value = down});
}

static void run_both(struct app_pair *pair, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        const struct frame_steps steps = next_frame(pair);
        for (int i = 0; i < 2; i++)
            app_run(pair->apps[i], steps);
    }
}

static void tap_both(struct app_pair *pair)
{
    for (int i = 0; i < 2; i++) {
        send_key(pair->apps[i], KEY_SPACE, true);
        send_key(pair->apps[i], KEY_SPACE, false);
    }
}

// Taps until the game has been moving for half a second.
static void start_both(struct app_pair *pair, int hertz)
{
    for (int taps = 0; !pair->apps[0]->requests->in_play; taps++) {
        assert_true(taps < 10);
        tap_both(pair);
        run_both(pair, hertz / 2);
    }
    tap_both(pair);
    run_both(pair, hertz / 2);
}

static bool pictures_match(const struct app_pair *pair, float blend)
{
    struct surface pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = bitmap_create(WIDTH, HEIGHT);
        app_draw(pair->apps[i], WIDTH, HEIGHT, ROTATION_0, blend);
        app_paint(pair->apps[i], &pictures[i], 0);
    }
    bool match = true;
    for (int y = 0; y < HEIGHT; y++)
        match &= memcmp(surface_row(&pictures[0], y), surface_row(&pictures[1], y),
                        WIDTH * sizeof(pixel)) == 0;
    for (int i = 0; i < 2; i++)
        bitmap_destroy(&pictures[i]);
    return match;
}

// So the frame that `app_run` credits with a press is the first whose pixels show it.
TEST(a_press_changes_the_very_next_refresh)
{
    for (int trial = 0; trial < 4 * COUNT_OF(GAMES) * 2; trial++) {
        const int hertz = RATES[trial / 2 % COUNT_OF(RATES)];
        struct app_pair pair = pair_create(GAMES[trial / 8], "coins.mode=free", hertz, trial);
        start_both(&pair, hertz);
        run_both(&pair, trial);
        assert_true(pictures_match(&pair, 1));

        const nanos pressed = now;
        send_key(pair.apps[0], KEY_SPACE, true);
        const struct frame_steps steps = next_frame(&pair);
        assert_int_equal(app_run(pair.apps[0], steps), pressed);
        assert_int_equal(app_run(pair.apps[1], steps), 0);
        assert_false(pictures_match(&pair, steps.blend));
        assert_int_equal(app_run(pair.apps[0], next_frame(&pair)), 0);
        pair_destroy(&pair);
    }
}

TEST(a_predicted_tick_is_drawn_as_the_real_one_would_be)
{
    for (int i = 0; i < COUNT_OF(GAMES); i++) {
        const int hertz = RATES[i];
        struct app_pair pair = pair_create(GAMES[i], "coins.mode=free", hertz, 7);
        start_both(&pair, hertz);
        int predicted = 0;
        for (int frame = 0; frame < hertz; frame++) {
            const struct frame_steps steps = next_frame(&pair);
            app_run(pair.apps[0], steps);
            app_run(pair.apps[1], (struct frame_steps){steps.ticks, 1});
            predicted += pair.apps[0]->ticks_due;
            assert_true(pictures_match(&pair, steps.blend));
        }
        assert_true(predicted >= hertz / 2);
        pair_destroy(&pair);
    }
}

static void assert_same_session(const struct session *a, const struct session *b)
{
    assert_int_equal(!a, !b);
    if (!a || !b)
        return;
    assert_int_equal(a->game->hash(a->state), b->game->hash(b->state));
    assert_int_equal(a->replay.header.ticks, b->replay.header.ticks);
    assert_int_equal(a->replay.size, b->replay.size);
    assert_memory_equal(a->replay.changes, b->replay.changes, a->replay.size);
}

// Returns whether there was any sound.
static bool assert_same_sound(const struct app_pair *pair)
{
    int16_t samples[2][2 * SOUND_FRAMES_PER_TICK];
    for (int i = 0; i < 2; i++)
        app_mix(pair->apps[i], samples[i], SOUND_FRAMES_PER_TICK);
    assert_memory_equal(samples[0], samples[1], sizeof samples[0]);
    return samples[0][0] != 0;
}

static void assert_same_events(void)
{
    char *logs[2];
    for (int i = 0; i < 2; i++)
        logs[i] = file_read_text(events_path(i).chars, 1 << 20, &(struct error){0});
    assert_string_equal(logs[0], logs[1]);
    assert_contains(logs[0], "event=coin");
    assert_contains(logs[0], "event=over");
    for (int i = 0; i < 2; i++)
        free(logs[i]);
}

// The second cabinet runs only whole ticks, as at 60 Hz, and each gets the input that the first's
// did.
TEST(sounds_coins_events_and_the_replay_are_as_at_60_hertz)
{
    static const int keys[] = {KEY_SPACE, KEY_SPACE, KEY_SPACE, KEY_1, KEY_2, KEY_5};
    enum { SECONDS = 40 };
    for (int seed = 0; seed < COUNT_OF(RATES); seed++) {
        const int hertz = RATES[seed];
        struct app_pair pair = pair_create(GAMES[seed % 2], "coins.mode=paid", hertz, seed);
        struct app *fast = pair.apps[0], *plain = pair.apps[1];
        for (int i = 0; i < 2; i++) {
            pair.apps[i]->assets.unseen = true;
            assets_load(&pair.apps[i]->assets, true);
        }
        struct rng rng = rng_seeded(seed, 0);
        int key = 0, predicted = 0, heard = 0;
        for (int frame = 0; frame < SECONDS * hertz; frame++) {
            if (rng_chance(&rng, (key ? 20.0f : 4.0f) / hertz)) {
                const int next = key ? 0 : keys[rng_int(&rng, 0, COUNT_OF(keys) - 1)];
                for (int i = 0; i < 2; i++)
                    send_key(pair.apps[i], key ? key : next, !key);
                key = next;
            }
            // Now and then a frame is missed.
            now += rng_chance(&rng, 0.01f) ? rng_int(&rng, 1, 40) * MILLISECOND : 0;
            app_run(fast, next_frame(&pair));
            app_run(plain, (struct frame_steps){(int)(fast->tick - plain->tick), 1});
            predicted += fast->ticks_due;
            assert_same_session(cabinet_session(fast->cabinet), cabinet_session(plain->cabinet));
            if (frame % (hertz / TICKS_PER_SECOND) == 0)
                heard += assert_same_sound(&pair);
        }
        assert_in_range(fast->tick + fast->ticks_due - (now - SECOND) / TICK_NANOS, 0, 1);
        assert_in_range(predicted, 5 * hertz, SECONDS * hertz);
        assert_in_range(heard, 5 * TICKS_PER_SECOND, SECONDS * hertz);
        pair_destroy(&pair);
        assert_same_events();
    }
}

RUN_TESTS(cmocka_unit_test(a_press_changes_the_very_next_refresh),
          cmocka_unit_test(a_predicted_tick_is_drawn_as_the_real_one_would_be),
          cmocka_unit_test(sounds_coins_events_and_the_replay_are_as_at_60_hertz))
