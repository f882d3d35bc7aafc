#include "gfx/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "gfx/bitmap.h"

// The picture is first looked at in square blocks, SURVEY_STEP a side. A survey of one cell is
// the union of all the blocks that the cell could touch.
enum { INKED = 1, SEE_THROUGH = 2, VARIED = 4 };
enum { BLOCKS_ACROSS = CELL_WIDTH / SURVEY_STEP, BLOCKS_DOWN = CELL_HEIGHT / SURVEY_STEP };

typedef uint32_t block_row __attribute__((vector_size(4 * SURVEY_STEP), aligned(4), may_alias));
typedef uint64_t halves __attribute__((vector_size(sizeof(block_row))));
typedef uint8_t sixteen __attribute__((vector_size(16), aligned(1), may_alias));

struct blocks {
    uint8_t *facts;
    int columns, rows; // with empty ones to the right and below
};

static inline block_row load(const pixel *row, int x, int width, bool inside)
{
    if (inside)
        return *(const block_row *)(row + x);
    const int last = width - 1;
    return (block_row){row[CLAMP(x, 0, last)], row[MIN(x + 1, last)], row[MIN(x + 2, last)],
                       row[MIN(x + 3, last)]};
}

static inline bool any(block_row bits)
{
    return ((halves)bits)[0] | ((halves)bits)[1];
}

// `rows` starts with the row above. Looking up and left too makes flat neighbours one colour.
static inline uint8_t block_facts(const pixel *const rows[], int x, int width, bool inside)
{
    const block_row above = load(rows[0], x, width, inside);
    block_row some = {0}, all = ~some, changes = above ^ load(rows[1], x - 1, width, inside);
#pragma GCC unroll 4
    for (int y = 1; y <= SURVEY_STEP; y++) {
        const block_row row = load(rows[y], x, width, inside);
        some |= row;
        all &= row;
        changes |= row ^ above;
    }
    return any(some) * INKED | any(~all >> 24) * SEE_THROUGH | any(changes) * VARIED;
}

static void find_facts(const struct blocks *blocks, const struct image_rows *source)
{
    const int width = source->width;
    for (int y = 0; y < source->height; y += SURVEY_STEP) {
        const pixel *rows[SURVEY_STEP + 1];
        for (int i = 0; i <= SURVEY_STEP; i++)
            rows[i] = source->row(source->context, CLAMP(y + i - 1, 0, source->height - 1));
        uint8_t *next = &blocks->facts[y / SURVEY_STEP * blocks->columns + BLOCKS_ACROSS];
        *next++ = block_facts(rows, 0, width, false);
        int x = SURVEY_STEP;
        for (; x + SURVEY_STEP <= width; x += SURVEY_STEP)
            *next++ = block_facts(rows, x, width, true);
        if (x < width)
            *next = block_facts(rows, x, width, false);
    }
}

// Joins each block's facts with those of the `count` blocks after it, `step` apart.
static void spread_facts(const struct blocks *blocks, int step, int count)
{
    for (uint8_t *at = blocks->facts; at < blocks->facts + blocks->columns * blocks->rows;
         at += sizeof(sixteen)) {
        sixteen joined = *(sixteen *)at;
        for (int i = 1; i <= count; i++)
            joined |= *(sixteen *)(at + i * step);
        *(sixteen *)at = joined;
    }
}

static void record_surveys(const struct image *image, const struct blocks *blocks)
{
    struct survey word = {0};
    unsigned bit = 0;
    for (int row = 0; row < blocks->rows * SURVEY_PHASES; row++) {
        const uint8_t *facts =
            &blocks->facts[row / SURVEY_PHASES * blocks->columns + row % SURVEY_PHASES];
        for (int i = 0; i < image->columns; i++, facts += BLOCKS_ACROSS) {
            word.inked = word.inked >> 1 | (cell_set)(*facts / INKED) << 63;
            word.see_through = word.see_through >> 1 | (cell_set)(*facts / SEE_THROUGH) << 63;
            word.varied = word.varied >> 1 | (cell_set)(*facts / VARIED) << 63;
            if (++bit % 64 == 0)
                image->surveys[bit / 64 - 1] = word;
        }
    }
    const unsigned down = -bit % 64;
    image->surveys[bit / 64] =
        (struct survey){word.inked >> down, word.see_through >> down, word.varied >> down};
}

// Says whether any block across a cell has the fact VARIED.
static bool is_varied(const uint8_t *facts)
{
    uint32_t all;
    static_assert(sizeof all == BLOCKS_ACROSS, "one word holds a row of a cell's facts");
    memcpy(&all, facts, sizeof all);
    return all & VARIED * 0x01010101;
}

// Until places are given out, a cell's column holds these.
enum { PAIR_VARIES = 1, PAIR_IS_READ = 2 };

// Marks each cell whose blocks have the fact VARIED, and the cell `also` further on.
static void mark_cells(const struct image *image, const struct blocks *blocks, uint32_t mark,
                       int also)
{
    for (int row = 0; row < blocks->rows; row++) {
        struct image_cell *cell = &image->cells[row / BLOCKS_DOWN * image->columns];
        const uint8_t *facts = &blocks->facts[row * blocks->columns];
        for (int i = 0; i < image->columns - 1; i++) {
            if (is_varied(facts + i * BLOCKS_ACROSS)) {
                cell[i].column |= mark;
                cell[i + also].column |= mark;
            }
        }
    }
}

// Flat pairs of one colour share a place. Only the latest colours are remembered.
enum { SHARED_COLOURS = 16 };

// Gives a place to each pair that is read, and returns the room for them all. Varied pairs that
// follow each other overlap.
static int place_pairs(const struct image *image, const struct image_rows *source)
{
    struct image_cell shared[SHARED_COLOURS] = {0}, *cell = image->cells;
    uint32_t used = CELL_WIDTH;
    for (int top = 0; top < image->height; top += CELL_HEIGHT) {
        const pixel *last_row =
            source->row(source->context, MIN(top + CELL_HEIGHT, image->height) - 1);
        bool follows = false;
        for (int i = 0; i < image->columns; i++, cell++) {
            const uint32_t marks = cell->column;
            *cell =
                (struct image_cell){last_row[CLAMP(i * CELL_WIDTH - 1, 0, image->width - 1)], 0};
            if (marks & PAIR_VARIES) {
                used += follows ? CELL_WIDTH : 2 * CELL_WIDTH;
                cell->column = used - 2 * CELL_WIDTH;
            } else if (marks) {
                struct image_cell *same = &shared[hash_add(0, cell->colour) % SHARED_COLOURS];
                if (!same->column || same->colour != cell->colour) {
                    *same = (struct image_cell){cell->colour, used};
                    used += 2 * CELL_WIDTH;
                }
                *cell = *same;
            }
            follows = marks & PAIR_VARIES;
        }
    }
    // An odd count of cells keeps a cell's rows in different sets of the processor's cache.
    return (int)(used | CELL_WIDTH);
}

static void copy_span(pixel *to, const pixel *from, int count)
{
    if (count >= CELL_WIDTH)
        memcpy(to, from, CELL_WIDTH * sizeof *to);
    else if (count > 0)
        memcpy(to, from, count * sizeof *to);
}

// Copies a cell from its rows, with their edge pixels standing for whatever lies outside them.
static void copy_cell(pixel *to, int stride, const pixel *const rows[], int width, int left)
{
    const bool inside = left >= 0 && left + CELL_WIDTH <= width;
    for (int y = 0; y < CELL_HEIGHT; y++, to += stride) {
        if (inside)
            memcpy(to, rows[y] + left, CELL_WIDTH * sizeof *to);
        else
            for (int x = 0; x < CELL_WIDTH; x++)
                to[x] = rows[y][CLAMP(left + x, 0, width - 1)];
    }
}

static void fill_pairs(const struct image *image, const struct image_rows *source)
{
    const struct image_cell *cell = image->cells;
    uint32_t filled = CELL_WIDTH;
    for (int top = 0; top < image->height; top += CELL_HEIGHT) {
        const pixel *rows[CELL_HEIGHT];
        for (int y = 0; y < CELL_HEIGHT; y++)
            rows[y] = source->row(source->context, MIN(top + y, image->height - 1));
        for (int i = 0; i < image->columns; i++, cell++)
            for (; cell->column && filled < cell->column + 2 * CELL_WIDTH; filled += CELL_WIDTH)
                copy_cell(image->pixels + filled, image->stride, rows, image->width,
                          (i - 1) * CELL_WIDTH + (int)(filled - cell->column));
    }
}

void image_init_rows(struct image *image, const struct image_rows *source)
{
    const int columns = (source->width + CELL_WIDTH - 1) / CELL_WIDTH + 2;
    struct blocks blocks = {
        .columns = columns * BLOCKS_ACROSS,
        .rows = (source->height + SURVEY_STEP - 1) / SURVEY_STEP,
    };
    blocks.facts = allocate(blocks.columns * (blocks.rows + BLOCKS_DOWN) + 2 * sizeof(sixteen), 1);
    const int cells = columns * (source->height / CELL_HEIGHT + 2);
    const int words = blocks.columns * blocks.rows / 64 + 2;
    *image = (struct image){
        .width = source->width,
        .height = source->height,
        .columns = columns,
        .cells = allocate(cells, sizeof *image->cells),
        .surveys = allocate(words, sizeof *image->surveys),
    };
    find_facts(&blocks, source);
    mark_cells(image, &blocks, PAIR_VARIES, -1);
    spread_facts(&blocks, 1, BLOCKS_ACROSS);
    spread_facts(&blocks, blocks.columns, BLOCKS_DOWN);
    mark_cells(image, &blocks, PAIR_IS_READ, columns);
    record_surveys(image, &blocks);

    image->stride = place_pairs(image, source);
    image->pixels = reallocate(NULL, image->stride, CELL_HEIGHT * sizeof(pixel));
    fill_pairs(image, source);
    image->size = cells * sizeof *image->cells + words * sizeof *image->surveys +
                  image->stride * sizeof(pixel) * CELL_HEIGHT;
    free(blocks.facts);
}

static const pixel *bitmap_row(void *bitmap, int y)
{
    return surface_row(bitmap, y);
}

void image_init(struct image *image, const struct surface *bitmap)
{
    struct surface copy = *bitmap;
    image_init_rows(image, &(struct image_rows){copy.width, copy.height, bitmap_row, &copy});
}

void image_finish(struct image *image)
{
    free(image->cells);
    free(image->surveys);
    free(image->pixels);
}

struct surface image_unpack(const struct image *image)
{
    const struct surface bitmap = bitmap_create(image->width, image->height);
    for (int top = 0; top < image->height; top += CELL_HEIGHT) {
        for (int left = 0; left < image->width; left += CELL_WIDTH) {
            const struct image_cell *cell = image_cell(image, left, top);
            if (!cell->column && !cell->colour)
                continue;
            pixel flat[CELL_WIDTH];
            for (int x = 0; x < CELL_WIDTH; x++)
                flat[x] = cell->colour;
            for (int y = 0; y < MIN(CELL_HEIGHT, image->height - top); y++)
                copy_span(surface_row(&bitmap, top + y) + left,
                          cell->column ? image->pixels + y * image->stride + cell->column : flat,
                          image->width - left);
        }
    }
    return bitmap;
}
