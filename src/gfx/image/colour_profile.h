// Converts a file's colours to sRGB, which screens are taken to show.
#pragma once

#include <lcms2.h>

#include "base/pixel.h"

// Where white and the three primaries lie, as CIE x and y.
struct chromaticities {
    double white_x, white_y, red_x, red_y, green_x, green_y, blue_x, blue_y;
};

extern const struct chromaticities SRGB_CHROMATICITIES;

// Returns an RGB profile in which light is the stored value to the power of `gamma`, or follows
// sRGB's curve if that is zero. Returns NULL if the numbers make no sense.
cmsHPROFILE colour_profile_create(struct chromaticities at, double gamma);

cmsHPROFILE colour_profile_adobe_rgb(void);

// Closes `profile`, and returns a transform from samples in lcms's `format` to `colour` values,
// whose alpha it leaves alone. With a grey profile it reads the first sample of each RGB pixel.
// Returns NULL if the profile is NULL or does not suit the samples: browsers ignore such a one too.
cmsHTRANSFORM colour_transform_create(cmsHPROFILE profile, cmsUInt32Number format);
