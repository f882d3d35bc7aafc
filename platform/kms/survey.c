#include "platform/kms/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "platform/kms/lid.h"
#include "platform/kms/modes.h"
#include "platform/kms/properties.h"
#include "platform/kms/screen_order.h"
#include "platform/kms/video_option.h"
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

// udev links each card into by-path. Until it has, the driver's name must do.
static void find_place(struct card *card, const char *folder)
{
    TEXT_COPY(card->place, card->driver);
    glob_t links = {0};
    glob(text_format("%s/by-path/*-card", folder).chars, 0, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc; i++) {
        struct stat linked, own;
        const char *name = strrchr(links.gl_pathv[i], '/') + 1;
        if (stat(links.gl_pathv[i], &linked) == 0 && stat(card->path.chars, &own) == 0 &&
            linked.st_ino == own.st_ino)
            snprintf(card->place, sizeof card->place, "%.*s", (int)(strrchr(name, '-') - name),
                     name);
    }
    globfree(&links);
}

static void name_screen(const struct survey *survey, struct screen *screen)
{
    const drmModeConnector *connector = screen->connector;
    int number = 1;
    for (const struct screen *other = survey->screens; other < screen; other++)
        number += other->card == screen->card &&
                  other->connector->connector_type == connector->connector_type;
    const char *known = drmModeGetConnectorTypeName(connector->connector_type);
    const char *type = known ? known : "Unknown";
    TEXT_COPY(screen->name, text_format("%s-%u", type, connector->connector_type_id).chars);
    TEXT_COPY(screen->id, text_format("%s-%d@%s", type, number, screen->card->place).chars);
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
    name_screen(survey, screen);
    const struct video_option option = video_option_read(screen->name);
    screen->console_rotation = option.rotation;
    if (option.interlaced)
        modes_interlace_owners(connector->modes, connector->count_modes);
}

static void add_card(struct survey *survey, const char *folder, const char *path,
                     const struct card *open_card)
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
    find_place(card, folder);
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

bool screen_has_name(const struct screen *screen, const char *name)
{
    return strcasecmp(screen->name, name) == 0 || strcasecmp(screen->id, name) == 0;
}

void survey_init(struct survey *survey, const char *folder, const char *connector,
                 const struct card *open_card)
{
    survey->card_count = survey->screen_count = 0;
    glob_t nodes = {0};
    glob(text_format("%s/card*", folder).chars, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc && i < CARDS_MAX; i++)
        add_card(survey, folder, nodes.gl_pathv[i], open_card);
    globfree(&nodes);

    struct lid *lid = lid_create();
    screens_sort(survey, connector, lid_is_shut(lid));
    lid_destroy(lid);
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
                       "dtoverlay=vc4-kms-v3d; a PC needs its graphics driver and that driver's "
                       "firmware, and no nomodeset.");
}
