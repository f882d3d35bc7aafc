#include "cabinet/set_up_offer.h"

#include "cabinet/scene.h"

enum { PLAYS_MAX = 10, BOOT_TICKS = 60 * TICKS_PER_SECOND };

static bool has_ended(const struct cabinet *cabinet)
{
    return ledger_kv_get(cabinet->parts.ledger, SET_UP_OFFER_KEY) != NULL;
}

// Books that cannot be read may be those of a cabinet in use.
bool set_up_offer_stands(const struct cabinet *cabinet)
{
    return cabinet->status.on_image && cabinet->store_state == STORE_READY && !has_ended(cabinet);
}

void set_up_offer_end(struct cabinet *cabinet)
{
    if (!has_ended(cabinet))
        ledger_kv_set(cabinet->parts.ledger, SET_UP_OFFER_KEY, "yes");
}

bool set_up_offer_tick(struct cabinet *cabinet)
{
    struct set_up_offer *offer = &cabinet->set_up_offer;
    if (!set_up_offer_stands(cabinet))
        return false;
    const struct money *money = &ledger_books(cabinet->parts.ledger)->money;
    const char *pin = ledger_pin(cabinet->parts.ledger);
    if (!*offer->pin)
        TEXT_COPY(offer->pin, pin);
    if (!text_equal(pin, offer->pin) || money_counter(money, "coins").lifetime > 0 ||
        money_counter(money, "plays").lifetime >= PLAYS_MAX) {
        set_up_offer_end(cabinet);
        return false;
    }
    if (offer->made || cabinet->ticks > BOOT_TICKS || !cabinet->status.has_picture ||
        !cabinet->scene->screen->is_attract)
        return false;
    return offer->made = true;
}
