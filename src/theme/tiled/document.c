// Reads one of Tiled's files, XML or JSON, into a JSON tree, and gets values out of that tree.
// Numbers and flags are converted from text, and paths made relative to the working folder.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "theme/tiled/reader.h"

enum value_type { PATH, NUMBER, FLAG, LIST };

// The keys whose values are not plain text. Sorted, for bsearch.
static const struct typed_key {
    const char *key;
    enum value_type type;
} TYPED_KEYS[] = {
    {"capsule", FLAG},       {"chunks", LIST},       {"ellipse", FLAG},     {"firstgid", NUMBER},
    {"gid", NUMBER},         {"height", NUMBER},     {"id", NUMBER},        {"image", PATH},
    {"imageheight", NUMBER}, {"imagewidth", NUMBER}, {"infinite", FLAG},    {"layers", LIST},
    {"margin", NUMBER},      {"objects", LIST},      {"offsetx", NUMBER},   {"offsety", NUMBER},
    {"opacity", NUMBER},     {"parallaxx", NUMBER},  {"parallaxy", NUMBER}, {"point", FLAG},
    {"polygon", LIST},       {"polyline", LIST},     {"properties", LIST},  {"rotation", NUMBER},
    {"source", PATH},        {"spacing", NUMBER},    {"template", PATH},    {"tilecount", NUMBER},
    {"tileheight", NUMBER},  {"tiles", LIST},        {"tilesets", LIST},    {"tilewidth", NUMBER},
    {"visible", FLAG},       {"width", NUMBER},      {"x", NUMBER},         {"y", NUMBER},
};

struct tiled_document {
    const char *path;
    enum tilemap_mode mode;
    size_t *bytes; // the size of all the map's files so far
    struct error *error;
};

static bool is_small_enough(size_t bytes, struct error *error)
{
    return bytes <= TILEMAP_ALL_BYTES_MAX ||
           failure(error, "a map's files can be at most %d MB in all", TILEMAP_ALL_BYTES_MAX >> 20);
}

static bool is_xml(const char *text, size_t size)
{
    // Skips a byte order mark, spaces, and the zeros in UTF-16.
    size_t first = 0;
    while (first < size && ((uint8_t)text[first] <= ' ' || (uint8_t)text[first] >= 0x80))
        first++;
    return text[first] == '<';
}

static json_t *parse_json(const char *text, size_t size, struct error *error)
{
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    const size_t skip = strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    json_error_t fault;
    json_t *json = json_loadb(text + skip, size - skip, 0, &fault);
    if (json)
        return json;
    if (size == 0)
        error_set(error, "it is empty");
    else if ((uint8_t)text[0] >= 0xfe)
        error_set(error, "it is UTF-16; save it as UTF-8");
    else
        error_set(error, "line %d: not JSON: %s", fault.line, fault.text);
    return NULL;
}

static json_t *joined_path(const struct tiled_document *document, const char *path)
{
    const int folder_length =
        path[0] == '/' || !path[0] ? 0 : (int)(basename(document->path) - document->path);
    char *joined = allocate_text("%.*s%s", folder_length, document->path, path);
    json_t *json = json_string_nocheck(joined);
    *document->bytes += folder_length;
    free(joined);
    return json;
}

// Returns the value as that type, or NULL if it is not one. Tiled too takes "12" for 12.
static json_t *converted(json_t *value, enum value_type type)
{
    if (type == LIST)
        return json_is_array(value) ? json_incref(value) : NULL;
    if (type == NUMBER && json_is_number(value))
        return json_incref(value);
    const double number = tiled_json_to_number(value);
    if (type == FLAG)
        return number == 0 || number == 1 ? json_boolean(number == 1) : NULL;
    return json_real(number); // which refuses NaN
}

static bool refuse_value(const struct tiled_document *document, const json_t *parent,
                         const struct typed_key *member)
{
    const json_t *value = json_object_get(parent, member->key);
    if (member->type == LIST && json_is_object(value))
        return failure(document->error,
                       "its \"%s\" are as Tiled saved them before 1.2; open it "
                       "in Tiled and save it again",
                       member->key);
    char *typed = json_dumps(value, JSON_ENCODE_ANY);
    const json_t *id = json_object_get(parent, "id");
    error_set(document->error, "%s\"%s\" is %.40s, which is not %s",
              id && id != value ? text_format("ID %g: ", tiled_json_to_number(id)).chars : "",
              member->key, typed ? typed : "",
              member->type == LIST ? "a list"
                                   : (member->type == FLAG ? "true or false" : "a number"));
    free(typed);
    return false;
}

// XML has every property's value as text, so JSON's are made the same.
static void properties_to_text(json_t *properties)
{
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *property = json_array_get(properties, i);
        const json_t *value = json_object_get(property, "value");
        if (json_is_number(value))
            json_object_set_new(property, "value", json_sprintf("%.15g", json_number_value(value)));
        else if (json_is_boolean(value))
            json_object_set_new(property, "value",
                                json_string(json_is_true(value) ? "true" : "false"));
    }
}

static int compare_keys(const void *key, const void *member)
{
    return strcmp(key, ((const struct typed_key *)member)->key);
}

static bool normalise(const struct tiled_document *document, json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!normalise(document, json_array_get(json, i)))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        const struct typed_key *member =
            bsearch(key, TYPED_KEYS, COUNT_OF(TYPED_KEYS), sizeof *TYPED_KEYS, compare_keys);
        if (member && member->type == PATH) {
            json_object_iter_set_new(json, at, joined_path(document, tiled_json_text(json, key)));
            if (!is_small_enough(*document->bytes, document->error))
                return false;
            continue;
        }
        if (member && document->mode == TILEMAP_AS_IN_TILED) {
            if (!(value = converted(value, member->type)))
                return refuse_value(document, json, member);
            json_object_iter_set_new(json, at, value);
        }
        if (!text_equal(key, "properties")) {
            if (!normalise(document, value))
                return false;
        } else if (document->mode == TILEMAP_AS_IN_TILED) {
            properties_to_text(value);
        }
    }
    return true;
}

// Reads only a regular file, since a pipe could block for ever.
static char *read_file(const char *path, size_t *size, struct error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(error, "%s: it is not a file", path);
        return NULL;
    }
    return file_read(path, TILEMAP_FILE_BYTES_MAX, size, error);
}

json_t *tiled_read_document(struct tiled_reader *reader, const char *path)
{
    struct tilemap *map = reader->map;
    size_t size = 0;
    char *text = read_file(path, &size, reader->error);
    if (!text)
        return NULL;
    map->hash = hash_bytes(map->hash, text, size);
    name_table_add(&map->files, path);
    reader->bytes += size;

    json_t *json = NULL;
    if (is_small_enough(reader->bytes, reader->error)) {
        if (!is_xml(text, size))
            json = parse_json(text, size, reader->error);
        else if (tiled_mode_allows(reader, "XML"))
            json = tiled_parse_xml(text, size, reader->error);
    }
    free(text);
    if (!json)
        return NULL;
    json_array_append_new(map->documents, json);
    const struct tiled_document document = {path, map->mode, &reader->bytes, reader->error};
    return normalise(&document, json) ? json : NULL;
}

bool tiled_mode_allows(struct tiled_reader *reader, const char *form)
{
    return reader->map->mode == TILEMAP_AS_IN_TILED ||
           failure(reader->error, "flapcade 0.1 did not read %s", form);
}

const char *tiled_json_text(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

// Clamps to a range that is far past every limit, yet cannot overflow an int when added up.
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
    // The top bit is a flip flag, so some tools write the number as negative.
    return (uint32_t)(int64_t)CLAMP(json_number_value(number), INT32_MIN, (double)UINT32_MAX);
}

vec2 tiled_json_point(const json_t *json, const char *x, const char *y)
{
    return vec(tiled_json_number(json, x), tiled_json_number(json, y));
}

const char *tiled_json_type(json_t *json)
{
    const char *typed = tiled_json_text(json, *tiled_json_text(json, "class") ? "class" : "type");
    struct text type = text_lower(typed + strspn(typed, " "));
    size_t length = strlen(type.chars);
    while (length > 0 && type.chars[length - 1] == ' ')
        length--;

    json_object_set_new(json, "class", json_stringn_nocheck(type.chars, length));
    return tiled_json_text(json, "class");
}

bool tiled_json_is_not_one(const json_t *json, const char *key)
{
    return json_object_get(json, key) && tiled_json_number(json, key) != 1;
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
