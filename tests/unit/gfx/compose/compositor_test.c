#include "gfx/compose/compositor.h"

#include <pixman.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/image/rle_image.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/gfx/compose/random_frame.h"
#include "tests/unit/support/test.h"

static pixman_image_t *repeating(pixel *pixels, int width, int height)
{
    pixman_image_t *image =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, pixels, width * 4);
    pixman_image_set_repeat(image, PIXMAN_REPEAT_NORMAL);
    return image;
}

static pixman_image_t *source_of(struct random_frame *scene, const struct layer *layer,
                                 pixel *white)
{
    const struct box box = layer->box;
    if (layer->kind == LAYER_FILL)
        return repeating(white, 1, 1);
    if (layer->kind == LAYER_RAMP_DOWN)
        return repeating(scene->list.frame.ramps + layer->ramp, 1, box.bottom - box.top);
    if (layer->kind == LAYER_RAMP_ACROSS)
        return repeating(scene->list.frame.ramps + layer->ramp, box.right - box.left, 1);
    int i = 0;
    while (&scene->rasters[i]->image != layer->image)
        i++;
    return repeating(scene->bitmaps[i].pixels, layer->image->width, layer->image->height);
}

static void paint_with_pixman(struct random_frame *scene, const struct surface *target)
{
    pixman_image_t *to = pixman_image_create_bits(PIXMAN_a8r8g8b8, target->width, target->height,
                                                  target->pixels, target->pitch);
    for (int i = 0; i < scene->list.frame.count; i++) {
        struct layer layer = scene->list.frame.layers[i];
        const struct box box = layer.box;
        pixel white = COLOUR_WHITE;
        pixman_image_t *source = source_of(scene, &layer, &white);
        pixman_image_t *tint = repeating(&layer.tint, 1, 1);
        pixman_image_set_component_alpha(tint, true);
        const int width = box.right - box.left, height = box.bottom - box.top;
        pixman_image_t *tinted = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0);
        pixman_image_composite32(PIXMAN_OP_SRC, source, tint, tinted,
                                 layer.image ? box.left - layer.x : 0,
                                 layer.image ? box.top - layer.y : 0, 0, 0, 0, 0, width, height);
        pixman_image_composite32(layer.additive ? PIXMAN_OP_ADD : PIXMAN_OP_OVER, tinted, NULL, to,
                                 0, 0, 0, 0, box.left, box.top, width, height);
        pixman_image_unref(tinted);
        pixman_image_unref(tint);
        pixman_image_unref(source);
    }
    pixman_image_unref(to);
}

static void compare_with_pixman(kernel *paint)
{
    struct compositor *compositor = compositor_create(paint);
    for (int seed = 0; seed <= RANDOM_FRAME_SCREEN_SEED; seed++) {
        struct random_frame scene;
        random_frame_init(&scene, seed);
        struct surface ours = random_frame_target(&scene);
        const size_t size = (size_t)ours.pitch * ours.height;
        struct surface theirs = ours;
        theirs.pixels = memcpy(allocate(size, 1), ours.pixels, size);

        compositor_paint(compositor, random_frame_frame(&scene), &ours, 0);
        paint_with_pixman(&scene, &theirs);
        // The padding at the end of each row is compared too.
        if (memcmp(ours.pixels, theirs.pixels, size) != 0)
            fail_msg("seed %d: %d pixels differ", seed, count_differences(&ours, &theirs));
        bitmap_destroy(&ours);
        free(theirs.pixels);
        random_frame_finish(&scene);
    }
    compositor_destroy(compositor);
}

TEST(the_narrow_kernel_gives_pixmans_pixels)
{
    compare_with_pixman(kernel_128);
}

TEST(the_widest_kernel_gives_pixmans_pixels)
{
    compare_with_pixman(kernel_best());
}

TEST(every_tint_gives_every_channel_its_exact_product)
{
    enum { SIDE = 256 };
    struct surface ramp = bitmap_create(SIDE, 1), got = bitmap_create(SIDE, SIDE);
    for (int x = 0; x < SIDE; x++)
        ramp.pixels[x] = 0xff000000 | x * 0x010101;
    struct raster raster = {.extent = {0, 0, SIDE, 1}};
    tiled_image_init(&raster.image, &ramp);
    struct draw_list list;
    draw_list_init(&list, NULL);
    draw_list_begin(&list, SIDE, SIDE, ROTATION_0);
    for (int y = 0; y < SIDE; y++)
        draw_list_add_raster(&list, &raster, 0, y, box_at(0, 0, SIDE, SIDE), ramp.pixels[y], false);
    struct compositor *compositor = compositor_create(kernel_best());
    compositor_paint(compositor, &list.frame, &got, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(got.pixels[i], ramp.pixels[(i / SIDE * (i % SIDE) + 127) / 255]);
    compositor_destroy(compositor);
    draw_list_finish(&list);
    tiled_image_finish(&raster.image);
    bitmap_destroy(&ramp);
    bitmap_destroy(&got);
}

TEST(threads_that_share_a_screen_paint_it_as_one_does)
{
    struct compositor *shared = compositor_create(kernel_best());
    struct compositor *alone = compositor_create(kernel_best());
    compositor_use_threads(shared, 4);
    struct random_frame scene;
    random_frame_init(&scene, RANDOM_FRAME_SCREEN_SEED);
    struct surface got = random_frame_target(&scene), expected = random_frame_target(&scene);
    for (int i = 0; i < 8; i++) {
        random_frame_change(&scene);
        compositor_paint(shared, random_frame_frame(&scene), &got, i % 2);
        compositor_paint(alone, &scene.list.frame, &expected, 0);
        assert_int_equal(count_differences(&got, &expected), 0);
    }
    bitmap_destroy(&got);
    bitmap_destroy(&expected);
    random_frame_finish(&scene);
    compositor_destroy(shared);
    compositor_destroy(alone);
}

TEST(tiled_and_rle_images_unpack_to_their_bitmaps)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 300; i++) {
        struct surface bitmap = random_frame_bitmap(&rng, 150, 80);
        struct tiled_image image;
        tiled_image_init(&image, &bitmap);
        struct rle_image rle;
        rle_image_init(&rle, &bitmap);
        struct surface unpacked[] = {tiled_image_unpack(&image), rle_image_unpack(&rle)};
        for (int way = 0; way < 2; way++) {
            assert_true(memcmp(unpacked[way].pixels, bitmap.pixels,
                               (size_t)bitmap.pitch * bitmap.height) == 0);
            bitmap_destroy(&unpacked[way]);
        }
        rle_image_finish(&rle);
        bitmap_destroy(&bitmap);
        tiled_image_finish(&image);
    }
}

// The target is blanked before each paint, so what is not blank afterwards was written.
TEST(the_painted_box_is_the_least_that_holds_what_was_written)
{
    struct compositor *compositor = compositor_create(kernel_best());
    for (int seed = 0; seed < 20; seed++) {
        struct random_frame scene;
        random_frame_init(&scene, seed);
        struct surface target = random_frame_target(&scene);
        for (int paints = 0; paints < 10; paints++) {
            if (paints % 4)
                random_frame_change(&scene);
            for (int y = 0; y < target.height; y++)
                memset(surface_row(&target, y), 0, target.width * sizeof(pixel));
            compositor_paint(compositor, random_frame_frame(&scene), &target, paints > 0);
            struct box written = {target.width, target.height, 0, 0};
            for (int y = 0; y < target.height; y++)
                for (int x = 0; x < target.width; x++)
                    if (surface_row(&target, y)[x])
                        written = (struct box){MIN(written.left, x), MIN(written.top, y),
                                               MAX(written.right, x + 1), y + 1};
            const struct box painted = compositor_painted(compositor);
            assert_memory_equal(&painted, written.bottom ? &written : &(struct box){0},
                                sizeof painted);
        }
        bitmap_destroy(&target);
        random_frame_finish(&scene);
    }
    compositor_destroy(compositor);
}

TEST(a_scene_that_has_come_to_rest_is_not_painted)
{
    struct compositor *compositor = compositor_create(kernel_best());
    for (int seed = 0; seed < 20; seed++) {
        struct random_frame scene;
        random_frame_init(&scene, seed);
        struct surface target = random_frame_target(&scene);
        for (int paints = 0; paints < 8; paints++) {
            if (paints < 6)
                random_frame_change(&scene);
            compositor_paint(compositor, random_frame_frame(&scene), &target, paints > 0);
        }
        assert_int_equal(compositor_painted(compositor).bottom, 0);
        bitmap_destroy(&target);
        random_frame_finish(&scene);
    }
    compositor_destroy(compositor);
}

// Targets are taken in any order, so that ages run from 0 to past what is remembered.
TEST(frames_painted_with_skipping_equal_full_repaints)
{
    enum { MOST_TARGETS = 4 };
    struct compositor *skipping = compositor_create(kernel_best());
    struct compositor *full = compositor_create(kernel_best());
    for (int seed = 0; seed < 60; seed++) {
        compositor_use_threads(skipping, 1 + seed % 3);
        struct random_frame scene;
        random_frame_init(&scene, seed);
        struct surface expected = random_frame_target(&scene), targets[MOST_TARGETS];
        int painted[MOST_TARGETS] = {0};
        for (int i = 0; i < MOST_TARGETS; i++)
            targets[i] = random_frame_target(&scene);
        for (int now = 1; now < 40; now++) {
            random_frame_change(&scene);
            const int i = rng_int(&scene.rng, 0, seed % MOST_TARGETS);
            compositor_paint(skipping, random_frame_frame(&scene), &targets[i],
                             painted[i] ? now - painted[i] : 0);
            painted[i] = now;
            compositor_paint(full, &scene.list.frame, &expected, 0);
            if (count_differences(&targets[i], &expected))
                fail_msg("seed %d differs at paint %d", seed, now);
        }
        for (int i = 0; i < MOST_TARGETS; i++)
            bitmap_destroy(&targets[i]);
        bitmap_destroy(&expected);
        random_frame_finish(&scene);
    }
    compositor_destroy(skipping);
    compositor_destroy(full);
}

RUN_TESTS(cmocka_unit_test(the_narrow_kernel_gives_pixmans_pixels),
          cmocka_unit_test(the_widest_kernel_gives_pixmans_pixels),
          cmocka_unit_test(every_tint_gives_every_channel_its_exact_product),
          cmocka_unit_test(threads_that_share_a_screen_paint_it_as_one_does),
          cmocka_unit_test(tiled_and_rle_images_unpack_to_their_bitmaps),
          cmocka_unit_test(the_painted_box_is_the_least_that_holds_what_was_written),
          cmocka_unit_test(a_scene_that_has_come_to_rest_is_not_painted),
          cmocka_unit_test(frames_painted_with_skipping_equal_full_repaints))
