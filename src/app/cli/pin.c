#include "store/disk/pin.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "app/store_thread.h"
#include "base/log.h"
#include "cabinet/service/pin_guard.h"
#include "platform/system/clock.h"

static bool is_in_use(const char *state)
{
    const int folder = open(state, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool locked = flock(folder, LOCK_SH | LOCK_NB) != 0;
    close(folder);
    return locked;
}

// A running cabinet holds the store, and forgets them itself when it sees the new PIN.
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
    reports_mention_sudo(options);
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
