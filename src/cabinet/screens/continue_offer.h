// "Continue?", over a paid game that has just ended. Each player takes it by holding their button,
// or their place on the screen, since people are still tapping and a tap must not spend a credit.
#pragma once

#include "cabinet/scene.h"

struct continue_offer {
    unsigned asked, taken; // players, as bits
    int ticks, ticks_left;
    int hold_ticks[MAX_PLAYERS];
    bool fingers_new[MAX_FINGERS]; // they came down during the offer
};

// Returns an offer to those of `players` who have a continue left. It may ask nobody.
struct continue_offer continue_offer_make(const struct cabinet *cabinet,
                                          const struct session *session, unsigned players);

// Returns whether it is still open. The credits for those who have taken it are there, but unspent.
bool continue_offer_tick(struct continue_offer *offer, struct cabinet *cabinet,
                         const struct input_frame *input);

void continue_offer_draw(const struct continue_offer *offer, const struct cabinet *cabinet,
                         const struct scene *scene, const struct stage *stage);
