// Reads the settings that a command line asks for.
#pragma once

#include "app/cli/options.h"
#include "settings/config.h"

struct assets;
struct books;

// Loads the file, --set and the last import, and with `reads_menu` what the menu has stored.
// Returns false only if a file named by --config cannot be read.
bool configure(struct config *config, const struct options *options, struct problems *problems);

// Returns the settings that a cabinet would run with, given what its menu has stored. It changes
// the books, which must be a copy, and may be NULL.
struct settings configure_with_books(const struct config *config, struct books *books);

// Calls `assets_init` with the theme that is set. A relative path in the settings file starts at
// that file's folder, and one in --set at the working folder.
bool configure_assets(struct assets *assets, const struct config *config,
                      const struct options *options, struct problems *problems);

// The same with another value of theme.dir, such as the menu's.
bool configure_theme(struct assets *assets, const struct config *config, const char *theme_dir,
                     const struct options *options, struct problems *problems);
