#include "gfx/compose/renderer.h"

#include <stdlib.h>

#include "gfx/compose/compositor.h"
#include "gfx/compose/draw_list.h"
#include "gfx/text/font_stack.h"

struct renderer {
    struct draw_list list;
    struct compositor *compositor;
    struct system_fonts *system_fonts;
    uint64_t painted; // the hash of the frame painted last
};

struct renderer *renderer_create(struct sprites *sprites, const char *font_path,
                                 struct error *error)
{
    struct renderer *renderer = allocate(1, sizeof *renderer);
    draw_list_init(&renderer->list, sprites);
    renderer->compositor = compositor_create(kernel_best());
    renderer->system_fonts = system_fonts_create();
    struct sprite_cache *cache = &renderer->list.cache;
    font_stack_set_fallback(cache->rasteriser.font_stack, renderer->system_fonts);
    font_stack_set_fallback(raster_worker_rasteriser(cache->worker)->font_stack,
                            renderer->system_fonts);
    if (renderer_add_font(renderer, font_path, error))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

bool renderer_add_font(struct renderer *renderer, const char *path, struct error *error)
{
    struct sprite_cache *cache = &renderer->list.cache;
    return font_stack_add(cache->rasteriser.font_stack, path, error) &&
           font_stack_add(raster_worker_rasteriser(cache->worker)->font_stack, path, error);
}

struct system_fonts *renderer_system_fonts(const struct renderer *renderer)
{
    return renderer->system_fonts;
}

void renderer_start_worker(struct renderer *renderer)
{
    font_stack_set_nonblocking(renderer->list.cache.rasteriser.font_stack);
    raster_worker_start(renderer->list.cache.worker);
}

void renderer_use_threads(struct renderer *renderer, int threads)
{
    compositor_use_threads(renderer->compositor, threads);
}

bool renderer_worker_is_busy(const struct renderer *renderer)
{
    const struct sprite_cache *cache = &renderer->list.cache;
    return raster_worker_is_busy(cache->worker) || raster_worker_is_busy(cache->slide_worker);
}

void renderer_destroy(struct renderer *renderer)
{
    if (!renderer)
        return;
    compositor_destroy(renderer->compositor);
    draw_list_finish(&renderer->list);
    system_fonts_destroy(renderer->system_fonts);
    free(renderer);
}

struct view renderer_begin(struct renderer *renderer, int width, int height, enum rotation rotation)
{
    struct draw_list *list = &renderer->list;
    draw_list_begin(list, width, height, rotation);
    return rotation_swaps_axes(rotation) ? view_of_screen(list, height, width)
                                         : view_of_screen(list, width, height);
}

bool renderer_changed(const struct renderer *renderer)
{
    return renderer->list.frame.hash != renderer->painted;
}

void renderer_paint(struct renderer *renderer, const struct surface *target, int age)
{
    renderer->painted = renderer->list.frame.hash;
    compositor_paint(renderer->compositor, &renderer->list.frame, target, age);
}

struct box renderer_painted(const struct renderer *renderer)
{
    return compositor_painted(renderer->compositor);
}

const struct frame *renderer_frame(const struct renderer *renderer)
{
    return &renderer->list.frame;
}

int renderer_missing_sprites(const struct renderer *renderer)
{
    return renderer->list.missing_sprites;
}
