#include <string.h>

#include "gfx/particles.h"
#include "gfx/raster/lru.h"
#include "tests/unit/gfx/canvas.h"
#include "tests/unit/support/test.h"

enum { WIDTH = 320, HEIGHT = 200 };

static void draw_scene(struct canvas *canvas, float x)
{
    const struct view view = renderer_begin(canvas->renderer, WIDTH, HEIGHT, ROTATION_0);
    draw_gradient(&view, view.bounds, RED, BLUE);
    draw_strip(&view, "quarters", vec(0, 400), 0);
    draw_text(&view, "Still", vec(400, 100), (struct text_style){.size = 40, RED, BLACK});
    draw_sprite_posed(&view, "red", vec(x, 240), (struct pose){.angle = 1});
}

TEST(a_still_screen_writes_no_pixel_and_a_small_change_few)
{
    struct canvas canvas;
    canvas_init(&canvas);
    canvas.picture = bitmap_create(WIDTH, HEIGHT);
    for (int i = 0; i < 3; i++) {
        draw_scene(&canvas, 100);
        assert_int_equal(renderer_changed(canvas.renderer), i == 0);
        memset(canvas.picture.pixels, 0, (size_t)canvas.picture.pitch * HEIGHT);
        renderer_paint(canvas.renderer, &canvas.picture, 2);
    }
    assert_int_equal(canvas_count(&canvas, 0), WIDTH * HEIGHT);

    draw_scene(&canvas, 105);
    assert_true(renderer_changed(canvas.renderer));
    renderer_paint(canvas.renderer, &canvas.picture, 2);
    assert_in_range(WIDTH * HEIGHT - canvas_count(&canvas, 0), 16 * 16, 48 * 40);
    canvas_finish(&canvas);
}

TEST(the_flat_inside_of_a_moving_sprite_is_not_painted_again)
{
    struct canvas canvas;
    canvas_init(&canvas);
    for (int x = 0; x < 2; x++) {
        const struct view view = canvas_begin(&canvas, WIDTH, HEIGHT, ROTATION_0, 2);
        draw_sprite(&view, "red", vec(80 + x, 50));
        renderer_paint(canvas.renderer, &canvas.picture, 1);
    }
    assert_int_equal(canvas_at(&canvas, 160, 100), 0);
    assert_int_equal(canvas_at(&canvas, 251, 100), RED);
    canvas_finish(&canvas);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *))
    __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

static int allocations;

static void count_allocation(const volatile void *memory, size_t size)
{
    allocations += memory && size;
}

static void ignore_free(const volatile void *memory)
{
    (void)memory;
}

TEST(a_warm_renderer_does_not_allocate)
{
    if (!__sanitizer_install_malloc_and_free_hooks) {
        skip();
        return;
    }
    __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free);
    struct canvas canvas;
    canvas_init(&canvas);
    canvas.picture = bitmap_create(WIDTH, HEIGHT);
    for (int i = 0; i < 50; i++) {
        allocations = 0;
        draw_scene(&canvas, 100 + i * 7.3f);
        renderer_paint(canvas.renderer, &canvas.picture, i % 3);
        assert_int_equal(allocations > 0, i == 0);
    }
    canvas_finish(&canvas);
}

static void add_raster(struct raster_lru *cache, uint64_t key, size_t size)
{
    raster_lru_add(cache, (struct raster){.key = key, .image.size = size});
}

TEST(the_cache_drops_the_least_recent_but_nothing_in_use)
{
    struct raster_lru *cache = raster_lru_create();
    for (int key = 0; key < 10; key++)
        add_raster(cache, key, 10000);
    raster_lru_trim(cache, 0);
    assert_non_null(raster_lru_find(cache, 0));
    raster_lru_trim(cache, 35000);
    assert_in_range(raster_lru_size(cache), 30000, 35000);
    for (int key = 0; key < 10; key++)
        assert_int_equal(raster_lru_find(cache, key) != NULL, key == 0 || key >= 8);
    raster_lru_destroy(cache);
}

TEST(a_shower_of_small_rasters_does_not_push_out_scenery)
{
    struct raster_lru *cache = raster_lru_create();
    add_raster(cache, 0, 1000000);
    for (int key = 1; key < 1000; key++) {
        add_raster(cache, key, 10000);
        raster_lru_trim(cache, 2000000);
        assert_true(raster_lru_size(cache) <= 2000000);
    }
    assert_non_null(raster_lru_find(cache, 0));
    raster_lru_destroy(cache);
}

TEST(scenery_that_is_no_longer_used_makes_room_for_small_rasters_that_are)
{
    struct raster_lru *cache = raster_lru_create();
    add_raster(cache, 100, 1000000);
    int misses = 0;
    for (int frame = 0; frame < 1000; frame++) {
        if (!raster_lru_find(cache, frame % 4)) {
            add_raster(cache, frame % 4, 100000);
            misses += frame > 30;
        }
        raster_lru_trim(cache, 1250000);
    }
    assert_int_equal(misses, 0);
    raster_lru_destroy(cache);
}

TEST(particles_fly_fall_change_colour_and_die)
{
    static const struct particle_style style = {
        .sprite = "red",
        .life_seconds = {1, 1},
        .speed = {60, 60},
        .gravity = 120,
        .scale = {0.1f, 0.3f},
        .colour = {RED, 0xff800000, BLACK},
    };
    struct particles particles;
    particles_init(&particles, 1);
    particles_emit(&particles, &style, PARTICLES_MAX + 5, vec(20, 20), 0, vec(20, 0));
    assert_int_equal(particles.count, PARTICLES_MAX);
    for (int i = 0; i < 30; i++)
        particles_tick(&particles);

    struct canvas canvas;
    canvas_init(&canvas);
    const struct view view = canvas_begin(&canvas, 100, 100, ROTATION_0, 1);
    particles_draw(&particles, &view, 1);
    canvas_paint(&canvas);
    assert_int_equal(canvas_count(&canvas, canvas_at(&canvas, 60, 35)), 18 * 18);
    assert_in_range(canvas_at(&canvas, 60, 35), 0xff7f0000, 0xff810000);
    assert_int_equal(canvas_drawn_box(&canvas).left, 60 - 9);
    canvas_finish(&canvas);

    for (int i = 0; i < 31; i++)
        particles_tick(&particles);
    assert_int_equal(particles.count, 0);
}

RUN_TESTS(cmocka_unit_test(a_still_screen_writes_no_pixel_and_a_small_change_few),
          cmocka_unit_test(the_flat_inside_of_a_moving_sprite_is_not_painted_again),
          cmocka_unit_test(a_warm_renderer_does_not_allocate),
          cmocka_unit_test(the_cache_drops_the_least_recent_but_nothing_in_use),
          cmocka_unit_test(a_shower_of_small_rasters_does_not_push_out_scenery),
          cmocka_unit_test(scenery_that_is_no_longer_used_makes_room_for_small_rasters_that_are),
          cmocka_unit_test(particles_fly_fall_change_colour_and_die))
