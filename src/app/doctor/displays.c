#include "app/doctor/doctor.h"
#include "app/wishes.h"
#include "platform/system/node.h"
#include "platform/system/process.h"

static bool is_the_cabinets(const struct card *card)
{
    const struct text holder = node_holder(card->path.chars);
    // Only root can see who holds a card.
    return card->state == CARD_BUSY && process_unit_is_running() &&
           (!holder.chars[0] || text_equal(holder.chars, "flapcade"));
}

static struct text card_use(const struct card *card)
{
    if (card->state == CARD_UNOPENED)
        return text_format("cannot be opened");
    if (card->state == CARD_NO_DISPLAY)
        return text_format("%s, cannot display", card->driver);
    if (card->state == CARD_OURS)
        return text_format("%s, free%s", card->driver, card->atomic ? "" : ", cannot scale");
    const struct text holder =
        is_the_cabinets(card) ? text_format("flapcade.service") : node_holder(card->path.chars);
    return text_format("%s, in use by %s", card->driver,
                       holder.chars[0] ? holder.chars : "another program");
}

static void print_screen(FILE *out, const struct screen *screen, bool chosen)
{
    const drmModeConnector *connector = screen->connector;
    if (!screen_is_present(screen)) {
        fprintf(out, "    %s: nothing connected\n", screen->name);
        return;
    }
    fprintf(out, "    %s: %s", screen->name, mode_name(connector->modes).chars);
    if (connector->connection != DRM_MODE_CONNECTED)
        fprintf(out, ", if anything is plugged in");
    if (screen->orientation != ROTATION_0)
        fprintf(out, ", turned by %d degrees", 90 * screen->orientation);
    fprintf(out, "; display.connector = %s", screen->id);
    // tools/run looks for these words.
    fprintf(out, "%s\n", chosen ? "; the picture goes here" : "");

    struct screen_choices modes;
    display_list_modes(screen, &modes);
    for (int i = 0; i < modes.count; i++)
        fprintf(out, "%s%s%s", i % 6 ? " " : "      ", modes.names[i],
                i % 6 == 5 || i == modes.count - 1 ? "\n" : "");
}

bool doctor_displays(FILE *out, const struct settings *settings)
{
    const struct display_wishes wishes = wishes_from_settings(settings);
    struct survey survey;
    survey_init(&survey, CARD_FOLDER, wishes.connector.chars, NULL);
    const struct screen *chosen = NULL;
    for (int i = 0; i < survey.screen_count && screen_is_present(&survey.screens[i]); i++) {
        const struct screen *screen = &survey.screens[i];
        modes_rank(screen->connector->modes, screen->connector->count_modes, wishes.mode);
        if (!chosen && (screen->card->state == CARD_OURS || is_the_cabinets(screen->card)))
            chosen = screen;
    }

    fprintf(out, "Displays\n");
    for (const struct card *card = survey.cards; card < survey.cards + survey.card_count; card++) {
        fprintf(out, "  %s: %s\n", card->path.chars, card_use(card).chars);
        for (int i = 0; i < survey.screen_count; i++)
            if (survey.screens[i].card == card)
                print_screen(out, &survey.screens[i],
                             &survey.screens[i] == chosen && card->state == CARD_OURS);
    }
    const struct text fault = chosen ? display_unmet_wish(&wishes, chosen) : survey_fault(&survey);
    survey_finish(&survey);
    return doctor_advise(out, fault.chars);
}
