// The ways into the service menu: its action, or two buttons or a corner of the screen held for
// five seconds from attract mode. The first press of such a hold also begins a play, so that play
// is not charged for while the hold may yet succeed.
#pragma once

#include "base/panel.h"

// Where the ledger counts wrong PINs since the last right one.
#define GATE_WRONG_PINS_KEY "pin:wrong"

struct cabinet;

struct gate {
    bool holding;   // something has been held ever since attract mode
    int ticks;      // since then
    int full_ticks; // for which it has been two buttons or a corner
};

// Opens the service menu if the panel asks for it and may.
void gate_tick(struct cabinet *cabinet, const struct panel *panel);
