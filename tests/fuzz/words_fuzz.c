// The input is an owner's words.ini and colours.ini. The words are then filled in and drawn.
#include <string.h>

#include "fuzz.h"
#include "gfx/draw.h"
#include "gfx/text/line_break.h"

static const char OUR_WORDS[] = "title = RACE\nlap = LAP {1}/{2}\n";
static const char OUR_COLOURS[] = "accent = #ff8a3d\nghost = #8fe0ff70\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_file("ours/race/words.ini", (const uint8_t *)OUR_WORDS, strlen(OUR_WORDS));
    fuzz_file("ours/race/colours.ini", (const uint8_t *)OUR_COLOURS, strlen(OUR_COLOURS));
    fuzz_file("theirs/race/words.ini", bytes, size);
    fuzz_file("theirs/race/colours.ini", bytes, size);
    struct theme *theme = theme_create("ours", "./theirs", &(struct problems){0});

    const struct view view =
        renderer_begin(fuzz_assets(fuzz_share())->renderer, 96, 64, ROTATION_0);
    const char *title = theme_word(theme, "race/title");
    const struct text_style style = {.size = 40,
                                     .fill = theme_colour(theme, "race/accent"),
                                     .outline = theme_colour(theme, "race/ghost"),
                                     .max_width = 400};
    draw_text(&view, title, vec(360, 100), style);
    draw_text(&view, text_fill(theme_word(theme, "race/lap"), title, title).chars, vec(360, 200),
              style);
    const int length = line_break(&view, title, style.size, style.max_width);
    assert(text_is_utf8(text_format("%.*s", length, title).chars));
    theme_destroy(theme);
    return 0;
}
