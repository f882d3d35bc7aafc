#include "gfx/text/line_break.h"

#include <hb.h>

#include "base/text.h"
#include "gfx/draw.h"

// Chinese and Japanese may break before any letter, but not before a mark or punctuation.
static bool may_begin_line(uint32_t code)
{
    if (code < 0x80)
        return false;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

int line_break(const struct view *view, const char *text, float size, float width)
{
    int breaks[sizeof(struct text)], count = 0;
    const char *next = text;
    for (uint32_t before = ' '; *next && *next != '\n' && count < COUNT_OF(breaks) - 1;) {
        const int offset = (int)(next - text);
        const uint32_t code = text_next_character(&next);
        if (before != ' ' && (code == ' ' || may_begin_line(code)))
            breaks[count++] = offset;
        before = code;
    }
    breaks[count] = (int)(next - text);

    int fitting = 0;
    for (int last = count; fitting < last;) {
        const int middle = (fitting + last + 1) / 2;
        if (draw_text_width(view, text_format("%.*s", breaks[middle], text).chars,
                            (struct text_style){.size = size}) <= width)
            fitting = middle;
        else
            last = middle - 1;
    }
    return breaks[fitting];
}
