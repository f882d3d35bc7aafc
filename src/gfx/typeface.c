#include "gfx/typeface.h"

#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

enum { MOST_FACES = 4, KEPT_GLYPHS = 512, KEPT_WIDTHS = 512, SUBPIXELS = 64, FIXED_ONE = 0x10000 };

// Of the em, for a font with no H to measure.
static const float USUAL_CAPITAL = 0.7f;

struct typeface {
    FT_Library library;
    FT_Stroker stroker;
    FT_Face faces[MOST_FACES];
    int count;
    struct system_fonts *installed;
    FT_Face installed_faces[SYSTEM_FONTS_MAX]; // opened as they are needed
    bool never_waits;
    // Both by a hash, the newest staying.
    struct glyph glyphs[KEPT_GLYPHS];
    struct kept_width widths[KEPT_WIDTHS];
};

struct typeface *typeface_create(void)
{
    struct typeface *typeface = allocate(1, sizeof *typeface);
    if (FT_Init_FreeType(&typeface->library) ||
        FT_Stroker_New(typeface->library, &typeface->stroker))
        abort();
    return typeface;
}

static void forget(struct typeface *typeface, struct glyph *glyph)
{
    FT_Outline_Done(typeface->library, &glyph->shape);
    FT_Outline_Done(typeface->library, &glyph->border);
}

void typeface_destroy(struct typeface *typeface)
{
    for (int i = 0; i < KEPT_GLYPHS; i++)
        forget(typeface, &typeface->glyphs[i]);
    FT_Stroker_Done(typeface->stroker);
    FT_Done_FreeType(typeface->library);
    free(typeface);
}

// Sizes the face so that FreeType's 64ths of a pixel, in which Raqm answers, are TYPEFACE_UNITS.
static bool size_by_capitals(FT_Face face)
{
    const FT_UInt capital = FT_Get_Char_Index(face, 'H');
    if (!FT_IS_SCALABLE(face) || FT_Load_Glyph(face, capital, FT_LOAD_NO_SCALE))
        return false;
    const float height = face->glyph->metrics.horiBearingY,
                usual = USUAL_CAPITAL * face->units_per_EM;
    const float scale = TYPEFACE_UNITS / (capital && height > usual / 4 ? height : usual);
    FT_Size_RequestRec size = {FT_SIZE_REQUEST_TYPE_SCALES, .height = lrintf(scale * FIXED_ONE)};
    return FT_Request_Size(face, &size) == 0;
}

// Returns TYPEFACE_UNITS for each of the face's own units.
static float scale_of(FT_Face face)
{
    return (float)face->size->metrics.y_scale / FIXED_ONE;
}

static FT_Face open_face(struct typeface *typeface, const char *path, int index,
                         struct error *error)
{
    FT_Face face;
    if (FT_New_Face(typeface->library, path, index, &face)) {
        error_set(error, "%s: cannot be read as a TrueType or OpenType font", path);
        return NULL;
    }
    if (size_by_capitals(face))
        return face;
    FT_Done_Face(face);
    error_set(error, "%s: is damaged, or is a font of pictures and not outlines", path);
    return NULL;
}

bool typeface_add(struct typeface *typeface, const char *path, struct error *error)
{
    if (typeface->count == MOST_FACES)
        return failure(error, "%s: is one font more than the limit of %d", path, MOST_FACES);
    FT_Face face = open_face(typeface, path, 0, error);
    if (!face)
        return false;
    typeface->faces[typeface->count++] = face;
    memset(typeface->widths, 0, sizeof typeface->widths);
    return true;
}

void typeface_fall_back_on(struct typeface *typeface, struct system_fonts *installed)
{
    typeface->installed = installed;
}

void typeface_never_wait(struct typeface *typeface)
{
    typeface->never_waits = true;
}

bool typeface_font_has(struct typeface *typeface, FT_Face font, const uint32_t *characters,
                       int count)
{
    for (int i = 0; i < count; i++) {
        const FT_UInt index = FT_Get_Char_Index(font, characters[i]);
        if (!index || typeface_glyph(typeface, font, index, 0)->is_damaged)
            return false;
    }
    return true;
}

FT_Face typeface_added_font(struct typeface *typeface, const uint32_t *characters, int count)
{
    for (int i = typeface->count - 1; i >= 0; i--)
        if (typeface_font_has(typeface, typeface->faces[i], characters, count))
            return typeface->faces[i];
    return NULL;
}

FT_Face typeface_installed_font(struct typeface *typeface, uint32_t character, bool *pending)
{
    if (!typeface->installed)
        return NULL;
    const int number = typeface->never_waits ? system_fonts_request(typeface->installed, character)
                                             : system_fonts_find(typeface->installed, character);
    *pending |= number == FONT_PENDING;
    if (number < 0)
        return NULL;
    FT_Face *face = &typeface->installed_faces[number];
    if (!*face) {
        const struct font_file file = system_fonts_file(typeface->installed, number);
        struct error shown_as_a_missing_letter;
        *face = open_face(typeface, file.path, file.index, &shown_as_a_missing_letter);
    }
    return *face;
}

FT_Face typeface_base_font(const struct typeface *typeface)
{
    return typeface->faces[0];
}

static void copy_scaled(FT_Library library, const FT_Outline *from, FT_Outline *to, float scale)
{
    const FT_Fixed factor = lrintf(scale * FIXED_ONE);
    FT_Outline_New(library, from->n_points, from->n_contours, to);
    FT_Outline_Copy(from, to);
    FT_Outline_Transform(to, &(FT_Matrix){factor, 0, 0, factor});
}

static bool load(struct typeface *typeface, struct glyph *glyph)
{
    FT_Face face = glyph->face;
    if (FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_SCALE))
        return false;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    const FT_Pos advance = face->glyph->advance.x;
    const FT_Pos reach = MAX(MAX(box.xMax, box.yMax), -MIN(box.xMin, box.yMin));
    if (advance < 0 || MAX(reach, advance) * scale_of(face) > GLYPH_MAX_REACH)
        return false;
    glyph->advance = (int)lrintf(advance * scale_of(face));
    copy_scaled(typeface->library, &face->glyph->outline, &glyph->shape, scale_of(face));
    return true;
}

static void add_border(struct typeface *typeface, struct glyph *glyph)
{
    FT_Stroker stroker = typeface->stroker;
    FT_UInt points, contours;
    FT_Stroker_Set(stroker, glyph->edge, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    if (FT_Stroker_ParseOutline(stroker, &glyph->shape, false) ||
        FT_Stroker_GetCounts(stroker, &points, &contours) ||
        FT_Outline_New(typeface->library, points, (FT_Int)contours, &glyph->border))
        return;
    glyph->border.n_points = glyph->border.n_contours = 0;
    FT_Stroker_Export(stroker, &glyph->border);
}

const struct glyph *typeface_glyph(struct typeface *typeface, FT_Face font, FT_UInt index, int edge)
{
    struct glyph *glyph =
        &typeface->glyphs[(index + hash_add(font->num_glyphs, edge)) % KEPT_GLYPHS];
    if (glyph->face == font && glyph->index == index && glyph->edge == edge)
        return glyph;
    forget(typeface, glyph);
    *glyph = (struct glyph){font, index, .edge = edge};
    glyph->is_damaged = !load(typeface, glyph);
    if (edge)
        add_border(typeface, glyph);
    return glyph;
}

int typeface_kerning(FT_Face font, FT_UInt left, FT_UInt right)
{
    FT_Vector kerning = {0};
    FT_Get_Kerning(font, left, right, FT_KERNING_UNSCALED, &kerning);
    return (int)lrintf(kerning.x * scale_of(font));
}

struct kept_width *typeface_kept_width(struct typeface *typeface, uint64_t key)
{
    return &typeface->widths[key % KEPT_WIDTHS];
}

void typeface_raster(struct typeface *typeface, const FT_Outline *outline, FT_Vector at,
                     float pixels_per_unit, FT_SpanFunc spans, void *context)
{
    FT_Outline placed;
    copy_scaled(typeface->library, outline, &placed, pixels_per_unit * SUBPIXELS);
    FT_Outline_Translate(&placed, lrintf(at.x * pixels_per_unit * SUBPIXELS),
                         lrintf(at.y * pixels_per_unit * SUBPIXELS));
    FT_Raster_Params params = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT,
        .gray_spans = spans,
        .user = context,
    };
    FT_Outline_Render(typeface->library, &placed, &params);
    FT_Outline_Done(typeface->library, &placed);
}
