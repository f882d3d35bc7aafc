#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/cli/reports.h"

int command_audit(const struct options *options)
{
    struct books *books = reports_read(options);
    if (!books)
        return STATUS_FAILURE;
    report_audit(stdout, books, options->csv);
    free(books);
    return STATUS_OK;
}
