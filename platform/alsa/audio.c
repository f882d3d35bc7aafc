#include "platform/alsa/audio.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "base/queue.h"
#include "base/thread.h"
#include "platform/alsa/playback.h"
#include "platform/alsa/routes.h"
#include "platform/alsa/volume.h"
#include "platform/system/clock.h"

enum { MESSAGES_MAX = 4, FAILURES_MAX = 3 };

// The cards are scanned this often, which also catches jacks and permissions that change.
#define SCAN_INTERVAL (500 * MILLISECOND)

// While nothing changes, what failed is tried ever less often: each try can cost a kernel message.
#define LONGEST_RETRY (16 * SECOND)

#define RELEASE_TIMEOUT (100 * MILLISECOND)

struct monitor_request {
    struct route_request routing;
    unsigned releases; // the count when it was sent; a later release pauses the monitor
};

struct audio {
    // Shared.
    struct audio_options options;
    struct queue requests, statuses;
    pthread_t monitor;
    int wake_fd; // an eventfd that wakes the monitor
    atomic_bool quitting;
    // The frame thread counts calls of `audio_release_hdmi`, then reads `hdmi_open`. The monitor
    // sets `hdmi_open`, then reads the count. So either it does not open HDMI, or the other waits.
    atomic_uint releases;
    atomic_bool hdmi_open;

    // The frame thread's.
    struct monitor_request sent;
    struct audio_status received;

    // The monitor's. It opens and closes devices so that the audio thread never has to.
    struct monitor_request request;
    struct routes routes;
    struct playback *playback;
    struct route playing;
    struct text playing_card;
    unsigned opened_after; // the count of releases when the device was opened
    int logged_underruns, logged_frames;
    struct text fault;
    struct audio_status reported;
    nanos retry_at, retry_wait;
    struct text failed_card; // the last to fail while playing
    int failed_with, failure_count;
};

static void set_fault(struct audio *audio, struct text fault)
{
    if (*fault.chars && !text_equal(fault.chars, audio->fault.chars))
        log_message("sound: %s", fault.chars);
    audio->fault = fault;
}

static struct text fault_from(const struct route *route, int failure)
{
    return text_format("No sound from %s: %s", route->name, playback_explain(failure));
}

static void log_progress(struct audio *audio)
{
    const struct playback_status report = playback_status(audio->playback);
    // A machine that cannot keep up is not made worse by a line for every underrun.
    if (report.buffer_frames == audio->logged_frames &&
        report.underruns <= 2 * audio->logged_underruns)
        return;
    log_message("sound: playing on %s, buffer %.1f ms, underruns %d", audio->playing.name,
                report.buffer_frames * 1000.0 / PLAYBACK_RATE, report.underruns);
    audio->logged_frames = report.buffer_frames;
    audio->logged_underruns = report.underruns;
}

static void stop(struct audio *audio)
{
    playback_close(audio->playback);
    audio->playback = NULL;
}

static struct text card_of(const struct audio *audio, const struct route *route)
{
    const struct alsa_output *output = routes_output(&audio->routes, route);
    return text_format("%s", output ? output->card : "");
}

static bool is_paused(const struct audio *audio)
{
    return audio->request.releases != audio->releases;
}

static void start(struct audio *audio, struct playback *playback, const struct route *route)
{
    stop(audio);
    const struct alsa_output *output = routes_output(&audio->routes, route);
    if (output && !audio->options.desktop)
        volume_unmute(output);
    audio->playback = playback;
    audio->playing = *route;
    audio->playing_card = card_of(audio, route);
    audio->opened_after = audio->request.releases;
    audio->logged_underruns = audio->logged_frames = 0;
    log_progress(audio);
    playback_start(playback, audio->options.mix, audio->options.context);
}

// Returns the index of the route in use, or the count if that is not listed.
static int rank_in_use(const struct audio *audio)
{
    int rank = 0;
    while (rank < audio->routes.count &&
           !(audio->playback && text_equal(audio->routes.items[rank].name, audio->playing.name)))
        rank++;
    return rank;
}

// Tries the routes that rank above the one in use, and moves to the first that opens.
static void open_best_route(struct audio *audio)
{
    const int in_use = rank_in_use(audio);
    if (in_use == audio->routes.count)
        stop(audio);
    struct text fault = audio->routes.why_none;
    for (int rank = 0; rank < in_use; rank++) {
        const struct route *route = &audio->routes.items[rank];
        if (route->to_screen)
            audio->hdmi_open = true;
        if (is_paused(audio))
            return;
        const bool skipped = audio->failure_count >= FAILURES_MAX &&
                             text_equal(card_of(audio, route).chars, audio->failed_card.chars);
        struct playback *playback = NULL;
        const int failure = skipped ? audio->failed_with : playback_open(&playback, route->name);
        if (!failure) {
            start(audio, playback, route);
            break;
        }
        if (rank == 0)
            fault = fault_from(route, failure);
    }
    if (audio->playback) {
        const char *warning = audio->routes.items[rank_in_use(audio)].warning;
        set_fault(audio, text_format("%s", warning ? warning : ""));
    } else {
        set_fault(audio, fault);
        audio->failure_count =
            MIN(audio->failure_count, FAILURES_MAX - 1); // no other card plays, so retry
    }
}

// Counts failures during playback. A card that keeps failing is skipped, so that another can play.
static void drop_if_failed(struct audio *audio)
{
    const struct playback_status report = playback_status(audio->playback);
    if (!report.failure)
        return;
    stop(audio);
    if (report.seconds_played * SECOND > LONGEST_RETRY ||
        !text_equal(audio->playing_card.chars, audio->failed_card.chars))
        audio->failure_count = 0;
    if (audio->failure_count++ == 0)
        audio->retry_wait = 0;
    audio->failed_card = audio->playing_card;
    audio->failed_with = report.failure;
    audio->retry_at = 0;
}

static void send_status(struct audio *audio)
{
    struct audio_status status;
    memset(&status, 0, sizeof status);
    TEXT_COPY(status.fault.chars, audio->fault.chars);
    outputs_for_menu(&audio->routes.outputs, &status.outputs);
    const int rank = rank_in_use(audio);
    if (rank < audio->routes.count) {
        const struct alsa_output *output =
            routes_output(&audio->routes, &audio->routes.items[rank]);
        TEXT_COPY(status.outputs.playing, output ? output->routes[0] : audio->playing.name);
    }
    if (memcmp(&status, &audio->reported, sizeof status) != 0 &&
        queue_push(&audio->statuses, &status))
        audio->reported = status;
}

static void scan(struct audio *audio)
{
    struct routes routes;
    routes_find(&routes, &audio->request.routing);
    if (audio->playback)
        drop_if_failed(audio);
    if (!routes_equal(&routes, &audio->routes))
        audio->retry_at = audio->retry_wait = audio->failure_count = 0;
    audio->routes = routes;
    if (clock_now() >= audio->retry_at) {
        open_best_route(audio);
        audio->retry_wait = CLAMP(2 * audio->retry_wait, SCAN_INTERVAL, LONGEST_RETRY);
        audio->retry_at = clock_now() + audio->retry_wait;
    }
    if (audio->playback)
        log_progress(audio);
    send_status(audio);
}

static void close_released_hdmi(struct audio *audio)
{
    if (audio->playback && audio->playing.to_screen && audio->opened_after != audio->releases)
        stop(audio);
    audio->hdmi_open = audio->playback && audio->playing.to_screen;
}

static void *run_monitor(void *context)
{
    struct audio *audio = context;
    while (!audio->quitting) {
        // A screen that has just been lit may take the sound that it refused a moment ago.
        while (queue_pop(&audio->requests, &audio->request))
            audio->retry_at = audio->retry_wait = 0;
        close_released_hdmi(audio);
        if (!is_paused(audio))
            scan(audio);
        close_released_hdmi(audio);
        if (clock_wait(&(struct pollfd){audio->wake_fd, POLLIN, 0}, 1, clock_now() + SCAN_INTERVAL))
            eventfd_read(audio->wake_fd, &(eventfd_t){0});
    }
    stop(audio);
    return NULL;
}

struct audio *audio_create(struct audio_options options)
{
    struct audio *audio = allocate(1, sizeof *audio);
    audio->options = options;
    audio->releases = 1; // paused until the first request
    queue_init(&audio->requests, sizeof(struct monitor_request), MESSAGES_MAX);
    queue_init(&audio->statuses, sizeof(struct audio_status), MESSAGES_MAX);
    audio->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    audio->monitor = thread_start("sound cards", run_monitor, audio);
    return audio;
}

void audio_destroy(struct audio *audio)
{
    if (!audio)
        return;
    audio->quitting = true;
    eventfd_write(audio->wake_fd, 1);
    pthread_join(audio->monitor, NULL);
    close(audio->wake_fd);
    queue_finish(&audio->requests);
    queue_finish(&audio->statuses);
    free(audio);
}

void audio_configure(struct audio *audio, const char *device, const char *connector, bool lit)
{
    const struct route_request *sent = &audio->sent.routing;
    if (audio->sent.releases == audio->releases && text_equal(device, sent->device.chars) &&
        text_equal(connector, sent->connector.chars) && lit == sent->lit)
        return;
    const struct monitor_request request = {
        {text_format("%s", device), text_format("%s", connector), lit, audio->options.desktop},
        audio->releases,
    };
    if (queue_push(&audio->requests, &request))
        audio->sent = request;
    eventfd_write(audio->wake_fd, 1);
}

void audio_release_hdmi(struct audio *audio)
{
    // With no request since the last release, nothing has been opened again.
    if (audio->sent.releases != audio->releases)
        return;
    audio->releases++;
    eventfd_write(audio->wake_fd, 1);
    const nanos deadline = clock_now() + RELEASE_TIMEOUT;
    while (audio->hdmi_open && clock_now() < deadline)
        clock_wait(NULL, 0, clock_now() + MILLISECOND);
}

const struct audio_status *audio_status(struct audio *audio)
{
    while (queue_pop(&audio->statuses, &audio->received))
        continue;
    return &audio->received;
}
