// The commands that work on the state folder alone: the reports, and `pin`.

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/configure.h"
#include "app/store_thread.h"
#include "base/log.h"
#include "cabinet/service/pin_guard.h"
#include "cabinet/wall_clock.h"
#include "platform/system/clock.h"
#include "settings/formats.h"
#include "store/disk/database.h"
#include "store/disk/pin.h"
#include "store/report.h"

// Tells someone who seems to have left out sudo that this is not the installed cabinet.
static void mention_sudo(const struct options *options)
{
    if (geteuid() != 0 && !options->state_given &&
        !path_exists(database_path(options->state).chars))
        log_message("you have played nothing in %s; for the installed cabinet, use sudo",
                    options->state);
}

bool commands_check_state(const struct options *options)
{
    mention_sudo(options);
    const bool missing = options->state_given && !path_exists(options->state);
    if (missing)
        log_message("%s: no such folder", options->state);
    return !missing;
}

// Returns the books for the caller to free, or NULL after saying why not.
static struct books *read_books(const struct options *options)
{
    if (!commands_check_state(options))
        return NULL;
    struct error error;
    struct books *books = report_read(options->state, &error);
    if (!books)
        log_message("%s", error.message);
    return books;
}

enum { TODAY = 0 }; // in place of a day

// The books know the name and the day's start that the cabinet last ran with, which may have come
// from its --set. Those stand unless the settings here give others.
static bool take_settings(struct books *books, const struct options *options)
{
    struct config config;
    if (!configure(&config, options, &(struct problems){0}))
        return false;
    const struct settings settings = configure_with_books(&config, books);
    const int day_starts = form_minutes(settings.cabinet.day_starts.chars);
    if (settings.cabinet.name.chars[0])
        TEXT_COPY(books->name, settings.cabinet.name.chars);
    if (day_starts != DAY_STARTS_DEFAULT ||
        config_is_overridden(&config, SETTING(cabinet.day_starts)))
        books->day_starts = day_starts;
    return true;
}

// It goes by the clock, since a stopped cabinet's own today may be long past.
static int64_t today(const struct books *books)
{
    const int64_t day =
        calendar_day(wall_clock_correct(books, clock_calendar()), (int)books->day_starts);
    return day ? day : books->today;
}

static int print_history(const struct options *options, int64_t day,
                         bool (*print)(FILE *out, const struct report *report, struct error *error))
{
    struct books *books = read_books(options);
    bool printed = books && take_settings(books, options);
    if (printed) {
        const struct text name = books_cabinet_name(books);
        const struct report report = {options->state, name.chars, options->game,
                                      day == TODAY ? today(books) : day, options->csv};
        struct error error;
        printed = print(stdout, &report, &error);
        if (!printed)
            log_message("%s", error.message);
    }
    free(books);
    return printed ? STATUS_OK : STATUS_FAILURE;
}

int command_scores(const struct options *options)
{
    if (options->argument_count == 0)
        return print_history(options, ALL_TIME, report_scores);
    const char *when = options->arguments[0];
    const int64_t day = calendar_parse_day(when);
    if (day || text_equal(text_lower(when).chars, "today"))
        return print_history(options, day ? day : TODAY, report_scores);
    log_message("scores: expected \"today\" or a day such as 2027-01-31, not \"%s\"", when);
    return STATUS_USAGE;
}

int command_plays(const struct options *options)
{
    return print_history(options, ALL_TIME, report_plays);
}

int command_collections(const struct options *options)
{
    return print_history(options, ALL_TIME, report_collections);
}

int command_audit(const struct options *options)
{
    struct books *books = read_books(options);
    if (!books)
        return STATUS_FAILURE;
    report_audit(stdout, books, options->csv);
    free(books);
    return STATUS_OK;
}

static bool is_in_use(const char *state)
{
    const int folder = open(state, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool locked = flock(folder, LOCK_SH | LOCK_NB) != 0;
    close(folder);
    return locked;
}

// A new PIN ends a lockout. A running cabinet has the store locked, and clears the count itself.
static void forget_wrong_tries(const char *state)
{
    struct error error;
    struct books *books = report_read(state, &error);
    const bool any = books && books_kv_get(books, WRONG_PINS_KEY);
    free(books);
    if (!any || is_in_use(state))
        return;
    struct ledger *ledger = ledger_create();
    ledger_set_clock(ledger, clock_now(), clock_calendar());
    struct store_thread *store = store_thread_create(state, ledger);
    ledger_kv_set(ledger, WRONG_PINS_KEY, NULL);
    store_thread_destroy(store);
    ledger_destroy(ledger);
}

int command_pin(const struct options *options)
{
    const char *wanted = options->argument_count > 0 ? options->arguments[0] : NULL;
    if (wanted && !pin_is_valid(wanted)) {
        log_message("a PIN is %d to %d digits", PIN_DIGITS_MIN, PIN_DIGITS_MAX);
        return STATUS_USAGE;
    }
    mention_sudo(options);
    char pin[PIN_SIZE] = "";
    struct disk disk;
    if (wanted ? !pin_write(options->state, wanted, &disk)
               : !pin_read_or_make(options->state, pin, &disk)) {
        log_message("%s", disk.detail.chars);
        return STATUS_FAILURE;
    }
    if (wanted)
        forget_wrong_tries(options->state);
    puts(wanted ? wanted : pin);
    return STATUS_OK;
}
