#include "platform/kms/report.h"

#include <string.h>

#include "platform/kms/edid.h"
#include "platform/kms/modes.h"
#include "platform/kms/survey.h"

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

static void print_screen(FILE *out, const struct screen *screen)
{
    const drmModeConnector *connector = screen->connector;
    if (connector->connection == DRM_MODE_DISCONNECTED) {
        fprintf(out, "    %s: disconnected\n", screen->name);
        return;
    }
    fprintf(out, "    %s: %s, %ux%u mm, turned by %d degrees%s\n", screen->name,
            connector->connection == DRM_MODE_CONNECTED ? "connected" : "connection unknown",
            connector->mmWidth, connector->mmHeight, 90 * screen->orientation,
            screen->link_failed ? ", link failed" : "");
    for (int i = 0; i < connector->count_modes; i++)
        print_mode(out, &connector->modes[i]);
    print_edid(out, edid_read(screen->card->descriptor, connector->connector_id));
}

static void print_card(FILE *out, const struct card *card)
{
    if (card->state == CARD_UNOPENED)
        fprintf(out, "  %s: %s\n", card->path.chars, strerror(card->refusal));
    else if (card->state == CARD_NO_DISPLAY)
        fprintf(out, "  %s: %s, cannot display\n", card->path.chars, card->driver);
    else
        fprintf(out, "  %s: %s at %s, %s, %s\n", card->path.chars, card->driver, card->place,
                card->atomic ? "atomic" : "not atomic",
                card->state == CARD_BUSY ? "in use" : "free");
}

void kms_report(FILE *out, const char *folder)
{
    struct survey survey;
    survey_init(&survey, folder, "auto", NULL);
    if (!survey.card_count)
        fprintf(out, "  no cards\n");
    for (const struct card *card = survey.cards; card < survey.cards + survey.card_count; card++) {
        print_card(out, card);
        for (int i = 0; i < survey.screen_count; i++)
            if (survey.screens[i].card == card)
                print_screen(out, &survey.screens[i]);
    }
    survey_finish(&survey);
}
