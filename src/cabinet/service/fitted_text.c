#include "cabinet/service/fitted_text.h"

#include <string.h>

#include "base/text.h"
#include "cabinet/ui/widgets.h"
#include "gfx/text/line_break.h"

static const float LEADING = 1.8f; // in heights of a capital

float fitted_text_height(const struct stage *stage, const char *text, float size, float width)
{
    return (float)widget_count_lines(stage, text, size, width) * roundf(size * LEADING);
}

static float width_of(const struct stage *stage, const char *text, float size)
{
    return draw_text_width(&stage->view, text, (struct text_style){.size = size});
}

// Takes one line off the front of a text.
static struct text take_line(const struct stage *stage, const char **text, float size, float width)
{
    const int length = line_break(&stage->view, *text, size, width);
    const struct text line = text_format("%.*s", length, *text);
    *text += length + ((*text)[length] == ' ' || (*text)[length] == '\n');
    return line;
}

static int lines_in(struct rect area, float size)
{
    return MAX(1, (int)(area.height / roundf(size * LEADING)));
}

static bool fits(const struct stage *stage, const char *text, struct rect area, float size)
{
    for (int line = lines_in(area, size); line > 0 && *text; line--)
        if (width_of(stage, take_line(stage, &text, size, area.width).chars, size) > area.width)
            return false;
    return !*text;
}

static struct text with_ellipsis(const struct stage *stage, const char *line, float size,
                                 float width)
{
    int length = (int)strlen(line);
    while (length && width_of(stage, text_format("%.*s…", length, line).chars, size) > width)
        do
            length--;
        while (length && (line[length] & 0xc0) == 0x80);
    return text_format("%.*s…", length, line);
}

void fitted_text_draw(const struct stage *stage, const char *text, struct rect area, float size,
                      const char *fill, enum align align)
{
    while (size > SMALLEST_TEXT && !fits(stage, text, area, size))
        size = fmaxf(SMALLEST_TEXT, size - 1);
    const float leading = roundf(size * LEADING);
    const int lines = MIN(lines_in(area, size), widget_count_lines(stage, text, size, area.width));
    vec2 at = rect_point(area, align == ALIGN_LEFT ? 0 : align == ALIGN_RIGHT ? 1 : 0.5f, 0.5f);
    at.y -= (float)(lines - 1) * leading / 2;
    for (int left = lines; left > 0; left--) {
        struct text line = take_line(stage, &text, size, area.width);
        if ((left == 1 && *text) || width_of(stage, line.chars, size) > area.width)
            line = with_ellipsis(stage, line.chars, size, area.width);
        widget_label(stage, line.chars, at, size, fill, align, 0);
        at.y += leading;
    }
}
