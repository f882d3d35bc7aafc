#include "platform/kms/modes.h"

#include <math.h>
#include <stdlib.h>

enum { SAME_SHAPE_PERCENT = 3, SMOOTH_HERTZ = 47, LEAST_HERTZ = 10, MOST_HERTZ = 1000 };

// 120 Hz, with room for timings that come out a little under it.
enum { HIGH_REFRESH_HERTZ = 118 };

// 1280x720 is still a fair picture on a 4K screen.
enum { MOST_TIMES_SMALLER = 3 };

// Three for each field, as on television.
enum { INTERLACED_SYNC_LINES = 6 };

#define TV_ASPECT (4.0f / 3)
#define UNNOTICED_DISTORTION 0.03f
// A screen states its size roughly, often in whole centimetres.
#define SIZE_TOLERANCE 0.1f

enum mode_motion { MOTION_JERKY, MOTION_INTERLACED, MOTION_SMOOTH, MOTION_ONE_TICK_A_FRAME };

struct mode_ranking {
    drmModeModeInfo native;
    struct mode_request request;
};

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

static double hertz(const drmModeModeInfo *mode)
{
    const double fields = is_interlaced(mode) ? 2 : 1;
    const double scans = (mode->flags & DRM_MODE_FLAG_DBLSCAN ? 2 : 1) * MAX(mode->vscan, 1);
    const double rate = mode->clock * 1000.0 * fields / MAX(scans * mode->htotal * mode->vtotal, 1);
    // Virtual screens may give no timings, and most SPI panels give a dummy clock of 1 kHz.
    return rate >= LEAST_HERTZ && rate <= MOST_HERTZ ? rate : TICKS_PER_SECOND;
}

nanos mode_period(const drmModeModeInfo *mode)
{
    return llround(SECOND / hertz(mode));
}

struct text mode_name(const drmModeModeInfo *mode)
{
    return text_format("%dx%d%s@%.0f", mode->hdisplay, mode->vdisplay,
                       is_interlaced(mode) ? "i" : "", hertz(mode));
}

struct size mode_size(const drmModeModeInfo *mode)
{
    return (struct size){mode->hdisplay, mode->vdisplay};
}

bool mode_matches(const drmModeModeInfo *mode, struct mode_request request)
{
    return size_equal(mode_size(mode), request.size) &&
           (!request.interlaced || is_interlaced(mode)) &&
           (!request.hertz || fabs(hertz(mode) - request.hertz) <= 0.5);
}

// A full name, as the menu lists it, prefers the progressive mode to an interlaced one like it.
static bool is_named(const drmModeModeInfo *mode, struct mode_request request)
{
    return mode_matches(mode, request) && request.hertz &&
           request.interlaced == is_interlaced(mode);
}

bool mode_is_user_defined(const drmModeModeInfo *mode)
{
    return mode->type & DRM_MODE_TYPE_USERDEF;
}

void modes_interlace_user_defined(drmModeModeInfo *modes, int count)
{
    drmModeModeInfo *user_mode = modes;
    while (user_mode < modes + count && !mode_is_user_defined(user_mode))
        user_mode++;
    if (user_mode == modes + count || is_interlaced(user_mode))
        return;
    const struct mode_request twin = {mode_size(user_mode), (float)hertz(user_mode), true};
    for (int i = 0; i < count; i++) {
        if (mode_matches(&modes[i], twin)) {
            user_mode->type &= ~DRM_MODE_TYPE_USERDEF;
            modes[i].type |= DRM_MODE_TYPE_USERDEF;
            return;
        }
    }
    user_mode->flags |= DRM_MODE_FLAG_INTERLACE;
    user_mode->clock /= 2;
    user_mode->vtotal |= 1;
    user_mode->vsync_end = MIN(user_mode->vsync_start + INTERLACED_SYNC_LINES, user_mode->vtotal);
}

static enum mode_motion motion(const drmModeModeInfo *mode)
{
    if (hertz(mode) < SMOOTH_HERTZ)
        return MOTION_JERKY;
    if (is_interlaced(mode))
        return MOTION_INTERLACED;
    return fabs(hertz(mode) / TICKS_PER_SECOND - 1) <= 0.01 ? MOTION_ONE_TICK_A_FRAME
                                                            : MOTION_SMOOTH;
}

static bool is_within(const drmModeModeInfo *mode, const drmModeModeInfo *other)
{
    return mode->hdisplay <= other->hdisplay && mode->vdisplay <= other->vdisplay;
}

static bool can_replace(const drmModeModeInfo *mode, const drmModeModeInfo *native)
{
    const int64_t across = (int64_t)mode->hdisplay * native->vdisplay;
    const int64_t down = (int64_t)mode->vdisplay * native->hdisplay;
    return llabs(across - down) * 100 <= down * SAME_SHAPE_PERCENT && is_within(mode, native) &&
           mode->vdisplay * MOST_TIMES_SMALLER >= native->vdisplay;
}

static double off_rate(const drmModeModeInfo *mode, struct mode_request request)
{
    return fabs(hertz(mode) - (request.hertz ? request.hertz : TICKS_PER_SECOND));
}

static int compare(const void *first, const void *second, void *context)
{
    const drmModeModeInfo *a = first, *b = second;
    const struct mode_ranking *by = context;
    const double advantages[] = {
        is_named(a, by->request) - is_named(b, by->request),
        mode_matches(a, by->request) - mode_matches(b, by->request),
        mode_is_user_defined(a) - mode_is_user_defined(b),
        can_replace(a, &by->native) - can_replace(b, &by->native),
        is_within(a, &by->native) - is_within(b, &by->native),
        (int)motion(a) - (int)motion(b),
        (double)a->hdisplay * a->vdisplay - (double)b->hdisplay * b->vdisplay,
        off_rate(b, by->request) - off_rate(a, by->request),
        (int)(a->type & DRM_MODE_TYPE_PREFERRED) - (int)(b->type & DRM_MODE_TYPE_PREFERRED),
        // A TV may list 1920x1080 a second time, to be stretched to 64:27.
        (int)(b->flags & DRM_MODE_FLAG_PIC_AR_MASK) - (int)(a->flags & DRM_MODE_FLAG_PIC_AR_MASK),
    };
    for (int i = 0; i < COUNT_OF(advantages); i++)
        if (advantages[i] != 0)
            return advantages[i] > 0 ? -1 : 1;
    return 0;
}

void modes_rank(drmModeModeInfo *modes, int count, struct mode_request request)
{
    struct mode_ranking by = {modes[0], request};
    for (int i = 1; i < count; i++)
        if (modes[i].type & ~by.native.type & DRM_MODE_TYPE_PREFERRED)
            by.native = modes[i];
    qsort_r(modes, count, sizeof *modes, compare, &by);
}

int modes_smaller(const drmModeModeInfo *modes, int count, struct size limit)
{
    int chosen = 0;
    for (int i = 1; i < count; i++) {
        const struct size size = mode_size(&modes[chosen]);
        if (size_equal(size_within(size, limit), size))
            break;
        if (can_replace(&modes[i], &modes[0]) && motion(&modes[i]) >= motion(&modes[0]) &&
            modes[i].vdisplay < size.height)
            chosen = i;
    }
    return chosen;
}

struct size size_within(struct size size, struct size limit)
{
    const double scale =
        fmin((double)MAX(limit.width, limit.height) / MAX(size.width, size.height),
             (double)MIN(limit.width, limit.height) / MIN(size.width, size.height));
    if (scale <= 0 || scale >= 1)
        return size;
    return (struct size){(int)lround(size.width * scale), (int)lround(size.height * scale)};
}

bool size_equal(struct size a, struct size b)
{
    return a.width == b.width && a.height == b.height;
}

static bool is_near(float aspect, float other, float tolerance)
{
    return fabsf(aspect / other - 1) <= tolerance;
}

static float square_aspect(const drmModeModeInfo *mode)
{
    return (float)mode->hdisplay / mode->vdisplay;
}

// The aspect that HDMI signals along with the mode, or zero.
static float signalled_aspect(const drmModeModeInfo *mode)
{
    switch (mode->flags & DRM_MODE_FLAG_PIC_AR_MASK) {
    case DRM_MODE_FLAG_PIC_AR_4_3:
        return TV_ASPECT;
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
    return crt ? TV_ASPECT : square_aspect(mode);
}

struct size mode_square_size(const drmModeConnector *connector, const drmModeModeInfo *mode,
                             float aspect)
{
    const float shape = picture_aspect(connector, mode, aspect);
    if (is_near(shape, square_aspect(mode), UNNOTICED_DISTORTION))
        return mode_size(mode);
    return (struct size){(int)lroundf(mode->vdisplay * shape), mode->vdisplay};
}

const drmModeModeInfo *modes_high_refresh(const drmModeConnector *connector,
                                          struct mode_request request)
{
    const drmModeModeInfo *first = connector->modes, *chosen = NULL;
    if (request.size.width || mode_is_user_defined(first) || hertz(first) >= HIGH_REFRESH_HERTZ)
        return NULL;
    const struct size picture = mode_square_size(connector, first, ASPECT_AUTO);
    for (const drmModeModeInfo *mode = first; mode < first + connector->count_modes; mode++)
        if (hertz(mode) >= HIGH_REFRESH_HERTZ && !is_interlaced(mode) &&
            size_equal(mode_size(mode), mode_size(first)) &&
            size_equal(mode_square_size(connector, mode, ASPECT_AUTO), picture) &&
            (!chosen || hertz(mode) < hertz(chosen)))
            chosen = mode;
    return chosen;
}
