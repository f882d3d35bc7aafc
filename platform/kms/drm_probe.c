#include "platform/kms/drm_probe.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "platform/kms/lid.h"
#include "platform/kms/modes.h"
#include "platform/kms/video_option.h"
#include "platform/system/node.h"

// Wider than an ultrawide monitor's 21:9.
#define MARQUEE_ASPECT 2.5

enum connector_kind { KIND_ACCESSORY, KIND_OTHER, KIND_MONITOR, KIND_LAPTOP };

struct connector_ranking {
    const char *wanted;
    bool lid_shut;
    const struct drm_card *cards;
    int most_pixels[CARDS_MAX]; // of the largest screen on each card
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
        const struct size size = mode_square_size(drm, mode, ASPECT_AUTO);
        if (mode->type & (DRM_MODE_TYPE_PREFERRED | DRM_MODE_TYPE_USERDEF) &&
            MAX(size.width, size.height) > MIN(size.width, size.height) * MARQUEE_ASPECT)
            return true;
    }
    return false;
}

// Composite cannot detect a screen, so it ranks below a connector that has detected one.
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

static void connectors_sort(struct drm_probe *probe, const char *wanted, bool lid_shut)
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

// By the values of "panel orientation": Normal, Upside Down, Left Side Up, Right Side Up.
static const enum rotation orientations[] = {ROTATION_0, ROTATION_180, ROTATION_270, ROTATION_90};

struct drm_property property_find(int card, uint32_t object, const char *name)
{
    struct drm_property found = {0};
    drmModeObjectProperties *all = drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card, all->props[i]);
        if (property && text_equal(property->name, name))
            found = (struct drm_property){all->props[i], all->prop_values[i]};
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return found;
}

static void open_new_card(struct drm_card *card, const char *path)
{
    *card = (struct drm_card){.path = text_format("%s", path), .state = CARD_UNOPENED};
    card->descriptor = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (card->descriptor < 0) {
        card->open_errno = errno;
        return;
    }
    drmVersion *version = drmGetVersion(card->descriptor);
    TEXT_COPY(card->driver, version ? version->name : "");
    drmFreeVersion(version);

    uint64_t dumb = 0;
    drmGetCap(card->descriptor, DRM_CAP_DUMB_BUFFER, &dumb);
    if (!dumb || !drmIsKMS(card->descriptor))
        card->state = CARD_NO_DISPLAY;
    else
        card->state = drmIsMaster(card->descriptor) ? CARD_OURS : CARD_BUSY;
    card->atomic = drmSetClientCap(card->descriptor, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
}

// udev names a card by its bus address, in by-path. Until it has, the driver's name is used.
static void find_bus_path(struct drm_card *card, const char *folder)
{
    TEXT_COPY(card->bus_path, card->driver);
    glob_t links = {0};
    glob(text_format("%s/by-path/*-card", folder).chars, 0, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc; i++) {
        struct stat linked, own;
        const char *name = strrchr(links.gl_pathv[i], '/') + 1;
        if (stat(links.gl_pathv[i], &linked) == 0 && stat(card->path.chars, &own) == 0 &&
            linked.st_ino == own.st_ino)
            snprintf(card->bus_path, sizeof card->bus_path, "%.*s",
                     (int)(strrchr(name, '-') - name), name);
    }
    globfree(&links);
}

static void name_connector(const struct drm_probe *probe, struct connector *connector)
{
    const drmModeConnector *drm = connector->drm;
    int number = 1;
    for (const struct connector *other = probe->connectors; other < connector; other++)
        number +=
            other->card == connector->card && other->drm->connector_type == drm->connector_type;
    const char *known = drmModeGetConnectorTypeName(drm->connector_type);
    const char *type = known ? known : "Unknown";
    TEXT_COPY(connector->name, text_format("%s-%u", type, drm->connector_type_id).chars);
    TEXT_COPY(connector->id,
              text_format("%s-%d@%s", type, number, connector->card->bus_path).chars);
}

static void add_connector(struct drm_probe *probe, const struct drm_card *card, uint32_t id)
{
    drmModeConnector *drm = drmModeGetConnector(card->descriptor, id);
    if (!drm || drm->connector_type == DRM_MODE_CONNECTOR_WRITEBACK) {
        drmModeFreeConnector(drm);
        return;
    }
    const uint64_t orientation = property_find(card->descriptor, id, "panel orientation").value;
    struct connector *connector = &probe->connectors[probe->connector_count++];
    *connector = (struct connector){
        .card = card,
        .drm = drm,
        .orientation = orientations[orientation % COUNT_OF(orientations)],
        .link_failed =
            property_find(card->descriptor, id, "link-status").value == DRM_MODE_LINK_STATUS_BAD,
    };
    name_connector(probe, connector);
    const struct video_option option = video_option_read(connector->name);
    connector->console_rotation = option.rotation;
    if (option.interlaced)
        modes_interlace_user_defined(drm->modes, drm->count_modes);
}

static void add_card(struct drm_probe *probe, const char *folder, const char *path,
                     const struct drm_card *open_card)
{
    if (node_awaits_udev(path))
        return;
    struct drm_card *card = &probe->cards[probe->card_count++];
    // A card that was replaced under the same name no longer answers on the old descriptor.
    if (open_card && text_equal(open_card->path.chars, path) && drmIsKMS(open_card->descriptor)) {
        *card = *open_card;
        card->descriptor = fcntl(open_card->descriptor, F_DUPFD_CLOEXEC, 0);
        card->was_open = true;
    } else {
        open_new_card(card, path);
    }
    if (card->state != CARD_OURS && card->state != CARD_BUSY)
        return;
    find_bus_path(card, folder);
    drmModeRes *resources = drmModeGetResources(card->descriptor);
    for (int i = 0; resources && i < resources->count_connectors; i++)
        if (probe->connector_count < CONNECTORS_MAX)
            add_connector(probe, card, resources->connectors[i]);
    drmModeFreeResources(resources);
}

bool connector_is_present(const struct connector *connector)
{
    return connector->drm->connection != DRM_MODE_DISCONNECTED && connector->drm->count_modes > 0;
}

bool connector_has_name(const struct connector *connector, const char *name)
{
    return strcasecmp(connector->name, name) == 0 || strcasecmp(connector->id, name) == 0;
}

void drm_probe_init(struct drm_probe *probe, const char *folder, const char *wanted,
                    const struct drm_card *open_card)
{
    probe->card_count = probe->connector_count = 0;
    glob_t nodes = {0};
    glob(text_format("%s/card*", folder).chars, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && i < CARDS_MAX; i++)
        add_card(probe, folder, nodes.gl_pathv[i], open_card);
    globfree(&nodes);

    struct lid *lid = lid_create();
    connectors_sort(probe, wanted, lid_is_shut(lid));
    lid_destroy(lid);
}

void drm_probe_finish(struct drm_probe *probe)
{
    for (int i = 0; i < probe->connector_count; i++)
        drmModeFreeConnector(probe->connectors[i].drm);
    for (int i = 0; i < probe->card_count; i++)
        if (probe->cards[i].descriptor >= 0)
            close(probe->cards[i].descriptor);
}

// Says why a card cannot be used and what to do about it, or nothing if that is not a fault.
static struct text card_fault(const struct drm_card *card)
{
    const char *path = card->path.chars;
    if (card->state == CARD_BUSY)
        return text_format("Another program is using the screen (%s). Stop it, or on a desktop "
                           "run flapcade-window.",
                           path);
    if (card->state == CARD_UNOPENED && card->open_errno == EACCES)
        return text_format("No permission for %s. Add this user to the group video and log in "
                           "again.",
                           path);
    if (card->state == CARD_UNOPENED)
        return text_format("Cannot open %s: %s.", path, strerror(card->open_errno));
    return (struct text){""};
}

struct text drm_probe_fault(const struct drm_probe *probe)
{
    for (int i = 0; i < probe->card_count; i++)
        if (card_fault(&probe->cards[i]).chars[0])
            return card_fault(&probe->cards[i]);
    if (probe->connector_count)
        return text_format("No screen is connected. Check its cable and switch it on.");
    return text_format("No display card was found. On a Raspberry Pi, config.txt needs "
                       "dtoverlay=vc4-kms-v3d; a PC needs its graphics driver and that driver's "
                       "firmware, and no nomodeset.");
}
