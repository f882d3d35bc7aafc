// Finds where text may be wrapped or cut: at a space, or between the letters of Chinese and
// Japanese, which have none.
#pragma once

struct view;

// Returns how many bytes of the text fit in `width` at a size, up to a place where it may break.
// If nothing fits, that is the first such place. A newline always ends the line.
int line_break(const struct view *view, const char *text, float size, float width);
