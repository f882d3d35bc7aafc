#include "gfx/text/shaping.h"

#include <hb.h>
#include <raqm.h>

#include "base/text.h"

enum { SOFT_HYPHEN = 0xad, FIRST_COMBINING_MARK = 0x300, HYPHEN = 0x2010, ELLIPSIS = 0x2026 };
enum { FIRST_BIDI_ISOLATE = 0x2066, LAST_BIDI_ISOLATE = 0x2069 };

// A line's characters, in the order that they were typed.
struct line_characters {
    int count;
    uint32_t codes[LINE_MAX_GLYPHS];
    const char *sources[LINE_MAX_GLYPHS];
    FT_Face fonts[LINE_MAX_GLYPHS];
    bool needs_shaping, is_pending;
    const char *missing;
};

// Latin letters and common punctuation need no shaping.
static bool is_simple(uint32_t code)
{
    return code < FIRST_COMBINING_MARK ? code != SOFT_HYPHEN : code >= HYPHEN && code <= ELLIPSIS;
}

static hb_unicode_general_category_t category_of(uint32_t code)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

static bool is_mark(uint32_t code)
{
    if (is_simple(code))
        return false;
    const hb_unicode_general_category_t category = category_of(code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

// Joiners, marks of direction, variation selectors and spaces of other widths.
static bool needs_no_glyph(uint32_t code)
{
    if (is_simple(code))
        return false;
    return category_of(code) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR ||
           (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0xe0100 && code <= 0xe01ef);
}

static void decode(const char *text, struct line_characters *line)
{
    line->count = 0;
    while (*text && line->count < LINE_MAX_GLYPHS) {
        const char *source = text;
        const uint32_t code = text_next_character(&text);
        // FriBidi 1.0.8 reads freed memory after some runs of these. They draw nothing.
        if (code >= FIRST_BIDI_ISOLATE && code <= LAST_BIDI_ISOLATE)
            continue;
        uint32_t composed;
        if (line->count && !is_simple(code) &&
            hb_unicode_compose(hb_unicode_funcs_get_default(), line->codes[line->count - 1], code,
                               &composed)) {
            line->codes[line->count - 1] = composed;
        } else {
            line->sources[line->count] = source;
            line->codes[line->count++] = code;
        }
    }
}

// Returns a font with all of a letter and its marks, or NULL. A change of font ends a run of
// shaping, so `before`, the font of the last letter, is kept where the theme has nothing better.
static FT_Face font_for_cluster(struct font_stack *stack, const uint32_t *codes, int count,
                                FT_Face before, bool *pending)
{
    FT_Face font = font_stack_added_font(stack, codes, count);
    if (before && (!font || codes[0] == ' ') && font_stack_font_has(stack, before, codes, count))
        return before;
    for (int i = 0; !font && i < count; i++) {
        FT_Face installed = font_stack_installed_font(stack, codes[i], pending);
        if (installed && font_stack_font_has(stack, installed, codes, count))
            font = installed;
    }
    return font;
}

static bool is_in_script(uint32_t code, hb_script_t script)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), code) == script;
}

// Our font has only part of some scripts: no Vietnamese letters, and of Greek only pi. So that no
// word mixes two fonts, one letter from an installed font moves the line's others to it.
static void unify_script(struct font_stack *stack, struct line_characters *line, hb_script_t script)
{
    FT_Face ours = font_stack_base_font(stack), installed = NULL;
    for (int i = 0; i < line->count && !installed; i++)
        if (line->fonts[i] != ours && is_in_script(line->codes[i], script) &&
            !font_stack_added_font(stack, &line->codes[i], 1))
            installed = line->fonts[i];
    for (int i = 0; i < line->count && installed; i++) {
        const uint32_t *code = &line->codes[i];
        const bool belongs =
            i > 0 && is_mark(*code) ? line->fonts[i - 1] == installed : is_in_script(*code, script);
        if (belongs && line->fonts[i] == ours && font_stack_font_has(stack, installed, code, 1))
            line->fonts[i] = installed;
    }
}

static void choose_fonts(struct font_stack *stack, struct line_characters *line)
{
    line->needs_shaping = line->is_pending = false;
    line->missing = NULL;
    for (int i = 0; i < line->count; i++)
        line->needs_shaping |= !is_simple(line->codes[i]);
    FT_Face before = NULL;
    for (int start = 0, end; start < line->count; start = end) {
        const uint32_t *codes = line->codes;
        for (end = start + 1;
             end < line->count && is_mark(codes[end]) && !needs_no_glyph(codes[end]);)
            end++;
        FT_Face font = before;
        if (!needs_no_glyph(codes[start])) {
            font = font_for_cluster(stack, codes + start, end - start,
                                    line->needs_shaping ? before : NULL, &line->is_pending);
            if (!font && !line->missing)
                line->missing = line->sources[start];
        }
        for (int i = start; i < end; i++)
            line->fonts[i] = font ? font : font_stack_base_font(stack);
        before = font;
    }
    unify_script(stack, line, HB_SCRIPT_LATIN);
    unify_script(stack, line, HB_SCRIPT_GREEK);
}

// The fast path, by advances and kerning alone. A running clock needs a new line every frame.
static void lay_out_simple(struct font_stack *stack, const struct line_characters *text,
                           struct shaped_line *line)
{
    for (int i = 0; i < text->count; i++) {
        FT_Face font = text->fonts[i];
        const FT_UInt index = FT_Get_Char_Index(font, text->codes[i]);
        if (i > 0 && font == text->fonts[i - 1])
            line->width += font_stack_kerning(font, line->glyphs[i - 1].index, index);
        line->glyphs[line->count++] = (struct placed_glyph){font, index, line->width, 0};
        line->width += font_stack_glyph(stack, font, index, 0)->advance;
    }
}

static int clamp_distance(int distance)
{
    return CLAMP(distance, -GLYPH_EXTENT_MAX, GLYPH_EXTENT_MAX);
}

static void lay_out_with_raqm(const struct line_characters *text, struct shaped_line *line)
{
    // ThreadSanitizer may report a race on HarfBuzz's list of languages. It is false: the list is
    // published by an atomic exchange, which it cannot see in an uninstrumented library.
    raqm_t *raqm = raqm_create();
    raqm_set_text(raqm, text->codes, text->count);
    for (int i = 0; i < text->count; i++)
        raqm_set_freetype_face_range(raqm, text->fonts[i], i, 1);
    size_t count = 0;
    const raqm_glyph_t *glyphs = raqm_layout(raqm) ? raqm_get_glyphs(raqm, &count) : NULL;
    for (size_t i = 0; i < MIN(count, (size_t)LINE_MAX_GLYPHS); i++) {
        line->glyphs[line->count++] = (struct placed_glyph){
            glyphs[i].ftface, glyphs[i].index, line->width + clamp_distance(glyphs[i].x_offset),
            clamp_distance(glyphs[i].y_offset)};
        line->width = MAX(line->width + clamp_distance(glyphs[i].x_advance), 0);
    }
    raqm_destroy(raqm);
}

bool shaping_shape_line(struct font_stack *stack, const char *text, struct shaped_line *line)
{
    struct line_characters characters;
    decode(text, &characters);
    choose_fonts(stack, &characters);
    line->count = line->width = 0;
    if (characters.is_pending)
        return false;
    if (characters.needs_shaping)
        lay_out_with_raqm(&characters, line);
    else
        lay_out_simple(stack, &characters, line);
    return true;
}

const char *shaping_find_missing(struct font_stack *stack, const char *text)
{
    struct line_characters characters;
    decode(text, &characters);
    choose_fonts(stack, &characters);
    return characters.missing;
}
