// SDL2 two ways: surface blits with run-length encoding, and its software renderer.
#include <SDL.h>

#include "gfx/raster/bitmap.h"
#include "tests/bench/peer.h"

// SDL wants colours not multiplied by their alpha, and divides by 256; layers add those errors up.
enum { TOLERANCE = 32 };

struct sdl {
    SDL_Surface *canvas, *blend_fill;
    SDL_Renderer *renderer;
};

static colour straight(pixel value)
{
    const uint32_t alpha = value >> 24;
    colour result = alpha << 24;
    for (int shift = 0; alpha && shift < 24; shift += 8)
        result |= ((value >> shift & 0xff) * 255 + alpha / 2) / alpha << shift;
    return result;
}

static SDL_Rect rect_of(struct box box)
{
    return (SDL_Rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

static SDL_BlendMode mode_of(enum peer_action action)
{
    if (action == ACTION_ADD)
        return SDL_BLENDMODE_ADD;
    return action <= ACTION_COPY ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND;
}

static void *create_blitter(const struct surface *canvas)
{
    struct sdl *sdl = allocate(1, sizeof *sdl);
    sdl->canvas = SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, canvas->width, canvas->height,
                                                     32, canvas->pitch, SDL_PIXELFORMAT_RGB888);
    sdl->blend_fill = SDL_CreateRGBSurfaceWithFormat(0, canvas->width, SPRITE_REPEAT_ROWS, 32,
                                                     SDL_PIXELFORMAT_ARGB8888);
    return sdl;
}

static void *create_renderer(const struct surface *canvas)
{
    struct sdl *sdl = create_blitter(canvas);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    sdl->renderer = SDL_CreateSoftwareRenderer(sdl->canvas);
    return sdl;
}

static void destroy(void *self)
{
    struct sdl *sdl = self;
    if (sdl->renderer)
        SDL_DestroyRenderer(sdl->renderer);
    SDL_FreeSurface(sdl->canvas);
    SDL_FreeSurface(sdl->blend_fill);
    free(sdl);
}

static void *prepare_surface(void *self, const struct sprite_part *part)
{
    (void)self;
    const struct surface *from = &part->pixels;
    const bool blends = part->action == ACTION_BLEND;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, from->width, from->height, 32,
                                       blends ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888);
    const struct surface to = {surface->pixels, surface->w, surface->h, surface->pitch};
    for (int y = 0; y < to.height; y++) {
        for (int x = 0; x < to.width; x++) {
            const pixel value = surface_row(from, y)[x];
            surface_row(&to, y)[x] = blends && !pixel_is_opaque(value) ? straight(value) : value;
        }
    }
    SDL_SetSurfaceBlendMode(surface, mode_of(part->action));
    SDL_SetSurfaceRLE(surface, blends);
    return surface;
}

static void release_surface(void *surface)
{
    SDL_FreeSurface(surface);
}

static void *prepare_texture(void *self, const struct sprite_part *part)
{
    const struct sdl *sdl = self;
    SDL_Surface *surface = prepare_surface(self, part);
    SDL_Texture *texture = SDL_CreateTexture(sdl->renderer, surface->format->format,
                                             SDL_TEXTUREACCESS_STATIC, surface->w, surface->h);
    SDL_UpdateTexture(texture, NULL, surface->pixels, surface->pitch);
    SDL_SetTextureBlendMode(texture, mode_of(part->action));
    SDL_FreeSurface(surface);
    return texture;
}

static void release_texture(void *texture)
{
    SDL_DestroyTexture(texture);
}

// Surfaces have no blended fill, and this blit is SDL's one blend on vectors.
static void blit_veil(const struct sdl *sdl, SDL_Rect area, pixel value)
{
    SDL_FillRect(sdl->blend_fill, &(SDL_Rect){0, 0, area.w, area.h}, straight(value));
    for (int y = 0; y < area.h; y += SPRITE_REPEAT_ROWS) {
        SDL_Rect from = {0, 0, area.w, MIN(SPRITE_REPEAT_ROWS, area.h - y)};
        SDL_LowerBlit(sdl->blend_fill, &from, sdl->canvas,
                      &(SDL_Rect){area.x, area.y + y, from.w, from.h});
    }
}

static void blit(void *self, const struct peer_calls *list)
{
    const struct sdl *sdl = self;
    for (const struct peer_call *call = list->calls; call < list->calls + list->count; call++) {
        SDL_Rect to = rect_of(call->box), from = {call->x, call->y, to.w, to.h};
        if (call->action == ACTION_FILL)
            SDL_FillRect(sdl->canvas, &to, call->colour);
        else if (call->action == ACTION_BLEND_FILL)
            blit_veil(sdl, to, call->colour);
        else
            SDL_LowerBlit(call->part->prepared, &from, sdl->canvas, &to);
    }
}

static void render(void *self, const struct peer_calls *list)
{
    SDL_Renderer *renderer = ((struct sdl *)self)->renderer;
    for (const struct peer_call *call = list->calls; call < list->calls + list->count; call++) {
        const SDL_Rect to = rect_of(call->box), from = {call->x, call->y, to.w, to.h};
        if (call->part) {
            SDL_RenderCopy(renderer, call->part->prepared, &from, &to);
            continue;
        }
        const colour fill = straight(call->colour);
        SDL_SetRenderDrawBlendMode(renderer, mode_of(call->action));
        SDL_SetRenderDrawColor(renderer, fill >> 16 & 0xff, fill >> 8 & 0xff, fill & 0xff,
                               fill >> 24);
        SDL_RenderFillRect(renderer, &to);
    }
    SDL_RenderFlush(renderer);
}

const struct peer peer_sdl_blit = {
    "sdl2-blit", TOLERANCE, create_blitter, destroy, prepare_surface, release_surface, blit,
};

const struct peer peer_sdl_renderer = {
    "sdl2-renderer", TOLERANCE, create_renderer, destroy, prepare_texture, release_texture, render,
};
