#include "app/transfer/present.h"

#include <stdlib.h>
#include <string.h>

#include "app/configure.h"
#include "base/tree.h"
#include "settings/settings_file.h"
#include "store/disk/replacement.h"
#include "store/report.h"

bool present_init(struct present *present, const struct options *options,
                  struct transfer_error *error)
{
    *present = (struct present){.options = options};
    replacement_finish_if_free(options->state);
    struct problems problems = {.quiet = true};
    if (!configure(&present->config, options, &problems))
        return transfer_failure(error, TRANSFER_FAILED, "%s", problems.first[0].message);
    struct error cause;
    present->books = report_read(options->state, &cause);
    if (!present->books)
        return transfer_failure(error, TRANSFER_FAILED, "%s", cause.message);

    const char *taken = books_kv_get(present->books, IMPORT_KEY);
    present->import_is_pending = !text_equal(present->config.import.id.chars, taken ? taken : "");
    present->settings = configure_with_books(&present->config, present->books);
    // Otherwise the name stays the one that the cabinet last ran with, which may be from its --set.
    if (present->settings.cabinet.name.chars[0])
        TEXT_COPY(present->books->name, present->settings.cabinet.name.chars);
    return true;
}

void present_finish(struct present *present)
{
    free(present->books);
}

bool present_write_settings(const char *path, const struct settings *settings, const bool *wanted,
                            struct transfer_error *error)
{
    bool all[SETTINGS_MAX];
    memset(all, true, sizeof all);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    settings_file_write(out, settings, wanted ? wanted : all);
    fclose(out);
    const bool written = tree_write(path, text, size) || transfer_system_failure(error, path);
    free(text);
    return written;
}
