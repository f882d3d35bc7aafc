#include "platform/kms/report.h"

#include <string.h>

#include "platform/kms/drm_probe.h"
#include "platform/kms/edid.h"
#include "platform/kms/modes.h"

enum { BYTES_PER_LINE = 16 };

// The timings are in the order of an X modeline.
static void print_mode(FILE *out, const drmModeModeInfo *mode)
{
    fprintf(out, "      %-15s %7u kHz  %u %u %u %u  %u %u %u %u  flags 0x%x%s%s\n",
            mode_name(mode).chars, mode->clock, mode->hdisplay, mode->hsync_start, mode->hsync_end,
            mode->htotal, mode->vdisplay, mode->vsync_start, mode->vsync_end, mode->vtotal,
            mode->flags, mode->type & DRM_MODE_TYPE_PREFERRED ? ", preferred" : "",
            mode->type & DRM_MODE_TYPE_USERDEF ? ", from video=" : "");
}

static void print_edid(FILE *out, struct edid edid)
{
    if (!edid.blocks) {
        fprintf(out, "      no EDID\n");
        return;
    }
    edid_anonymise(&edid);
    fprintf(out, "      EDID, with its serial numbers blanked:\n");
    for (int i = 0; i < edid.blocks * EDID_BLOCK; i++)
        fprintf(out, "%s%02x%s", i % BYTES_PER_LINE ? " " : "        ", edid.bytes[i],
                (i + 1) % BYTES_PER_LINE ? "" : "\n");
}

static void print_connector(FILE *out, const struct connector *connector)
{
    const drmModeConnector *drm = connector->drm;
    if (drm->connection == DRM_MODE_DISCONNECTED) {
        fprintf(out, "    %s: disconnected\n", connector->name);
        return;
    }
    fprintf(out, "    %s: %s, %ux%u mm, turned by %d degrees%s\n", connector->name,
            drm->connection == DRM_MODE_CONNECTED ? "connected" : "connection unknown",
            drm->mmWidth, drm->mmHeight, 90 * connector->orientation,
            connector->link_failed ? ", link failed" : "");
    for (int i = 0; i < drm->count_modes; i++)
        print_mode(out, &drm->modes[i]);
    print_edid(out, edid_read(connector->card->descriptor, drm->connector_id));
}

static void print_card(FILE *out, const struct drm_card *card)
{
    if (card->state == CARD_UNOPENED)
        fprintf(out, "  %s: %s\n", card->path.chars, strerror(card->open_errno));
    else if (card->state == CARD_NO_DISPLAY)
        fprintf(out, "  %s: %s, cannot display\n", card->path.chars, card->driver);
    else
        fprintf(out, "  %s: %s at %s, %s, %s\n", card->path.chars, card->driver, card->bus_path,
                card->atomic ? "atomic" : "not atomic",
                card->state == CARD_BUSY ? "in use" : "free");
}

void kms_report(FILE *out, const char *folder)
{
    struct drm_probe probe;
    drm_probe_init(&probe, folder, "auto", NULL);
    if (!probe.card_count)
        fprintf(out, "  no cards\n");
    for (const struct drm_card *card = probe.cards; card < probe.cards + probe.card_count; card++) {
        print_card(out, card);
        for (int i = 0; i < probe.connector_count; i++)
            if (probe.connectors[i].card == card)
                print_connector(out, &probe.connectors[i]);
    }
    drm_probe_finish(&probe);
}
