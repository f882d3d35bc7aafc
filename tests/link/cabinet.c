// The real cabinet in real time, with no devices. It takes the cabinet's options, and obeys a line
// at a time from its standard input. Each answer ends with an empty line.
//
//   play GAME POINTS NAME   books a finished play, and answers once it is saved
//   clock SECONDS           sets its clock that far from the machine's
//   coin, fault TEXT, delete-best GAME, reset
//   scores, today           the tables that it shows, as CSV
//   state                   the link's state, the course, the last play's place, and the credits
//   ticks                   how many have run, and the most processor time that the link took of
//   one shown                   each number of points that it has shown, and when it first did

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "app/link_thread.h"
#include "cabinet/course.h"
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/play_place.h"
#include "link/report.h"
#include "platform/system/clock.h"

enum { POINTS_TIMED = 20000 };

struct driver {
    struct app *app;
    struct machine_status status;
    int64_t clock_offset;
    struct table_key key; // of the last play
    nanos slowest_exchange;
    nanos first_shown[POINTS_TIMED];
};

static void note_points(struct driver *driver)
{
    const struct shared_boards *boards = &driver->app->cabinet->link.boards;
    for (int i = 0; i < boards->count; i++) {
        const struct shared_table *table = &boards->items[i].tables[SPAN_ALL_TIME];
        for (int row = 0; row < table->count; row++) {
            const int64_t points = table->rows[row].points;
            if (points < POINTS_TIMED && !driver->first_shown[points])
                driver->first_shown[points] = driver->status.now;
        }
    }
}

static void tick(struct driver *driver)
{
    struct app *app = driver->app;
    clock_wait(NULL, 0, driver->status.now + TICK_NANOS);
    driver->status.now = clock_now();
    driver->status.calendar = clock_calendar() + driver->clock_offset;
    // The tick does this too, and then finds next to nothing left to do.
    const nanos before = clock_thread_time();
    link_thread_exchange(app->link, app->assets.loaded);
    driver->slowest_exchange = MAX(driver->slowest_exchange, clock_thread_time() - before);
    app_tick(app, &(struct input_frame){0}, &driver->status);
    note_points(driver);
}

static struct table_key key_of(const char *game)
{
    struct table_key key = {.rules = "normal", .fingerprint = 1};
    TEXT_COPY(key.game, game);
    return key;
}

static void play(struct driver *driver, char *words)
{
    struct ledger *ledger = driver->app->ledger;
    driver->key = key_of(strsep(&words, " "));
    const int64_t points = strtoll(strsep(&words, " "), NULL, 10);
    ledger_start_play(ledger, driver->key.game, 1, 0);
    ledger_end_play(ledger, &(struct play_result){driver->key, 1, .points = {points}, .ticks = 60});
    ledger_name_score(ledger, 0, words);
}

static void print_state(const struct driver *driver)
{
    const struct cabinet *cabinet = driver->app->cabinet;
    const struct game_setup setup = enabled_games_setup(cabinet, games_at(0), 0);
    const struct shared_table table = shared_scores_table(cabinet, &driver->key, SPAN_ALL_TIME);
    printf("link=%s course=%d place=%d credits=%d\n", link_state_name(cabinet->link.state),
           course_of(&setup), ffs((int)play_place_rows(cabinet, &table)),
           ledger_credits(driver->app->ledger).count);
}

static void print_scores(const struct cabinet *cabinet, enum table_span span)
{
    struct link_view shown = {.boards = shared_scores_all(cabinet)};
    link_report_scores(stdout, &shown, span, true);
    link_view_finish(&shown);
}

static void obey(struct driver *driver, char *words)
{
    const struct cabinet *cabinet = driver->app->cabinet;
    struct ledger *ledger = driver->app->ledger;
    const char *command = strsep(&words, " ");
    if (text_equal(command, "play") && words) {
        play(driver, words);
    } else if (text_equal(command, "clock") && words) {
        driver->clock_offset = strtoll(words, NULL, 10);
    } else if (text_equal(command, "coin")) {
        const struct prices prices = credits_prices(cabinet);
        ledger_coin(ledger, &prices, 0, 1, 0);
    } else if (text_equal(command, "fault") && words) {
        driver->status.faults[PART_SOUND] = text_format("%s", words);
    } else if (text_equal(command, "delete-best") && words) {
        const struct table_key key = key_of(words);
        const struct table table = ledger_table(ledger, &key, SPAN_ALL_TIME);
        ledger_hide_score(ledger, &table.rows[0]);
    } else if (text_equal(command, "reset")) {
        ledger_reset(ledger, RESET_SCORES);
    } else if (text_equal(command, "scores") || text_equal(command, "today")) {
        print_scores(cabinet, text_equal(command, "today") ? SPAN_TODAY : SPAN_ALL_TIME);
    } else if (text_equal(command, "state")) {
        print_state(driver);
    } else if (text_equal(command, "ticks")) {
        printf("ticks=%" PRId64 " slowest=%" PRId64 "\n", driver->app->tick,
               driver->slowest_exchange);
    } else if (text_equal(command, "shown")) {
        for (int points = 0; points < POINTS_TIMED; points++)
            if (driver->first_shown[points])
                printf("%d %" PRId64 "\n", points, driver->first_shown[points]);
    } else {
        abort();
    }
}

static void answer_when_saved(struct driver *driver)
{
    do
        tick(driver);
    while (ledger_state(driver->app->ledger) != STORE_READY ||
           !ledger_is_settled(driver->app->ledger));
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static struct driver driver = {.status = {.has_picture = true, .width = 800, .height = 480}};
    struct options options;
    struct error error;
    if (!options_parse(&options, argc, argv, &error) ||
        !(driver.app = app_create(&options, APP_LIVE)))
        return EXIT_FAILURE;
    driver.app->assets.unseen = true;
    answer_when_saved(&driver);
    while (true) {
        char line[256];
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) == 0) {
            tick(&driver);
        } else if (fgets(line, sizeof line, stdin)) {
            line[strcspn(line, "\n")] = '\0';
            obey(&driver, line);
            answer_when_saved(&driver);
        } else {
            const bool logged = app_destroy(driver.app);
            options_finish(&options);
            return logged ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
}
