#include "cabinet/service/pin_guard.h"

#include <stdlib.h>
#include <string.h>

#include "cabinet/scene.h"

enum { FREE_TRIES = 2, MOST_TRIES = 9, FIRST_WAIT_SECONDS = 5, FORGOTTEN_AFTER_SECONDS = 10 * 60 };

// It is stored as "4", or as "4 waited" once the wait is over.
struct tries {
    int count;
    bool waited;
};

static struct tries load(const struct cabinet *cabinet)
{
    const char *kept = ledger_kv_get(cabinet->parts.ledger, WRONG_PINS_KEY);
    if (!kept)
        return (struct tries){0};
    char *rest;
    const long count = strtol(kept, &rest, 10);
    return (struct tries){(int)CLAMP(count, 0, MOST_TRIES), *rest != '\0'};
}

static void save(struct cabinet *cabinet, struct tries tries)
{
    const struct text text = text_format("%d%s", tries.count, tries.waited ? " waited" : "");
    ledger_kv_set(cabinet->parts.ledger, WRONG_PINS_KEY, tries.count ? text.chars : NULL);
    cabinet->pin_guard.since_tick = cabinet->ticks;
}

static int64_t seconds_passed(const struct cabinet *cabinet)
{
    return (cabinet->ticks - cabinet->pin_guard.since_tick) / TICKS_PER_SECOND;
}

void pin_guard_tick(struct cabinet *cabinet)
{
    struct pin_guard *guard = &cabinet->pin_guard;
    const char *pin = ledger_pin(cabinet->parts.ledger);
    const bool is_new = *guard->pin && !text_equal(guard->pin, pin);
    TEXT_COPY(guard->pin, pin);

    const struct tries tries = load(cabinet);
    if (tries.count == 0)
        return;
    if (is_new)
        save(cabinet, (struct tries){0});
    else if (seconds_passed(cabinet) >= FORGOTTEN_AFTER_SECONDS)
        save(cabinet, (struct tries){tries.count - 1, .waited = true});
    else if (tries.count > FREE_TRIES && !tries.waited && pin_guard_wait(cabinet) == 0)
        save(cabinet, (struct tries){tries.count, .waited = true});
}

int pin_guard_wait(const struct cabinet *cabinet)
{
    const struct tries tries = load(cabinet);
    if (tries.count <= FREE_TRIES || tries.waited)
        return 0;
    const int wait = FIRST_WAIT_SECONDS << (tries.count - FREE_TRIES - 1);
    return (int)MAX(0, wait - seconds_passed(cabinet));
}

bool pin_guard_try(struct cabinet *cabinet, const char *digits)
{
    const bool right = text_equal(digits, ledger_pin(cabinet->parts.ledger));
    // Too few digits are no guess, but a child at the keys.
    if (right || strlen(digits) >= PIN_DIGITS_MIN)
        save(cabinet, (struct tries){right ? 0 : MIN(load(cabinet).count + 1, MOST_TRIES), false});
    return right;
}
