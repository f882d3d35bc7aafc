#include "gfx/image/colour_profile.h"

#include <endian.h>

const struct chromaticities SRGB_CHROMATICITIES = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

cmsHPROFILE colour_profile_create(struct chromaticities at, double gamma)
{
    enum { SRGB_CURVE_TYPE = 4 };
    static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve = gamma > 0
                              ? cmsBuildGamma(NULL, gamma)
                              : cmsBuildParametricToneCurve(NULL, SRGB_CURVE_TYPE, srgb_curve);
    const cmsCIExyYTRIPLE primaries = {
        {at.red_x, at.red_y, 1}, {at.green_x, at.green_y, 1}, {at.blue_x, at.blue_y, 1}};
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){at.white_x, at.white_y, 1}, &primaries,
                                              (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

cmsHPROFILE colour_profile_adobe_rgb(void)
{
    return colour_profile_create(
        (struct chromaticities){0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}, 563.0 / 256);
}

cmsHTRANSFORM colour_transform_create(cmsHPROFILE profile, cmsUInt32Number format)
{
    if (!profile)
        return NULL;
    // lcms would put 16-bit and grey samples through a coarse table, and dark colours would be off.
    cmsUInt32Number flags = T_BYTES(format) == 2 ? cmsFLAGS_NOOPTIMIZE : 0;
    if (cmsGetColorSpace(profile) == cmsSigGrayData && T_COLORSPACE(format) == PT_RGB) {
        format = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(T_EXTRA(format) + 2) |
                 BYTES_SH(T_BYTES(format)) | ENDIAN16_SH(T_ENDIAN16(format));
        flags |= cmsFLAGS_GRIDPOINTS(255);
    }
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = cmsCreateTransform(
        profile, format, srgb, BYTE_ORDER == LITTLE_ENDIAN ? TYPE_BGRA_8 : TYPE_ARGB_8,
        INTENT_RELATIVE_COLORIMETRIC, flags | cmsFLAGS_BLACKPOINTCOMPENSATION);
    cmsCloseProfile(srgb);
    cmsCloseProfile(profile);
    return transform;
}
