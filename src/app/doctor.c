// Lists displays, inputs and sound cards, and says what to fix. It changes nothing, and can run
// beside the cabinet.

#include <stdio.h>
#include <stdlib.h>

#include "app/commands.h"
#include "app/configure.h"
#include "app/wishes.h"
#include "cabinet/tuning.h"
#include "controls/controls.h"
#include "platform/alsa/speaker.h"
#include "platform/input/input.h"
#include "platform/system/node.h"
#include "platform/system/process.h"
#include "store/entry.h"
#include "store/report.h"

// Prints a fault, if there is one, and returns whether all is well.
static bool advise(struct text fault)
{
    if (fault.chars[0])
        printf("  FIX: %s\n", fault.chars);
    return !fault.chars[0];
}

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

static void print_screen(const struct screen *screen, bool chosen)
{
    const drmModeConnector *connector = screen->connector;
    if (!screen_is_present(screen)) {
        printf("    %s: nothing connected\n", screen->name);
        return;
    }
    printf("    %s: %s", screen->name, mode_name(connector->modes).chars);
    if (connector->connection != DRM_MODE_CONNECTED)
        printf(", if anything is plugged in");
    if (screen->orientation != ROTATION_0)
        printf(", turned by %d degrees", 90 * screen->orientation);
    // tools/run looks for these words.
    printf("%s\n", chosen ? "; the picture goes here" : "");

    struct screen_choices modes;
    display_list_modes(screen, &modes);
    for (int i = 0; i < modes.count; i++)
        printf("%s%s%s", i % 6 ? " " : "      ", modes.names[i],
               i % 6 == 5 || i == modes.count - 1 ? "\n" : "");
}

static bool check_displays(const struct settings *settings)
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

    printf("Displays\n");
    for (const struct card *card = survey.cards; card < survey.cards + survey.card_count; card++) {
        printf("  %s: %s\n", card->path.chars, card_use(card).chars);
        for (int i = 0; i < survey.screen_count; i++)
            if (survey.screens[i].card == card)
                print_screen(&survey.screens[i],
                             &survey.screens[i] == chosen && card->state == CARD_OURS);
    }
    const bool well = advise(chosen ? display_unmet_wish(&wishes, chosen) : survey_fault(&survey));
    survey_finish(&survey);
    return well;
}

static bool check_inputs(const struct options *options, const char *saved,
                         struct problems *problems)
{
    struct controls *controls = controls_create(options->share, problems);
    controls_restore(controls, saved ? saved : "", (const int64_t[COIN_CHUTES]){0});
    input_list(controls_event, controls);

    printf("\nInputs\n");
    bool well = true;
    for (int i = 0; i < controls_device_count(controls); i++) {
        const struct device_summary device = controls_device(controls, i);
        printf("  %s: %s\n    %s\n", device.name.chars, device.use.chars, device.where.chars);
        if (device.unusable)
            well &= advise(device.advice);
        else if (device.advice.chars[0])
            printf("    %s\n", device.advice.chars);
    }
    struct machine_status status = {0};
    controls_report(controls, &status);
    if (well && !status.styles)
        well = advise(text_format("There are no buttons and no touch screen. Plug one in."));
    controls_destroy(controls);
    return well;
}

static const char *recall(void *books, const char *key)
{
    return books ? books_kept(books, key) : NULL;
}

// It changes only our copy.
static void keep(void *books, const char *key, const char *value)
{
    if (books)
        books_apply(books, &(struct entry){.kind = ENTRY_KEEP, .words = {key, value}});
}

int command_doctor(const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    if (!configure(&config, options, &problems))
        return STATUS_FAILURE;
    // The books have what was chosen in the service menu.
    struct error error;
    struct books *books = report_read(options->state, &error);
    if (!books)
        problems_add(&problems, "%s", error.message);
    const struct settings settings =
        config_resolve(&config, &(struct config_memory){books, recall, keep});

    bool well = check_displays(&settings);
    well &= check_inputs(options, recall(books, TUNING_CONTROLS_KEY), &problems);
    free(books);
    printf("\nSound\n");
    well &= speaker_list(stdout, settings.audio.device.chars);
    well &= problems.count == 0;
    printf("\n%s\n", well ? "Nothing needs fixing." : "Something above needs fixing.");
    return well ? STATUS_OK : STATUS_FAILURE;
}
