// The display settings, as the KMS code takes them.
#pragma once

#include "platform/kms/display.h"
#include "settings/settings.h"

struct display_config display_config_from_settings(const struct settings *settings);
