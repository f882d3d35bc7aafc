// Lists what the machine has, and says what to fix. It changes nothing, and can run beside the
// cabinet.

#include "app/doctor/doctor.h"

#include <stdlib.h>

#include "app/cli/check.h"
#include "app/cli/commands.h"
#include "app/configure.h"
#include "app/doctor/redact.h"
#include "cabinet/live_settings.h"
#include "platform/alsa/diagnose.h"
#include "platform/system/clock.h"
#include "store/report.h"

static bool print_problems(FILE *out, const struct problems *problems)
{
    fprintf(out, "\nSettings, theme and levels\n%s", problems->count ? "" : "  good\n");
    for (int i = 0; i < MIN(problems->count, PROBLEMS_KEPT); i++)
        doctor_advise(out, problems->first[i].message);
    if (problems->count > PROBLEMS_KEPT)
        fprintf(out, "  and %d more, which flapcade check lists\n",
                problems->count - PROBLEMS_KEPT);
    return problems->count == 0;
}

static bool examine(FILE *out, const struct options *options)
{
    struct problems problems = {0};
    struct config config;
    if (!configure(&config, options, &problems))
        return false;
    // The books have what was chosen in the service menu.
    struct error error;
    struct books *books = report_read(options->state, &error);
    const struct settings settings = configure_with_books(&config, books);
    const char *bindings = books ? books_kv_get(books, CONTROLS_KEY) : NULL;

    bool well = doctor_displays(out, &settings);
    well &= doctor_inputs(out, &settings, options->share, bindings, &problems);
    fprintf(out, "\nSound\n");
    well &= audio_diagnose(out, settings.audio.device.chars);
    well &= doctor_state(out, options->state, books, &error);
    well &= doctor_unit(out, clock_now());
    config.file = settings; // so that it is the menu's theme, if one was chosen there
    check_theme(&config, options, &problems);
    well &= print_problems(out, &problems);
    fprintf(out, "\n%s\n", well ? "Nothing needs fixing." : "Something above needs fixing.");
    if (options->report)
        doctor_details(out, &settings, books);
    free(books);
    return well;
}

bool doctor_report(FILE *out, const struct options *options)
{
    char *text;
    size_t size;
    FILE *draft = open_memstream(&text, &size);
    if (!draft)
        abort();
    struct options detailed = *options;
    detailed.report = true;
    const bool well = examine(draft, &detailed);
    fclose(draft);
    char *identifiers = redact_list_identifiers();
    redact(out, text, identifiers);
    free(identifiers);
    free(text);
    return well;
}

int command_doctor(const struct options *options)
{
    const bool well = options->report ? doctor_report(stdout, options) : examine(stdout, options);
    return well ? STATUS_OK : STATUS_FAILURE;
}
