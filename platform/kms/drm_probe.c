#include "platform/kms/drm_probe.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "platform/kms/connector_order.h"
#include "platform/kms/lid.h"
#include "platform/kms/modes.h"
#include "platform/kms/properties.h"
#include "platform/kms/video_option.h"
#include "platform/system/node.h"

// By the values of "panel orientation": Normal, Upside Down, Left Side Up, Right Side Up.
static const enum rotation orientations[] = {ROTATION_0, ROTATION_180, ROTATION_270, ROTATION_90};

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

// udev links each card into by-path. Until it has, the driver's name must do.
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

// Says what keeps us from a card and what to do about it, or nothing if that is no fault.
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
