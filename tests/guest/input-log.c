// Reads the real devices as the cabinet does, and logs the input frames that result.
//
// usage: input-log SHARE QUARTER_TURNS
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "controls/action.h"
#include "controls/controls.h"
#include "platform/input/backend.h"
#include "platform/system/clock.h"

static void log_frame(const struct input_frame *frame)
{
    for (enum action action = ACTION_PLAYERS; action < ACTION_COUNT; action++) {
        const struct pad *pad = &frame->pads[action_player(action)];
        if (pad->pressed & action_button(action))
            log_message("frame: %s down", action_name(action).chars);
        if (pad->released & action_button(action))
            log_message("frame: %s up", action_name(action).chars);
    }
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct finger *finger = &frame->fingers[i];
        if (finger->pressed)
            log_message("frame: finger down");
        if (finger->released)
            log_message("frame: finger up %.2f %.2f", finger->at.x, finger->at.y);
    }
}

int main(int count, char **words)
{
    struct error error;
    struct input_backend *backend = count == 3 ? input_backend_create(&error) : NULL;
    if (!backend)
        return EXIT_FAILURE;
    struct controls *controls = controls_create(words[1], &(struct problems){0});
    controls_restore(controls, STORE_READY, "", (const int64_t[COIN_CHUTES]){0});
    controls_configure(controls, (struct controls_options){.rotation = strtol(words[2], NULL, 10)});
    for (;;) {
        usleep(TICK_NANOS / MICROSECOND);
        input_backend_drain(backend, controls_event, controls);
        const struct input_frame frame = controls_tick(controls, clock_now());
        log_frame(&frame);
    }
}
