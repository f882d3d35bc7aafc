// Keeps the settings in force in step with the file, the store and the service menu. A change that
// could leave the operator without picture or touch is only tried, and never stored until they
// confirm it, so that waiting or the wall switch undoes it.
#pragma once

#include "settings/settings.h"

// Where the ledger keeps the bindings and the calibration.
#define CONTROLS_KEY "controls"

struct cabinet;

struct setting_trial {
    const struct setting *setting;
    struct text value;
};

// Stores what the controls want remembered, and reads all again when the books are replaced.
void live_settings_tick(struct cabinet *cabinet);

// Works the settings out again, as after the config has been read anew.
void live_settings_resolve(struct cabinet *cabinet);

// Stores a value. NULL goes back to the file's.
void live_settings_set(struct cabinet *cabinet, const struct setting *setting, const char *value);

// Returns the settings that would be in force had nothing been chosen in the menu.
struct settings live_settings_without_menu(const struct cabinet *cabinet);

// Puts a value in force without storing it, until the trial is ended.
void live_settings_try(struct cabinet *cabinet, const struct setting *setting, const char *value);
void live_settings_end_trial(struct cabinet *cabinet, bool keep_it);
