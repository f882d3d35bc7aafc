// Values and custom properties in the tree of a map.
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "theme/tiled/reader.h"

const char *tiled_json_text(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

// Far past every limit, yet safe to add up and to convert.
static double bounded(const json_t *number)
{
    return CLAMP(json_number_value(number), INT_MIN / 8, INT_MAX / 8);
}

float tiled_json_number(const json_t *json, const char *key)
{
    return (float)bounded(json_object_get(json, key));
}

int tiled_json_int(const json_t *json, const char *key)
{
    return (int)bounded(json_object_get(json, key));
}

uint32_t tiled_json_gid(const json_t *number)
{
    // Some tools write the top flip as a sign.
    return (uint32_t)(int64_t)CLAMP(json_number_value(number), INT32_MIN, (double)UINT32_MAX);
}

vec2 tiled_json_point(const json_t *json, const char *x, const char *y)
{
    return vec(tiled_json_number(json, x), tiled_json_number(json, y));
}

const char *tiled_json_type(json_t *json)
{
    const char *typed = tiled_json_text(json, *tiled_json_text(json, "class") ? "class" : "type");
    struct text type = text_format("%s", typed + strspn(typed, " "));
    size_t length = strlen(type.chars);
    while (length > 0 && type.chars[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < length; i++)
        type.chars[i] = (char)tolower((unsigned char)type.chars[i]);
    json_object_set_new(json, "class", json_stringn_nocheck(type.chars, length));
    return tiled_json_text(json, "class");
}

bool tiled_json_is_hidden(const json_t *json)
{
    return json_is_false(json_object_get(json, "visible"));
}

static const json_t *find_in(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *property = json_array_get(list, i);
        if (strcasecmp(tiled_json_text(property, "name"), name) == 0)
            return json_object_get(property, "value");
    }
    return NULL;
}

static const json_t *find_property(struct tilemap_properties properties, const char *name)
{
    const json_t *own = find_in(properties.own, name);
    const json_t *nearest = own ? own : find_in(properties.template, name);
    return nearest ? nearest : find_in(properties.inherited, name);
}

const char *tilemap_text_property(struct tilemap_properties properties, const char *name,
                                  const char *fallback)
{
    const char *text = json_string_value(find_property(properties, name));
    return text && *text ? text : fallback;
}

double tiled_json_to_number(const json_t *value)
{
    if (json_is_number(value))
        return json_number_value(value);
    if (json_is_boolean(value))
        return json_is_true(value);
    const char *text = json_string_value(value);
    if (!text)
        return NAN;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return strcasecmp(text, "true") == 0;
    char *end = NULL;
    const double number = strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0' ? number : NAN;
}

bool tilemap_number_property(struct tilemap_properties properties, const char *name, float low,
                             float high, float *number, struct error *error)
{
    const json_t *value = find_property(properties, name);
    if (!value)
        return true;
    const float read = (float)tiled_json_to_number(value);
    if (!(read >= low && read <= high))
        return failure(error, "the property \"%s\" must be a number from %g to %g", name, low,
                       high);
    *number = read;
    return true;
}
