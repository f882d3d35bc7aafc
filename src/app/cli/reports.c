// The commands that work on the state folder alone: `scores`, `audit` and `pin`.

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/store_thread.h"
#include "base/log.h"
#include "cabinet/service/pin_guard.h"
#include "platform/system/clock.h"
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

// Returns the books for the caller to free, or NULL after saying why not.
static struct books *read_books(const struct options *options)
{
    mention_sudo(options);
    if (options->state_given && !path_exists(options->state)) {
        log_message("%s: no such folder", options->state);
        return NULL;
    }
    struct error error;
    struct books *books = report_read(options->state, &error);
    if (!books)
        log_message("%s", error.message);
    return books;
}

int command_scores(const struct options *options)
{
    const bool today = options->argument_count > 0;
    if (today && !text_equal(options->arguments[0], "today")) {
        log_message("scores: expected \"today\" or nothing, not \"%s\"", options->arguments[0]);
        return STATUS_USAGE;
    }
    struct books *books = read_books(options);
    if (!books)
        return STATUS_FAILURE;

    const struct score_report report = {
        .folder = options->state,
        .game = options->game,
        .day = today ? books->today : ALL_TIME,
        .csv = options->csv,
    };
    report_scores(stdout, books, &report);
    free(books);
    return STATUS_OK;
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
