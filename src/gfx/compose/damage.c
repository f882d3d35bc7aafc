#include "gfx/compose/damage.h"

#include <stdlib.h>
#include <string.h>

// An older target is painted whole.
enum { OLDEST_AGE = 4, TILE_CELLS = TILE_COLUMNS / 2 };

struct tile_history {
    uint64_t signatures[TILE_ROWS][TILE_CELLS];
    column_set moving[TILE_ROWS]; // in the latest paint, so that their signatures mean nothing
    column_set changed[OLDEST_AGE][TILE_ROWS]; // by each of the latest paints, newest first
};

void damage_finish(struct damage *damage)
{
    free(damage->tiles);
}

// Says whether a layer has moved, changed or appeared since the last paint.
static inline bool layer_is_new(const struct damage *damage, uint64_t hash)
{
    return damage->paints > 1 &&
           !(damage->earlier_layers.words[hash % LAYER_FILTER_BITS / 32] >> hash % 32 & 1);
}

void damage_begin(struct damage *damage, const struct frame *frame, int tile_count, int age)
{
    if (frame->width != damage->width || frame->height != damage->height) {
        free(damage->tiles);
        *damage = (struct damage){.tiles = allocate(tile_count, sizeof *damage->tiles),
                                  .width = frame->width,
                                  .height = frame->height};
    }
    damage->paints = age ? MIN(damage->paints, OLDEST_AGE) + 1 : 0;
    if (!age)
        return;
    damage->earlier_layers = damage->layers;
    damage->layers = (struct layer_filter){0};
    for (const struct layer *layer = frame->layers; layer < frame->layers + frame->count; layer++)
        damage->layers.words[layer->hash % LAYER_FILTER_BITS / 32] |= 1u << layer->hash % 32;
}

static inline void fold(uint64_t *signature, uint64_t value)
{
    *signature = *signature * 0x9e3779b97f4a7c15 + value;
}

// Adds a span to the signatures of those cells that are not `moving`, each under its left column.
static inline void sign(uint64_t signatures[][TILE_COLUMNS], const column_set moving[],
                        const struct display_tile *tile, const struct layer_span *span)
{
    const struct layer *layer = span->layer;
    const uint64_t hash = layer->hash, tint = (uint64_t)layer->tint << 32;
    size_t row = (unsigned)span->box.top / CELL_HEIGHT;
    do {
        uint64_t *signature = signatures[row];
        column_set flat = span->flat[row] & ~moving[row];
        column_set rest = cells_touched(span->mixed[row + 1]) & ~moving[row];
        if (flat && layer->image) {
            const uint32_t *index = tile_row_index(tile, layer, (int)row);
            const struct pixel_block *blocks = layer->image->blocks;
            do {
                const size_t column = columns_take(&flat);
                fold(&signature[column], tint | **blocks[index[column]].rows);
            } while (flat);
        }
        for (rest |= flat; rest;)
            fold(&signature[columns_take(&rest)], hash);
    } while (++row * CELL_HEIGHT < (unsigned)span->box.bottom);
}

void damage_find(struct damage *damage, int index, struct display_tile *tile,
                 const struct layer_span *spans, int count, int age)
{
    column_set moving[TILE_ROWS] = {0};
    uint64_t signatures[TILE_ROWS][TILE_COLUMNS] = {0};
    for (const struct layer_span *span = spans; span < spans + count; span++) {
        const bool is_new = layer_is_new(damage, span->layer->hash);
        if (is_new) {
#pragma GCC unroll 8
            for (int row = 0; row < TILE_ROWS; row++)
                moving[row] |= cells_touched(span->mixed[row + 1]);
        }
        if (!is_new || span->has_flat)
            sign(signatures, moving, tile, span);
    }

    struct tile_history *history = &damage->tiles[index];
    memmove(history->changed + 1, history->changed, (OLDEST_AGE - 1) * sizeof *history->changed);
    for (int row = 0; row < TILE_ROWS; row++) {
        column_set changed = moving[row] | history->moving[row];
        history->moving[row] = moving[row];
        const uint64_t *now = signatures[row];
        uint64_t *kept = history->signatures[row];
#pragma GCC unroll 28
        for (int cell = 0; cell < TILE_CELLS; cell++) {
            changed |= (column_set)(kept[cell] != now[2 * cell]) << 2 * cell;
            kept[cell] = now[2 * cell];
        }
        history->changed[0][row] = changed;
        if (age >= damage->paints)
            continue;
        for (int i = 1; i < age; i++)
            changed |= history->changed[i][row];
        tile->wanted[row] &= changed;
    }
}
