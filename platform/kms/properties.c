#include "platform/kms/properties.h"

#include <xf86drmMode.h>

#include "base/text.h"

struct drm_property property_find(int card, uint32_t object, const char *name)
{
    struct drm_property found = {0};
    drmModeObjectProperties *all = drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card, all->props[i]);
        if (property && text_equal(property->name, name))
            found = (struct drm_property){all->props[i], all->prop_values[i]};
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return found;
}
