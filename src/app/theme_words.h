// Connects a theme's words to the settings, levels and fonts, which the theme cannot see.
#pragma once

#include <stdio.h>

#include "games/level_cache.h"
#include "gfx/text/system_fonts.h"
#include "theme/theme.h"

// Gives the theme each setting's label and help, so that an owner can replace them.
void theme_words_add_settings(struct theme *theme);

// Writes the same as lines of service/words.ini, each commented out.
void theme_words_print_settings(FILE *file);

// Reports words and maps' titles with a letter that no font has, the theme's or an installed one.
// It may read the disk. As a side effect, `installed` has then found every font that they need.
void theme_words_check_letters(const struct theme *theme, struct level_cache *level_cache,
                               struct system_fonts *installed, struct problems *problems);
