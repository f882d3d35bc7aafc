// Parses the .sound and .song text that docs/synth.md describes into a score.
#pragma once

#include "tools/synth/score.h"

// Reads files as if they were one, or fails with "FILE:LINE: cause". Finish the score either way.
bool parse_files(struct synth_score *score, const char *const *paths, int count,
                 struct error *error);
