// Reads one of Tiled's files, XML or JSON, into a tree whose values have their proper types and
// whose paths start at the working folder.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "theme/tiled/reader.h"

enum value_type { PATH, NUMBER, FLAG, LIST };

// The members that are read, but for plain text, in the order of strcmp.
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
    size_t *bytes; // that the map has taken so far
    struct error *error;
};

const char *tilemap_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_small_enough(size_t bytes, struct error *error)
{
    return bytes <= TILEMAP_ALL_BYTES_MAX ||
           failure(error, "a map's files can be at most %d MB in all", TILEMAP_ALL_BYTES_MAX >> 20);
}

static bool is_xml(const char *text, size_t size)
{
    // Passes over a byte order mark, spaces, and the zeros in UTF-16.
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
        path[0] == '/' || !path[0] ? 0 : (int)(tilemap_file_name(document->path) - document->path);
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

// Returns the text of a plain file. A pipe could keep us waiting for ever.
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
