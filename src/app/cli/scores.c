#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "base/log.h"

int command_scores(const struct options *options)
{
    const bool today = options->argument_count > 0;
    if (today && !text_equal(options->arguments[0], "today")) {
        log_message("scores: expected \"today\" or nothing, not \"%s\"", options->arguments[0]);
        return STATUS_USAGE;
    }
    struct books *books = reports_read(options);
    if (!books)
        return STATUS_FAILURE;

    const struct score_report report = {
        .folder = options->state,
        .game = options->game,
        .day = today ? books->today : ALL_TIME,
        .csv = options->csv,
    };
    report_scores(stdout, books, &report);
    free(books);
    return STATUS_OK;
}
