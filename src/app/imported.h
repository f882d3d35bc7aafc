// What has been imported, as the state folder keeps it. An import replaces the whole of this
// folder in one rename, so it is never half there.
//
//   imported/brand/           a theme over all others: the logo, slides and loose levels
//   imported/themes/NAME/     themes that theme.dir can name
//   imported/flapcade.conf    the settings that the last import changed
//   imported/id               new with each import, so that the cabinet takes those settings once
//   imported/link.conf        its link and
//   imported/wifi.json        its Wi-Fi network, until they are in force (link/import.h)
//   imported/before/          what it replaced, laid out the same, for undoing it
#pragma once

#include "base/path.h"
#include "settings/config.h"

#define SETTINGS_FILE_NAME "flapcade.conf"

struct path imported_folder(const char *state);
struct path imported_themes(const char *state);

// It is empty if nothing was ever imported.
struct text imported_id(const char *state);

void imported_read_settings(const char *state, struct config_import *import);

// As `theme_locate`, but a bare name may be an imported theme's, and the imported brand comes last.
char *imported_locate(const char *state, const char *setting, const char *from, const char *ours);
