// Writes JPEG files as cameras and editors do.
#pragma once

#include <stdio.h>

#include <jpeglib.h>
#include <lcms2.h>

#include "base/text.h"

struct photo {
    int width, height;
    J_COLOR_SPACE space; // as stored; zero is YCbCr
    // The samples of its quarters, in reading order: grey, RGB, or inks with 255 for none.
    uint8_t quarters[4][4];
    int noise; // is added to each sample, up to this much
    bool progressive;
    int orientation;     // in its EXIF, if not zero
    bool says_adobe_rgb; // likewise
    cmsHPROFILE profile; // is embedded, and closed
};

// Returns the path of the new scratch file.
struct text photo_write(const char *name, struct photo photo);

// Closes a profile, and returns its bytes for the caller to free.
uint8_t *photo_profile_bytes(cmsHPROFILE profile, uint32_t *size);
