// The shape that a mode has on the glass, where its pixels need not be square.
#pragma once

#include "platform/kms/modes.h"

// Besides these, an aspect is the picture's longer side over its shorter one.
#define ASPECT_AUTO 0.0f
#define ASPECT_SQUARE_PIXELS (-1.0f)

// Returns the size with the mode's rows and square pixels that has the picture's shape. That is
// the mode's own size if its pixels are nearly square.
struct size aspect_square_size(const drmModeConnector *connector, const drmModeModeInfo *mode,
                               float aspect);
