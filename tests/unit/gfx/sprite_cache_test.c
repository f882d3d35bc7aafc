#include <fcntl.h>
#include <glob.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rng.h"
#include "gfx/raster/sprite_cache.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/gfx/photo.h"
#include "tests/unit/support/test.h"

enum { WIDTH = 320, HEIGHT = 240 };

static void await_worker(const struct canvas *canvas)
{
    while (renderer_worker_is_busy(canvas->renderer))
        usleep(100);
}

static struct view next_frame(struct canvas *canvas)
{
    await_worker(canvas);
    return canvas_begin(canvas, WIDTH, HEIGHT, ROTATION_0, 1);
}

// Starts with a running worker, and the first frame behind it.
static void canvas_init_live(struct canvas *canvas)
{
    canvas_init(canvas);
    renderer_start_worker(canvas->renderer);
    next_frame(canvas);
}

static int red_of(struct canvas *canvas, vec2 centre, float scale)
{
    const struct view view = next_frame(canvas);
    draw_sprite_posed(&view, "red", centre, (struct pose){.scale = pose_scale(scale)});
    canvas_paint(canvas);
    return canvas_count(canvas, RED);
}

TEST(a_new_pose_is_a_frame_late_but_its_place_is_not)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    assert_int_equal(red_of(&canvas, vec(100, 100), 1), 0);
    assert_int_equal(red_of(&canvas, vec(100, 100), 1), 90 * 90);
    assert_int_equal(red_of(&canvas, vec(130, 110), 2), 90 * 90);
    assert_int_equal(canvas_drawn_box(&canvas).left, 130 - 45);
    assert_int_equal(canvas_drawn_box(&canvas).top, 110 - 45);
    assert_int_equal(red_of(&canvas, vec(130, 110), 1.4f), 180 * 180);
    assert_int_equal(red_of(&canvas, vec(130, 110), 1.4f), 126 * 126);
    canvas_finish(&canvas);
}

TEST(the_first_frame_on_a_display_is_whole)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    const struct view view = canvas_begin(&canvas, HEIGHT, WIDTH, ROTATION_90, 1);
    draw_sprite(&view, "red", vec(100, 100));
    canvas_paint(&canvas);
    assert_int_equal(canvas_count(&canvas, RED), 90 * 90);
    canvas_finish(&canvas);
}

TEST(a_sprite_that_takes_the_place_of_another_leaves_no_gap)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    red_of(&canvas, vec(100, 100), 1);
    const struct view view = next_frame(&canvas);
    draw_sprite(&view, "quarters", vec(102, 100));
    canvas_paint(&canvas);
    assert_int_equal(canvas_count(&canvas, GREEN), 40 * 20);
    canvas_finish(&canvas);
}

TEST(changing_text_never_blinks)
{
    static const char *const scores[] = {"1", "1", "18", "188", "1888", "1888"};
    struct canvas canvas;
    canvas_init_live(&canvas);
    int inked[COUNT_OF(scores)];
    for (int i = 0; i < COUNT_OF(scores); i++) {
        const struct view view = next_frame(&canvas);
        draw_text(&view, scores[i], vec(160, 100), (struct text_style){.size = 50, RED});
        canvas_paint(&canvas);
        inked[i] = canvas_count(&canvas, RED);
    }
    assert_true(inked[1] > 0 && inked[2] == inked[1]);
    assert_true(inked[3] > inked[2] && inked[4] > inked[3] && inked[5] > inked[4]);
    canvas_finish(&canvas);
}

TEST(what_is_clipped_away_has_no_fallback_that_reaches_into_view)
{
    for (int live = 0; live < 2; live++) {
        struct canvas canvas;
        (live ? canvas_init_live : canvas_init)(&canvas);
        red_of(&canvas, vec(-30, 100), 1);
        assert_true(red_of(&canvas, vec(-30, 100), 1) > 0);
        assert_int_equal(red_of(&canvas, vec(-30, 100), 0.6f), 0);
        canvas_finish(&canvas);
    }
}

TEST(a_hidden_sprite_is_ready_in_the_pose_that_it_settles_in)
{
    static const float SCALES[] = {1, 1.1f, 1.2f, 1.4f, 1.4f};
    struct canvas canvas;
    canvas_init_live(&canvas);
    for (int i = 0; i < COUNT_OF(SCALES); i++)
        assert_int_equal(red_of(&canvas, vec(-70, 100), SCALES[i]), 0);
    assert_int_equal(red_of(&canvas, vec(0, 100), 1.4f), 63 * 126);
    canvas_finish(&canvas);
}

// Fills the worker's queue, so that nothing else can be submitted in this frame.
static void fill_worker_queue(const struct view *view)
{
    for (int i = 0; i < 300; i++)
        draw_line(view, vec(-20, 0), vec(-20, i), 2, RED);
}

TEST(a_raster_made_before_the_display_turned_is_never_a_fallback)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    for (int frame = 0; frame < 4; frame++) {
        await_worker(&canvas);
        struct view view =
            canvas_begin(&canvas, WIDTH, HEIGHT, frame < 2 ? ROTATION_0 : ROTATION_90, 1);
        if (frame == 2) {
            fill_worker_queue(&view);
            view = view_clip(&view, (struct rect){0});
        }
        draw_sprite_posed(&view, "quarters", vec(100, 100), (struct pose){.scale = pose_scale(2)});
        canvas_paint(&canvas);
    }
    assert_int_equal(canvas_count(&canvas, BLACK), WIDTH * HEIGHT);
    canvas_finish(&canvas);
}

// Holds the worker up in the middle of decoding "quarters", until the result is closed. A pipe
// stands in for the file, which has been measured, and is put back once the worker has opened it.
static int stall_worker(const struct view *view)
{
    const struct text path = test_path("quarters"), aside = test_path("aside");
    draw_sprite_size(view, "quarters");
    assert_true(rename(path.chars, aside.chars) == 0 && mkfifo(path.chars, 0600) == 0);
    draw_sprite(view, "quarters", vec(-100, 0));
    const int pipe = open(path.chars, O_WRONLY);
    assert_int_equal(rename(aside.chars, path.chars), 0);
    return pipe;
}

TEST(nothing_waits_long_behind_other_jobs)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    struct view view = next_frame(&canvas);
    const int pipe = stall_worker(&view);
    int red[FRAMES_LATE_MAX + 1];
    for (int i = 0; i < COUNT_OF(red); i++) {
        view = canvas_begin(&canvas, WIDTH, HEIGHT, ROTATION_0, 1);
        draw_sprite(&view, "red", vec(100, 100));
        canvas_paint(&canvas);
        red[i] = canvas_count(&canvas, RED);
    }
    close(pipe);
    canvas_finish(&canvas);
    assert_int_equal(red[FRAMES_LATE_MAX - 1], 0);
    assert_int_equal(red[FRAMES_LATE_MAX], 90 * 90);
}

TEST(a_frame_does_not_wait_for_a_sprite_that_the_worker_is_decoding)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    const struct view view = next_frame(&canvas);
    const int pipe = stall_worker(&view);
    draw_sprite_over(&view, "quarters", view.bounds, (struct pose){0});
    canvas_paint(&canvas);
    assert_true(renderer_worker_is_busy(canvas.renderer));
    assert_int_equal(canvas_at(&canvas, WIDTH - 1, 0), GREEN);
    close(pipe);
    canvas_finish(&canvas);
}

// Any thread may hold malloc's lock, or the kernel's on the address space, when it loses its core.
TEST(the_worker_gives_way_to_frames_but_cannot_starve)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    red_of(&canvas, vec(100, 100), 1);
    await_worker(&canvas);
    glob_t threads;
    assert_int_equal(glob("/proc/self/task/*", 0, NULL, &threads), 0);
    const int ours = getpriority(PRIO_PROCESS, 0);
    int nicest = ours;
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        const pid_t thread = (pid_t)strtol(strrchr(threads.gl_pathv[i], '/') + 1, NULL, 10);
        assert_int_not_equal(sched_getscheduler(thread), SCHED_IDLE);
        nicest = MAX(nicest, getpriority(PRIO_PROCESS, thread));
    }
    assert_int_equal(nicest, MIN(ours + 10, 19));
    globfree(&threads);
    canvas_finish(&canvas);
}

TEST(a_picture_that_is_slow_to_decode_is_left_to_the_loader)
{
    const struct text paths[] = {
        photo_write("large", (struct photo){2000, 1500, JCS_GRAYSCALE, .quarters = {{255}}}),
        test_file("drawing", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                             "<rect width='9' height='9' fill='white'/></svg>"),
    };
    for (int i = 0; i < 2 * COUNT_OF(paths); i++) {
        const char *name = i % 2 ? "red" : "new";
        struct canvas canvas;
        canvas_init(&canvas);
        sprites_add(canvas.sprites, name, paths[i / 2].chars);
        renderer_start_worker(canvas.renderer);
        for (int loaded = 0; loaded < 2; loaded++) {
            const struct view view = next_frame(&canvas);
            draw_sprite_over(&view, name, view.bounds, (struct pose){0});
            canvas_paint(&canvas);
            assert_int_equal(canvas_at(&canvas, 9, 9), loaded ? COLOUR_WHITE : BLACK);
            sprites_decode_all(canvas.sprites, &(struct problems){0});
        }
        canvas_finish(&canvas);
    }
}

// Draws a frame with the slide, and returns how many of its pixels show.
static int draw_slide(struct canvas *canvas, bool hidden)
{
    const struct view view = next_frame(canvas), nowhere = view_clip(&view, (struct rect){0});
    draw_sprite_over(hidden ? &nowhere : &view, "slide", view.bounds, (struct pose){0});
    canvas_paint(canvas);
    return canvas_count(canvas, RED);
}

TEST(a_slide_is_decoded_off_the_frame_and_kept_only_while_it_is_drawn)
{
    for (int ahead = 0; ahead < 2; ahead++) {
        struct canvas canvas;
        canvas_init(&canvas);
        sprites_add_slide(canvas.sprites, "slide", test_path("red").chars);
        assert_false(sprites_is_loaded(canvas.sprites, "slide"));
        sprites_decode_slides(canvas.sprites, &(struct problems){0});
        assert_true(sprites_is_loaded(canvas.sprites, "slide"));
        renderer_start_worker(canvas.renderer);

        assert_int_equal(draw_slide(&canvas, ahead), 0);
        for (int frame = 0; frame < 3; frame++)
            assert_int_equal(draw_slide(&canvas, false), WIDTH * HEIGHT);
        // After one frame without it, it has to be decoded again.
        next_frame(&canvas);
        assert_int_equal(draw_slide(&canvas, false), 0);
        canvas_finish(&canvas);
    }
}

static void draw_scenery(const struct view *view, float scroll)
{
    draw_pattern(view, "quarters", (struct rect){0, 0, WIDTH, 80}, vec(0, 0), 0);
    draw_strip(view, "quarters", vec(scroll, 80), 0);
    draw_nine_slice(view, "red", (struct rect){10, 130, 100, 100}, 20, 0);
    draw_sprite_over(view, "red", (struct rect){200, 130, 100, 100}, (struct pose){0});
}

// Says whether the frame has rasterised scenery. That uses up its budget, so a small disc that
// would otherwise be drawn at once is late. Give each frame its own `probe`, to make the disc a new
// one.
static bool made_a_raster(struct canvas *canvas, const struct view *view, int probe)
{
    const colour magenta = 0xffff00ff;
    draw_disc(view, vec(20 + 40 * probe, 20), 3 + probe, magenta);
    canvas_paint(canvas);
    return canvas_count(canvas, magenta) == 0;
}

TEST(what_must_fit_exactly_is_made_at_once_unless_it_was_drawn_hidden_before)
{
    for (int prefetched = 0; prefetched < 2; prefetched++) {
        struct canvas canvas;
        canvas_init_live(&canvas);
        struct view view = next_frame(&canvas);
        const struct view hidden = view_clip(&view, (struct rect){0});
        if (prefetched)
            draw_scenery(&hidden, 0);
        assert_false(made_a_raster(&canvas, &view, 0));

        view = next_frame(&canvas);
        draw_scenery(&view, 0);
        assert_int_equal(made_a_raster(&canvas, &view, 1), !prefetched);
        assert_int_equal(canvas_count(&canvas, BLACK), WIDTH * 120 - 2 * 100 * 100);

        view = next_frame(&canvas);
        draw_scenery(&view, 0.25f);
        assert_false(made_a_raster(&canvas, &view, 2));
        canvas_finish(&canvas);
    }
}

TEST(a_pattern_that_has_faded_out_is_ready_to_fade_in)
{
    struct canvas canvas;
    canvas_init_live(&canvas);
    for (int opacity = 0; opacity < 2; opacity++) {
        const struct view view = next_frame(&canvas);
        draw_pattern(&view, "red", view.bounds, vec(0, 0), colour_fade(COLOUR_WHITE, opacity));
        canvas_paint(&canvas);
        assert_int_equal(canvas_count(&canvas, RED), opacity * WIDTH * HEIGHT);
        assert_false(made_a_raster(&canvas, &view, opacity));
    }
    canvas_finish(&canvas);
}

// More items than the worker's queue holds, whatever the seed.
static void draw_crowd(struct canvas *canvas, uint64_t seed, float time)
{
    struct rng rng = rng_seeded(seed, 0);
    const struct view view = canvas_begin(canvas, WIDTH, HEIGHT, seed % 4, 1);
    draw_scenery(&view, time);
    for (int i = 0; i < 120; i++) {
        const float x = rng_float(&rng, -50, 370) + time, y = rng_float(&rng, -50, 290);
        const float size = rng_float(&rng, 4, 20) + time / 2;
        draw_sprite_posed(&view, i % 2 ? "red" : "quarters", vec(x, y),
                          (struct pose){pose_scale(size / 60), .angle = time * (i % 3)});
        draw_disc(&view, vec(y, x), size / 2, BLUE);
        draw_text(&view, text_format("%d", i + (int)time).chars, vec(x + 9, y),
                  (struct text_style){.size = size / 2, GREEN, i % 2 ? RED : 0});
    }
    canvas_paint(canvas);
}

TEST(however_late_the_worker_a_picture_that_comes_to_rest_is_exact)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct canvas live, exact;
        canvas_init_live(&live);
        canvas_init(&exact);
        for (int frame = 0; frame < 8; frame++)
            draw_crowd(&live, seed, MIN(frame, 6) * 0.7f);
        for (int frame = 0; frame < 3; frame++) {
            await_worker(&live);
            draw_crowd(&live, seed, 6 * 0.7f);
        }
        draw_crowd(&exact, seed, 6 * 0.7f);
        assert_memory_equal(live.picture.pixels, exact.picture.pixels,
                            sizeof(pixel) * WIDTH * HEIGHT);
        // It may also be destroyed with jobs still queued.
        draw_crowd(&live, seed, 9);
        canvas_finish(&live);
        canvas_finish(&exact);
    }
}

RUN_TESTS(cmocka_unit_test(a_new_pose_is_a_frame_late_but_its_place_is_not),
          cmocka_unit_test(the_first_frame_on_a_display_is_whole),
          cmocka_unit_test(a_sprite_that_takes_the_place_of_another_leaves_no_gap),
          cmocka_unit_test(changing_text_never_blinks),
          cmocka_unit_test(a_hidden_sprite_is_ready_in_the_pose_that_it_settles_in),
          cmocka_unit_test(what_is_clipped_away_has_no_fallback_that_reaches_into_view),
          cmocka_unit_test(a_raster_made_before_the_display_turned_is_never_a_fallback),
          cmocka_unit_test(nothing_waits_long_behind_other_jobs),
          cmocka_unit_test(a_frame_does_not_wait_for_a_sprite_that_the_worker_is_decoding),
          cmocka_unit_test(the_worker_gives_way_to_frames_but_cannot_starve),
          cmocka_unit_test(a_picture_that_is_slow_to_decode_is_left_to_the_loader),
          cmocka_unit_test(a_slide_is_decoded_off_the_frame_and_kept_only_while_it_is_drawn),
          cmocka_unit_test(what_must_fit_exactly_is_made_at_once_unless_it_was_drawn_hidden_before),
          cmocka_unit_test(a_pattern_that_has_faded_out_is_ready_to_fade_in),
          cmocka_unit_test(however_late_the_worker_a_picture_that_comes_to_rest_is_exact))
