#include "gfx/compose/damage.h"

#include <stdlib.h>
#include <string.h>

// An older target is painted whole.
enum { OLDEST_AGE = 4, TILE_CELLS = TILE_COLUMNS / 2 };

struct tile_history {
    uint64_t signatures[TILE_ROWS][TILE_CELLS];
    column_set changed[OLDEST_AGE][TILE_ROWS]; // by each of the latest paints, newest first
};

void damage_finish(struct damage *damage)
{
    free(damage->tiles);
}

void damage_begin(struct damage *damage, int tile_count)
{
    if (tile_count != damage->tile_count) {
        free(damage->tiles);
        *damage = (struct damage){allocate(tile_count, sizeof *damage->tiles), tile_count, 0};
    }
    damage->paints = MIN(damage->paints, OLDEST_AGE) + 1;
}

void damage_forget(struct damage *damage)
{
    damage->paints = 0;
}

static inline uint64_t fold(uint64_t signature, uint64_t value)
{
    signature = (signature ^ value) * 0x9e3779b97f4a7c15;
    return signature << 29 | signature >> 35;
}

static void sign(uint64_t signatures[][TILE_CELLS], const struct display_tile *tile,
                 const struct layer_span *span)
{
    const struct layer *layer = span->layer;
    const uint64_t hash = layer->hash, tint = (uint64_t)layer->tint << 32;
    for (int row = span->first_row, end = span->end_row; row < end; row++) {
        uint64_t *signature = signatures[row];
        column_set flat = span->flat[row], rest = cells_touched(span->mixed[row + 1]);
        if (layer->kind != LAYER_IMAGE) {
            rest |= flat;
        } else if (flat) {
            const uint32_t *index = tile_row_index(tile, layer, row);
            const struct pixel_block *blocks = layer->image->blocks;
            do {
                const size_t column = columns_take(&flat);
                signature[column / 2] =
                    fold(signature[column / 2], tint | blocks[index[column]].rows[0][0]);
            } while (flat);
        }
        while (rest) {
            const size_t cell = columns_take(&rest) / 2;
            signature[cell] = fold(signature[cell], hash);
        }
    }
}

void damage_find(struct damage *damage, int index, struct display_tile *tile,
                 const struct layer_span *spans, int count, int age)
{
    uint64_t signatures[TILE_ROWS][TILE_CELLS] = {0};
    for (int i = 0; i < count; i++)
        sign(signatures, tile, &spans[i]);

    struct tile_history *history = &damage->tiles[index];
    memmove(history->changed + 1, history->changed, (OLDEST_AGE - 1) * sizeof *history->changed);
    for (int row = 0; row < TILE_ROWS; row++) {
        column_set changed = 0;
#pragma GCC unroll 28
        for (int cell = 0; cell < TILE_CELLS; cell++)
            changed |= (column_set)(signatures[row][cell] != history->signatures[row][cell])
                       << 2 * cell;
        history->changed[0][row] = changed;
        if (age >= damage->paints)
            continue;
        for (int i = 1; i < age; i++)
            changed |= history->changed[i][row];
        tile->wanted[row] &= changed;
    }
    memcpy(history->signatures, signatures, sizeof signatures);
}
