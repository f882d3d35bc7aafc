#include "app/app.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <unistd.h>

#include "app/configure.h"
#include "app/event_log.h"
#include "app/link_thread.h"
#include "app/store_thread.h"
#include "app/transfer/stick_thread.h"
#include "base/log.h"
#include "cabinet/live_settings.h"
#include "controls/controls.h"
#include "platform/alsa/audio.h"
#include "platform/system/clock.h"
#include "store/disk/replacement.h"

enum { SETTINGS_AWAITED_MS = 250 };

// The size that the cabinet lays itself out for until there has been a picture.
enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static uint64_t choose_seed(const struct options *options, enum app_pace pace)
{
    uint64_t seed = options->seed;
    if (pace == APP_LIVE && getrandom(&seed, sizeof seed, GRND_INSECURE) < 0)
        log_message("no random seed, so courses will repeat: %m");
    return seed;
}

static struct cabinet_parts parts_of(struct app *app)
{
    return (struct cabinet_parts){
        .theme = app->assets.theme,
        .config = &app->config,
        .sprites = app->assets.sprites,
        .brand = brand_loader_brand(app->assets.brand),
        .level_cache = app->assets.level_cache,
        .ledger = app->ledger,
        .controls = app->controls,
        .stick = stick_thread_stick(app->stick),
        .only_game = app->assets.only_game,
        .seed = choose_seed(&app->options, app->pace),
        .inventory =
            machine_inventory_init(&app->inventory, app->options.share, app->options.state),
    };
}

static bool read_config(struct app *app, struct problems *problems)
{
    const bool read = configure(&app->config, &app->options, problems);
    // Books that start empty would take the last import's settings for new ones.
    if (app->pace == APP_OFFLINE && !app->options.state_given)
        app->config.import.id = (struct text){""};
    return read;
}

// The cabinet only reads its theme, so this follows each call that can change the settings.
static void follow_language(struct app *app)
{
    // A fault in our translations is not the owner's to mend, and leaves that word in English.
    theme_set_language(app->assets.theme, app->settings->cabinet.language, &(struct problems){0});
}

static void start_assets(struct app *app, const struct problems *problems)
{
    cabinet_add_problems(app->cabinet, problems);
    cabinet_add_problems(app->cabinet, &app->controls_problems);
    app->theme_dir = app->settings->theme.dir;
    follow_language(app);
    if (app->pace == APP_LIVE)
        renderer_start_worker(app->assets.renderer);
}

static bool init(struct app *app, const struct options *options)
{
    const bool offline = app->pace == APP_OFFLINE;
    struct problems problems = {0};
    struct error error;
    const char *state = offline && !options->state_given ? NULL : options->state;
    app->options = *options;
    // A restore brings its own imports, so it comes before the settings and themes are read.
    if (state)
        replacement_finish_if_free(state);
    if (!read_config(app, &problems) ||
        !configure_assets(&app->assets, &app->config, options, &problems))
        return false;
    app->events = event_log_create(options->events, offline, &error);
    if (!app->events) {
        log_message("%s", error.message);
        return false;
    }

    app->controls = controls_create(options->share, &app->controls_problems);
    app->ledger = ledger_create();
    app->store = store_thread_create(state, app->ledger);
    app->stick = stick_thread_create(state ? &app->options : NULL, app->config.import.id.chars);
    const struct cabinet_parts parts = parts_of(app);
    app->cabinet = cabinet_create(&parts);
    app->link = link_thread_create(state, app->cabinet, app->ledger);
    app->settings = cabinet_settings(app->cabinet);
    start_assets(app, &problems);
    return true;
}

// Rasters are allocated and freed on several threads. With a malloc arena each, every arena would
// stay at its own peak size. Large blocks are always mapped, or they would leave holes in the heap
// that are never given back. Huge pages would round the heap and each stack up to 2 MB.
static void keep_the_heap_small(void)
{
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

struct app *app_create(const struct options *options, enum app_pace pace)
{
    static const struct cabinet_requests nothing;
    keep_the_heap_small();
    struct app *app = allocate(1, sizeof *app);
    app->pace = pace;
    app->requests = &nothing;
    if (init(app, options))
        return app;
    app_destroy(app);
    return NULL;
}

bool app_destroy(struct app *app)
{
    if (!app)
        return true;
    audio_destroy(app->audio);
    if (app->cabinet) {
        cabinet_destroy(app->cabinet);
        store_thread_destroy(app->store);
        link_thread_destroy(app->link);
        stick_thread_destroy(app->stick);
        ledger_destroy(app->ledger);
        controls_destroy(app->controls);
    }
    assets_finish(&app->assets);
    const bool logged = event_log_destroy(app->events);
    free(app);
    return logged;
}

void app_await_settings(struct app *app)
{
    for (int ms = 0; ms < SETTINGS_AWAITED_MS && ledger_state(app->ledger) < STORE_EMPTY; ms++) {
        usleep(MILLISECOND / MICROSECOND);
        store_thread_exchange(app->store);
    }
    live_settings_tick(app->cabinet);
    follow_language(app);
}

void app_reload(struct app *app)
{
    app->reload_due = true;
}

// The store, the controls and the display go on meanwhile, so no coin is lost and nothing flashes.
static void reload(struct app *app)
{
    const bool unseen = app->assets.unseen, was_loaded = app->assets.loading;
    struct problems problems = {0};
    audio_destroy(app->audio);
    app->audio = NULL;
    assets_finish(&app->assets);
    read_config(app, &problems);
    live_settings_resolve(app->cabinet);
    if (!configure_theme(&app->assets, &app->config, app->settings->theme.dir.chars, &app->options,
                         &problems))
        exit(EXIT_FAILURE); // our own files have gone, which has been logged
    const struct cabinet_parts parts = parts_of(app);
    cabinet_replace_parts(app->cabinet, &parts);
    start_assets(app, &problems);
    app->assets.unseen = unseen;
    if (was_loaded)
        assets_load(&app->assets, app->pace == APP_OFFLINE);
    app->parallel_paint = (struct parallel_paint){0};
    app->reload_due = false;
    app_log(app, (struct log_event){.kind = LOG_RELOAD});
}

void app_tick(struct app *app, const struct input_frame *input, const struct machine_status *status)
{
    const bool offline = app->pace == APP_OFFLINE;
    app->tick++;
    if (offline && app->tick == 1)
        store_thread_wait(app->store);
    app->reload_due |=
        app->requests->reload || !text_equal(app->settings->theme.dir.chars, app->theme_dir.chars);
    if (app->reload_due && cabinet_release_parts(app->cabinet))
        reload(app);
    // Not before the second tick, so that the first frame has the processor to itself.
    if (!offline && app->tick > 1)
        assets_load(&app->assets, false);
    struct problems problems = {0};
    assets_report(&app->assets, &problems);
    brand_loader_follow(app->assets.brand, app->settings, offline, &problems);
    cabinet_add_problems(app->cabinet, &problems);

    app->requests = cabinet_tick(app->cabinet, input, status);
    if (app->requests->set_clock)
        app->set_clock = app->requests->set_clock;
    if (*app->requests->set_time_zone.chars)
        app->set_time_zone = app->requests->set_time_zone;
    follow_language(app);
    mixer_set_volumes(app->assets.mixer, app->requests->muted ? 0 : app->settings->audio.volume,
                      app->settings->audio.music_volume);
    mixer_submit(app->assets.mixer, &app->requests->cues);
    for (int i = 0; i < app->requests->event_count; i++)
        app_log(app, app->requests->events[i]);

    if (offline)
        store_thread_wait(app->store);
    else
        store_thread_exchange(app->store);
    if (offline && app->tick == 1)
        link_thread_wait(app->link);
    link_thread_exchange(app->link, app->assets.reported);
    if (stick_thread_exchange(app->stick, ledger_is_settled(app->ledger)))
        app_reload(app);
}

bool app_draw(struct app *app, int width, int height, enum rotation rotation, float blend)
{
    const struct view screen = renderer_begin(app->assets.renderer, width, height, rotation);
    cabinet_draw(app->cabinet, &screen, blend);
    return renderer_changed(app->assets.renderer);
}

struct box app_paint(struct app *app, const struct surface *target, int age)
{
    parallel_paint(&app->parallel_paint, app->assets.renderer, target, age);
    return renderer_painted(app->assets.renderer);
}

void app_mix(void *app, int16_t *samples, int frames)
{
    mixer_mix(((struct app *)app)->assets.mixer, samples, frames);
}

void app_log(struct app *app, struct log_event event)
{
    event_log_add(app->events, app->tick, &event);
}

void app_begin_frame(struct app *app, struct app_display display)
{
    const struct settings *settings = app->settings;
    app->display = display;
    app->rotation = (settings->display.rotation + display.orientation) % (ROTATION_270 + 1);
    controls_configure(app->controls, (struct controls_options){
                                          .rotation = app->rotation,
                                          .overscan = display.overscan,
                                          .touch_mounting = settings->controls.touch_mounting,
                                          .play_as = settings->controls.style,
                                      });

    // Without a picture the cabinet keeps the layout that it had.
    struct machine_status *status = &app->status;
    status->rotation = settings->display.rotation;
    status->has_picture = display.width > 0;
    if (status->has_picture || !status->width) {
        const int width = status->has_picture ? display.width : DEFAULT_WIDTH;
        const int height = status->has_picture ? display.height : DEFAULT_HEIGHT;
        status->width = rotation_swaps_axes(app->rotation) ? height : width;
        status->height = rotation_swaps_axes(app->rotation) ? width : height;
    }
}

void app_event(void *context, const struct device_event *event)
{
    struct app *app = context;
    const bool is_press = event->type == EVENT_KEY && event->value && !event->recalled;
    if (is_press && app->requests->in_play && !app->first_press)
        app->first_press = event->time;
    controls_event(app->controls, event);
}

nanos app_run(struct app *app, struct frame_steps steps)
{
    app->ticks_due += steps.ticks;
    if (!app->ticks_due)
        return 0;
    app->status.now = clock_now();
    app->status.suspended = clock_suspended();
    app->status.calendar = clock_calendar();
    for (; app->ticks_due && app->requests->exit == EXIT_NONE; app->ticks_due--) {
        // A tick that this frame shows only part of stays due if it can be predicted, so that the
        // next frame can show it with newer input.
        if (app->ticks_due == 1 && steps.blend < 1 &&
            cabinet_predict(app->cabinet, controls_peek(app->controls)))
            break;
        const struct input_frame input = controls_tick(app->controls, app->status.now);
        controls_report(app->controls, &app->status);
        app_tick(app, &input, &app->status);
    }
    const nanos pressed = app->first_press;
    app->first_press = 0;
    return pressed;
}

void app_end_frame(struct app *app)
{
    if (!app->audio)
        app->audio = audio_create((struct audio_options){app_mix, app, app->display.is_window});
    audio_configure(app->audio, app->settings->audio.device.chars, app->display.connector,
                    app->display.lit);
    const struct audio_status *sound = audio_status(app->audio);
    app->status.faults[PART_SOUND] = sound->fault;
    app->status.sound = sound->outputs;
}

void app_release_hdmi(void *context)
{
    const struct app *app = context;
    if (app->audio)
        audio_release_hdmi(app->audio);
}
