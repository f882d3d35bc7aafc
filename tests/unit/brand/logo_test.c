#include <stdlib.h>
#include <unistd.h>

#include "base/colour_space.h"
#include "cabinet/scene.h"
#include "gfx/image/brand_logo.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

// No art of ours has this colour.
#define MARK "#fe00fe"
static const pixel MARK_PIXEL = 0xfffe00fe;

static struct text svg_file(const char *name, int width, int height, const char *shapes)
{
    char *svg =
        allocate_text("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d'>%s</svg>", width,
                      height, shapes);
    const struct text path = test_file(name, svg);
    free(svg);
    return path;
}

// Returns what was found, with the logo's proportions.
static struct logo_colours look_at(int width, int height, const char *shapes, float *aspect)
{
    struct brand_logo logo;
    struct error error;
    assert_true(brand_logo_read(svg_file("a.svg", width, height, shapes).chars, &logo, &error));
    *aspect = (float)logo.bitmap.width / logo.bitmap.height;
    bitmap_destroy(&logo.bitmap);
    return logo.colours;
}

TEST(a_logo_gets_a_ground_that_all_of_it_shows_on)
{
    static const struct {
        const char *shapes;
        colour inks[2];
    } logos[] = {
        {"<circle cx='20' cy='20' r='15'/>", {0xff000000, 0xff000000}},
        {"<circle cx='20' cy='20' r='15' fill='#fff'/>", {0xffffffff, 0xffffffff}},
        {"<circle cx='20' cy='20' r='15' fill='#fe0'/>", {0xffffee00, 0xffffee00}},
        {"<circle cx='20' cy='20' r='15'/><circle cx='60' cy='20' r='15' fill='#fff'/>",
         {0xff000000, 0xffffffff}},
    };
    for (int i = 0; i < COUNT_OF(logos); i++) {
        const colour ground = look_at(80, 40, logos[i].shapes, &(float){0}).ground;
        assert_true(colour_contrast(ground, logos[i].inks[0]) >= 3);
        assert_true(colour_contrast(ground, logos[i].inks[1]) >= 3);
    }
}

TEST(a_logo_is_cut_from_its_page_and_offers_its_own_colours)
{
    float aspect = 0;
    const struct logo_colours found =
        look_at(210, 297,
                "<rect width='210' height='297' fill='#fff8e7'/>"
                "<rect x='70' y='90' width='30' height='20' fill='#003a70'/>"
                "<rect x='102' y='90' width='16' height='20' fill='#ff7900'/>"
                "<rect x='120' y='90' width='10' height='20'/>",
                &aspect);
    assert_float_equal(aspect, 3, 0.2);
    assert_int_equal(found.ground, 0xfffff8e7);
    assert_int_equal(found.offered_count, 2);
    assert_int_equal(found.offered[0], 0xff003a70);
    assert_int_equal(found.offered[1], 0xffff7900);
}

static int count_marked(struct test_cabinet *cab)
{
    struct surface picture = test_cabinet_paint(cab);
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += (picture.pixels[i] | 0xff000000) == MARK_PIXEL;
    bitmap_destroy(&picture);
    return count;
}

TEST(the_logo_is_on_the_title_in_play_and_on_the_result_of_every_game)
{
    const struct text logo =
        svg_file("mark.svg", 90, 30, "<ellipse cx='45' cy='15' rx='45' ry='15' fill='" MARK "'/>");
    for (int i = 0; i < games_count(); i++) {
        struct test_cabinet *cab = test_cabinet_create(
            games_at(i)->name, text_format("brand.logo=%s game.lives=1", logo.chars).chars, NULL);
        cab->status.width = i % 2 ? 480 : 800;
        cab->status.height = i % 2 ? 800 : 480;
        assert_true(count_marked(cab) > 3000);
        test_cabinet_touch(cab, 240, 240);
        test_cabinet_run_to(cab, "play", 20);
        test_cabinet_run(cab, 6 * TICKS_PER_SECOND);
        assert_true(count_marked(cab) > 2000);
        if (!games_at(i)->levels) {
            test_cabinet_run_to(cab, "result", 60);
            test_cabinet_run(cab, TICKS_PER_SECOND);
            assert_true(count_marked(cab) > 3000);
        }
        test_cabinet_destroy(cab);
    }
}

TEST(the_logo_can_be_made_out_on_a_full_result_of_any_shape)
{
    static const int SIZES[][2] = {{480, 640}, {480, 600}, {480, 480}, {640, 480}, {480, 854}};
    const struct text logo =
        svg_file("mark.svg", 90, 30, "<ellipse cx='45' cy='15' rx='45' ry='15' fill='" MARK "'/>");
    struct test_cabinet *cab = test_cabinet_create(
        "hop", text_format("brand.logo=%s scores.names=off game.time_limit=10", logo.chars).chars,
        NULL);
    for (int jump = 0; jump < 18; jump++) {
        test_cabinet_hold(cab, 0, BUTTON_A, 9);
        test_cabinet_run(cab, 27);
    }
    test_cabinet_run_to(cab, "result", 60);
    assert_true(test_cabinet_logged(cab, "rank game=hop player=1 rank=1"));
    test_cabinet_run(cab, 3 * TICKS_PER_SECOND);
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        cab->status.width = SIZES[i][0];
        cab->status.height = SIZES[i][1];
        assert_in_range(count_marked(cab), 2000, 30000);
    }
    test_cabinet_destroy(cab);
}

TEST(the_menu_offers_a_themes_logo_and_its_colours_are_kept)
{
    svg_file("stand/Logo.SVG", 30, 30, "<circle cx='15' cy='15' r='15' fill='#003a70'/>");
    struct test_cabinet *cab = test_cabinet_create(
        "flap", text_format("theme.dir=%s", test_path("stand").chars).chars, "state");
    assert_int_equal(cab->cabinet->problems.count, 0);
    const colour plain = theme_colour(cab->app->assets.theme, "kit/board");
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Settings/Brand/Use the logo");
    driver_choose(cab, BY_TOUCH, "Second colour/Type a colour");
    driver_type(cab, BY_TOUCH, "ffd400");
    driver_choose(cab, BY_TOUCH, "[done]");
    test_cabinet_run(cab, 2);
    test_cabinet_restart(cab, false);
    test_cabinet_run(cab, 2);
    assert_string_equal(cab->app->settings->brand.colour.chars, "#003a70");
    assert_int_equal(theme_colour(cab->app->assets.theme, "kit/board"), 0xff003a70);
    assert_int_equal(theme_colour(cab->app->assets.theme, "kit/gold"), 0xffffd400);

    live_settings_set(cab->cabinet, SETTING(brand.colour), "off");
    live_settings_set(cab->cabinet, SETTING(brand.second_colour), "off");
    live_settings_set(cab->cabinet, SETTING(brand.logo), "off");
    test_cabinet_run(cab, 1);
    assert_int_equal(theme_colour(cab->app->assets.theme, "kit/board"), plain);
    assert_string_equal(cab->cabinet->parts.brand->logo.chars, "");
    test_cabinet_destroy(cab);
}

TEST(a_logo_that_cannot_be_shown_is_a_fault_that_names_it)
{
    const struct text paths[] = {test_path("missing.png"), test_file("text.png", "no picture"),
                                 svg_file("empty.svg", 10, 10, "")};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        struct test_cabinet *cab =
            test_cabinet_create("flap", text_format("brand.logo=%s", paths[i].chars).chars, NULL);
        test_cabinet_run(cab, 3);
        test_cabinet_draw(cab);
        assert_int_equal(cab->cabinet->problems.count, 1);
        assert_contains(cab->cabinet->problems.first[0].message, paths[i].chars);
        test_cabinet_destroy(cab);
    }
}

TEST(on_a_live_cabinet_the_last_logo_chosen_comes_without_a_wait)
{
    const struct text red = svg_file("red.svg", 9, 9, "<circle cx='4' cy='4' r='4' fill='red'/>");
    const struct text blue =
        svg_file("blue.svg", 9, 9, "<circle cx='4' cy='4' r='4' fill='blue'/>");
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    struct brand_loader *loader = cab->app->assets.brand;
    const struct brand *brand = brand_loader_brand(loader);
    struct settings settings = *cab->app->settings;
    struct problems problems = {0};
    settings.brand.logo = red;
    brand_loader_follow(loader, &settings, false, &problems);
    settings.brand.logo = blue;
    for (int ms = 0; ms < 60000 && brand->logo_colours.offered[0] != 0xff0000ff; ms++) {
        usleep(1000);
        brand_loader_follow(loader, &settings, false, &problems);
        test_cabinet_draw(cab);
    }
    assert_int_equal(brand->logo_colours.offered[0], 0xff0000ff);
    assert_int_equal(problems.count, 0);

    settings.brand.logo = red;
    brand_loader_follow(loader, &settings, false, &problems);
    test_cabinet_destroy(cab);
}

TEST(a_colour_is_read_as_people_write_it)
{
    static const char *const lines[] = {"brand.colour = #e2001a", "brand.colour=E2001A",
                                        "[brand]\ncolour = \"#E2001A\"  # ours",
                                        "brand.colour =    #e2001a", "brand.colour\t=\t#e2001a"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        struct config config;
        struct problems problems = {0};
        config_load(&config, test_file("flapcade.conf", lines[i]).chars, &problems);
        assert_int_equal(problems.count, 0);
        colour value = 0;
        assert_true(colour_parse(config.file.brand.colour.chars, &value));
        assert_int_equal(value, 0xffe2001a);
    }
    struct error error;
    assert_false(config_override(&(struct config){0}, "brand.colour=Pantone 485", &error));
    assert_contains(error.message, "is not a colour such as #e2001a");
}

TEST(the_tickets_of_a_full_party_leave_the_logo_in_view)
{
    const struct text logo =
        svg_file("mark.svg", 90, 30, "<ellipse cx='45' cy='15' rx='45' ry='15' fill='" MARK "'/>");
    struct test_cabinet *cab = test_cabinet_create(
        "flap", text_format("brand.logo=%s tickets.free_play=on", logo.chars).chars, NULL);
    cab->status.width = 480;
    cab->status.height = 800;
    for (int pad = 0; pad < MAX_PLAYERS; pad++)
        test_cabinet_press(cab, pad, BUTTON_A);
    test_cabinet_run(cab, JOINING_TICKS);
    assert_true(test_cabinet_logged(cab, "start game=flap players=8"));
    const int without = count_marked(cab);
    live_settings_set(cab->cabinet, SETTING(tickets.enabled), "on");
    assert_true(without > 2000);
    assert_int_equal(count_marked(cab), without);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(the_tickets_of_a_full_party_leave_the_logo_in_view),
          cmocka_unit_test(a_logo_gets_a_ground_that_all_of_it_shows_on),
          cmocka_unit_test(a_logo_is_cut_from_its_page_and_offers_its_own_colours),
          cmocka_unit_test(the_logo_is_on_the_title_in_play_and_on_the_result_of_every_game),
          cmocka_unit_test(the_logo_can_be_made_out_on_a_full_result_of_any_shape),
          cmocka_unit_test(the_menu_offers_a_themes_logo_and_its_colours_are_kept),
          cmocka_unit_test(a_logo_that_cannot_be_shown_is_a_fault_that_names_it),
          cmocka_unit_test(on_a_live_cabinet_the_last_logo_chosen_comes_without_a_wait),
          cmocka_unit_test(a_colour_is_read_as_people_write_it))
