#include "app/arcade.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <unistd.h>

#include "app/configure.h"
#include "app/event_log.h"
#include "app/media.h"
#include "app/store_thread.h"
#include "app/teamwork.h"
#include "base/log.h"
#include "cabinet/cabinet.h"
#include "cabinet/tuning.h"
#include "controls/controls.h"
#include "games/list.h"

enum { SETTINGS_AWAITED_MS = 250 };

struct arcade {
    enum arcade_pace pace;
    struct config config;
    struct event_log *events;
    struct media media;
    struct teamwork teamwork;
    struct controls *controls;
    struct ledger *ledger;
    struct store_thread *store;
    struct cabinet *cabinet;
    const struct cabinet_requests *requests;
    int64_t clock_request; // kept until it is taken, since a frame can run several ticks
    int64_t tick;          // counted from 1
};

static uint64_t choose_seed(const struct options *options, enum arcade_pace pace)
{
    uint64_t seed = options->seed;
    if (pace == ARCADE_LIVE && getrandom(&seed, sizeof seed, GRND_INSECURE) < 0)
        log_message("no random seed, so courses will repeat: %m");
    return seed;
}

static bool init(struct arcade *arcade, const struct options *options)
{
    const bool offline = arcade->pace == ARCADE_OFFLINE;
    struct problems problems = {0};
    struct error error;
    if (!configure(&arcade->config, options, &problems))
        return false;
    if (!configure_media(&arcade->media, &arcade->config, options, &problems))
        return false;
    arcade->events = event_log_create(options->events, offline, &error);
    if (!arcade->events) {
        log_message("%s", error.message);
        return false;
    }

    arcade->controls = controls_create(options->share, &problems);
    arcade->ledger = ledger_create();
    arcade->store = store_thread_create(offline && !options->state_given ? NULL : options->state,
                                        arcade->ledger);
    arcade->cabinet = cabinet_create(&(struct cabinet_parts){
        .theme = arcade->media.theme,
        .config = &arcade->config,
        .sprites = arcade->media.sprites,
        .shelf = arcade->media.shelf,
        .ledger = arcade->ledger,
        .controls = arcade->controls,
        .only_game = arcade->media.only_game,
        .seed = choose_seed(options, arcade->pace),
    });
    cabinet_add_problems(arcade->cabinet, &problems);
    if (offline) {
        arcade->media.unseen = !options->frames;
        media_load(&arcade->media, true);
        store_thread_wait(arcade->store);
    } else {
        renderer_open_workshop(arcade->media.renderer);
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

struct arcade *arcade_create(const struct options *options, enum arcade_pace pace)
{
    static const struct cabinet_requests nothing;
    keep_the_heap_small();
    struct arcade *arcade = allocate(1, sizeof *arcade);
    arcade->pace = pace;
    arcade->requests = &nothing;
    if (init(arcade, options))
        return arcade;
    arcade_destroy(arcade);
    return NULL;
}

bool arcade_destroy(struct arcade *arcade)
{
    if (!arcade)
        return true;
    if (arcade->cabinet) {
        cabinet_destroy(arcade->cabinet);
        store_thread_destroy(arcade->store);
        ledger_destroy(arcade->ledger);
        controls_destroy(arcade->controls);
    }
    media_finish(&arcade->media);
    const bool logged = event_log_destroy(arcade->events);
    free(arcade);
    return logged;
}

const struct settings *arcade_settings(const struct arcade *arcade)
{
    return cabinet_settings(arcade->cabinet);
}

void arcade_await_settings(struct arcade *arcade)
{
    for (int ms = 0; ms < SETTINGS_AWAITED_MS && ledger_state(arcade->ledger) < STORE_EMPTY; ms++) {
        usleep(MILLISECOND / MICROSECOND);
        store_thread_exchange(arcade->store);
    }
    tuning_tick(arcade->cabinet);
}

struct controls *arcade_controls(struct arcade *arcade)
{
    return arcade->controls;
}

struct cabinet *arcade_cabinet(struct arcade *arcade)
{
    return arcade->cabinet;
}

struct media *arcade_media(struct arcade *arcade)
{
    return &arcade->media;
}

static void load_behind_the_title(struct arcade *arcade)
{
    struct problems problems = {0};
    // Not before the second tick, so that the first frame has the processor to itself.
    if (arcade->tick > 1)
        media_load(&arcade->media, false);
    if (media_report(&arcade->media, &problems))
        cabinet_add_problems(arcade->cabinet, &problems);
}

void arcade_tick(struct arcade *arcade, const struct panel *panel,
                 const struct machine_status *status)
{
    arcade->tick++;
    load_behind_the_title(arcade);
    arcade->requests = cabinet_tick(arcade->cabinet, panel, status);
    if (arcade->requests->set_clock)
        arcade->clock_request = arcade->requests->set_clock;

    const struct settings *settings = arcade_settings(arcade);
    mixer_set_volumes(arcade->media.mixer, settings->audio.volume, settings->audio.music_volume);
    mixer_submit(arcade->media.mixer, &arcade->requests->cues);
    for (int i = 0; i < arcade->requests->event_count; i++)
        event_log_add(arcade->events, arcade->tick, &arcade->requests->events[i]);

    if (arcade->pace == ARCADE_OFFLINE)
        store_thread_wait(arcade->store);
    else
        store_thread_exchange(arcade->store);
}

bool arcade_draw(struct arcade *arcade, int width, int height, enum rotation rotation, float blend)
{
    const struct view screen = renderer_begin(arcade->media.renderer, width, height, rotation);
    cabinet_draw(arcade->cabinet, &screen, blend);
    return renderer_changed(arcade->media.renderer);
}

struct box arcade_paint(struct arcade *arcade, const struct surface *target, int age)
{
    teamwork_paint(&arcade->teamwork, arcade->media.renderer, target, age);
    return renderer_painted(arcade->media.renderer);
}

void arcade_mix(void *arcade, int16_t *samples, int frames)
{
    mixer_mix(((struct arcade *)arcade)->media.mixer, samples, frames);
}

bool arcade_in_play(const struct arcade *arcade)
{
    return arcade->requests->in_play;
}

bool arcade_wants_screen_off(const struct arcade *arcade)
{
    return arcade->requests->screen_off;
}

struct lamps arcade_lamps(const struct arcade *arcade)
{
    return arcade->requests->lamps;
}

enum exit_request arcade_exit_request(const struct arcade *arcade)
{
    return arcade->requests->exit;
}

int64_t arcade_take_clock_request(struct arcade *arcade)
{
    const int64_t request = arcade->clock_request;
    arcade->clock_request = 0;
    return request;
}

void arcade_log(struct arcade *arcade, struct log_event event)
{
    event_log_add(arcade->events, arcade->tick, &event);
}
