// What players are told of prices: in money where a currency is set, and otherwise in credits.
#pragma once

#include "cabinet/scene.h"

// Returns "1 CREDIT" or "2 CREDITS".
struct text price_words_credits(const struct cabinet *cabinet, int credits);

// Returns what that many credits cost from nothing, as "€1", or nothing with no currency.
struct text price_words_cost(const struct cabinet *cabinet, int credits);

// Returns "€0.50 A PLAY", or nothing for one credit with no currency.
struct text price_words_play(const struct cabinet *cabinet, const struct game *game);

// Returns "3 PLAYS FOR €1", or nothing if there is no bonus or no currency.
struct text price_words_offer(const struct cabinet *cabinet, const struct game *game);

// Returns the credits held and any part of one, as "CREDITS 1 + €0.20".
struct text price_words_balance(const struct cabinet *cabinet, struct credits credits);

// Asks for what is missing until the cabinet holds `credits`: "INSERT €0.20 MORE".
struct text price_words_missing(const struct cabinet *cabinet, int credits);
