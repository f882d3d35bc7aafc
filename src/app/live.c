#include "app/live.h"

#include "controls/controls.h"
#include "platform/alsa/audio.h"
#include "platform/system/clock.h"

// What the cabinet lays itself out for until there has been a picture.
enum { UNSEEN_WIDTH = 1280, UNSEEN_HEIGHT = 720 };

bool live_init(struct live *live, const struct options *options, bool on_desktop)
{
    *live = (struct live){.app = app_create(options, APP_LIVE), .on_desktop = on_desktop};
    return live->app != NULL;
}

void live_finish(struct live *live)
{
    audio_destroy(live->audio);
    app_destroy(live->app);
}

void live_begin_frame(struct live *live, struct live_screen screen)
{
    const struct settings *settings = app_settings(live->app);
    live->screen = screen;
    live->rotation = (settings->display.rotation + screen.orientation) % (ROTATION_270 + 1);
    controls_configure(app_controls(live->app),
                       (struct controls_options){
                           .rotation = live->rotation,
                           .overscan = screen.overscan,
                           .touch_mounting = settings->controls.touch_mounting,
                           .play_as = settings->controls.style,
                       });

    // Without a picture the cabinet keeps the layout that it had.
    struct machine_status *status = &live->status;
    status->has_picture = screen.width > 0;
    if (status->has_picture || !status->width) {
        const int width = status->has_picture ? screen.width : UNSEEN_WIDTH;
        const int height = status->has_picture ? screen.height : UNSEEN_HEIGHT;
        status->width = rotation_swaps_axes(live->rotation) ? height : width;
        status->height = rotation_swaps_axes(live->rotation) ? width : height;
    }
}

void live_event(void *context, const struct device_event *event)
{
    struct live *live = context;
    if (event->type == EVENT_KEY && event->value && !event->recalled && !live->unanswered_press)
        live->unanswered_press = event->time;
    controls_event(app_controls(live->app), event);
}

nanos live_run(struct live *live, int ticks)
{
    if (!ticks)
        return 0;
    struct controls *controls = app_controls(live->app);
    struct machine_status *status = &live->status;
    status->now = clock_now();
    status->calendar = clock_calendar();
    for (int i = 0; i < ticks && app_exit_request(live->app) == EXIT_NONE; i++) {
        const struct input_frame input = controls_tick(controls, status->now);
        controls_report(controls, status);
        app_tick(live->app, &input, status);
    }
    const nanos pressed = live->unanswered_press;
    live->unanswered_press = 0;
    return pressed;
}

bool live_draw(struct live *live, float blend)
{
    return app_draw(live->app, live->screen.width, live->screen.height, live->rotation, blend);
}

void live_end_frame(struct live *live)
{
    if (!live->audio)
        live->audio = audio_create((struct audio_options){app_mix, live->app, live->on_desktop});
    audio_configure(live->audio, app_settings(live->app)->audio.device.chars,
                    live->screen.connector, live->screen.lit || live->on_desktop);
    const struct audio_status *sound = audio_status(live->audio);
    live->status.faults[PART_SOUND] = sound->fault;
    live->status.sound = sound->outputs;
}

void live_release_screen(void *context)
{
    const struct live *live = context;
    if (live->audio)
        audio_release_hdmi(live->audio);
}
