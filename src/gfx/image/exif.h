// What a camera's EXIF data says about how to show its picture.
#pragma once

#include "base/pixel.h"

struct exif {
    bool mirrored;      // left to right, before it is turned
    enum rotation turn; // that stands it upright
    bool adobe_rgb;     // cameras say this here, and embed no profile
};

// Reads the data from its TIFF header on. What is missing or damaged is left zero.
struct exif exif_parse(const uint8_t *bytes, size_t size);
