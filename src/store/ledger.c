// Keeps the ledger in step with the clock and the store, and knows what is safe on the disk.
#include "store/ledger.h"

#include <stdlib.h>

#include "store/ledger_state.h"

#define PATIENCE SECOND // with a write, before the disk is called slow
#define OPENING_PATIENCE (5 * SECOND)

// A longer gap between ticks is the frame thread's doing, and is not held against the disk.
#define LONGEST_TICK (100 * MILLISECOND)

enum { CLOCK_JUMP_SECONDS = 120 };

static const char stall_message[] = "The disk took over a second to answer";

struct ledger *ledger_create(void)
{
    struct ledger *ledger = allocate(1, sizeof *ledger);
    ledger->books = books_create();
    books_forget_coin_stamps(ledger->books);
    ledger->blank = true;
    ledger->moment = calendar_moment(0);
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    if (!ledger)
        return;
    outbox_finish(&ledger->outbox);
    free(ledger->books);
    free(ledger->replay);
    free(ledger);
}

void ledger_post(struct ledger *ledger, struct entry entry)
{
    entry.when = ledger->moment;
    outbox_post(&ledger->outbox, &entry, ledger->time_ticking, ledger->books);
}

void ledger_set_clock(struct ledger *ledger, nanos now, int64_t calendar)
{
    const int64_t drift = calendar - ledger->calendar - (now - ledger->now) / SECOND;
    const int64_t day_before = ledger->moment.day;
    if (calendar != ledger->calendar)
        ledger->moment = calendar_moment(calendar);
    ledger->time_ticking += MIN(now - ledger->now, LONGEST_TICK);
    ledger->now = now;
    ledger->calendar = calendar;

    if (!ledger->started)
        ledger_post(ledger, (struct entry){.kind = ENTRY_OPEN});
    if (ledger->moment.day != day_before)
        ledger_post(ledger, (struct entry){
                                .kind = ENTRY_DAY,
                                .jumped = day_before == 0 || llabs(drift) > CLOCK_JUMP_SECONDS,
                            });
    ledger->started = true;
}

static enum disk_condition condition(const struct ledger *ledger)
{
    const enum disk_condition reported = ledger->disk.condition;
    const nanos patience = reported == DISK_OPENING ? OPENING_PATIENCE : PATIENCE;
    if (!disk_in_trouble(reported) && outbox_wait(&ledger->outbox, ledger->time_ticking) > patience)
        return DISK_SLOW;
    return reported;
}

struct credits ledger_credits(const struct ledger *ledger)
{
    const struct money *money = &ledger->books->money;
    const int count = (int)money->credits, part = (int)money->part;
    if (condition(ledger) == DISK_IN_RAM)
        return (struct credits){count, count, part, .part_unsaved = part > 0};
    return outbox_credits(&ledger->outbox, money, disk_in_trouble(condition(ledger)));
}

bool ledger_next_coin(struct ledger *ledger, struct coin_news *news)
{
    return outbox_next_coin(&ledger->outbox, news);
}

static void hold_replay(struct ledger *ledger, uint8_t *bytes, size_t size)
{
    free(ledger->replay);
    ledger->replay = bytes;
    ledger->replay_size = size;
}

struct blob ledger_replay(struct ledger *ledger, const struct score *score)
{
    if (score->replay_size == 0)
        return (struct blob){0};
    if (score->replay != ledger->replay_hash) {
        ledger->replay_hash = score->replay;
        hold_replay(ledger, NULL, 0);
        ledger_post(ledger, (struct entry){.kind = ENTRY_FETCH, .score = *score});
    }
    return (struct blob){ledger->replay, ledger->replay_size};
}

struct disk ledger_disk(const struct ledger *ledger)
{
    if (condition(ledger) == DISK_SLOW)
        return (struct disk){DISK_SLOW, text_format("%s", stall_message)};
    return ledger->disk;
}

bool ledger_is_open(const struct ledger *ledger)
{
    return condition(ledger) != DISK_OPENING;
}

bool ledger_is_blank(const struct ledger *ledger)
{
    return ledger->blank;
}

int ledger_edition(const struct ledger *ledger)
{
    return ledger->edition;
}

bool ledger_is_settled(const struct ledger *ledger)
{
    return ledger->outbox.saved == ledger->outbox.posted || disk_in_trouble(condition(ledger));
}

bool ledger_can_save(const struct ledger *ledger)
{
    return condition(ledger) == DISK_WELL;
}

const struct entry *ledger_next_entry(struct ledger *ledger)
{
    return outbox_next_entry(&ledger->outbox);
}

void ledger_receive(struct ledger *ledger, const struct receipt *receipt)
{
    const bool stalled = condition(ledger) == DISK_SLOW;
    if (receipt->books) {
        free(ledger->books);
        ledger->books = receipt->books;
        ledger->edition++;
        ledger->blank = receipt->blank;
        outbox_reapply(&ledger->outbox, ledger->books);
    }
    outbox_acknowledge(&ledger->outbox, receipt->applied, receipt->saved);
    TEXT_COPY(ledger->pin, receipt->pin);

    if (receipt->replay && receipt->replay_hash == ledger->replay_hash && !ledger->replay)
        hold_replay(ledger, receipt->replay, receipt->replay_size);
    else
        free(receipt->replay);

    // Booking a fault is a write, which can bring on another fault, so each is booked only once.
    ledger->disk = receipt->disk;
    const unsigned trouble =
        disk_in_trouble(ledger->disk.condition) ? 1u << ledger->disk.condition : 0;
    if (trouble & ~ledger->troubles_booked)
        ledger_fault(ledger, "disk", ledger->disk.detail.chars);
    ledger->troubles_booked = trouble ? ledger->troubles_booked | trouble : 0;
    if (stalled && !ledger->stall_booked)
        ledger_fault(ledger, "disk", stall_message);
    ledger->stall_booked |= stalled;
    if (receipt->mended.chars[0])
        ledger_fault(ledger, "database", receipt->mended.chars);
}
