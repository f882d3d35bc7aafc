// A grid of cards to choose one from, with the join row below it. It shows the games, or a game's
// levels. More cards than fit go on further pages.
#pragma once

#include "cabinet/chooser.h"

enum { PICKED_NOTHING = -1, PICKED_BACK = -2 };

struct picker {
    const struct game *game; // that the players are joining, or NULL
    int count, cursor;
    bool on_back;  // the cursor is on the way back instead
    int starts_in; // seconds until the card at the cursor is taken, if that is counting
    float aspect;  // of a card
    struct chooser choosers[MAX_PLAYERS];
};

// Draws one card inside `area`.
typedef void picker_card(const struct cabinet *cabinet, const struct scene *scene,
                         const struct stage *stage, struct rect area, int index);

// Returns the index of the card that was chosen, or one of the PICKED values.
int picker_tick(struct picker *picker, struct cabinet *cabinet, const struct panel *panel);

void picker_draw(const struct picker *picker, const struct cabinet *cabinet,
                 const struct scene *scene, const struct stage *stage, const char *heading,
                 picker_card *draw_card);
