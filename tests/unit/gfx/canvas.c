#include "tests/unit/gfx/canvas.h"

#include "gfx/image/picture.h"
#include "gfx/raster/box.h"
#include "tests/unit/support/test.h"

static void add_sprite(struct canvas *canvas, const char *name, int width, int height,
                       const pixel quarters[4])
{
    struct surface bitmap = bitmap_create(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            surface_row(&bitmap, y)[x] = quarters[2 * (2 * y / height) + 2 * x / width];
    struct error error;
    assert_true(surface_write_png(&bitmap, test_path(name).chars, &error));
    sprites_add(canvas->sprites, name, test_path(name).chars);
    bitmap_destroy(&bitmap);
}

void canvas_init(struct canvas *canvas)
{
    struct error error;
    *canvas = (struct canvas){.sprites = sprites_create()};
    add_sprite(canvas, "red", 90, 90, (pixel[]){RED, RED, RED, RED});
    add_sprite(canvas, "quarters", 80, 40, (pixel[]){RED, GREEN, BLUE, COLOUR_WHITE});
    canvas->renderer = renderer_create(canvas->sprites, CANVAS_FONT, &error);
    assert_non_null(canvas->renderer);
}

void canvas_finish(struct canvas *canvas)
{
    renderer_destroy(canvas->renderer);
    sprites_destroy(canvas->sprites);
    bitmap_destroy(&canvas->picture);
}

struct view canvas_begin(struct canvas *canvas, int width, int height, enum rotation rotation,
                         float scale)
{
    bitmap_destroy(&canvas->picture);
    canvas->picture = bitmap_create(width, height);
    const struct view screen = renderer_begin(canvas->renderer, width, height, rotation);
    const struct rect all = {0, 0, screen.clip.right / scale, screen.clip.bottom / scale};
    struct view view = view_camera(&screen, all, vec(0, 0), 1);
    view.scale = scale;
    return view;
}

void canvas_paint(struct canvas *canvas)
{
    renderer_paint(canvas->renderer, &canvas->picture, 0);
}

pixel canvas_at(const struct canvas *canvas, int x, int y)
{
    return surface_row(&canvas->picture, y)[x];
}

int canvas_count(const struct canvas *canvas, pixel value)
{
    int count = 0;
    for (int i = 0; i < canvas->picture.width * canvas->picture.height; i++)
        count += canvas->picture.pixels[i] == value;
    return count;
}

int canvas_differences(const struct canvas *a, const struct canvas *b)
{
    int count = 0;
    for (int i = 0; i < a->picture.width * a->picture.height; i++)
        count += (a->picture.pixels[i] ^ b->picture.pixels[i]) << 8 != 0;
    return count;
}

struct box canvas_drawn_box(const struct canvas *canvas)
{
    struct box box = {canvas->picture.width, canvas->picture.height, 0, 0};
    for (int y = 0; y < canvas->picture.height; y++)
        for (int x = 0; x < canvas->picture.width; x++)
            if (canvas_at(canvas, x, y) != BLACK)
                box = box_join(box, box_at(x, y, 1, 1));
    return box;
}

float canvas_blue_area(const struct canvas *canvas)
{
    int sum = 0;
    for (int i = 0; i < canvas->picture.width * canvas->picture.height; i++)
        sum += canvas->picture.pixels[i] & 0xff;
    return sum / 255.0f;
}
