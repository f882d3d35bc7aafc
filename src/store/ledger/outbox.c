#include "store/ledger/outbox.h"

#include <stdlib.h>

// On a disk that fails for weeks, coins past this many will be announced together.
enum { COINS_TOLD_APART = 1024 };

void outbox_finish(struct outbox *outbox)
{
    for (int i = 0; i < outbox->count; i++)
        free(outbox->items[i].entry);
    free(outbox->items);
}

static void apply(struct outbox_item *item, struct books *books)
{
    const struct money *money = &books->money;
    const int64_t credits = money->credits, coins = money_counter(money, "coins").lifetime;
    item->part_before = (int)money->part;
    item->context = books_apply(books, item->entry);
    item->coin = (struct saved_coin){
        .pulses = (int)(money_counter(money, "coins").lifetime - coins),
        .gained = (int)(money->credits - credits),
        .credits = (int)money->credits,
    };
    item->is_coin = item->coin.pulses > 0 || item->entry->kind == ENTRY_SERVICE_CREDIT;
}

void outbox_post(struct outbox *outbox, const struct ledger_entry *entry, nanos now,
                 struct books *books, struct leaderboards *boards)
{
    outbox->items = allocate_one_more(outbox->items, outbox->count, sizeof *outbox->items);
    struct outbox_item *item = &outbox->items[outbox->count++];
    *item = (struct outbox_item){.entry = entry_copy(entry), .number = ++outbox->posted, .at = now};
    item->entry->number = item->number;
    apply(item, books);
    leaderboards_apply(boards, item->entry, &item->context);
}

void outbox_reapply(struct outbox *outbox, struct books *books)
{
    assert(outbox->count == outbox->posted);
    for (int i = 0; i < outbox->count; i++)
        apply(&outbox->items[i], books);
}

void outbox_update_leaderboards(const struct outbox *outbox, struct leaderboards *boards,
                                int64_t at)
{
    for (int i = 0; i < outbox->count; i++)
        if (outbox->items[i].number > at)
            leaderboards_apply(boards, outbox->items[i].entry, &outbox->items[i].context);
}

const struct ledger_entry *outbox_next_entry(struct outbox *outbox)
{
    const int unsent = (int)(outbox->posted - outbox->sent);
    if (unsent == 0)
        return NULL;
    outbox->sent++;
    return outbox->items[outbox->count - unsent].entry;
}

static void merge(struct outbox_item *into, const struct outbox_item *later)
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
        struct outbox_item item = outbox->items[i];
        if (item.number <= applied) {
            free(item.entry);
            item.entry = NULL;
        }
        if (item.entry || (item.is_coin && kept < COINS_TOLD_APART))
            outbox->items[kept++] = item;
        else if (item.is_coin)
            merge(&outbox->items[kept - 1], &item);
    }
    outbox->count = kept;
}

bool outbox_next_coin(struct outbox *outbox, struct saved_coin *coin)
{
    if (outbox->count == 0 || outbox->items[0].number > outbox->saved)
        return false;
    *coin = outbox->items[0].coin;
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
