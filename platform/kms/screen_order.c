#include "platform/kms/screen_order.h"

#include <stdlib.h>
#include <string.h>

#include "platform/kms/aspect.h"

// Wider than an ultrawide monitor's 21:9.
#define MARQUEE_ASPECT 2.5

enum kind { KIND_ACCESSORY, KIND_OTHER, KIND_MONITOR, KIND_LAPTOP };

struct order {
    const char *wanted;
    bool lid_shut;
    const struct card *cards;
    int most_pixels[CARDS_MAX]; // of any screen on each
};

static enum kind kind(const struct screen *screen)
{
    if (strstr(screen->card->place, "-usb-"))
        return KIND_ACCESSORY;
    switch (screen->connector->connector_type) {
    case DRM_MODE_CONNECTOR_eDP:
    case DRM_MODE_CONNECTOR_LVDS:
        return KIND_LAPTOP;
    case DRM_MODE_CONNECTOR_HDMIA:
    case DRM_MODE_CONNECTOR_HDMIB:
    case DRM_MODE_CONNECTOR_DisplayPort:
    case DRM_MODE_CONNECTOR_DVII:
    case DRM_MODE_CONNECTOR_DVID:
    case DRM_MODE_CONNECTOR_DVIA:
    case DRM_MODE_CONNECTOR_VGA:
        return KIND_MONITOR;
    case DRM_MODE_CONNECTOR_SPI:
        return KIND_ACCESSORY;
    default:
        return KIND_OTHER;
    }
}

static bool is_behind_lid(const struct screen *screen, const struct order *by)
{
    return by->lid_shut && (kind(screen) == KIND_LAPTOP ||
                            screen->connector->connector_type == DRM_MODE_CONNECTOR_DSI);
}

static bool is_marquee(const struct screen *screen)
{
    const drmModeConnector *connector = screen->connector;
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        const struct size size = aspect_square_size(connector, mode, ASPECT_AUTO);
        if (mode->type & (DRM_MODE_TYPE_PREFERRED | DRM_MODE_TYPE_USERDEF) &&
            MAX(size.width, size.height) > MIN(size.width, size.height) * MARQUEE_ASPECT)
            return true;
    }
    return false;
}

// Composite cannot tell whether anything is plugged in, so it yields to a connector that can.
static bool is_connected(const struct screen *screen)
{
    return screen->connector->connection == DRM_MODE_CONNECTED;
}

static int compare(const void *first, const void *second, void *context)
{
    const struct screen *a = first, *b = second;
    const struct order *by = context;
    const int advantages[] = {
        screen_is_present(a) - screen_is_present(b),
        screen_has_name(a, by->wanted) - screen_has_name(b, by->wanted),
        is_behind_lid(b, by) - is_behind_lid(a, by),
        is_connected(a) - is_connected(b),
        is_marquee(b) - is_marquee(a),
        (int)kind(a) - (int)kind(b),
        by->most_pixels[a->card - by->cards] - by->most_pixels[b->card - by->cards],
        strcmp(b->card->place, a->card->place),
        (int)b->connector->connector_id - (int)a->connector->connector_id,
    };
    for (int i = 0; i < COUNT_OF(advantages); i++)
        if (advantages[i])
            return advantages[i] > 0 ? -1 : 1;
    return 0;
}

void screens_sort(struct survey *survey, const char *wanted, bool lid_shut)
{
    struct order by = {wanted, lid_shut, survey->cards, {0}};
    for (int i = 0; i < survey->screen_count; i++) {
        const struct screen *screen = &survey->screens[i];
        // The kernel lists the preferred mode first.
        const drmModeModeInfo *mode = screen->connector->modes;
        int *most = &by.most_pixels[screen->card - survey->cards];
        if (screen_is_present(screen))
            *most = MAX(*most, mode->hdisplay * mode->vdisplay);
    }
    qsort_r(survey->screens, survey->screen_count, sizeof *survey->screens, compare, &by);
}
