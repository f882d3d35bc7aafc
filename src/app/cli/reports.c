#include "app/cli/reports.h"

#include <unistd.h>

#include "base/log.h"
#include "store/disk/database.h"

void reports_mention_sudo(const struct options *options)
{
    if (geteuid() != 0 && !options->state_given &&
        !path_exists(database_path(options->state).chars))
        log_message("you have played nothing in %s; for the installed cabinet, use sudo",
                    options->state);
}

struct books *reports_read(const struct options *options)
{
    reports_mention_sudo(options);
    if (options->state_given && !path_exists(options->state)) {
        log_message("%s: no such folder", options->state);
        return NULL;
    }
    struct error error;
    struct books *books = report_read(options->state, &error);
    if (!books)
        log_message("%s", error.message);
    return books;
}
