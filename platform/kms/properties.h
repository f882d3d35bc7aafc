// The named properties of connectors, CRTCs and planes.
#pragma once

#include "base/common.h"

struct drm_property {
    uint32_t id; // zero if the object has none of that name
    uint64_t value;
};

struct drm_property property_find(int card, uint32_t object, const char *name);
