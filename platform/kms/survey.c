#include "platform/kms/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <xf86drm.h>

#include "platform/kms/properties.h"
#include "platform/system/node.h"

// By the values of "panel orientation": Normal, Upside Down, Left Side Up, Right Side Up.
static const enum rotation orientations[] = {ROTATION_0, ROTATION_180, ROTATION_270, ROTATION_90};

static void open_afresh(struct card *card, const char *path)
{
    *card = (struct card){.path = text_format("%s", path), .state = CARD_UNOPENED};
    card->descriptor = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (card->descriptor < 0) {
        card->refusal = errno;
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

static void add_screen(struct survey *survey, const struct card *card, uint32_t id)
{
    drmModeConnector *connector = drmModeGetConnector(card->descriptor, id);
    if (!connector || connector->connector_type == DRM_MODE_CONNECTOR_WRITEBACK) {
        drmModeFreeConnector(connector);
        return;
    }
    const uint64_t orientation = property_find(card->descriptor, id, "panel orientation").value;
    struct screen *screen = &survey->screens[survey->screen_count++];
    *screen = (struct screen){
        .card = card,
        .connector = connector,
        .orientation = orientations[orientation % COUNT_OF(orientations)],
        .link_failed =
            property_find(card->descriptor, id, "link-status").value == DRM_MODE_LINK_STATUS_BAD,
    };
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);
    snprintf(screen->name, sizeof screen->name, "%s-%u", type ? type : "Unknown",
             connector->connector_type_id);
}

static void add_card(struct survey *survey, const char *path, const struct card *open_card)
{
    if (node_awaits_udev(path))
        return;
    struct card *card = &survey->cards[survey->card_count++];
    // A card that was replaced under the same name no longer answers on the old descriptor.
    if (open_card && text_equal(open_card->path.chars, path) && drmIsKMS(open_card->descriptor)) {
        *card = *open_card;
        card->descriptor = fcntl(open_card->descriptor, F_DUPFD_CLOEXEC, 0);
        card->was_open = true;
    } else {
        open_afresh(card, path);
    }
    if (card->state != CARD_OURS && card->state != CARD_BUSY)
        return;
    drmModeRes *resources = drmModeGetResources(card->descriptor);
    for (int i = 0; resources && i < resources->count_connectors; i++)
        if (survey->screen_count < SCREENS_MAX)
            add_screen(survey, card, resources->connectors[i]);
    drmModeFreeResources(resources);
}

bool screen_is_present(const struct screen *screen)
{
    return screen->connector->connection != DRM_MODE_DISCONNECTED &&
           screen->connector->count_modes > 0;
}

// Composite cannot tell whether anything is plugged in, so it yields to a connector that can.
static int likelihood(const struct screen *screen, const char *wanted)
{
    if (!screen_is_present(screen))
        return 0;
    if (strcasecmp(screen->name, wanted) == 0)
        return 3;
    return screen->connector->connection == DRM_MODE_CONNECTED ? 2 : 1;
}

// Equals keep the kernel's order, so the same cables always give the same choice.
static void sort_screens(struct survey *survey, const char *wanted)
{
    struct screen *screens = survey->screens;
    for (int i = 1; i < survey->screen_count; i++) {
        const struct screen moved = screens[i];
        int at = i;
        for (; at > 0 && likelihood(&screens[at - 1], wanted) < likelihood(&moved, wanted); at--)
            screens[at] = screens[at - 1];
        screens[at] = moved;
    }
}

void survey_init(struct survey *survey, const char *folder, const char *connector,
                 const struct card *open_card)
{
    survey->card_count = survey->screen_count = 0;
    glob_t nodes = {0};
    glob(text_format("%s/card*", folder).chars, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && i < CARDS_MAX; i++)
        add_card(survey, nodes.gl_pathv[i], open_card);
    globfree(&nodes);
    sort_screens(survey, connector);
}

void survey_finish(struct survey *survey)
{
    for (int i = 0; i < survey->screen_count; i++)
        drmModeFreeConnector(survey->screens[i].connector);
    for (int i = 0; i < survey->card_count; i++)
        if (survey->cards[i].descriptor >= 0)
            close(survey->cards[i].descriptor);
}

// Says what keeps us from a card and what to do about it, or nothing if that is no fault.
static struct text card_fault(const struct card *card)
{
    const char *path = card->path.chars;
    if (card->state == CARD_BUSY)
        return text_format("Another program is using the screen (%s). Stop it, or on a desktop "
                           "run flapcade-window.",
                           path);
    if (card->state == CARD_UNOPENED && card->refusal == EACCES)
        return text_format("No permission for %s. Add this user to the group video and log in "
                           "again.",
                           path);
    if (card->state == CARD_UNOPENED)
        return text_format("Cannot open %s: %s.", path, strerror(card->refusal));
    return (struct text){""};
}

struct text survey_fault(const struct survey *survey)
{
    for (int i = 0; i < survey->card_count; i++)
        if (card_fault(&survey->cards[i]).chars[0])
            return card_fault(&survey->cards[i]);
    if (survey->screen_count)
        return text_format("No screen is connected. Check its cable and switch it on.");
    return text_format("No display card was found. On a Raspberry Pi, config.txt needs "
                       "dtoverlay=vc4-kms-v3d; on a PC, boot without nomodeset.");
}
