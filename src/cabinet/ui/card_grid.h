// A grid of cards to choose one from, with the join row below it. It shows the games, or a game's
// levels. More cards than fit go on further pages.
#pragma once

#include "cabinet/ui/nav.h"

enum { PICKED_NOTHING = -1, PICKED_BACK = -2, PICKED_CUP = -3 };

struct card_grid {
    const struct game *game; // that the players are joining, or NULL
    int count, cursor;
    bool has_cup;         // a button in the corner leads to the cup
    bool on_back, on_cup; // the cursor is on the way back, or on that, instead
    int starts_in;        // seconds until the card at the cursor is taken, if that is counting
    float aspect;         // of a card
    unsigned too_dear;    // the cards that need more credits than there are, as bits
    struct nav navs[MAX_PLAYERS];
};

// Draws one card inside `area`.
typedef void card_painter(const struct cabinet *cabinet, const struct scene *scene,
                          const struct stage *stage, struct rect area, int index);

// Returns the index of the card that was chosen, or one of the PICKED values.
int card_grid_tick(struct card_grid *card_grid, struct cabinet *cabinet,
                   const struct input_frame *input);

void card_grid_draw(const struct card_grid *card_grid, const struct cabinet *cabinet,
                    const struct scene *scene, const struct stage *stage, const char *heading,
                    card_painter *draw_card);
