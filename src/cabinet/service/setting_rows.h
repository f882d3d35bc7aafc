// A row for any setting, with the switch, stepper, list or keyboard that suits it.
#pragma once

#include "cabinet/service/page.h"

void setting_row(struct service *service, struct menu *menu, const struct setting *setting);

// Opens the keyboard for a setting. It takes only what the settings file would.
void setting_type_in(struct service *service, const struct setting *setting);

// Gives a typed text as the settings file would have it, or fails with words for the keyboard.
bool setting_check_typed(const struct cabinet *cabinet, const struct setting *setting,
                         const char *text, struct text *value, struct error *error);
