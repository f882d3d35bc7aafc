// A row of coins, each over the credits that it would buy from nothing.
#pragma once

#include "games/game.h"
#include "store/model/money.h"

#define COIN_PREVIEW_HEIGHT 116.0f

// With no currency, the coins are one pulse from each chute.
void coin_preview_draw(const struct prices *prices, const struct stage *stage, struct rect area);
