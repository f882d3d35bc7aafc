// The page that chooses audio.device from the outputs that the machine has, with a test tone.
#pragma once

#include "cabinet/service/page.h"

extern const struct page sound_output_page;

// Returns the present choice in plain words.
struct text sound_output_label(const struct cabinet *cabinet);

// Returns the words for the output that is playing, or for none.
struct text sound_output_playing(const struct cabinet *cabinet);
