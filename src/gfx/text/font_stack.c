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

// Of the em, for a font with no H to measure.
static const float USUAL_CAPITAL = 0.7f;

struct font_stack {
    FT_Library library;
    FT_Stroker stroker;
    FT_Face faces[FACES_MAX];
    int count;
    struct system_fonts *installed;
    FT_Face installed_faces[SYSTEM_FONTS_MAX]; // opened as they are needed
    bool is_nonblocking;
    // Both by a hash, the newest staying.
    struct glyph glyphs[GLYPH_CACHE_SIZE];
    struct cached_width widths[WIDTH_CACHE_SIZE];
};

struct font_stack *font_stack_create(void)
{
    struct font_stack *font_stack = allocate(1, sizeof *font_stack);
    if (FT_Init_FreeType(&font_stack->library) ||
        FT_Stroker_New(font_stack->library, &font_stack->stroker))
        abort();
    return font_stack;
}

static void glyph_finish(struct font_stack *font_stack, struct glyph *glyph)
{
    FT_Outline_Done(font_stack->library, &glyph->shape);
    FT_Outline_Done(font_stack->library, &glyph->border);
}

void font_stack_destroy(struct font_stack *font_stack)
{
    for (int i = 0; i < GLYPH_CACHE_SIZE; i++)
        glyph_finish(font_stack, &font_stack->glyphs[i]);
    FT_Stroker_Done(font_stack->stroker);
    FT_Done_FreeType(font_stack->library);
    free(font_stack);
}

// Sizes the face so that FreeType's 64ths of a pixel, in which Raqm answers, are FONT_UNITS.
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

static FT_Face open_face(struct font_stack *font_stack, const char *path, int index,
                         struct error *error)
{
    FT_Face face;
    if (FT_New_Face(font_stack->library, path, index, &face)) {
        error_set(error, "%s: cannot be read as a TrueType or OpenType font", path);
        return NULL;
    }
    if (size_by_capitals(face))
        return face;
    FT_Done_Face(face);
    error_set(error, "%s: is damaged, or is a font of pictures and not outlines", path);
    return NULL;
}

bool font_stack_add(struct font_stack *font_stack, const char *path, struct error *error)
{
    if (font_stack->count == FACES_MAX)
        return failure(error, "%s: is one font more than the limit of %d", path, FACES_MAX);
    FT_Face face = open_face(font_stack, path, 0, error);
    if (!face)
        return false;
    font_stack->faces[font_stack->count++] = face;
    memset(font_stack->widths, 0, sizeof font_stack->widths);
    return true;
}

void font_stack_set_fallback(struct font_stack *font_stack, struct system_fonts *installed)
{
    font_stack->installed = installed;
}

void font_stack_set_nonblocking(struct font_stack *font_stack)
{
    font_stack->is_nonblocking = true;
}

bool font_stack_font_has(struct font_stack *font_stack, FT_Face font, const uint32_t *characters,
                         int count)
{
    for (int i = 0; i < count; i++) {
        const FT_UInt index = FT_Get_Char_Index(font, characters[i]);
        if (!index || font_stack_glyph(font_stack, font, index, 0)->is_damaged)
            return false;
    }
    return true;
}

FT_Face font_stack_added_font(struct font_stack *font_stack, const uint32_t *characters, int count)
{
    for (int i = font_stack->count - 1; i >= 0; i--)
        if (font_stack_font_has(font_stack, font_stack->faces[i], characters, count))
            return font_stack->faces[i];
    return NULL;
}

FT_Face font_stack_installed_font(struct font_stack *font_stack, uint32_t character, bool *pending)
{
    if (!font_stack->installed)
        return NULL;
    const int number = font_stack->is_nonblocking
                           ? system_fonts_request(font_stack->installed, character)
                           : system_fonts_find(font_stack->installed, character);
    *pending |= number == FONT_PENDING;
    if (number < 0)
        return NULL;
    FT_Face *face = &font_stack->installed_faces[number];
    if (!*face) {
        const struct font_file file = system_fonts_file(font_stack->installed, number);
        struct error shown_as_a_missing_letter;
        *face = open_face(font_stack, file.path, file.index, &shown_as_a_missing_letter);
    }
    return *face;
}

FT_Face font_stack_base_font(const struct font_stack *font_stack)
{
    return font_stack->faces[0];
}

static void copy_scaled(FT_Library library, const FT_Outline *from, FT_Outline *to, float scale)
{
    const FT_Fixed factor = lrintf(scale * FIXED_ONE);
    FT_Outline_New(library, from->n_points, from->n_contours, to);
    FT_Outline_Copy(from, to);
    FT_Outline_Transform(to, &(FT_Matrix){factor, 0, 0, factor});
}

static bool load(struct font_stack *font_stack, struct glyph *glyph)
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
    copy_scaled(font_stack->library, &face->glyph->outline, &glyph->shape, scale_of(face));
    return true;
}

static void add_border(struct font_stack *font_stack, struct glyph *glyph)
{
    FT_Stroker stroker = font_stack->stroker;
    FT_UInt points, contours;
    FT_Stroker_Set(stroker, glyph->edge, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    if (FT_Stroker_ParseOutline(stroker, &glyph->shape, false) ||
        FT_Stroker_GetCounts(stroker, &points, &contours) ||
        FT_Outline_New(font_stack->library, points, (FT_Int)contours, &glyph->border))
        return;
    glyph->border.n_points = glyph->border.n_contours = 0;
    FT_Stroker_Export(stroker, &glyph->border);
}

const struct glyph *font_stack_glyph(struct font_stack *font_stack, FT_Face font, FT_UInt index,
                                     int edge)
{
    struct glyph *glyph =
        &font_stack->glyphs[(index + hash_add(font->num_glyphs, edge)) % GLYPH_CACHE_SIZE];
    if (glyph->face == font && glyph->index == index && glyph->edge == edge)
        return glyph;
    glyph_finish(font_stack, glyph);
    *glyph = (struct glyph){font, index, .edge = edge};
    glyph->is_damaged = !load(font_stack, glyph);
    if (edge)
        add_border(font_stack, glyph);
    return glyph;
}

int font_stack_kerning(FT_Face font, FT_UInt left, FT_UInt right)
{
    FT_Vector kerning = {0};
    FT_Get_Kerning(font, left, right, FT_KERNING_UNSCALED, &kerning);
    return (int)lrintf(kerning.x * scale_of(font));
}

struct cached_width *font_stack_width_slot(struct font_stack *font_stack, uint64_t key)
{
    return &font_stack->widths[key % WIDTH_CACHE_SIZE];
}

void font_stack_rasterise(struct font_stack *font_stack, const FT_Outline *outline, FT_Vector at,
                          float pixels_per_unit, FT_SpanFunc spans, void *context)
{
    FT_Outline placed;
    copy_scaled(font_stack->library, outline, &placed, pixels_per_unit * SUBPIXELS);
    FT_Outline_Translate(&placed, lrintf(at.x * pixels_per_unit * SUBPIXELS),
                         lrintf(at.y * pixels_per_unit * SUBPIXELS));
    FT_Raster_Params params = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT,
        .gray_spans = spans,
        .user = context,
    };
    FT_Outline_Render(font_stack->library, &placed, &params);
    FT_Outline_Done(font_stack->library, &placed);
}
