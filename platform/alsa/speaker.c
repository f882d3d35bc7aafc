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

#define RELEASE_PATIENCE (100 * MILLISECOND)

struct choice {
    struct route_wish wish;
    unsigned releases; // how many there had been; a later one puts this choice on hold
};

struct speaker {
    // Shared.
    struct speaker_options options;
    struct queue choices, statuses;
    pthread_t keeper;
    int bell; // an eventfd that wakes the keeper
    atomic_bool quitting;
    // Each thread writes its own of these and then reads the other's, so that either the keeper
    // sees a release before it opens a screen's output, or the frame thread sees that it must wait.
    atomic_uint releases;
    atomic_bool holds_screen;

    // The frame thread's.
    struct choice sent;
    struct speaker_status received;

    // The keeper's, which opens and closes devices so that the audio thread never has to.
    struct choice choice;
    struct routes routes;
    struct playback *playback;
    struct route playing;
    struct text playing_card;
    unsigned opened_after; // that many releases
    int logged_underruns, logged_frames;
    struct text fault;
    struct speaker_status reported;
    nanos retry_at, retry_wait;
    struct text struck_card; // the last to fail while playing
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

static struct text card_of(const struct speaker *speaker, const struct route *route)
{
    const struct output *output = routes_output(&speaker->routes, route);
    return text_format("%s", output ? output->card : "");
}

static bool is_on_hold(const struct speaker *speaker)
{
    return speaker->choice.releases != speaker->releases;
}

static void start(struct speaker *speaker, struct playback *playback, const struct route *route)
{
    stop(speaker);
    const struct output *output = routes_output(&speaker->routes, route);
    if (output && !speaker->options.desktop)
        mute_lift(output);
    speaker->playback = playback;
    speaker->playing = *route;
    speaker->playing_card = card_of(speaker, route);
    speaker->opened_after = speaker->choice.releases;
    speaker->logged_underruns = speaker->logged_frames = 0;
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
        if (route->to_screen)
            speaker->holds_screen = true;
        if (is_on_hold(speaker))
            return;
        const bool shunned = speaker->strikes >= STRIKES_MAX &&
                             text_equal(card_of(speaker, route).chars, speaker->struck_card.chars);
        struct playback *playback = NULL;
        const int failure = shunned ? speaker->struck_for : playback_open(&playback, route->name);
        if (!failure) {
            start(speaker, playback, route);
            break;
        }
        if (rank == 0)
            fault = fault_from(route, failure);
    }
    if (speaker->playback) {
        const char *warning = speaker->routes.items[rank_in_use(speaker)].warning;
        set_fault(speaker, text_format("%s", warning ? warning : ""));
    } else {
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
        !text_equal(speaker->playing_card.chars, speaker->struck_card.chars))
        speaker->strikes = 0;
    if (speaker->strikes++ == 0)
        speaker->retry_wait = 0;
    speaker->struck_card = speaker->playing_card;
    speaker->struck_for = report.failure;
    speaker->retry_at = 0;
}

static void send_status(struct speaker *speaker)
{
    struct speaker_status status;
    memset(&status, 0, sizeof status);
    TEXT_COPY(status.fault.chars, speaker->fault.chars);
    outputs_offer(&speaker->routes.outputs, &status.outputs);
    const int rank = rank_in_use(speaker);
    if (rank < speaker->routes.count) {
        const struct output *output = routes_output(&speaker->routes, &speaker->routes.items[rank]);
        TEXT_COPY(status.outputs.playing, output ? output->routes[0] : speaker->playing.name);
    }
    if (memcmp(&status, &speaker->reported, sizeof status) != 0 &&
        queue_push(&speaker->statuses, &status))
        speaker->reported = status;
}

static void look(struct speaker *speaker)
{
    struct routes routes;
    routes_find(&routes, &speaker->choice.wish);
    if (speaker->playback)
        drop_if_failed(speaker);
    if (!routes_equal(&routes, &speaker->routes))
        speaker->retry_at = speaker->retry_wait = speaker->strikes = 0;
    speaker->routes = routes;
    if (clock_now() >= speaker->retry_at) {
        improve(speaker);
        speaker->retry_wait = CLAMP(2 * speaker->retry_wait, LOOK_EVERY, LONGEST_RETRY);
        speaker->retry_at = clock_now() + speaker->retry_wait;
    }
    if (speaker->playback)
        log_progress(speaker);
    send_status(speaker);
}

static void release_screen(struct speaker *speaker)
{
    if (speaker->playback && speaker->playing.to_screen &&
        speaker->opened_after != speaker->releases)
        stop(speaker);
    speaker->holds_screen = speaker->playback && speaker->playing.to_screen;
}

static void *keep(void *context)
{
    struct speaker *speaker = context;
    while (!speaker->quitting) {
        // A screen that has just been lit may take the sound that it refused a moment ago.
        while (queue_pop(&speaker->choices, &speaker->choice))
            speaker->retry_at = speaker->retry_wait = 0;
        release_screen(speaker);
        if (!is_on_hold(speaker))
            look(speaker);
        release_screen(speaker);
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
    speaker->releases = 1; // on hold until the first choice
    queue_init(&speaker->choices, sizeof(struct choice), MESSAGES_MAX);
    queue_init(&speaker->statuses, sizeof(struct speaker_status), MESSAGES_MAX);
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
    queue_finish(&speaker->statuses);
    free(speaker);
}

void speaker_choose(struct speaker *speaker, const char *device, const char *connector, bool lit)
{
    const struct route_wish *sent = &speaker->sent.wish;
    if (speaker->sent.releases == speaker->releases && text_equal(device, sent->device.chars) &&
        text_equal(connector, sent->connector.chars) && lit == sent->lit)
        return;
    const struct choice choice = {
        {text_format("%s", device), text_format("%s", connector), lit, speaker->options.desktop},
        speaker->releases,
    };
    if (queue_push(&speaker->choices, &choice))
        speaker->sent = choice;
    eventfd_write(speaker->bell, 1);
}

void speaker_release_screen(struct speaker *speaker)
{
    // With no choice since the last release, there is nothing new to wait for.
    if (speaker->sent.releases != speaker->releases)
        return;
    speaker->releases++;
    eventfd_write(speaker->bell, 1);
    const nanos deadline = clock_now() + RELEASE_PATIENCE;
    while (speaker->holds_screen && clock_now() < deadline)
        clock_wait(NULL, 0, clock_now() + MILLISECOND);
}

const struct speaker_status *speaker_status(struct speaker *speaker)
{
    while (queue_pop(&speaker->statuses, &speaker->received))
        continue;
    return &speaker->received;
}
