#include "platform/alsa/speaker.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "base/queue.h"
#include "base/thread.h"
#include "platform/alsa/mute.h"
#include "platform/alsa/playback.h"
#include "platform/alsa/routes.h"
#include "platform/system/clock.h"

enum { MESSAGES_MAX = 4, STRIKES_MAX = 3 };

// The cards are looked over this often, which also catches jacks and permissions that change.
#define LOOK_EVERY (500 * MILLISECOND)

// While nothing changes, what failed is tried ever less often: each try can cost a kernel message.
#define LONGEST_RETRY (16 * SECOND)

struct choice {
    struct text device, connector;
};

struct speaker {
    // Shared.
    struct speaker_options options;
    struct queue choices, faults;
    pthread_t keeper;
    int bell; // an eventfd that wakes the keeper
    atomic_bool quitting;

    // The frame thread's.
    struct choice sent;
    bool has_sent;
    struct text fault_received;

    // The keeper's, which opens and closes devices so that the audio thread never has to.
    struct routes routes;
    struct playback *playback;
    struct route playing;
    int logged_underruns, logged_frames;
    struct text fault, fault_sent;
    nanos retry_at, retry_wait;
    struct route struck; // the last to fail while playing
    int struck_for, strikes;
};

static void set_fault(struct speaker *speaker, struct text fault)
{
    if (*fault.chars && !text_equal(fault.chars, speaker->fault.chars))
        log_message("sound: %s", fault.chars);
    speaker->fault = fault;
}

static struct text fault_from(const struct route *route, int failure)
{
    return text_format("No sound from %s: %s", route->name, playback_explain(failure));
}

static void log_progress(struct speaker *speaker)
{
    const struct playback_report report = playback_report(speaker->playback);
    // A machine that cannot keep up is not made worse by a line for every underrun.
    if (report.buffer_frames == speaker->logged_frames &&
        report.underruns <= 2 * speaker->logged_underruns)
        return;
    log_message("sound: playing on %s, buffer %.1f ms, underruns %d", speaker->playing.name,
                report.buffer_frames * 1000.0 / PLAYBACK_RATE, report.underruns);
    speaker->logged_frames = report.buffer_frames;
    speaker->logged_underruns = report.underruns;
}

static void stop(struct speaker *speaker)
{
    playback_close(speaker->playback);
    speaker->playback = NULL;
}

static void start(struct speaker *speaker, struct playback *playback, const struct route *route)
{
    stop(speaker);
    if (*route->card && !speaker->options.desktop)
        mute_lift(route->card);
    speaker->playback = playback;
    speaker->playing = *route;
    speaker->logged_underruns = speaker->logged_frames = 0;
    set_fault(speaker, (struct text){0});
    log_progress(speaker);
    playback_start(playback, speaker->options.mix, speaker->options.context);
}

// Returns the place of the route in use, or the count if that is not listed.
static int rank_in_use(const struct speaker *speaker)
{
    int rank = 0;
    while (
        rank < speaker->routes.count &&
        !(speaker->playback && text_equal(speaker->routes.items[rank].name, speaker->playing.name)))
        rank++;
    return rank;
}

// Moves to the best route that opens, if that beats the one in use.
static void improve(struct speaker *speaker)
{
    const int in_use = rank_in_use(speaker);
    if (in_use == speaker->routes.count)
        stop(speaker);
    struct text fault = speaker->routes.why_none;
    for (int rank = 0; rank < in_use; rank++) {
        const struct route *route = &speaker->routes.items[rank];
        const bool shunned =
            speaker->strikes >= STRIKES_MAX && text_equal(route->card, speaker->struck.card);
        struct playback *playback = NULL;
        const int failure = shunned ? speaker->struck_for : playback_open(&playback, route->name);
        if (!failure) {
            start(speaker, playback, route);
            return;
        }
        if (rank == 0)
            fault = fault_from(route, failure);
    }
    if (!speaker->playback) {
        set_fault(speaker, fault);
        speaker->strikes = MIN(speaker->strikes, STRIKES_MAX - 1); // there is nothing to lose
    }
}

// A card that keeps opening and then failing is shunned, so that another can be heard unbroken.
static void drop_if_failed(struct speaker *speaker)
{
    const struct playback_report report = playback_report(speaker->playback);
    if (!report.failure)
        return;
    stop(speaker);
    if (report.seconds_played * SECOND > LONGEST_RETRY ||
        !text_equal(speaker->playing.card, speaker->struck.card))
        speaker->strikes = 0;
    if (speaker->strikes++ == 0)
        speaker->retry_wait = 0;
    speaker->struck = speaker->playing;
    speaker->struck_for = report.failure;
    speaker->retry_at = 0;
}

static void look(struct speaker *speaker, const struct choice *choice)
{
    struct routes routes;
    routes_find(&routes, choice->device.chars, choice->connector.chars, speaker->options.desktop);
    if (speaker->playback)
        drop_if_failed(speaker);
    if (memcmp(&routes, &speaker->routes, sizeof routes) != 0) {
        speaker->routes = routes;
        speaker->retry_at = speaker->retry_wait = speaker->strikes = 0;
    }
    if (clock_now() >= speaker->retry_at) {
        improve(speaker);
        speaker->retry_wait = CLAMP(2 * speaker->retry_wait, LOOK_EVERY, LONGEST_RETRY);
        speaker->retry_at = clock_now() + speaker->retry_wait;
    }
    if (speaker->playback)
        log_progress(speaker);
    if (!text_equal(speaker->fault.chars, speaker->fault_sent.chars) &&
        queue_push(&speaker->faults, &speaker->fault))
        speaker->fault_sent = speaker->fault;
}

static void *keep(void *context)
{
    struct speaker *speaker = context;
    struct choice choice = {.device = {"off"}};
    while (!speaker->quitting) {
        while (queue_pop(&speaker->choices, &choice))
            continue;
        look(speaker, &choice);
        if (clock_wait(&(struct pollfd){speaker->bell, POLLIN, 0}, 1, clock_now() + LOOK_EVERY))
            eventfd_read(speaker->bell, &(eventfd_t){0});
    }
    stop(speaker);
    return NULL;
}

struct speaker *speaker_create(struct speaker_options options)
{
    struct speaker *speaker = allocate(1, sizeof *speaker);
    speaker->options = options;
    queue_init(&speaker->choices, sizeof(struct choice), MESSAGES_MAX);
    queue_init(&speaker->faults, sizeof(struct text), MESSAGES_MAX);
    speaker->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    speaker->keeper = thread_start("sound cards", keep, speaker);
    return speaker;
}

void speaker_destroy(struct speaker *speaker)
{
    if (!speaker)
        return;
    speaker->quitting = true;
    eventfd_write(speaker->bell, 1);
    pthread_join(speaker->keeper, NULL);
    close(speaker->bell);
    queue_finish(&speaker->choices);
    queue_finish(&speaker->faults);
    free(speaker);
}

void speaker_choose(struct speaker *speaker, const char *device, const char *connector)
{
    if (speaker->has_sent && text_equal(device, speaker->sent.device.chars) &&
        text_equal(connector, speaker->sent.connector.chars))
        return;
    TEXT_COPY(speaker->sent.device.chars, device);
    TEXT_COPY(speaker->sent.connector.chars, connector);
    speaker->has_sent = queue_push(&speaker->choices, &speaker->sent);
    eventfd_write(speaker->bell, 1);
}

struct text speaker_fault(struct speaker *speaker)
{
    while (queue_pop(&speaker->faults, &speaker->fault_received))
        continue;
    return speaker->fault_received;
}
