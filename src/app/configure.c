#include "app/configure.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/assets.h"
#include "app/imported.h"
#include "base/log.h"
#include "games/list.h"
#include "store/model/entry.h"
#include "store/report.h"

// The menu's values take the place of the file's, so that they apply with no storage.
static void read_menu(struct config *config, const char *state)
{
    struct error error;
    struct books *books = report_read(state, &error);
    if (!books) {
        log_message("the service menu's settings are left out: %s", error.message);
        return;
    }
    config->file = configure_with_books(config, books);
    config->import = (struct config_import){0};
    free(books);
}

bool configure(struct config *config, const struct options *options, struct problems *problems)
{
    const bool absent =
        !options->config_given && access(options->config, F_OK) != 0 && errno == ENOENT;
    const bool read = config_load(config, absent ? NULL : options->config, problems);
    imported_read_settings(options->state, &config->import);
    struct error error;
    for (int i = 0; i < options->override_count; i++)
        config_override(config, options->overrides[i], &error);
    if (options->reads_menu)
        read_menu(config, options->state);
    return read || !options->config_given;
}

static const char *get_value(void *books, const char *key)
{
    return books_kv_get(books, key);
}

static void set_value(void *books, const char *key, const char *value)
{
    books_apply(books, &(struct ledger_entry){.kind = ENTRY_KV_SET, .words = {key, value}});
}

struct settings configure_with_books(const struct config *config, struct books *books)
{
    const struct config_storage storage = {books, get_value, set_value};
    if (books)
        config_store_file_values(config, &storage);
    return config_resolve(config, books ? &storage : NULL);
}

bool configure_assets(struct assets *assets, const struct config *config,
                      const struct options *options, struct problems *problems)
{
    return configure_theme(assets, config, config_resolve(config, NULL).theme.dir.chars, options,
                           problems);
}

bool configure_theme(struct assets *assets, const struct config *config, const char *theme_dir,
                     const struct options *options, struct problems *problems)
{
    const bool typed = config_is_overridden(config, SETTING(theme.dir));
    char *file = allocate_text("%s", options->config);
    const char *beside = dirname(file);
    char *folders =
        imported_locate(options->state, theme_dir, typed ? "." : beside, options->share);
    const bool ready = assets_init(assets, options->share, folders,
                                   options->game ? games_find(options->game) : NULL, problems);
    if (ready)
        assets->brand = brand_loader_create(
            assets, config_is_overridden(config, SETTING(brand.logo)) ? "." : beside);
    free(folders);
    free(file);
    return ready;
}
