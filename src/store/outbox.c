#include "store/outbox.h"

#include <stdlib.h>

// On a disk that fails for weeks, coins past this many will be announced together.
enum { COINS_TOLD_APART = 1024 };

void outbox_finish(struct outbox *outbox)
{
    for (int i = 0; i < outbox->count; i++)
        free(outbox->items[i].entry);
    free(outbox->items);
}

static void apply(struct posting *posting, struct books *books)
{
    const struct money *money = &books->money;
    const int64_t credits = money->credits, coins = money_counter(money, "coins").lifetime;
    posting->part_before = (int)money->part;
    books_apply(books, posting->entry);
    posting->coin = (struct coin_news){
        .pulses = (int)(money_counter(money, "coins").lifetime - coins),
        .gained = (int)(money->credits - credits),
        .credits = (int)money->credits,
    };
    posting->is_coin = posting->coin.pulses > 0 || posting->entry->kind == ENTRY_SERVICE_CREDIT;
}

void outbox_post(struct outbox *outbox, const struct entry *entry, nanos now, struct books *books)
{
    outbox->items = allocate_one_more(outbox->items, outbox->count, sizeof *outbox->items);
    struct posting *posting = &outbox->items[outbox->count++];
    *posting = (struct posting){.entry = entry_copy(entry), .number = ++outbox->posted, .at = now};
    posting->entry->number = posting->number;
    apply(posting, books);
}

void outbox_reapply(struct outbox *outbox, struct books *books)
{
    assert(outbox->count == outbox->posted);
    for (int i = 0; i < outbox->count; i++)
        apply(&outbox->items[i], books);
}

const struct entry *outbox_next_entry(struct outbox *outbox)
{
    const int unsent = (int)(outbox->posted - outbox->sent);
    if (unsent == 0)
        return NULL;
    outbox->sent++;
    return outbox->items[outbox->count - unsent].entry;
}

static void merge(struct posting *into, const struct posting *later)
{
    into->number = later->number;
    into->coin.pulses += later->coin.pulses;
    into->coin.gained += later->coin.gained;
    into->coin.credits = later->coin.credits;
}

void outbox_acknowledge(struct outbox *outbox, int64_t applied, int64_t saved)
{
    assert(saved <= applied && applied <= outbox->sent);
    outbox->saved = saved;
    int kept = 0;
    for (int i = 0; i < outbox->count; i++) {
        struct posting posting = outbox->items[i];
        if (posting.number <= applied) {
            free(posting.entry);
            posting.entry = NULL;
        }
        if (posting.entry || (posting.is_coin && kept < COINS_TOLD_APART))
            outbox->items[kept++] = posting;
        else if (posting.is_coin)
            merge(&outbox->items[kept - 1], &posting);
    }
    outbox->count = kept;
}

bool outbox_next_coin(struct outbox *outbox, struct coin_news *news)
{
    if (outbox->count == 0 || outbox->items[0].number > outbox->saved)
        return false;
    *news = outbox->items[0].coin;
    outbox->count--;
    for (int i = 0; i < outbox->count; i++)
        outbox->items[i] = outbox->items[i + 1];
    return true;
}

struct credits outbox_credits(const struct outbox *outbox, const struct money *money, bool mark)
{
    const int count = (int)money->credits, part = (int)money->part;
    int gained = 0, saved_part = part;
    bool any = false;
    for (int i = outbox->count - 1; i >= 0 && outbox->items[i].number > outbox->saved; i--) {
        if (outbox->items[i].is_coin) {
            gained += outbox->items[i].coin.gained;
            saved_part = outbox->items[i].part_before;
            any = true;
        }
    }
    const int unsaved = MIN(gained, count);
    if (mark)
        return (struct credits){count, unsaved, part, .part_unsaved = any && part > 0};
    return (struct credits){.count = count - unsaved, .part = saved_part};
}

nanos outbox_wait(const struct outbox *outbox, nanos now)
{
    for (int i = 0; i < outbox->count; i++)
        if (outbox->items[i].number > outbox->saved)
            return now - outbox->items[i].at;
    return 0;
}
