#include "platform/kms/aspect.h"

#include <math.h>

#define TELEVISION (4.0f / 3)
#define UNNOTICED_DISTORTION 0.03f
// A screen states its size roughly, often in whole centimetres.
#define SIZE_TOLERANCE 0.1f

static bool is_near(float aspect, float other, float tolerance)
{
    return fabsf(aspect / other - 1) <= tolerance;
}

static float square_aspect(const drmModeModeInfo *mode)
{
    return (float)mode->hdisplay / mode->vdisplay;
}

// What HDMI tells the screen along with the mode, or zero.
static float signalled_aspect(const drmModeModeInfo *mode)
{
    switch (mode->flags & DRM_MODE_FLAG_PIC_AR_MASK) {
    case DRM_MODE_FLAG_PIC_AR_4_3:
        return TELEVISION;
    case DRM_MODE_FLAG_PIC_AR_16_9:
        return 16.0f / 9;
    case DRM_MODE_FLAG_PIC_AR_64_27:
        return 64.0f / 27;
    default:
        return 0;
    }
}

static bool has_television_line_rate(const drmModeModeInfo *mode)
{
    const float kilohertz = (float)mode->clock / MAX(mode->htotal, 1);
    return kilohertz >= 14.5f && kilohertz <= 16.8f;
}

static bool is_crt(const drmModeConnector *connector, const drmModeModeInfo *mode)
{
    switch (connector->connector_type) {
    case DRM_MODE_CONNECTOR_Composite:
    case DRM_MODE_CONNECTOR_SVIDEO:
        return true;
    case DRM_MODE_CONNECTOR_DSI:
    case DRM_MODE_CONNECTOR_eDP:
    case DRM_MODE_CONNECTOR_LVDS:
    case DRM_MODE_CONNECTOR_SPI:
        return false;
    default:
        // A small LCD can have a CRT's line rate too, but then its stated size fits its pixels.
        return has_television_line_rate(mode) &&
               !(connector->mmHeight && is_near((float)connector->mmWidth / connector->mmHeight,
                                                square_aspect(mode), SIZE_TOLERANCE));
    }
}

// Returns the width over the height.
static float picture_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode,
                            float aspect)
{
    const bool crt = is_crt(connector, mode);
    if (aspect == ASPECT_SQUARE_PIXELS)
        return square_aspect(mode);
    if (aspect != ASPECT_AUTO)
        return mode->vdisplay > mode->hdisplay && !crt ? 1 / aspect : aspect;
    if (signalled_aspect(mode) > 0)
        return signalled_aspect(mode);
    return crt ? TELEVISION : square_aspect(mode);
}

struct size aspect_square_size(const drmModeConnector *connector, const drmModeModeInfo *mode,
                               float aspect)
{
    const float shape = picture_aspect(connector, mode, aspect);
    if (is_near(shape, square_aspect(mode), UNNOTICED_DISTORTION))
        return mode_size(mode);
    return (struct size){(int)lroundf(mode->vdisplay * shape), mode->vdisplay};
}
