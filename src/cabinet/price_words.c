#include "cabinet/price_words.h"

#include "cabinet/credits.h"
#include "cabinet/sums.h"

static struct text value_words(const struct cabinet *cabinet, int64_t value)
{
    const struct prices prices = credits_prices(cabinet);
    return prices.worth ? sums_price(cabinet->parts.theme, prices.currency, value * prices.worth)
                        : (struct text){0};
}

struct text price_words_credits(const struct cabinet *cabinet, int credits)
{
    return text_fill_number(
        scene_word(cabinet, credits == 1 ? "cabinet/join-price" : "cabinet/price-credits"),
        credits);
}

struct text price_words_cost(const struct cabinet *cabinet, int credits)
{
    const struct prices prices = credits_prices(cabinet);
    return value_words(cabinet, money_value_for(&prices, 0, 0, credits));
}

struct text price_words_play(const struct cabinet *cabinet, const struct game *game)
{
    const int credits = credits_game_price(cabinet, game);
    const struct text cost = price_words_cost(cabinet, credits);
    if (credits > 0 && *cost.chars)
        return text_fill(scene_word(cabinet, "cabinet/price-play"), cost.chars, NULL);
    return credits > 1
               ? text_fill_number(scene_word(cabinet, "cabinet/price-play-credits"), credits)
               : (struct text){0};
}

struct text price_words_offer(const struct cabinet *cabinet, const struct game *game)
{
    const int bought = cabinet->settings.coins.bonus_every;
    const int price = credits_game_price(cabinet, game);
    const struct text cost = price_words_cost(cabinet, bought + 1);
    if (!bought || !price || !*cost.chars)
        return (struct text){0};
    return text_fill(
        scene_word(cabinet, price == 1 ? "cabinet/offer-plays" : "cabinet/offer-credits"),
        text_format("%d", bought + 1).chars, cost.chars);
}

struct text price_words_balance(const struct cabinet *cabinet, struct credits credits)
{
    const char *pattern = scene_word(cabinet, "cabinet/credits");
    if (!credits.part)
        return text_fill_number(pattern, credits.count);
    struct text part = value_words(cabinet, credits.part);
    if (*part.chars && !credits.count)
        return text_fill(scene_word(cabinet, "cabinet/balance"), part.chars, NULL);
    if (!*part.chars)
        part = text_format("%d/%d", credits.part, cabinet->settings.coins.per_credit);
    if (credits.count)
        part = text_format("%d + %s", credits.count, part.chars);
    return text_fill(pattern, part.chars, NULL);
}

struct text price_words_missing(const struct cabinet *cabinet, int credits)
{
    if (!credits_can_book_coins(cabinet))
        return text_format("%s", scene_word(cabinet, "cabinet/no-coins"));
    const struct prices prices = credits_prices(cabinet);
    const struct credits held = ledger_credits(cabinet->parts.ledger);
    const int readers = __builtin_popcount(cabinet->settings.coins.cashless);
    if (prices.worth && (held.part || held.count)) {
        const int64_t value = money_value_for(
            &prices, held.part, ledger_books(cabinet->parts.ledger)->money.towards_bonus,
            credits - held.count);
        return text_fill(scene_word(cabinet, readers ? "cabinet/pay-more" : "cabinet/insert-more"),
                         value_words(cabinet, value).chars, NULL);
    }
    static const char *const BY_READERS[COIN_CHUTES + 1] = {
        "cabinet/insert-coin", "cabinet/coin-or-card", "cabinet/pay-by-card"};
    return text_format("%s", scene_word(cabinet, BY_READERS[readers]));
}
