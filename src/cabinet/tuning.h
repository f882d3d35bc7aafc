// Keeps the settings in force in step with the file, the store and the service menu. A change that
// could leave the operator without picture or touch is only tried, and never stored until they
// confirm it, so that waiting or the wall switch undoes it.
#pragma once

#include "settings/settings.h"

// Where the ledger keeps the bindings and the calibration.
#define TUNING_CONTROLS_KEY "controls"

struct cabinet;

struct tuning {
    const struct setting *on_trial;
    struct text trial_value;
};

// Stores what the controls want remembered, and reads all again when the books are replaced.
void tuning_tick(struct cabinet *cabinet);

// Stores a value. NULL goes back to the file's.
void tuning_choose(struct cabinet *cabinet, const struct setting *setting, const char *value);

// Returns the settings that would be in force had nothing been chosen in the menu.
struct settings tuning_without_menu(const struct cabinet *cabinet);

// Puts a value in force without storing it, until the trial is ended.
void tuning_try(struct cabinet *cabinet, const struct setting *setting, const char *value);
void tuning_end_trial(struct cabinet *cabinet, bool keep_it);
