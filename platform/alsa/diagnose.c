// The part of the speaker that `flapcade doctor` prints.

#include <errno.h>

#include "platform/alsa/audio.h"
#include "platform/alsa/playback.h"
#include "platform/alsa/routes.h"
#include "platform/alsa/sysfs_connector.h"
#include "platform/alsa/volume.h"

// Returns zero or a negative errno, and says the same in words.
static int probe(const char *name, struct text *verdict)
{
    struct playback *playback;
    const int failure = playback_open(&playback, name);
    if (failure) {
        *verdict = text_format("%s: %s", name, playback_explain(failure));
        return failure;
    }
    *verdict = text_format("%s: opens, with a buffer of %.1f ms", name,
                           playback_status(playback).buffer_frames * 1000.0 / PLAYBACK_RATE);
    playback_close(playback);
    return 0;
}

static void list_output(FILE *out, const struct alsa_output *output, bool lit)
{
    fprintf(out, "  %s\n", output->title);
    if (output_is_video(output) && !lit) {
        fprintf(out, "    %s: not tried while the screen is in standby\n", output->routes[0]);
        return;
    }
    if (output->kind >= OUTPUT_NO_SCREEN) {
        fprintf(out, "    %s: no screen that takes sound is connected\n", output->routes[0]);
        return;
    }
    for (int i = 0, failure = 1; i < output->route_count && failure; i++) {
        struct text verdict;
        failure = probe(output->routes[i], &verdict);
        fprintf(out, "    %s\n", verdict.chars);
    }
}

// The cabinet lifts the kernel's own mute only as it opens a card, so not on one that is busy.
static bool check_volume(FILE *out, const struct alsa_output *output, bool busy)
{
    const struct volume_state state = volume_read(output);
    if (!state.muted && !state.at_zero)
        return true;
    if (state.is_kernel_default && !busy) {
        fprintf(out, "  Its %s has not been set yet. The cabinet turns it up when it starts.\n",
                state.control);
        return true;
    }
    fprintf(out, "  Its %s is %s, so nothing is heard. Run: amixer -c %s set %s 0dB unmute\n",
            state.control, state.muted ? "muted" : "at zero", output->card, state.control);
    return false;
}

static bool check_route(FILE *out, const struct routes *routes, const struct route *route,
                        bool busy)
{
    fprintf(out, "  The cabinet's output is %s.\n", route->name);
    if (route->warning)
        fprintf(out, "  %s. Connect a sound card, or choose that output or Off in the menu.\n",
                route->warning);
    const struct alsa_output *output = routes_output(routes, route);
    return (!output || check_volume(out, output, busy)) && !route->warning;
}

bool audio_diagnose(FILE *out, const char *device)
{
    struct route_request request = {text_format("%s", device),
                                    .connector = sysfs_connector_in_use()};
    request.lit = !*request.connector.chars || sysfs_connector_read(request.connector.chars).lit;
    struct routes routes;
    routes_find(&routes, &request);
    for (int i = 0; i < routes.outputs.count; i++)
        list_output(out, &routes.outputs.items[i], request.lit);

    struct text cause = routes.why_none;
    for (int i = 0; i < routes.count; i++) {
        struct text verdict;
        const int failure = probe(routes.items[i].name, &verdict);
        // A busy card is most likely one that the cabinet is playing on.
        if (!failure || failure == -EBUSY)
            return check_route(out, &routes, &routes.items[i], failure == -EBUSY);
        cause = i == 0 ? verdict : cause;
    }
    if (*cause.chars)
        fprintf(out, "  With audio.device = %s there is no sound. %s.\n", device, cause.chars);
    else if (routes_are_off(&request))
        fprintf(out, "  Sound is turned off by audio.device.\n");
    return !*cause.chars;
}
