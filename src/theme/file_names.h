// Matches, normalises and compares the names of a theme's files, ignoring letter case.
#pragma once

#include "base/text.h"

// Takes a pattern of fnmatch, which may have alternatives: "*.@(png|jpg)".
bool file_name_matches(const char *name, const char *pattern);

// Returns the name without its ending, in lower case.
struct text file_name_stem(const char *name);

// Returns the name in lower case, with each accent composed with its letter. A Mac may store them
// apart in a file's name, while the map that refers to the file does not.
struct text file_name_folded(const char *name);

// Recognises a camera's name, such as _DSC0412.jpg, whose _ does not mean "hidden".
bool file_name_is_from_camera(const char *name);

// Compares as strcmp does, but a run of digits by its value: 1, 2, 10.
int file_name_compare_naturally(const char *a, const char *b);
