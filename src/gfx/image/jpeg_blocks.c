#include "gfx/image/jpeg_blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/common.h"

// A packed block is a mask of its coefficients that are not zero, and then those.
enum { MASK_WORDS = sizeof(uint64_t) / sizeof(JCOEF) };

// The blocks of one colour component. libjpeg leaves this type to its memory manager.
struct jvirt_barray_control {
    struct jvirt_barray_control *next;
    JDIMENSION columns, rows;
    JCOEF **packed; // each row, or NULL while it is all zeros
    JCOEF *scratch;

    // The rows that libjpeg asked for last, unpacked.
    JBLOCKARRAY window;
    JDIMENSION first, count;
    bool writable;
};

static void pack_row(jvirt_barray_ptr array, JDIMENSION y, JBLOCKROW blocks)
{
    JCOEF *next = array->scratch;
    for (JDIMENSION x = 0; x < array->columns; x++) {
        JCOEF *start = next;
        uint64_t mask = 0;
        next += MASK_WORDS;
        for (int group = 0; group < DCTSIZE2; group += MASK_WORDS) {
            uint64_t any;
            memcpy(&any, &blocks[x][group], sizeof any);
            for (int i = group; any && i < group + MASK_WORDS; i++) {
                *next = blocks[x][i];
                mask |= (uint64_t)(*next != 0) << i;
                next += *next != 0;
            }
        }
        memcpy(start, &mask, sizeof mask);
    }
    const size_t count = next - array->scratch;
    free(array->packed[y]);
    array->packed[y] = reallocate(NULL, count, sizeof *next);
    memcpy(array->packed[y], array->scratch, count * sizeof *next);
}

static void unpack_row(jvirt_barray_ptr array, JDIMENSION y, JBLOCKROW blocks)
{
    memset(blocks, 0, array->columns * sizeof *blocks);
    const JCOEF *next = array->packed[y];
    for (JDIMENSION x = 0; next && x < array->columns; x++) {
        uint64_t mask;
        memcpy(&mask, next, sizeof mask);
        for (next += MASK_WORDS; mask; mask &= mask - 1)
            blocks[x][__builtin_ctzll(mask)] = *next++;
    }
}

static JBLOCKARRAY access_rows(j_common_ptr jpeg, jvirt_barray_ptr array, JDIMENSION first,
                               JDIMENSION count, boolean writable)
{
    (void)jpeg;
    assert(first + count <= array->rows);
    for (JDIMENSION i = 0; array->writable && i < array->count; i++)
        pack_row(array, array->first + i, array->window[i]);
    for (JDIMENSION i = 0; i < count; i++)
        unpack_row(array, first + i, array->window[i]);
    array->first = first;
    array->count = count;
    array->writable = writable;
    return array->window;
}

static jvirt_barray_ptr request_array(j_common_ptr jpeg, int pool, boolean zeroed,
                                      JDIMENSION columns, JDIMENSION rows, JDIMENSION window_rows)
{
    (void)zeroed;
    JBLOCKARRAY window = jpeg->mem->alloc_barray(jpeg, pool, columns, window_rows);
    jvirt_barray_ptr array = allocate(1, sizeof *array);
    *array = (struct jvirt_barray_control){
        .next = jpeg->client_data,
        .columns = columns,
        .rows = rows,
        .packed = allocate(rows, sizeof(JCOEF *)),
        .scratch = allocate(columns, (MASK_WORDS + DCTSIZE2) * sizeof(JCOEF)),
        .window = window,
    };
    jpeg->client_data = array;
    return array;
}

void jpeg_blocks_install(j_decompress_ptr jpeg)
{
    jpeg->mem->request_virt_barray = request_array;
    jpeg->mem->access_virt_barray = access_rows;
}

void jpeg_blocks_free(j_decompress_ptr jpeg)
{
    for (jvirt_barray_ptr array = jpeg->client_data, next; array; array = next) {
        next = array->next;
        for (JDIMENSION y = 0; y < array->rows; y++)
            free(array->packed[y]);
        free(array->packed);
        free(array->scratch);
        free(array);
    }
}
