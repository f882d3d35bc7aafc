#include "app/loops/headless.h"

#include <inttypes.h>
#include <sndfile.h>
#include <stdlib.h>

#include "app/loops/model_dispenser.h"
#include "base/file.h"
#include "base/log.h"
#include "gfx/image/picture.h"
#include "gfx/raster/bitmap.h"
#include "platform/system/clock.h"
#include "sound/format.h"

struct headless {
    struct app *app;
    const struct options *options;
    struct surface picture;
    int picture_age;
    SNDFILE *wav;
    struct model_dispenser dispenser;
};

static bool open_outputs(struct headless *headless, struct error *error)
{
    const struct options *options = headless->options;
    if (options->frames && !file_make_folders(options->frames, error))
        return false;
    if (options->frames)
        headless->picture = bitmap_create(options->width, options->height);
    if (!options->wav)
        return true;
    SF_INFO format = {
        .samplerate = SOUND_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    headless->wav = sf_open(options->wav, SFM_WRITE, &format);
    return headless->wav || failure(error, "%s: %s", options->wav, sf_strerror(NULL));
}

static bool write_frame(struct headless *headless, int64_t tick, struct error *error)
{
    const struct options *options = headless->options;
    if (!options->frames || tick % options->every != 0)
        return true;
    const enum rotation rotation = headless->app->settings->display.rotation;
    if (app_draw(headless->app, options->width, options->height, rotation, 1) ||
        !headless->picture_age)
        app_paint(headless->app, &headless->picture, headless->picture_age);
    headless->picture_age = 1;

    char *path = allocate_text("%s/%06" PRId64 ".png", options->frames, tick);
    const bool written = surface_write_png(&headless->picture, path, error);
    free(path);
    return written;
}

static bool write_sound(struct headless *headless, struct error *error)
{
    if (!headless->wav)
        return true;
    int16_t samples[2 * SOUND_FRAMES_PER_TICK];
    app_mix(headless->app, samples, SOUND_FRAMES_PER_TICK);
    return sf_writef_short(headless->wav, samples, SOUND_FRAMES_PER_TICK) ==
               SOUND_FRAMES_PER_TICK ||
           failure(error, "%s: %s", headless->options->wav, sf_strerror(headless->wav));
}

// A machine with every kind of control and no faults.
static struct machine_status status_at(const struct headless *headless, int64_t tick, int64_t began)
{
    const struct options *options = headless->options;
    const bool turned = rotation_swaps_axes(headless->app->settings->display.rotation);
    return (struct machine_status){
        .now = tick * SECOND / TICKS_PER_SECOND,
        .calendar = began + tick / TICKS_PER_SECOND,
        .has_picture = true,
        .width = turned ? options->height : options->width,
        .height = turned ? options->width : options->height,
        .styles = (1 << STYLE_COUNT) - 1,
        .pads = MAX_PLAYERS,
    };
}

static bool has_ended(struct app *app)
{
    const struct session *session = cabinet_session(app->cabinet);
    return !app->requests->in_play && !app->requests->paying_tickets &&
           (!session || session_is_done(session));
}

bool headless_run(struct app *app, const struct options *options, struct script *script,
                  int64_t ticks, bool to_the_end)
{
    struct headless headless = {.app = app, .options = options};
    struct error error;
    struct input_frame input = {0};
    app->assets.unseen = !options->frames;
    assets_load(&app->assets, true);
    const int64_t began = clock_calendar();
    bool good = open_outputs(&headless, &error);
    for (int64_t tick = 1; good && tick <= ticks; tick++) {
        struct machine_status status = status_at(&headless, tick, began);
        status.dispenser =
            model_dispenser_run(&headless.dispenser, &app->requests->dispenser, status.now);
        input_frame_clear_edges(&input);
        script_apply(script, tick, &input);
        app_tick(app, &input, &status);
        good = write_frame(&headless, tick, &error) && write_sound(&headless, &error);
        if (app->requests->exit != EXIT_NONE || (to_the_end && has_ended(app)))
            break;
    }
    if (headless.wav && sf_close(headless.wav) != 0 && good)
        good = failure(&error, "%s: could not be finished", options->wav);
    bitmap_destroy(&headless.picture);
    if (!good)
        log_message("%s", error.message);
    return good;
}

int64_t headless_ticks(const struct options *options, int64_t otherwise)
{
    return options->seconds > 0 ? MAX(1, llrint(options->seconds * TICKS_PER_SECOND)) : otherwise;
}
