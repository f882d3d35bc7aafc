// Turns Tiled's XML (TMX, TSX and TX) into the tree that Tiled would have saved as JSON, so that
// one reader serves both. Attributes stay text, and so does CSV.
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "theme/tiled/reader.h"

// Expat 2.9 deprecates the only function for this that Debian 12's has.
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

struct xml_element {
    const char *name; // as in CHILDREN
    json_t *json;     // NULL for one that is skipped, with all inside it
};

struct xml_converter {
    XML_Parser parser;
    json_t *root;
    struct xml_element open[TILED_XML_DEPTH_MAX];
    int depth, nodes;
    char *text; // since the last data, chunk or property began
    size_t length, room;
    struct error *error;
    bool refused;
};

enum xml_placement {
    AS_ITEM,   // of an array in its parent
    AS_MEMBER, // an object in its parent
    AS_FLAG,   // true in its parent
    AS_PARENT, // it adds to its parent
};

// The elements that are read. `parents` has a space each side of each name.
static const struct xml_rule {
    const char *name, *parents;
    enum xml_placement placement;
    const char *key, *type;
} RULES[] = {
    {"layer", " map group ", AS_ITEM, "layers", "tilelayer"},
    {"objectgroup", " map group ", AS_ITEM, "layers", "objectgroup"},
    {"imagelayer", " map group ", AS_ITEM, "layers", "imagelayer"},
    {"group", " map group ", AS_ITEM, "layers", "group"},
    {"data", " layer ", AS_PARENT, NULL, NULL},
    {"chunk", " data ", AS_ITEM, "chunks", NULL},
    {"tileset", " map ", AS_ITEM, "tilesets", NULL},
    {"tileset", " template ", AS_MEMBER, "tileset", NULL},
    {"tileoffset", " tileset ", AS_MEMBER, "tileoffset", NULL},
    {"image", " tileset tile imagelayer ", AS_PARENT, NULL, NULL},
    {"tile", " tileset ", AS_ITEM, "tiles", NULL},
    {"animation", " tile ", AS_PARENT, NULL, NULL},
    {"frame", " animation ", AS_ITEM, "animation", NULL},
    {"objectgroup", " tile ", AS_MEMBER, "objectgroup", NULL},
    {"object", " objectgroup ", AS_ITEM, "objects", NULL},
    {"object", " template ", AS_MEMBER, "object", NULL},
    {"ellipse", " object ", AS_FLAG, "ellipse", NULL},
    {"capsule", " object ", AS_FLAG, "capsule", NULL},
    {"point", " object ", AS_FLAG, "point", NULL},
    {"text", " object ", AS_MEMBER, "text", NULL},
    {"polygon", " object ", AS_PARENT, NULL, NULL},
    {"polyline", " object ", AS_PARENT, NULL, NULL},
    {"properties", " map tile object ", AS_PARENT, NULL, NULL},
    {"property", " properties ", AS_ITEM, "properties", NULL},
};

static void refuse(struct xml_converter *converter, struct text cause)
{
    if (!converter->refused)
        error_set(converter->error, "line %lu: %s",
                  (unsigned long)XML_GetCurrentLineNumber64(converter->parser), cause.chars);
    converter->refused = true;
    XML_StopParser(converter->parser, XML_FALSE);
}

static json_t *new_node(struct xml_converter *converter)
{
    if (++converter->nodes > TILED_XML_NODES_MAX)
        refuse(converter,
               text_format("it has more than %d elements and points", TILED_XML_NODES_MAX));
    return json_object();
}

static json_t *array_in(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

static const char *attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2)
        if (text_equal(attributes[0], name))
            return attributes[1];
    return fallback;
}

static void copy_attributes(json_t *json, const char **attributes)
{
    for (; *attributes; attributes += 2)
        json_object_set_new(json, attributes[0], json_string(attributes[1]));
}

static void copy_image(json_t *json, const char **attributes)
{
    static const char *const KEYS[][2] = {{"source", "image"},
                                          {"width", "imagewidth"},
                                          {"height", "imageheight"},
                                          {"trans", "transparentcolor"}};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const char *value = attribute(attributes, KEYS[i][0], NULL);
        if (value)
            json_object_set_new(json, KEYS[i][1], json_string(value));
    }
}

// Reads "0,0 10,5". A half that is missing becomes "", which is later refused as no number.
static void copy_points(struct xml_converter *converter, json_t *points, const char *text)
{
    while (*(text += strspn(text, " ")) && !converter->refused) {
        const size_t length = strcspn(text, " "), comma = strcspn(text, ", ");
        const size_t second = MIN(comma + 1, length);
        json_t *point = new_node(converter);
        json_object_set_new(point, "x", json_stringn(text, comma));
        json_object_set_new(point, "y", json_stringn(text + second, length - second));
        json_array_append_new(points, point);
        text += length;
    }
}

static void add_to_parent(struct xml_converter *converter, struct xml_element element,
                          const char **attributes)
{
    if (text_equal(element.name, "image")) {
        copy_image(element.json, attributes);
    } else if (text_equal(element.name, "polygon") || text_equal(element.name, "polyline")) {
        copy_points(converter, array_in(element.json, element.name),
                    attribute(attributes, "points", ""));
    } else if (text_equal(element.name, "data")) {
        json_object_set_new(element.json, "encoding", json_string("csv"));
        copy_attributes(element.json, attributes);
        if (text_equal(tiled_json_text(converter->root, "infinite"), "1"))
            array_in(element.json, "chunks");
    }
}

static struct xml_element add_child(struct xml_converter *converter, const struct xml_rule *rule,
                                    json_t *parent, const char **attributes)
{
    struct xml_element element = {rule->name, parent};
    if (rule->placement == AS_PARENT) {
        add_to_parent(converter, element, attributes);
        return element;
    }
    if (rule->placement == AS_FLAG) {
        json_object_set_new(parent, rule->key, json_true());
        return (struct xml_element){0};
    }
    element.json = new_node(converter);
    copy_attributes(element.json, attributes);
    if (rule->type)
        json_object_set_new(element.json, "type", json_string(rule->type));
    if (rule->placement == AS_ITEM)
        json_array_append_new(array_in(parent, rule->key), element.json);
    else
        json_object_set_new(parent, rule->key, element.json);
    return element;
}

static struct xml_element add_root(struct xml_converter *converter, const char *name,
                                   const char **attributes)
{
    static const char *const ROOTS[] = {"map", "tileset", "template"};
    converter->root = json_object();
    for (int i = 0; i < COUNT_OF(ROOTS); i++) {
        if (!text_equal(name, ROOTS[i]))
            continue;
        copy_attributes(converter->root, attributes);
        json_object_set_new(converter->root, "type", json_string(name));
        if (text_equal(name, "map"))
            array_in(converter->root, "layers");
        return (struct xml_element){ROOTS[i], converter->root};
    }
    return (struct xml_element){0};
}

static void add_text(void *context, const char *text, int length)
{
    struct xml_converter *converter = context;
    if (converter->length + length > converter->room) {
        converter->room = 2 * (converter->length + length);
        converter->text = reallocate(converter->text, converter->room, 1);
    }
    memcpy(converter->text + converter->length, text, length);
    converter->length += length;
}

static bool holds_cells(struct xml_element element)
{
    return element.json && (text_equal(element.name, "data") || text_equal(element.name, "chunk"));
}

static struct xml_element add_element(struct xml_converter *converter, struct xml_element parent,
                                      const char *name, const char **attributes)
{
    if (holds_cells(parent) && text_equal(name, "tile")) {
        // The oldest layer format has an element for each cell. It is gathered as CSV.
        const char *gid = attribute(attributes, "gid", "0");
        add_text(converter, gid, (int)strlen(gid));
        add_text(converter, ",", 1);
        return (struct xml_element){0};
    }
    for (int i = 0; parent.json && i < COUNT_OF(RULES); i++) {
        if (text_equal(name, RULES[i].name) &&
            strstr(RULES[i].parents, text_format(" %s ", parent.name).chars)) {
            converter->length = 0;
            return add_child(converter, &RULES[i], parent.json, attributes);
        }
    }
    return (struct xml_element){0};
}

static void begin_element(void *context, const char *name, const char **attributes)
{
    struct xml_converter *converter = context;
    if (converter->depth == TILED_XML_DEPTH_MAX) {
        refuse(converter, text_format("it is nested more than %d deep", TILED_XML_DEPTH_MAX));
        return;
    }
    const int depth = converter->depth++;
    converter->open[depth] =
        depth ? add_element(converter, converter->open[depth - 1], name, attributes)
              : add_root(converter, name, attributes);
}

static void end_element(void *context, const char *name)
{
    struct xml_converter *converter = context;
    if (converter->refused)
        return;
    const struct xml_element element = converter->open[--converter->depth];
    const char *key = NULL;
    if (holds_cells(element))
        key = "data";
    else if (element.json && text_equal(name, "property") &&
             !json_object_get(element.json, "value"))
        key = "value"; // a value of several lines is the element's text
    if (key) {
        json_object_set_new(element.json, key, json_stringn(converter->text, converter->length));
        converter->length = 0;
    }
}

// Old TMX files name a DTD, which is never fetched. Inline declarations are refused: Tiled writes
// none, and entities can expand without bound.
static void begin_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        refuse(context, text_format("XML entities and other declarations are not read"));
}

json_t *tiled_parse_xml(const char *text, size_t size, struct error *error)
{
    struct xml_converter converter = {
        .parser = XML_ParserCreate(NULL), .text = allocate(1, 1), .error = error};
    if (!converter.parser)
        abort();
    XML_SetUserData(converter.parser, &converter);
    XML_SetElementHandler(converter.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(converter.parser, add_text);
    XML_SetStartDoctypeDeclHandler(converter.parser, begin_doctype);
    if (XML_Parse(converter.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        refuse(&converter,
               text_format("not XML: %s", XML_ErrorString(XML_GetErrorCode(converter.parser))));
        json_decref(converter.root);
        converter.root = NULL;
    }
    XML_ParserFree(converter.parser);
    free(converter.text);
    return converter.root;
}
