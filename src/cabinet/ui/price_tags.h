// The tags that tell what a game costs and how it is set. A free cabinet whose games are all set
// alike has none.
#pragma once

#include "cabinet/scene.h"

// The price of a play and the offer, side by side across the screen.
void price_tags_draw(const struct cabinet *cabinet, const struct game *game,
                     const struct stage *stage, float y);

// The price, difficulty and lives, over the `picture` on a game's card. While the cabinet holds
// fewer than the `due` credits, it also says what is missing.
void price_tags_draw_on_card(const struct cabinet *cabinet, const struct game *game,
                             const struct stage *stage, struct rect picture, int due);
