#include "platform/kms/connector_order.h"

#include <stdlib.h>
#include <string.h>

#include "platform/kms/aspect.h"

// Wider than an ultrawide monitor's 21:9.
#define MARQUEE_ASPECT 2.5

enum connector_kind { KIND_ACCESSORY, KIND_OTHER, KIND_MONITOR, KIND_LAPTOP };

struct connector_ranking {
    const char *wanted;
    bool lid_shut;
    const struct drm_card *cards;
    int most_pixels[CARDS_MAX]; // of any screen on each
};

static enum connector_kind kind(const struct connector *connector)
{
    if (strstr(connector->card->bus_path, "-usb-"))
        return KIND_ACCESSORY;
    switch (connector->drm->connector_type) {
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

static bool is_behind_lid(const struct connector *connector, const struct connector_ranking *by)
{
    return by->lid_shut && (kind(connector) == KIND_LAPTOP ||
                            connector->drm->connector_type == DRM_MODE_CONNECTOR_DSI);
}

static bool is_marquee(const struct connector *connector)
{
    const drmModeConnector *drm = connector->drm;
    for (int i = 0; i < drm->count_modes; i++) {
        const drmModeModeInfo *mode = &drm->modes[i];
        const struct size size = aspect_square_size(drm, mode, ASPECT_AUTO);
        if (mode->type & (DRM_MODE_TYPE_PREFERRED | DRM_MODE_TYPE_USERDEF) &&
            MAX(size.width, size.height) > MIN(size.width, size.height) * MARQUEE_ASPECT)
            return true;
    }
    return false;
}

// Composite cannot tell whether anything is plugged in, so it yields to a connector that can.
static bool is_connected(const struct connector *connector)
{
    return connector->drm->connection == DRM_MODE_CONNECTED;
}

static int compare(const void *first, const void *second, void *context)
{
    const struct connector *a = first, *b = second;
    const struct connector_ranking *by = context;
    const int advantages[] = {
        connector_is_present(a) - connector_is_present(b),
        connector_has_name(a, by->wanted) - connector_has_name(b, by->wanted),
        is_behind_lid(b, by) - is_behind_lid(a, by),
        is_connected(a) - is_connected(b),
        is_marquee(b) - is_marquee(a),
        (int)kind(a) - (int)kind(b),
        by->most_pixels[a->card - by->cards] - by->most_pixels[b->card - by->cards],
        strcmp(b->card->bus_path, a->card->bus_path),
        (int)b->drm->connector_id - (int)a->drm->connector_id,
    };
    for (int i = 0; i < COUNT_OF(advantages); i++)
        if (advantages[i])
            return advantages[i] > 0 ? -1 : 1;
    return 0;
}

void connectors_sort(struct drm_probe *probe, const char *wanted, bool lid_shut)
{
    struct connector_ranking by = {wanted, lid_shut, probe->cards, {0}};
    for (int i = 0; i < probe->connector_count; i++) {
        const struct connector *connector = &probe->connectors[i];
        // The kernel lists the preferred mode first.
        const drmModeModeInfo *mode = connector->drm->modes;
        int *most = &by.most_pixels[connector->card - probe->cards];
        if (connector_is_present(connector))
            *most = MAX(*most, mode->hdisplay * mode->vdisplay);
    }
    qsort_r(probe->connectors, probe->connector_count, sizeof *probe->connectors, compare, &by);
}
