#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rng.h"
#include "gfx/image/colour_profile.h"
#include "gfx/image/picture.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/gfx/photo.h"
#include "tests/unit/support/test.h"

#define PRIMARIES \
    { \
        {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, \
        { \
            255, 255, 255 \
        } \
    }

// This red is 193, 1, 31 in Adobe RGB.
static const pixel BRAND_RED = 0xffe2001a;

static void assert_near(pixel got, pixel expected, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(got >> shift & 0xff) - (int)(expected >> shift & 0xff)) > tolerance)
            fail_msg("%08x is not near %08x", got, expected);
}

static struct surface read_within(const char *path, int width, int height)
{
    struct surface bitmap;
    struct error error;
    if (!picture_read_scaled(path, (struct extent){width, height}, PICTURE_CONTAIN, &bitmap,
                             &error))
        fail_msg("%s", error.message);
    return bitmap;
}

static pixel quarter_of(const struct surface *bitmap, int quarter)
{
    return surface_row(bitmap, bitmap->height * (1 + quarter / 2 * 2) /
                                   4)[bitmap->width * (1 + quarter % 2 * 2) / 4];
}

static pixel first_quarter(struct text path)
{
    struct surface bitmap = read_within(path.chars, 32, 32);
    const pixel value = quarter_of(&bitmap, 0);
    bitmap_destroy(&bitmap);
    return value;
}

static void assert_refused(const char *path, const char *cause)
{
    struct surface bitmap;
    struct rle_image image;
    struct error error;
    assert_false(
        picture_read_scaled(path, (struct extent){9, 9}, PICTURE_STRETCH, &bitmap, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_false(picture_read(path, &image, &error));
    assert_contains(error.message, cause);
}

static struct text write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(test_path(name).chars, "w");
    fwrite(bytes, 1, size, file);
    fclose(file);
    return test_path(name);
}

TEST(every_kind_of_jpeg_is_read_whatever_its_name)
{
    static const struct {
        J_COLOR_SPACE space;
        uint8_t samples[4];
        pixel expected;
    } kinds[] = {
        {JCS_YCbCr, {0xe2, 0, 0x1a}, 0xffe2001a}, {JCS_RGB, {0xe2, 0, 0x1a}, 0xffe2001a},
        {JCS_GRAYSCALE, {0x60}, 0xff606060},      {JCS_CMYK, {255, 0, 0, 255}, 0xffed1c24},
        {JCS_YCCK, {255, 0, 0, 255}, 0xffed1c24},
    };
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        struct photo photo = {130, 70, kinds[i / 2].space, .progressive = i % 2};
        memcpy(photo.quarters[0], kinds[i / 2].samples, sizeof photo.quarters[0]);
        assert_near(first_quarter(photo_write("photo.png", photo)), kinds[i / 2].expected, 2);
    }
}

// The two hold the same coefficients, in another order.
TEST(a_progressive_jpeg_equals_the_plain_one)
{
    struct rng rng = rng_seeded(5, 0);
    for (int i = 0; i < 12; i++) {
        struct photo photo = {rng_int(&rng, 1, 150), rng_int(&rng, 1, 150), .noise = 20 * i};
        const int room = rng_int(&rng, 8, 150);
        struct surface plain = read_within(photo_write("a", photo).chars, room, room);
        photo.progressive = true;
        struct surface progressive = read_within(photo_write("b", photo).chars, room, room);
        assert_memory_equal(plain.pixels, progressive.pixels, (size_t)plain.pitch * plain.height);
        bitmap_destroy(&plain);
        bitmap_destroy(&progressive);
    }
}

// EXIF names the sides of the upright picture along which the first row and column lie.
TEST(a_photo_stands_as_its_exif_says)
{
    static const pixel stored[] = {RED, GREEN, BLUE, COLOUR_WHITE};
    static const char *const upright[] = {"0123", "0123", "1032", "3210", "2301",
                                          "0213", "2031", "3120", "1302", "0123"};
    for (int orientation = 0; orientation < COUNT_OF(upright); orientation++) {
        const struct text path = photo_write(
            "photo", (struct photo){256, 128, .quarters = PRIMARIES, .orientation = orientation});
        const bool tall = orientation >= 5 && orientation <= 8;
        struct extent size;
        struct rle_image image;
        assert_true(picture_measure(path.chars, &size, &(struct error){0}));
        assert_true(picture_read(path.chars, &image, &(struct error){0}));
        struct surface bitmap = read_within(path.chars, 60, 60);
        assert_int_equal(size.width, tall ? 128 : 256);
        assert_int_equal(image.width, size.width);
        assert_int_equal(bitmap.width, tall ? 30 : 60);
        for (int i = 0; i < 4; i++)
            assert_near(quarter_of(&bitmap, i), stored[upright[orientation][i] - '0'], 3);
        bitmap_destroy(&bitmap);
        rle_image_finish(&image);
    }
}

static cmsHPROFILE linear_grey(void)
{
    cmsToneCurve *curve = cmsBuildGamma(NULL, 1);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return profile;
}

// Magenta ink prints as the brand's red, and the other inks as nothing.
static int print_inks(const uint16_t inks[], uint16_t lab[], void *context)
{
    (void)context;
    cmsFloat2LabEncodedV2(lab,
                          inks[1] ? &(cmsCIELab){48.16, 73.54, 54.73} : &(cmsCIELab){100, 0, 0});
    return true;
}

static cmsHPROFILE press(void)
{
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_inks, NULL, 0);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    return profile;
}

static pixel colour_of_photo(struct photo photo)
{
    photo.width = photo.height = 64;
    return first_quarter(photo_write("photo", photo));
}

// The expected colours are what lcms gives with a SWOP profile.
TEST(cmyk_with_no_profile_looks_as_it_does_in_print)
{
    static const struct {
        uint8_t inks[4];
        pixel printed;
    } swatches[] = {
        {{255, 0, 0, 0}, 0xff00aeef},   {{0, 255, 230, 0}, 0xffed1b2e},
        {{128, 0, 255, 0}, 0xff8cc63f}, {{128, 0, 0, 0}, 0xff6dcff6},
        {{0, 0, 0, 255}, 0xff231f20},   {{0, 0, 0, 0}, 0xffffffff},
    };
    for (int i = 0; i < COUNT_OF(swatches); i++) {
        struct photo photo = {.space = JCS_CMYK};
        for (int ink = 0; ink < 4; ink++)
            photo.quarters[0][ink] = 255 - swatches[i].inks[ink];
        assert_near(colour_of_photo(photo), swatches[i].printed, 24);
    }
}

TEST(a_jpeg_is_shown_in_the_colours_of_its_profile)
{
    struct photo red = {.space = JCS_RGB, .quarters = {{193, 1, 31}}, .says_adobe_rgb = true};
    assert_near(colour_of_photo(red), BRAND_RED, 2);
    red.says_adobe_rgb = false;
    red.profile = colour_profile_adobe_rgb();
    assert_near(colour_of_photo(red), BRAND_RED, 2);
    red.profile = press(); // which does not suit it
    assert_near(colour_of_photo(red), 0xffc1011f, 1);
    assert_near(colour_of_photo((struct photo){
                    .space = JCS_GRAYSCALE, .quarters = {{128}}, .profile = linear_grey()}),
                0xffbcbcbc, 1);
    assert_near(colour_of_photo((struct photo){
                    .space = JCS_CMYK, .quarters = {{255, 0, 255, 255}}, .profile = press()}),
                BRAND_RED, 4);
}

struct swatch {
    int depth;
    uint16_t rgba[4];
    double gamma;
    bool adobe_primaries, says_srgb, interlaced;
    cmsHPROFILE profile;
};

static pixel colour_of_png(struct swatch swatch)
{
    enum { SIDE = 9 };
    FILE *file = fopen(test_path("swatch").chars, "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, swatch.depth, PNG_COLOR_TYPE_RGBA, swatch.interlaced, 0, 0);
    if (swatch.gamma)
        png_set_gAMA(png, info, swatch.gamma);
    if (swatch.adobe_primaries)
        png_set_cHRM(png, info, 0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06);
    if (swatch.says_srgb)
        png_set_sRGB_gAMA_and_cHRM(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (swatch.profile) {
        uint32_t size;
        uint8_t *bytes = photo_profile_bytes(swatch.profile, &size);
        png_set_iCCP(png, info, "profile", 0, bytes, size);
        free(bytes);
    }
    png_write_info(png, info);
    uint8_t row[SIDE * 8], *next = row;
    for (int i = 0; i < SIDE * 4; i++)
        for (int shift = swatch.depth - 8; shift >= 0; shift -= 8)
            *next++ = (uint8_t)(swatch.rgba[i % 4] >> shift);
    for (int y = SIDE * png_set_interlace_handling(png); y > 0; y--)
        png_write_row(png, row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return first_quarter(test_path("swatch"));
}

TEST(a_png_is_shown_in_the_colours_of_its_profile_gamma_or_primaries)
{
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        struct swatch red = {8, {193, 1, 31, 255}, .interlaced = interlaced};
        red.profile = colour_profile_adobe_rgb();
        assert_near(colour_of_png(red), BRAND_RED, 1);
        red = (struct swatch){16, {193 * 257, 257, 31 * 257, 0x8080}, .interlaced = interlaced};
        red.profile = colour_profile_adobe_rgb();
        assert_near(colour_of_png(red), 0x8071000d, 1);
    }
    assert_near(colour_of_png((struct swatch){16, {2170, 20876, 39572, 0xffff}, .gamma = 1}),
                0xff3399cc, 1);
    assert_near(colour_of_png((struct swatch){16, {99, 199, 458, 0xffff}, .gamma = 1}), 0xff050a14,
                1);
    assert_near(colour_of_png((struct swatch){8, {0, 255, 0, 255}, .adobe_primaries = true}), GREEN,
                1);
    assert_near(
        colour_of_png((struct swatch){8, {193, 1, 31, 255}, 1 / 2.2, .adobe_primaries = true}),
        BRAND_RED, 1);
}

// A colour on the edge of sRGB shows up any shortcut in the conversion.
TEST(a_deep_png_in_a_wide_space_keeps_a_pure_colour_pure)
{
    const struct chromaticities wide = {0.3457, 0.3585, 0.7347, 0.2653,
                                        0.1596, 0.8404, 0.0366, 0.0001};
    struct swatch red = {16, {[3] = 0xffff}, .profile = colour_profile_create(wide, 1.8)};
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM widen = cmsCreateTransform(srgb, TYPE_RGB_8, red.profile, TYPE_RGB_16,
                                             INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
    cmsDoTransform(widen, (uint8_t[]){0xe2, 0, 0x1a}, red.rgba, 1);
    cmsDeleteTransform(widen);
    cmsCloseProfile(srgb);
    assert_near(colour_of_png(red), BRAND_RED, 1);
}

TEST(a_png_that_means_srgb_is_left_exactly_as_it_is)
{
    assert_int_equal(colour_of_png((struct swatch){8, {5, 20, 200, 255}, .gamma = 1 / 2.2}),
                     0xff0514c8);
    assert_int_equal(colour_of_png((struct swatch){8, {5, 20, 200, 255}, .says_srgb = true}),
                     0xff0514c8);
    assert_int_equal(
        colour_of_png((struct swatch){8, {5, 20, 200, 255}, .profile = cmsCreate_sRGBProfile()}),
        0xff0514c8);
}

#define SVG(attributes) \
    "<svg xmlns='http://www.w3.org/2000/svg' " attributes \
    "><rect width='3' height='2' fill='#e2001a'/></svg>"

TEST(an_svg_is_drawn_sharp_at_the_size_wanted)
{
    static const char *const files[] = {
        SVG("viewBox='0 0 6 2'"),
        SVG("width='6' height='2'"),
        "\xef\xbb\xbf<?xml version='1.0'?>\n<!-- -->" SVG(
            "width='6000mm' height='2000mm' viewBox='0 0 6 2'"),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct surface bitmap = read_within(test_file("-a logo.jpg", files[i]).chars, 600, 600);
        assert_true(bitmap.width == 600 && bitmap.height == 200);
        assert_int_equal(bitmap.pixels[299], BRAND_RED);
        assert_int_equal(bitmap.pixels[300], 0);
        bitmap_destroy(&bitmap);
    }
}

TEST(an_svg_that_cannot_be_drawn_says_why)
{
    assert_refused(test_file("open.svg", "<svg><g></svg>").chars, "as an SVG: XML parse error");
    const struct text large = test_file("large.svg", SVG(""));
    assert_int_equal(truncate(large.chars, SVG_MAX_BYTES + 1), 0);
    assert_refused(large.chars, "limit of 32 MB");

    char *programs = allocate_text("%s", getenv("PATH"));
    setenv("PATH", test_path("").chars, true);
    assert_refused(test_file("good.svg", SVG("")).chars, "install the package librsvg2-bin");
    setenv("PATH", programs, true);
    free(programs);
}

TEST(a_format_that_is_not_read_is_named)
{
    static const struct {
        char start[20];
        const char *name;
    } formats[] = {
        {"\0\0\0\030ftypheic", "HEIC"},
        {"\0\0\0\034ftypavif", "AVIF"},
        {"RIFF\1\1\0\0WEBPVP8", "WebP"},
        {"GIF89a", "GIF"},
        {"%PDF-1.7", "PDF"},
        {"II*\0\10", "TIFF"},
        {"\n<!DOCTYPE html>", "web page"},
        {"hello", "not a picture"},
    };
    for (int i = 0; i < COUNT_OF(formats); i++)
        assert_refused(write_bytes("logo.png", formats[i].start, sizeof formats[i].start).chars,
                       formats[i].name);
    assert_refused(test_path("").chars, "Is a directory");
}

// Returns a small JPEG whose header claims another size.
static struct text photo_claiming(int width, int height, bool progressive)
{
    size_t size;
    const struct text path = photo_write("photo", (struct photo){8, 8, .progressive = progressive});
    char *bytes = file_read(path.chars, 9999, &size, &(struct error){0});
    char *frame = memmem(bytes, size, progressive ? "\xff\xc2" : "\xff\xc0", 2);
    memcpy(frame + 5, (uint8_t[]){height >> 8, height & 0xff, width >> 8, width & 0xff}, 4);
    write_bytes("photo", bytes, size);
    free(bytes);
    return path;
}

TEST(the_limits_are_above_the_largest_cameras)
{
    assert_true(picture_check(photo_claiming(16320, 12240, false).chars, &(struct error){0}));
    assert_true(picture_check(photo_claiming(9504, 6336, true).chars, &(struct error){0}));
    assert_refused(photo_claiming(16000, 16000, false).chars,
                   "is 16000x16000 pixels, and the limit");
    assert_refused(photo_claiming(9000, 9000, true).chars, "64 million for a progressive");
}

TEST(a_jpeg_that_is_cut_short_is_refused_and_a_damaged_one_does_no_harm)
{
    struct rng rng = rng_seeded(9, 0);
    for (int i = 0; i < 200; i++) {
        size_t size;
        const struct photo photo = {40, 30, .noise = 99, .progressive = i % 2, .orientation = 6};
        char *bytes =
            file_read(photo_write("whole", photo).chars, 99999, &size, &(struct error){0});
        assert_refused(write_bytes("cut", bytes, rng_int(&rng, 3, (int)size - 9)).chars,
                       "cut short");
        bytes[rng_int(&rng, 0, (int)size - 1)] ^= (char)(1 << i % 8);
        struct surface bitmap = {0};
        picture_read_scaled(write_bytes("damaged", bytes, size).chars, (struct extent){20, 20},
                            PICTURE_CONTAIN, &bitmap, &(struct error){0});
        bitmap_destroy(&bitmap);
        free(bytes);
    }
}

TEST(a_picture_too_large_for_a_sprite_is_scaled_down)
{
    struct rle_image image;
    const struct text path =
        photo_write("wide", (struct photo){2 * SPRITE_MAX_SIDE, 4, .noise = 0});
    assert_true(picture_read(path.chars, &image, &(struct error){0}));
    assert_true(image.width == SPRITE_MAX_SIDE && image.height == 2);
    rle_image_finish(&image);
}

TEST(a_frame_that_cannot_be_written_says_why)
{
    struct error error;
    assert_false(surface_write_png(&(struct surface){&(pixel){RED}, 1, 1, 4}, "/dev/full", &error));
    assert_contains(error.message, "No space left");
}

RUN_TESTS(cmocka_unit_test(every_kind_of_jpeg_is_read_whatever_its_name),
          cmocka_unit_test(a_progressive_jpeg_equals_the_plain_one),
          cmocka_unit_test(a_photo_stands_as_its_exif_says),
          cmocka_unit_test(cmyk_with_no_profile_looks_as_it_does_in_print),
          cmocka_unit_test(a_jpeg_is_shown_in_the_colours_of_its_profile),
          cmocka_unit_test(a_png_is_shown_in_the_colours_of_its_profile_gamma_or_primaries),
          cmocka_unit_test(a_deep_png_in_a_wide_space_keeps_a_pure_colour_pure),
          cmocka_unit_test(a_png_that_means_srgb_is_left_exactly_as_it_is),
          cmocka_unit_test(an_svg_is_drawn_sharp_at_the_size_wanted),
          cmocka_unit_test(an_svg_that_cannot_be_drawn_says_why),
          cmocka_unit_test(a_format_that_is_not_read_is_named),
          cmocka_unit_test(the_limits_are_above_the_largest_cameras),
          cmocka_unit_test(a_jpeg_that_is_cut_short_is_refused_and_a_damaged_one_does_no_harm),
          cmocka_unit_test(a_picture_too_large_for_a_sprite_is_scaled_down),
          cmocka_unit_test(a_frame_that_cannot_be_written_says_why))
