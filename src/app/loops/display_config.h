// Turns the [display] settings into what platform/kms takes, which knows nothing of settings.
#pragma once

#include "platform/kms/display.h"
#include "settings/settings.h"

struct display_config display_config_from_settings(const struct settings *settings);
