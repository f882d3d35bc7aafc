#include "json_mutator.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"

enum { MOST_CHANGES = 6 };

// A value, and where it is in its object or array.
struct json_place {
    json_t *parent, *value;
    const char *key;
    size_t index;
};

// Walks down from the root, so that a map's few properties are picked as often as its many cells.
static struct json_place pick(json_t *root, struct rng *rng)
{
    struct json_place place = {.value = root};
    do {
        json_t *parent = place.value;
        const size_t count = json_object_size(parent) + json_array_size(parent);
        if (count == 0)
            break;
        for (int tries = 0; tries < 4 && (!tries || !json_is_array(place.value)); tries++) {
            place = (struct json_place){parent, .index = rng_int(rng, 0, (int)count - 1)};
            void *member = json_object_iter(parent);
            for (size_t i = 0; member && i < place.index; i++)
                member = json_object_iter_next(parent, member);
            place.key = json_object_iter_key(member);
            place.value =
                member ? json_object_iter_value(member) : json_array_get(parent, place.index);
        }
    } while (rng_chance(rng, 0.92f));
    return place;
}

static json_t *replacement(json_t *root, const json_t *old, struct rng *rng)
{
    static const double edges[] = {0,   1,    -1,  1e-30, 1e-3, 0.5,        90,         512,  4096,
                                   9e5, -9e5, 1e9, -1e9,  1e38, 2147483647, 4294967295, 1e300};
    const double number = json_number_value(old);
    switch (rng_int(rng, 0, json_is_number(old) ? 3 : 1)) {
    case 0:
        return json_deep_copy(pick(root, rng).value);
    case 1:
    case 2:
        return json_real(edges[rng_int(rng, 0, COUNT_OF(edges) - 1)]);
    default:
        return json_integer((json_int_t)CLAMP(number, -1e15, 1e15) + rng_int(rng, -32, 32));
    }
}

static void change(json_t *root, struct rng *rng)
{
    const struct json_place place = pick(root, rng);
    const int kind = rng_int(rng, 0, 7);
    if (kind == 0 && place.key)
        json_object_del(place.parent, place.key);
    else if (kind == 0)
        json_array_remove(place.parent, place.index);
    else if (kind <= 2 && !place.key)
        json_array_append_new(place.parent, json_deep_copy(place.value));
    else if (place.key)
        json_object_set_new(place.parent, place.key, replacement(root, place.value, rng));
    else
        json_array_set_new(place.parent, place.index, replacement(root, place.value, rng));
}

size_t json_mutate(uint8_t *bytes, size_t size, size_t room, uint64_t seed)
{
    json_t *root = json_loadb((const char *)bytes, size, 0, NULL);
    if (!root)
        return 0;
    struct rng rng = rng_seeded(seed, 0);
    for (int i = rng_int(&rng, 1, MOST_CHANGES); i > 0; i--)
        change(root, &rng);
    char *text = json_dumps(root, JSON_COMPACT);
    json_decref(root);
    size = text && strlen(text) <= room ? strlen(text) : 0;
    if (size)
        memcpy(bytes, text, size);
    free(text);
    return size;
}
