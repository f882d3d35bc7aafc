// Decides which settings an import changes: each that its file gives, unless the value would reach
// outside what is imported. A wrong line is a fault, and changes nothing.
#pragma once

#include "app/transfer/offer.h"
#include "app/transfer/present.h"
#include "cabinet/preview.h"

// Changes `preview->after`. A logo that the file names is added to the offer, which is of `folder`.
void import_settings_take(const struct present *present, const char *folder, struct offer *offer,
                          struct import_preview *preview);

// Takes the file that an earlier import wrote for undoing it.
void import_settings_undo(const struct present *present, const char *path,
                          struct import_preview *preview);

// Takes the imported themes out of theme.dir.
void import_settings_drop_themes(const struct present *present, struct import_preview *preview);
