// Coins in, on every screen, and the lamps, meter and lockout that go with them.
#pragma once

#include "cabinet/scene.h"

// Books the panel's pulses, and announces those that have reached the disk.
void till_tick(struct cabinet *cabinet, const struct panel *panel);

// Asks for the start lamps and the lockout. Call it after the scene has ticked.
void till_light_lamps(struct cabinet *cabinet);

struct prices till_prices(const struct cabinet *cabinet);

// Until the store has answered, a free cabinet may be one that the menu made paid. It counts as
// paid, but says neither.
bool till_is_undecided(const struct cabinet *cabinet);
bool till_is_paid(const struct cabinet *cabinet);
bool till_can_pay_for(const struct cabinet *cabinet, int players);

// Shows and sounds that a credit is wanted.
void till_deny(struct cabinet *cabinet);
