#include "gfx/text/font_stack.h"

#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum {
    FACES_MAX = 4,
    GLYPH_CACHE_SIZE = 512,
    WIDTH_CACHE_SIZE = 512,
    SUBPIXELS = 64,
    FIXED_ONE = 0x10000
};

// Cap height as a fraction of the em, for a font with no H to measure.
static const float USUAL_CAPITAL = 0.7f;

struct font_stack {
    FT_Library library;
    FT_Stroker stroker;
    FT_Face faces[FACES_MAX];
    int count;
    struct system_fonts *installed;
    FT_Face installed_faces[SYSTEM_FONTS_MAX]; // opened as they are needed
    bool is_nonblocking;
    // Direct-mapped caches: a new entry evicts the one with the same hash.
    struct glyph glyphs[GLYPH_CACHE_SIZE];
    struct cached_width widths[WIDTH_CACHE_SIZE];
};

struct font_stack *font_stack_create(void)
{
    struct font_stack *stack = allocate(1, sizeof *stack);
    if (FT_Init_FreeType(&stack->library) || FT_Stroker_New(stack->library, &stack->stroker))
        abort();
    return stack;
}

static void glyph_finish(struct font_stack *stack, struct glyph *glyph)
{
    FT_Outline_Done(stack->library, &glyph->shape);
    FT_Outline_Done(stack->library, &glyph->border);
}

void font_stack_destroy(struct font_stack *stack)
{
    for (int i = 0; i < GLYPH_CACHE_SIZE; i++)
        glyph_finish(stack, &stack->glyphs[i]);
    FT_Stroker_Done(stack->stroker);
    FT_Done_FreeType(stack->library);
    free(stack);
}

// Raqm gives positions in 64ths of a pixel, so size the face to make capitals FONT_UNITS of those.
static bool size_by_capitals(FT_Face face)
{
    const FT_UInt capital = FT_Get_Char_Index(face, 'H');
    if (!FT_IS_SCALABLE(face) || FT_Load_Glyph(face, capital, FT_LOAD_NO_SCALE))
        return false;
    const float height = face->glyph->metrics.horiBearingY,
                usual = USUAL_CAPITAL * face->units_per_EM;
    const float scale = FONT_UNITS / (capital && height > usual / 4 ? height : usual);
    FT_Size_RequestRec size = {FT_SIZE_REQUEST_TYPE_SCALES, .height = lrintf(scale * FIXED_ONE)};
    return FT_Request_Size(face, &size) == 0;
}

// Returns FONT_UNITS for each of the face's own units.
static float scale_of(FT_Face face)
{
    return (float)face->size->metrics.y_scale / FIXED_ONE;
}

static FT_Face open_face(struct font_stack *stack, const char *path, int index, struct error *error)
{
    FT_Face face;
    if (FT_New_Face(stack->library, path, index, &face)) {
        error_set(error, "%s: cannot be read as a TrueType or OpenType font", path);
        return NULL;
    }
    if (size_by_capitals(face))
        return face;
    FT_Done_Face(face);
    error_set(error, "%s: is damaged, or is a font of pictures and not outlines", path);
    return NULL;
}

bool font_stack_add(struct font_stack *stack, const char *path, struct error *error)
{
    if (stack->count == FACES_MAX)
        return failure(error, "%s: is one font more than the limit of %d", path, FACES_MAX);
    FT_Face face = open_face(stack, path, 0, error);
    if (!face)
        return false;
    stack->faces[stack->count++] = face;
    memset(stack->widths, 0, sizeof stack->widths);
    return true;
}

void font_stack_set_fallback(struct font_stack *stack, struct system_fonts *installed)
{
    stack->installed = installed;
}

void font_stack_set_nonblocking(struct font_stack *stack)
{
    stack->is_nonblocking = true;
}

bool font_stack_font_has(struct font_stack *stack, FT_Face font, const uint32_t *characters,
                         int count)
{
    for (int i = 0; i < count; i++) {
        const FT_UInt index = FT_Get_Char_Index(font, characters[i]);
        if (!index || font_stack_glyph(stack, font, index, 0)->is_damaged)
            return false;
    }
    return true;
}

FT_Face font_stack_added_font(struct font_stack *stack, const uint32_t *characters, int count)
{
    for (int i = stack->count - 1; i >= 0; i--)
        if (font_stack_font_has(stack, stack->faces[i], characters, count))
            return stack->faces[i];
    return NULL;
}

FT_Face font_stack_installed_font(struct font_stack *stack, uint32_t character, bool *pending)
{
    if (!stack->installed)
        return NULL;
    const int number = stack->is_nonblocking ? system_fonts_request(stack->installed, character)
                                             : system_fonts_find(stack->installed, character);
    *pending |= number == FONT_PENDING;
    if (number < 0)
        return NULL;
    FT_Face *face = &stack->installed_faces[number];
    if (!*face) {
        const struct font_file file = system_fonts_file(stack->installed, number);
        struct error shown_as_a_missing_letter;
        *face = open_face(stack, file.path, file.index, &shown_as_a_missing_letter);
    }
    return *face;
}

FT_Face font_stack_base_font(const struct font_stack *stack)
{
    return stack->faces[0];
}

static void copy_scaled(FT_Library library, const FT_Outline *from, FT_Outline *to, float scale)
{
    const FT_Fixed factor = lrintf(scale * FIXED_ONE);
    FT_Outline_New(library, from->n_points, from->n_contours, to);
    FT_Outline_Copy(from, to);
    FT_Outline_Transform(to, &(FT_Matrix){factor, 0, 0, factor});
}

static bool load(struct font_stack *stack, struct glyph *glyph)
{
    FT_Face face = glyph->face;
    if (FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_SCALE))
        return false;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    const FT_Pos advance = face->glyph->advance.x;
    const FT_Pos reach = MAX(MAX(box.xMax, box.yMax), -MIN(box.xMin, box.yMin));
    if (advance < 0 || MAX(reach, advance) * scale_of(face) > GLYPH_EXTENT_MAX)
        return false;
    glyph->advance = (int)lrintf(advance * scale_of(face));
    copy_scaled(stack->library, &face->glyph->outline, &glyph->shape, scale_of(face));
    return true;
}

static void add_border(struct font_stack *stack, struct glyph *glyph)
{
    FT_Stroker stroker = stack->stroker;
    FT_UInt points, contours;
    FT_Stroker_Set(stroker, glyph->edge, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    if (FT_Stroker_ParseOutline(stroker, &glyph->shape, false) ||
        FT_Stroker_GetCounts(stroker, &points, &contours) ||
        FT_Outline_New(stack->library, points, (FT_Int)contours, &glyph->border))
        return;
    glyph->border.n_points = glyph->border.n_contours = 0;
    FT_Stroker_Export(stroker, &glyph->border);
}

const struct glyph *font_stack_glyph(struct font_stack *stack, FT_Face font, FT_UInt index,
                                     int edge)
{
    struct glyph *glyph =
        &stack->glyphs[(index + hash_add(font->num_glyphs, edge)) % GLYPH_CACHE_SIZE];
    if (glyph->face == font && glyph->index == index && glyph->edge == edge)
        return glyph;
    glyph_finish(stack, glyph);
    *glyph = (struct glyph){font, index, .edge = edge};
    glyph->is_damaged = !load(stack, glyph);
    if (edge)
        add_border(stack, glyph);
    return glyph;
}

int font_stack_kerning(FT_Face font, FT_UInt left, FT_UInt right)
{
    FT_Vector kerning = {0};
    FT_Get_Kerning(font, left, right, FT_KERNING_UNSCALED, &kerning);
    return (int)lrintf(kerning.x * scale_of(font));
}

struct cached_width *font_stack_width_slot(struct font_stack *stack, uint64_t key)
{
    return &stack->widths[key % WIDTH_CACHE_SIZE];
}

void font_stack_rasterise(struct font_stack *stack, const FT_Outline *outline, FT_Vector at,
                          float pixels_per_unit, FT_SpanFunc spans, void *context)
{
    FT_Outline placed;
    copy_scaled(stack->library, outline, &placed, pixels_per_unit * SUBPIXELS);
    FT_Outline_Translate(&placed, lrintf(at.x * pixels_per_unit * SUBPIXELS),
                         lrintf(at.y * pixels_per_unit * SUBPIXELS));
    FT_Raster_Params params = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT,
        .gray_spans = spans,
        .user = context,
    };
    FT_Outline_Render(stack->library, &placed, &params);
    FT_Outline_Done(stack->library, &placed);
}
