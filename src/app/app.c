#include "app/app.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <unistd.h>

#include "app/assets.h"
#include "app/configure.h"
#include "app/event_log.h"
#include "app/parallel_paint.h"
#include "app/store_thread.h"
#include "base/log.h"
#include "cabinet/cabinet.h"
#include "cabinet/live_settings.h"
#include "controls/controls.h"
#include "games/list.h"

enum { SETTINGS_AWAITED_MS = 250 };

struct app {
    enum app_pace pace;
    struct config config;
    struct event_log *events;
    struct assets assets;
    struct parallel_paint parallel_paint;
    struct controls *controls;
    struct ledger *ledger;
    struct store_thread *store;
    struct cabinet *cabinet;
    const struct cabinet_requests *requests;
    int64_t clock_request; // kept until it is taken, since a frame can run several ticks
    int64_t tick;          // counted from 1
};

static uint64_t choose_seed(const struct options *options, enum app_pace pace)
{
    uint64_t seed = options->seed;
    if (pace == APP_LIVE && getrandom(&seed, sizeof seed, GRND_INSECURE) < 0)
        log_message("no random seed, so courses will repeat: %m");
    return seed;
}

static bool init(struct app *app, const struct options *options)
{
    const bool offline = app->pace == APP_OFFLINE;
    struct problems problems = {0};
    struct error error;
    if (!configure(&app->config, options, &problems))
        return false;
    if (!configure_assets(&app->assets, &app->config, options, &problems))
        return false;
    app->events = event_log_create(options->events, offline, &error);
    if (!app->events) {
        log_message("%s", error.message);
        return false;
    }

    app->controls = controls_create(options->share, &problems);
    app->ledger = ledger_create();
    app->store =
        store_thread_create(offline && !options->state_given ? NULL : options->state, app->ledger);
    app->cabinet = cabinet_create(&(struct cabinet_parts){
        .theme = app->assets.theme,
        .config = &app->config,
        .sprites = app->assets.sprites,
        .level_cache = app->assets.level_cache,
        .ledger = app->ledger,
        .controls = app->controls,
        .only_game = app->assets.only_game,
        .seed = choose_seed(options, app->pace),
    });
    cabinet_add_problems(app->cabinet, &problems);
    if (offline) {
        app->assets.unseen = !options->frames;
        assets_load(&app->assets, true);
        store_thread_wait(app->store);
    } else {
        renderer_start_worker(app->assets.renderer);
    }
    return true;
}

// Stamps come and go on several threads. With a heap each, every one would keep its own high-water
// mark. And unless large blocks are always mapped, they leave holes that are never given back.
// Huge pages would round the heap, each stack and each half-used block up to 2 MB.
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
    if (app->cabinet) {
        cabinet_destroy(app->cabinet);
        store_thread_destroy(app->store);
        ledger_destroy(app->ledger);
        controls_destroy(app->controls);
    }
    assets_finish(&app->assets);
    const bool logged = event_log_destroy(app->events);
    free(app);
    return logged;
}

const struct settings *app_settings(const struct app *app)
{
    return cabinet_settings(app->cabinet);
}

void app_await_settings(struct app *app)
{
    for (int ms = 0; ms < SETTINGS_AWAITED_MS && ledger_state(app->ledger) < STORE_EMPTY; ms++) {
        usleep(MILLISECOND / MICROSECOND);
        store_thread_exchange(app->store);
    }
    live_settings_tick(app->cabinet);
}

struct controls *app_controls(struct app *app)
{
    return app->controls;
}

struct cabinet *app_cabinet(struct app *app)
{
    return app->cabinet;
}

struct assets *app_assets(struct app *app)
{
    return &app->assets;
}

static void load_behind_the_title(struct app *app)
{
    struct problems problems = {0};
    // Not before the second tick, so that the first frame has the processor to itself.
    if (app->tick > 1)
        assets_load(&app->assets, false);
    if (assets_report(&app->assets, &problems))
        cabinet_add_problems(app->cabinet, &problems);
}

void app_tick(struct app *app, const struct input_frame *input, const struct machine_status *status)
{
    app->tick++;
    load_behind_the_title(app);
    app->requests = cabinet_tick(app->cabinet, input, status);
    if (app->requests->set_clock)
        app->clock_request = app->requests->set_clock;

    const struct settings *settings = app_settings(app);
    mixer_set_volumes(app->assets.mixer, settings->audio.volume, settings->audio.music_volume);
    mixer_submit(app->assets.mixer, &app->requests->cues);
    for (int i = 0; i < app->requests->event_count; i++)
        event_log_add(app->events, app->tick, &app->requests->events[i]);

    if (app->pace == APP_OFFLINE)
        store_thread_wait(app->store);
    else
        store_thread_exchange(app->store);
}

bool app_draw(struct app *app, int width, int height, enum rotation rotation, float blend)
{
    const struct view screen = renderer_begin(app->assets.renderer, width, height, rotation);
    cabinet_draw(app->cabinet, &screen, blend);
    return renderer_changed(app->assets.renderer);
}

struct box app_paint(struct app *app, const struct surface *target, int age)
{
    parallel_paint_paint(&app->parallel_paint, app->assets.renderer, target, age);
    return renderer_painted(app->assets.renderer);
}

void app_mix(void *app, int16_t *samples, int frames)
{
    mixer_mix(((struct app *)app)->assets.mixer, samples, frames);
}

bool app_in_play(const struct app *app)
{
    return app->requests->in_play;
}

bool app_wants_screen_off(const struct app *app)
{
    return app->requests->screen_off;
}

struct lamps app_lamps(const struct app *app)
{
    return app->requests->lamps;
}

enum exit_request app_exit_request(const struct app *app)
{
    return app->requests->exit;
}

int64_t app_take_clock_request(struct app *app)
{
    const int64_t request = app->clock_request;
    app->clock_request = 0;
    return request;
}

void app_log(struct app *app, struct log_event event)
{
    event_log_add(app->events, app->tick, &event);
}
