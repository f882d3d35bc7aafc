#include "base/rng.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/support/test.h"

enum { SIDE = 120 };

static void assert_quarters(struct canvas *canvas, struct pose pose, pixel top_left,
                            pixel top_right)
{
    const struct view view = canvas_begin(canvas, SIDE, SIDE, ROTATION_0, 1);
    draw_sprite_posed(&view, "quarters", vec(60, 60), pose);
    canvas_paint(canvas);
    assert_int_equal(canvas_at(canvas, 50, 50), top_left);
    assert_int_equal(canvas_at(canvas, 70, 50), top_right);
}

TEST(a_pose_mirrors_then_turns_clockwise_and_tints)
{
    struct canvas canvas;
    canvas_init(&canvas);
    // Whole quarters are rasterised one way, and other angles another.
    for (int nudge = 0; nudge < 2; nudge++) {
        const float off = nudge * 0.2f;
        assert_quarters(&canvas, (struct pose){.angle = off}, RED, GREEN);
        assert_quarters(&canvas, (struct pose){.angle = off + TAU / 4}, BLUE, RED);
        assert_quarters(&canvas, (struct pose){.angle = off - TAU / 4}, GREEN, COLOUR_WHITE);
        assert_quarters(&canvas, (struct pose){.angle = off + TAU * 2.5f}, COLOUR_WHITE, BLUE);
        assert_quarters(&canvas, (struct pose){vec(-1, 1), .angle = off}, GREEN, RED);
        assert_quarters(&canvas, (struct pose){vec(1, -1), .angle = off + TAU / 4}, RED, BLUE);
    }
    assert_quarters(&canvas, (struct pose){.tint = 0xff804020}, 0xff800000, 0xff004000);
    assert_quarters(&canvas, (struct pose){.fade = 0.75f}, 0xff400000, 0xff004000);
    assert_quarters(&canvas, (struct pose){.fade = 1}, BLACK, BLACK);
    canvas_finish(&canvas);
}

TEST(a_sprite_keeps_its_area_at_any_size_and_angle)
{
    struct canvas canvas;
    canvas_init(&canvas);
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 40; i++) {
        const int height = rng_int(&rng, 6, 50);
        const struct view view = canvas_begin(&canvas, SIDE, SIDE, ROTATION_0, height / 40.0f);
        draw_sprite_posed(&view, "quarters", rect_centre(view.bounds),
                          (struct pose){.angle = rng_float(&rng, -7, 7)});
        canvas_paint(&canvas);
        assert_float_equal(canvas_blue_area(&canvas), height * height, height * height * 0.04f);
    }
    canvas_finish(&canvas);
}

TEST(nothing_that_repeats_leaves_a_seam_at_any_scale)
{
    struct canvas canvas;
    canvas_init(&canvas);
    struct rng rng = rng_seeded(2, 0);
    for (int i = 0; i < 160; i++) {
        const struct view still =
            canvas_begin(&canvas, SIDE, SIDE, i / 4 % 4, rng_float(&rng, 0.1f, 1.6f));
        const struct view view = view_pan(&still, vec_polar(i, rng_float(&rng, 0, 5000)));
        const struct rect all = rect_grow(view.bounds, 7.3f);
        if (i % 4 == 0)
            draw_pattern(&view, "red", all, vec(0.3f, -0.7f), 0);
        if (i % 4 == 1)
            draw_nine_slice(&view, "red", all, 30, 0);
        for (int row = 0; row * 90 < all.height; row++) {
            if (i % 4 == 2)
                draw_strip(&view, "red", vec(1.1f, all.y + row * 90), 0);
            for (int column = 0; i % 4 == 3 && column * 90 < all.width; column++)
                draw_sprite_over(&view, "red",
                                 (struct rect){all.x + column * 90, all.y + row * 90, 90, 90},
                                 (struct pose){.angle = column * TAU / 4});
        }
        canvas_paint(&canvas);
        if (canvas_count(&canvas, RED) != SIDE * SIDE)
            fail_msg("case %d leaves %d pixels", i, SIDE * SIDE - canvas_count(&canvas, RED));
    }
    canvas_finish(&canvas);
}

TEST(a_strip_moves_by_fractions_of_a_pixel_and_wraps_smoothly)
{
    struct canvas canvas;
    canvas_init(&canvas);
    const pixel expected[] = {RED, 0xffbf4000, 0xff808000, 0xff40bf00, GREEN};
    for (int quarter = 0; quarter <= 4; quarter++) {
        const struct view view = canvas_begin(&canvas, SIDE, SIDE, ROTATION_0, 1);
        draw_strip(&view, "quarters", vec(-800 + quarter / 4.0f, 0), 0);
        canvas_paint(&canvas);
        assert_int_equal(canvas_at(&canvas, 80, 5), expected[quarter]);
        assert_int_equal(canvas_at(&canvas, 40, 5), expected[4 - quarter]);
    }
    canvas_finish(&canvas);
}

TEST(round_shapes_have_their_true_area_and_blend_once)
{
    struct canvas canvas;
    canvas_init(&canvas);
    const float pi = TAU / 2, areas[] = {pi * 30.5f * 30.5f, 100 * 9 + pi * 4.5f * 4.5f,
                                         100 * 60 - (4 - pi) * 20 * 20};
    for (int shape = 0; shape < 3; shape++) {
        const struct view view = canvas_begin(&canvas, SIDE, SIDE, ROTATION_0, 1);
        if (shape == 0)
            draw_disc(&view, vec(60, 60), 30.5f, 0x800000ff);
        if (shape == 1)
            draw_line(&view, vec(100, 20), vec(20, 80), 9, 0x800000ff);
        if (shape == 2)
            draw_round_rect(&view, (struct rect){10, 10, 100, 60}, 20, 0x800000ff);
        canvas_paint(&canvas);
        assert_float_equal(canvas_blue_area(&canvas) * 255 / 128, areas[shape],
                           areas[shape] * 0.005f);
    }
    canvas_finish(&canvas);
}

static void draw_some_of_everything(const struct view *view)
{
    draw_gradient(view, rect_grow(view->bounds, 9), RED, BLUE);
    draw_strip(view, "quarters", vec(3.3f, 70), 0xc0ffffff);
    draw_sprite_posed(view, "quarters", vec(30, 20), (struct pose){.angle = 1, .additive = true});
    const struct view clipped = view_clip(view, (struct rect){20, 10, 100, 70});
    draw_line(&clipped, vec(0, 0), vec(140, 90), 7, GREEN);
    draw_text(&clipped, "Turn", vec(80, 60), (struct text_style){.size = 30, RED, BLACK});
}

TEST(a_turned_display_shows_the_same_picture_turned)
{
    struct canvas upright, turned;
    canvas_init(&upright);
    canvas_init(&turned);
    for (enum rotation rotation = ROTATION_90; rotation <= ROTATION_270; rotation++) {
        struct view view = canvas_begin(&upright, 150, 101, ROTATION_0, 1);
        draw_some_of_everything(&view);
        canvas_paint(&upright);
        const pixel top_left = canvas_at(&upright, 0, 0);
        bitmap_orient(&upright.picture, false, false, rotation);

        view = canvas_begin(&turned, upright.picture.width, upright.picture.height, rotation, 1);
        draw_some_of_everything(&view);
        canvas_paint(&turned);
        assert_int_equal(canvas_differences(&upright, &turned), 0);
        if (rotation == ROTATION_90)
            assert_int_equal(canvas_at(&turned, 100, 0), top_left);
    }
    canvas_finish(&upright);
    canvas_finish(&turned);
}

TEST(absurd_numbers_and_unknown_names_do_no_harm)
{
    struct canvas canvas;
    canvas_init(&canvas);
    const float odd[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e12f, 1e-30f, 0, -5};
    const int pairs = COUNT_OF(odd) * COUNT_OF(odd);
    for (int i = 0; i < 2 * pairs; i++) {
        if (i == pairs)
            renderer_start_worker(canvas.renderer);
        const float a = odd[i % COUNT_OF(odd)], b = odd[i % pairs / COUNT_OF(odd)];
        const struct view view = canvas_begin(&canvas, 20, 20, i % 4, 1);
        draw_sprite_posed(&view, "red", vec(b, 5), (struct pose){vec(a, b), .angle = a});
        draw_sprite_over(&view, "red", (struct rect){a, a, b, b}, (struct pose){.angle = b});
        draw_nine_slice(&view, "red", (struct rect){0, 0, a, 9}, b, 0);
        draw_nine_slice(&view, "red", view.bounds, a, 0);
        draw_pattern(&view, "red", view.bounds, vec(a, b), 0);
        draw_strip(&view, "red", vec(a, b), 0);
        draw_round_rect(&view, (struct rect){0, a, b, b}, a, RED);
        draw_gradient(&view, (struct rect){0, a, 9, b}, RED, BLUE);
        draw_line(&view, vec(1, 1), vec(a, 2), b, RED);
        draw_text(&view, "Odd", vec(a, 1), (struct text_style){b, RED, BLUE, .max_width = a});
        draw_sprite(&view, "nothing", vec(5, 5));
        canvas_paint(&canvas);
    }
    assert_int_equal(renderer_missing_sprites(canvas.renderer), 2 * pairs);
    canvas_finish(&canvas);
}

RUN_TESTS(cmocka_unit_test(a_pose_mirrors_then_turns_clockwise_and_tints),
          cmocka_unit_test(a_sprite_keeps_its_area_at_any_size_and_angle),
          cmocka_unit_test(nothing_that_repeats_leaves_a_seam_at_any_scale),
          cmocka_unit_test(a_strip_moves_by_fractions_of_a_pixel_and_wraps_smoothly),
          cmocka_unit_test(round_shapes_have_their_true_area_and_blend_once),
          cmocka_unit_test(a_turned_display_shows_the_same_picture_turned),
          cmocka_unit_test(absurd_numbers_and_unknown_names_do_no_harm))
