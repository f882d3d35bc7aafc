#include "store/model/books.h"

#include <string.h>

#include "store/model/entry.h"

struct books *books_create(void)
{
    struct books *books = allocate(1, sizeof *books);
    books->day_starts = DAY_STARTS_DEFAULT;
    return books;
}

struct books *books_copy(const struct books *books)
{
    struct books *copy = books_create();
    memcpy(copy, books, offsetof(struct books, records));
    memcpy(copy->records, books->records, books->record_count * sizeof(struct record));
    memcpy(copy->kv, books->kv, books->kv_count * sizeof(struct kv_pair));
    return copy;
}

void books_forget_pulse_times(struct books *books)
{
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        books->pulse_times[chute] = PULSE_TIME_UNKNOWN;
    books->notch_time = PULSE_TIME_UNKNOWN;
}

static int find_kv(const struct books *books, const char *key)
{
    int index = 0;
    while (index < books->kv_count && !text_equal(books->kv[index].key, key))
        index++;
    return index;
}

const char *books_kv_get(const struct books *books, const char *key)
{
    const int index = find_kv(books, key);
    return index < books->kv_count ? books->kv[index].text : NULL;
}

static void set_kv(struct books *books, const char *key, const char *text)
{
    const int index = find_kv(books, key);
    if (text && index < KV_MAX) {
        TEXT_COPY(books->kv[index].key, key);
        TEXT_COPY(books->kv[index].text, text);
        books->kv_count = MAX(books->kv_count, index + 1);
    } else if (!text && index < books->kv_count) {
        books->kv[index] = books->kv[--books->kv_count];
    }
}

// A fault that repeats moves to the top of the list, so that it cannot push the others out.
static void book_fault(struct books *books, const char *kind, const char *message)
{
    struct fault fault = {.message = text_format("%s", message), .date = books->date, .times = 1};
    TEXT_COPY(fault.kind, kind);
    money_count(&books->money, "faults", 1);
    money_count(&books->money, text_format("faults_%s", fault.kind).chars, 1);

    int index = 0;
    while (index < books->fault_count &&
           !text_equal(books->faults[index].message.chars, fault.message.chars))
        index++;
    if (index < books->fault_count)
        fault.times += books->faults[index].times;
    else if (books->fault_count < FAULTS_KEPT)
        books->fault_count++;
    memmove(books->faults + 1, books->faults, MIN(index, FAULTS_KEPT - 1) * sizeof fault);
    books->faults[0] = fault;
}

// The credits in a backup may have been played since, and its tickets paid, so both are written
// off.
static void restore(struct books *books, enum restored restored, int64_t backup_date)
{
    const bool dated = backup_date != 0 && books->date >= backup_date;
    books->restored = restored;
    books->backup_age = dated ? books->date - backup_date : -1;
    books_forget_pulse_times(books);
    money_void_credits(&books->money);
    tickets_void(&books->money);
    money_count(&books->money, "gap_seconds", MAX(books->backup_age, 0));

    struct text message = text_format("The database was damaged, and no backup was good");
    if (restored == RESTORED_FROM_BACKUP)
        message = text_format("The database was damaged; restored the backup of %s",
                              backup_date ? calendar_text(backup_date).chars : "an unknown date");
    book_fault(books, "database", message.chars);
}

static void set_record(struct books *books, const struct record *record)
{
    const struct records all = {books->records, books->record_count};
    const struct record *old = records_find(all, record->name);
    if (old)
        books->records[old - books->records] = *record;
    else if (books->record_count < RECORDS_MAX)
        books->records[books->record_count++] = *record;
    else
        book_fault(books, "database",
                   "There is no room for another lap or level record; reset them");
}

static void take_coins(struct books *books, const struct ledger_entry *entry)
{
    const struct prices *prices = &entry->coins.prices;
    money_take_pulses(&books->money, prices, entry->coins.chute, entry->coins.pulses);
    tickets_count_takings(&books->money, prices, entry_coin_value(entry));
    if (entry->coins.pulse_time != 0)
        books->pulse_times[entry->coins.chute] = entry->coins.pulse_time;
}

static void end_play(struct books *books, const struct ledger_entry *entry)
{
    money_end_play(&books->money, entry->end.ticks);
    books->last_play++;
    if (entry->end.pays_tickets)
        tickets_count_plays(&books->money, entry->end.players);
    for (int player = 0; player < entry->end.players; player++)
        tickets_win(&books->money, entry->end.tickets[player]);
    for (int i = 0; i < entry->end.records.count; i++)
        set_record(books, &entry->end.records.items[i]);
}

static void restart_counters(struct books *books, bool lifetime)
{
    const int64_t owed = tickets_owed(&books->money);
    money_restart_counters(&books->money, lifetime);
    tickets_carry(&books->money, owed, lifetime);
}

static void reset(struct books *books, enum reset what)
{
    switch (what) {
    case RESET_TODAY:
    case RESET_SCORES:
        break;
    case RESET_RECORDS:
        books->record_count = 0;
        break;
    case RESET_CREDITS:
        money_void_credits(&books->money);
        break;
    case RESET_AUDITS:
        restart_counters(books, true);
        books->period_began = books->date;
        break;
    case RESET_FAULTS:
        books->fault_count = 0;
        books->restored = RESTORED_NEVER;
        break;
    }
}

static void collect(struct books *books)
{
    money_count(&books->money, "collections", 1);
    restart_counters(books, false);
    books->last_collection++;
    books->collected = books->period_began = books->date;
    books->restored = RESTORED_NEVER;
}

static void apply(struct books *books, const struct ledger_entry *entry)
{
    struct money *money = &books->money;
    const int64_t date_before = books->date;
    books->date = entry->when.date;
    if (books->period_began == 0)
        books->period_began = books->date;

    switch (entry->kind) {
    case ENTRY_OPEN:
        money_refund_play(money);
        books->first_play_run = books->last_play + 1;
        break;
    case ENTRY_RESTORE:
        restore(books, entry->restored, date_before);
        break;
    case ENTRY_DAY:
        books->today = entry->day.day ? entry->day.day : books->today;
        break;
    case ENTRY_CONFIGURE:
        TEXT_COPY(books->name, entry->configure.name);
        books->day_starts = entry->configure.day_starts;
        break;
    case ENTRY_COINS:
        take_coins(books, entry);
        break;
    case ENTRY_UNBOUND_PULSES:
        money_count(money, "coins_unbound", entry->coins.pulses);
        break;
    case ENTRY_BONUS_LAPSE:
        money_lapse_bonus(money);
        break;
    case ENTRY_SERVICE_CREDIT:
        money_give_service_credit(money, &entry->coins.prices);
        break;
    case ENTRY_START:
        money_start_play(money, entry->start.game, entry->start.players, entry->start.price,
                         entry->when.hour);
        break;
    case ENTRY_CONTINUE:
        money_continue_play(money, entry->players_continuing);
        break;
    case ENTRY_END:
        end_play(books, entry);
        break;
    case ENTRY_ABANDON:
        money_refund_play(money);
        break;
    case ENTRY_DISPENSE:
        tickets_dispense(money, entry->dispense.tickets);
        books->notch_time = entry->dispense.notch_time;
        break;
    case ENTRY_VOID_TICKETS:
        tickets_void(money);
        break;
    case ENTRY_RESET:
        reset(books, entry->reset);
        break;
    case ENTRY_COLLECT:
        collect(books);
        break;
    case ENTRY_FAULT:
        book_fault(books, entry->words.key, entry->words.text);
        break;
    case ENTRY_KV_SET:
        set_kv(books, entry->words.key, entry->words.text);
        break;
    default:
        break;
    }
}

struct entry_context books_apply(struct books *books, const struct ledger_entry *entry)
{
    struct entry_context context = {.day_before = books->today, .stake = books->money.stake};
    if (!entry_is_request(entry))
        apply(books, entry);
    context.play = books->last_play;
    context.first_play_run = books->first_play_run;
    context.day = books->today;
    return context;
}

struct text books_cabinet_name(const struct books *books)
{
    if (books->name[0])
        return text_format("%s", books->name);
    return text_format("cab%s%.6s", books->id[0] ? "-" : "", books->id);
}
