#include <png.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "gfx/image/picture.h"
#include "gfx/raster/sparse_bitmap.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/gfx/photo.h"
#include "tests/unit/support/test.h"

struct png_kind {
    int type, depth;
    uint8_t byte; // every byte of its rows
    pixel expected;
    bool keyed; // its palette or grey has a clear or translucent entry
};

// With no `rows`, only the start of the file is written.
static struct text write_png(const char *name, struct png_kind kind, int width, int height,
                             int interlace, bool rows)
{
    const struct text path = test_path(name);
    FILE *file = fopen(path.chars, "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, kind.depth, kind.type, interlace, 0, 0);
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, &(png_color){0x20, 0x40, 0x80}, 1);
    if (kind.keyed)
        png_set_tRNS(png, info, &(png_byte){0x80}, 1, &(png_color_16){.gray = kind.byte});
    png_write_info(png, info);
    png_bytep row = memset(allocate(width, 8), kind.byte, (size_t)width * 8);
    for (int y = rows ? height * png_set_interlace_handling(png) : 0; y > 0; y--)
        png_write_row(png, row);
    if (rows)
        png_write_end(png, NULL);
    else
        png_write_chunk(png, (png_const_bytep) "IDAT", row, 1);
    png_destroy_write_struct(&png, &info);
    free(row);
    fclose(file);
    return path;
}

static const struct png_kind GREY = {PNG_COLOR_TYPE_GRAY, 8, 0x80, 0xff808080, false};

// Overrides "red", and returns the problems.
static struct problems override_red(const char *path, pixel expected)
{
    struct canvas canvas;
    struct problems problems = {0};
    canvas_init(&canvas);
    sprites_add(canvas.sprites, "red", path);
    struct sprite *sprite = sprites_find(canvas.sprites, "red");
    assert_true(sprite_size(sprite).x == 90 && sprite_size(sprite).y == 90);
    canvas.picture = rle_image_unpack(sprite_image(sprite));
    assert_int_equal(canvas_at(&canvas, 0, 0), expected);
    assert_int_equal(canvas_count(&canvas, expected), 90 * 90);
    sprites_decode_all(canvas.sprites, &problems);
    canvas_finish(&canvas);
    return problems;
}

TEST(every_kind_and_size_of_png_is_fitted_to_ours)
{
    static const struct png_kind kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 0xff, 0xffffffff, false},
        {PNG_COLOR_TYPE_GRAY, 2, 0x55, 0xff555555, false},
        {PNG_COLOR_TYPE_GRAY, 4, 0x33, 0xff333333, false},
        {PNG_COLOR_TYPE_GRAY, 8, 0x80, 0, true},
        {PNG_COLOR_TYPE_GRAY, 16, 0x80, 0xff808080, false},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0x80, 0x80404040, false},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 16, 0x80, 0x80404040, false},
        {PNG_COLOR_TYPE_PALETTE, 1, 0, 0xff204080, false},
        {PNG_COLOR_TYPE_PALETTE, 4, 0, 0xff204080, false},
        {PNG_COLOR_TYPE_PALETTE, 8, 0, 0x80102040, true},
        {PNG_COLOR_TYPE_RGB, 8, 0x40, 0xff404040, false},
        {PNG_COLOR_TYPE_RGB, 16, 0x40, 0xff404040, false},
        {PNG_COLOR_TYPE_RGB_ALPHA, 8, 0x80, 0x80404040, false},
        {PNG_COLOR_TYPE_RGB_ALPHA, 16, 0x80, 0x80404040, false},
    };
    static const int sizes[][2] = {{1, 1}, {90, 90}, {333, 47}};
    for (int i = 0; i < COUNT_OF(kinds) * 6; i++) {
        const int *size = sizes[i % 3];
        const struct text path = write_png("own.png", kinds[i / 6], size[0], size[1], i % 2, true);
        assert_int_equal(override_red(path.chars, kinds[i / 6].expected).count, 0);
    }
}

TEST(a_picture_for_a_cut_out_keeps_its_proportions)
{
    const struct png_kind clear = {PNG_COLOR_TYPE_RGB_ALPHA, 8, 0, 0, false};
    struct canvas canvas;
    canvas_init(&canvas);
    sprites_add(canvas.sprites, "logo", write_png("logo.png", clear, 100, 40, 0, true).chars);
    sprites_add(canvas.sprites, "logo", write_png("own.png", GREY, 300, 300, 0, true).chars);
    const struct view view = canvas_begin(&canvas, 100, 40, ROTATION_0, 1);
    draw_sprite(&view, "logo", vec(50, 20));
    canvas_paint(&canvas);
    assert_int_equal(canvas_count(&canvas, GREY.expected), 40 * 40);
    assert_int_equal(canvas_drawn_box(&canvas).left, 30);
    canvas_finish(&canvas);
}

// Draws a logo of 400 by 200 on black.
static void draw_logo(struct canvas *canvas, const char *path)
{
    const struct png_kind clear = {PNG_COLOR_TYPE_RGB_ALPHA, 8, 0, 0, false};
    canvas_init(canvas);
    sprites_add_logo(canvas->sprites, "logo", write_png("logo.png", clear, 400, 200, 0, true).chars,
                     BLUE);
    sprites_add_logo(canvas->sprites, "logo", path, BLUE);
    const struct view view = canvas_begin(canvas, 400, 200, ROTATION_0, 1);
    draw_sprite(&view, "logo", vec(200, 100));
    canvas_paint(canvas);
}

TEST(an_opaque_logo_is_centred_on_a_card_with_round_corners)
{
    struct canvas canvas;
    const struct photo corner = {320, 320, JCS_GRAYSCALE, .quarters = {{255}, {255}, {255}, {128}}};
    draw_logo(&canvas, photo_write("own.jpg", corner).chars);
    const struct box card = canvas_drawn_box(&canvas);
    assert_in_range(card.left + card.right, 398, 402);
    assert_int_equal(canvas_at(&canvas, card.left + 2, card.top + 2), BLACK);
    assert_int_equal(canvas_at(&canvas, card.left + 2, 100), BLUE);
    assert_int_equal(canvas_at(&canvas, card.left + 15, 100), COLOUR_WHITE);
    assert_int_equal(canvas_at(&canvas, card.right - 15, 100), COLOUR_WHITE);
    assert_in_range(canvas_count(&canvas, GREY.expected), 115 * 115, 130 * 130);
    canvas_finish(&canvas);

    const struct png_kind see_through = {PNG_COLOR_TYPE_RGB_ALPHA, 8, 0x80, 0, false};
    draw_logo(&canvas, write_png("own.png", see_through, 20, 10, 0, true).chars);
    assert_int_equal(canvas_count(&canvas, 0xff404040), 400 * 200);
    canvas_finish(&canvas);
}

TEST(a_pose_can_draw_a_part_of_a_sprite)
{
    for (int turned = 0; turned < 2; turned++) {
        struct canvas canvas;
        canvas_init(&canvas);
        const struct view view = canvas_begin(&canvas, 300, 100, ROTATION_0, 1);
        struct pose pose = {.angle = turned * 0.5f, .part = {0.5f, 0, 0.5f, 0.5f}};
        draw_sprite_posed(&view, "quarters", vec(50, 50), pose);
        pose.part = (struct rect){0, 0.5f, 0.5f, 9};
        draw_sprite_posed(&view, "quarters", vec(150, 50), pose);
        pose.part = (struct rect){-1, 0, 1.5f, 0.5f};
        draw_sprite_over(&view, "quarters", (struct rect){200, 0, 70, 70}, pose);
        canvas_paint(&canvas);
        assert_in_range(canvas_count(&canvas, GREEN), 40 * 20 - turned * 90, 40 * 20);
        assert_in_range(canvas_count(&canvas, BLUE), 40 * 20 - turned * 90, 40 * 20);
        assert_int_equal(canvas_count(&canvas, RED), 70 * 70);
        canvas_finish(&canvas);
    }
}

static void read_bitmap_row(void *context, pixel *row)
{
    struct surface *rest = context;
    memcpy(row, rest->pixels, rest->width * sizeof *row);
    rest->pixels = surface_row(rest, 1);
}

// Flat boxes and noisy ones on a clear ground.
static struct surface random_bitmap(struct rng *rng, int most)
{
    const struct surface bitmap = bitmap_create(rng_int(rng, 1, most), rng_int(rng, 1, most));
    for (int i = rng_int(rng, 0, 4); i > 0; i--) {
        const int left = rng_int(rng, 0, bitmap.width - 1),
                  top = rng_int(rng, 0, bitmap.height - 1);
        const int right = rng_int(rng, left, bitmap.width),
                  bottom = rng_int(rng, top, bitmap.height);
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++)
                surface_row(&bitmap, y)[x] = i % 2 ? RED : BLACK | (pixel)rng_next(rng);
    }
    return bitmap;
}

TEST(an_rle_image_of_any_size_gives_its_bitmap_back)
{
    struct rng rng = rng_seeded(2, 0);
    for (int i = 1; i <= 40; i++) {
        struct rle_image image;
        struct surface bitmap = random_bitmap(&rng, 25 * i);
        rle_image_init(&image, &bitmap);
        struct surface again = rle_image_unpack(&image);
        assert_memory_equal(again.pixels, bitmap.pixels, (size_t)bitmap.pitch * bitmap.height);
        bitmap_destroy(&again);
        bitmap_destroy(&bitmap);
        rle_image_finish(&image);
    }
}

TEST(a_sparse_bitmap_packs_as_a_plain_one_does)
{
    struct rng rng = rng_seeded(3, 0);
    for (int i = 0; i < 320; i++) {
        const bool mirror_x = i & 4, mirror_y = i & 8;
        struct surface bitmap = random_bitmap(&rng, 100), rest = bitmap;
        struct sparse_bitmap sparse;
        struct tiled_image image;
        sparse_bitmap_init(&sparse,
                           (struct row_source){rest.width, rest.height, read_bitmap_row, &rest});
        sparse_bitmap_pack(&sparse, mirror_x, mirror_y, i % 4, &image);
        struct box ink = bitmap_ink(&bitmap);
        assert_memory_equal(&sparse.ink, &ink, sizeof ink);

        bitmap_orient(&bitmap, mirror_x, mirror_y, i % 4);
        const struct surface inked = bitmap_part(&bitmap, bitmap_ink(&bitmap));
        struct surface got = tiled_image_unpack(&image);
        assert_true(got.width == inked.width && got.height == inked.height);
        for (int y = 0; y < got.height; y++)
            assert_memory_equal(surface_row(&got, y), surface_row(&inked, y), got.pitch);
        bitmap_destroy(&got);
        bitmap_destroy(&bitmap);
        tiled_image_finish(&image);
        sparse_bitmap_finish(&sparse);
    }
}

static void assert_falls_back(const char *path, const char *cause)
{
    const struct problems problems = override_red(path, RED);
    assert_int_equal(problems.count, 1);
    assert_contains(problems.first[0].message, path);
    assert_contains(problems.first[0].message, cause);
}

TEST(a_bad_file_falls_back_to_ours_and_is_named)
{
    assert_falls_back(test_file("photo.png", "\xff\xd8\xff\xe0 a JPEG").chars, "as a JPEG");
    assert_falls_back(test_file("empty.png", "").chars, "is empty");
    assert_falls_back(test_path("absent.png").chars, "No such file");
    assert_falls_back(write_png("cut.png", GREY, 50, 50, 0, false).chars, "cannot be read");
}

// Neither file has its pixels, so one that was decoded would be called unreadable.
TEST(a_picture_past_the_limits_is_refused_before_it_is_decoded)
{
    assert_falls_back(write_png("wide.png", GREY, PICTURE_MAX_SIDE + 1, 1, 0, false).chars,
                      "limit");
    assert_falls_back(write_png("large.png", GREY, 16000, 16000, 0, false).chars, "16000x16000");
    assert_int_equal(
        override_red(write_png("most.png", GREY, PICTURE_MAX_SIDE, 2, 0, true).chars, GREY.expected)
            .count,
        0);
}

static void *decode_all(void *sprites)
{
    sprites_decode_all(sprites, &(struct problems){0});
    return NULL;
}

TEST(sprites_can_be_drawn_while_the_loader_decodes_them)
{
    struct canvas canvas;
    canvas_init(&canvas);
    for (int i = 0; i < 100; i++)
        sprites_add(canvas.sprites, text_format("%d", i).chars, test_path("red").chars);
    pthread_t loader;
    pthread_create(&loader, NULL, decode_all, canvas.sprites);
    const struct view view = canvas_begin(&canvas, 900, 9, ROTATION_0, 0.1f);
    for (int i = 0; i < 100; i++)
        draw_sprite(&view, text_format("%d", i).chars, vec(45 + 90 * i, 45));
    canvas_paint(&canvas);
    pthread_join(loader, NULL);
    assert_int_equal(canvas_count(&canvas, RED), 900 * 9);
    canvas_finish(&canvas);
}

RUN_TESTS(cmocka_unit_test(every_kind_and_size_of_png_is_fitted_to_ours),
          cmocka_unit_test(a_picture_for_a_cut_out_keeps_its_proportions),
          cmocka_unit_test(an_opaque_logo_is_centred_on_a_card_with_round_corners),
          cmocka_unit_test(a_pose_can_draw_a_part_of_a_sprite),
          cmocka_unit_test(an_rle_image_of_any_size_gives_its_bitmap_back),
          cmocka_unit_test(a_sparse_bitmap_packs_as_a_plain_one_does),
          cmocka_unit_test(a_bad_file_falls_back_to_ours_and_is_named),
          cmocka_unit_test(a_picture_past_the_limits_is_refused_before_it_is_decoded),
          cmocka_unit_test(sprites_can_be_drawn_while_the_loader_decodes_them))
