#include "cabinet/link_exchange.h"

#include "cabinet/credits.h"
#include "cabinet/fault_list.h"
#include "cabinet/screens/screens.h"
#include "link/own_scores.h"
#include "store/model/tickets.h"

static enum activity activity_of(const struct cabinet *cabinet)
{
    const struct screen *screen = cabinet->scene->screen;
    return cabinet->requests.screen_off ? ACTIVITY_ASLEEP
           : screen->is_operators       ? ACTIVITY_SERVICE
           : screen->is_attract         ? ACTIVITY_ATTRACT
                                        : ACTIVITY_PLAYING;
}

static struct amount takings_in(const struct money *money, const char *currency)
{
    struct amount sum = {0};
    for (int payment = PAID_IN_CASH; payment <= PAID_CASHLESS; payment++) {
        const struct amount amount = money_counter(
            money,
            text_format("%s%s", money_payment_counters(payment).money_prefix, currency).chars);
        sum.period += amount.period;
        sum.lifetime += amount.lifetime;
    }
    return sum;
}

bool link_exchange_report(const struct cabinet *cabinet, struct link_report *report)
{
    const struct books *books = ledger_books(cabinet->parts.ledger);
    if (!cabinet->scene || !books->id[0])
        return false;
    struct fault_list faults;
    fault_list_collect(cabinet, &faults);
    struct cabinet_status *status = &report->status;
    *status = (struct cabinet_status){
        .version = FLAPCADE_VERSION,
        .activity = activity_of(cabinet),
        .coins = money_counter(&books->money, "coins"),
        .plays = money_counter(&books->money, "plays"),
        .tickets_owed = tickets_owed(&books->money),
        .fault_count = faults.count,
    };
    TEXT_COPY(status->id, books->id);
    TEXT_COPY(status->name, books_cabinet_name(books).chars);
    TEXT_COPY(status->currency, credits_prices(cabinet).currency);
    status->takings = takings_in(&books->money, status->currency);
    for (int i = 0; i < MIN(faults.count, STATUS_FAULTS_MAX); i++)
        status->faults[i] = faults.lines[i];
    report->calendar = cabinet->status.calendar;
    report->saved = ledger_saved(cabinet->parts.ledger);
    return true;
}

struct link_request link_exchange_take_request(struct cabinet *cabinet)
{
    const struct link_request request = cabinet->link_request;
    cabinet->link_request.kind = REQUEST_NOTHING;
    return request;
}

void link_exchange_set_view(struct cabinet *cabinet, const struct link_view *view,
                            const char *event_record)
{
    link_view_finish(&cabinet->link);
    cabinet->link = *view;
    const bool off = view->config.role == LINK_ROLE_OFF;
    if (cabinet->store_state == STORE_READY && (off || *event_record))
        ledger_kv_set(cabinet->parts.ledger, LINK_EVENT_KEY, off ? NULL : event_record);
}

const struct link_view *link_exchange_view(const struct cabinet *cabinet)
{
    return &cabinet->link;
}
