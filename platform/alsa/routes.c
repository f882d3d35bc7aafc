#include "platform/alsa/routes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_automatic(const struct route_request *request)
{
    return !*request->device.chars || strcasecmp(request->device.chars, "auto") == 0;
}

bool routes_are_off(const struct route_request *request)
{
    return strcasecmp(request->device.chars, "off") == 0;
}

const struct alsa_output *routes_output(const struct routes *routes, const struct route *route)
{
    return route->output == NO_OUTPUT ? NULL : &routes->outputs.items[route->output];
}

static bool has_video_socket(const struct alsa_outputs *outputs)
{
    for (int i = 0; i < outputs->count; i++) {
        if (output_is_video(&outputs->items[i]))
            return true;
    }
    return false;
}

static void add(struct routes *routes, const struct route_request *request, const char *name,
                int output, const char *warning)
{
    const bool to_screen = output == NO_OUTPUT ? has_video_socket(&routes->outputs)
                                               : output_is_video(&routes->outputs.items[output]);
    if (to_screen && !request->lit)
        return;
    struct route *route = &routes->items[routes->count++];
    TEXT_COPY(route->name, name);
    route->output = output;
    route->to_screen = to_screen;
    route->warning = warning;
}

static const char *why_none(const struct alsa_outputs *outputs, bool lit)
{
    if (outputs->refused > 0)
        return "No permission to use the sound card; add this user to the group audio";
    if (outputs->count == 0)
        return "No sound card";
    return lit ? "No screen that takes sound is connected" : "";
}

static const char *warning_for(enum output_kind kind)
{
    if (kind == OUTPUT_SPEAKERLESS_SCREEN)
        return "Sound goes to a screen that says it has no speakers";
    return kind == OUTPUT_GAMEPAD ? "Sound goes to the headset socket of a gamepad" : NULL;
}

// Away from a desktop "default" is never tried. It means card 0, whichever that is today, or else
// a sound server that a system service cannot reach.
static void add_automatic(struct routes *routes, const struct route_request *request)
{
    if (request->desktop)
        add(routes, request, "default", NO_OUTPUT, NULL);
    for (int rank = 0; rank < routes->outputs.count; rank++) {
        const struct alsa_output *output = &routes->outputs.items[rank];
        for (int i = 0; i < output->route_count && output->kind < OUTPUT_NO_SCREEN; i++)
            add(routes, request, output->routes[i], rank, warning_for(output->kind));
    }
    routes->why_none = text_format("%s", why_none(&routes->outputs, request->lit));
}

// The parts of a name such as "plughw:CARD=PCH,DEV=3" or "hw:0,3".
struct pcm_name {
    struct text plugin, card;
    int device;
};

static const char *skip(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

static struct pcm_name parse_pcm_name(const char *name)
{
    const char *colon = strchrnul(name, ':');
    const char *card = skip(colon + (*colon != '\0'), "CARD=");
    const char *comma = strchrnul(card, ',');
    return (struct pcm_name){
        .plugin = text_format("%.*s", (int)(colon - name), name),
        .card = text_format("%.*s", (int)(comma - card), card),
        .device = *comma ? (int)strtol(skip(comma + 1, "DEV="), NULL, 10) : 0,
    };
}

// Of two cards with one name, the second to start has "_1" added to its id.
static bool have_same_base_id(const char *id, const char *other)
{
    const size_t length = strcspn(id, "_");
    return length == strcspn(other, "_") && strncmp(id, other, length) == 0;
}

static bool is_on_card(const struct alsa_output *output, const char *card)
{
    return text_equal(card, output->card) ||
           text_equal(card, text_format("%d", output->card_number).chars);
}

// If the named card lacks the device, it has swapped ids with a card of the same name that has it.
static int find_output(const struct alsa_outputs *outputs, const struct pcm_name *parts)
{
    int sibling = NO_OUTPUT;
    bool card_exists = false;
    for (int i = 0; i < outputs->count; i++) {
        const struct alsa_output *output = &outputs->items[i];
        const bool on_card = is_on_card(output, parts->card.chars);
        card_exists |= on_card;
        if (parts->device !=
            (text_equal(parts->plugin.chars, "hdmi") ? output->video_socket : output->device))
            continue;
        if (on_card)
            return i;
        if (have_same_base_id(parts->card.chars, output->card))
            sibling = i;
    }
    return card_exists ? sibling : NO_OUTPUT;
}

static void add_named(struct routes *routes, const struct route_request *request)
{
    const char *name = request->device.chars;
    const struct pcm_name parts = parse_pcm_name(name);
    const int rank = find_output(&routes->outputs, &parts);
    const struct alsa_output *output = rank == NO_OUTPUT ? NULL : &routes->outputs.items[rank];
    if (output && output->kind == OUTPUT_UNLIT_SOCKET) {
        if (request->lit)
            routes->why_none = text_format("No sound from %s: that socket shows no picture", name);
    } else if (output &&
               text_equal(parts.plugin.chars, parse_pcm_name(output->routes[0]).plugin.chars)) {
        // It is named as the menu names it, and stands for every route to that output.
        for (int i = 0; i < output->route_count; i++)
            add(routes, request, output->routes[i], rank, NULL);
    } else {
        add(routes, request, name, rank, NULL);
        // The same through a converter, for a card that lacks our rate or format.
        add(routes, request, text_format("plug:'%s'", name).chars, rank, NULL);
    }
}

void routes_find(struct routes *routes, const struct route_request *request)
{
    memset(routes, 0, sizeof *routes);
    outputs_find(&routes->outputs, request->connector.chars);
    if (is_automatic(request))
        add_automatic(routes, request);
    else if (!routes_are_off(request))
        add_named(routes, request);
}

bool routes_equal(const struct routes *a, const struct routes *b)
{
    bool equal = a->count == b->count && memcmp(&a->outputs, &b->outputs, sizeof a->outputs) == 0;
    for (int i = 0; equal && i < a->count; i++)
        equal = text_equal(a->items[i].name, b->items[i].name);
    return equal;
}
