// Settings in the operator's language. The table's own English is used wherever the theme has no
// words for them.
#pragma once

#include "cabinet/scene.h"

// Returns the part of its name before the dot.
struct text setting_section(const struct setting *setting);

const char *setting_words_label(const struct cabinet *cabinet, const struct setting *setting);
const char *setting_words_help(const struct cabinet *cabinet, const struct setting *setting);

// Every game has settings with the same words, so for those this puts the game's title first.
struct text setting_words_with_game(const struct cabinet *cabinet, const struct setting *setting,
                                    const char *words);

// Takes a value as the file would have it.
struct text setting_words_value(const struct cabinet *cabinet, const char *value);

// The same, in the words that one setting has for its own values. It is never blank.
struct text setting_words_value_of(const struct cabinet *cabinet, const struct setting *setting,
                                   const char *value);

// The same for its value in `settings`. A sum of money is written in their currency.
struct text setting_words_value_in(const struct cabinet *cabinet, const struct setting *setting,
                                   const struct settings *settings);
