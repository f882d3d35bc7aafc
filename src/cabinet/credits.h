// Credits: takes coins on every screen, says who can afford to play, and drives the start lamps,
// the coin meter and the lockout (the coil that makes an acceptor refuse coins). The sums
// themselves are in store/model/money.h.
#pragma once

#include "cabinet/scene.h"

// Books this tick's coin pulses, and announces those that have reached the disk.
void credits_tick(struct cabinet *cabinet, const struct input_frame *input);

// Asks for the start lamps and the lockout. Call it after the scene has ticked.
void credits_drive_outputs(struct cabinet *cabinet);

// They have no currency unless the settings also say what a pulse is worth in it.
struct prices credits_prices_of(const struct settings *settings);
struct prices credits_prices(const struct cabinet *cabinet);

// The menu's settings are in the store, so until that answers, a cabinet whose file says free may
// really be paid. Meanwhile it needs credits, and shows neither a price nor FREE PLAY.
bool credits_mode_is_unknown(const struct cabinet *cabinet);
bool credits_are_needed(const struct cabinet *cabinet);

// Returns the credits that a play of a game costs each player, which is zero in free play.
int credits_game_price(const struct cabinet *cabinet, const struct game *game);

// The same for the game that has been chosen, or until then for the cheapest.
int credits_seat_price(const struct cabinet *cabinet);

bool credits_suffice_for(const struct cabinet *cabinet, int players);

// Says whether the cabinet holds that many.
bool credits_cover(const struct cabinet *cabinet, int credits);

// Says whether play is paid, or the audits hold any coin or credit. If not, the service menu leaves
// money out.
bool credits_are_in_use(const struct cabinet *cabinet);

// Says whether a coin would reach the disk, so that the screen may ask for one.
bool credits_can_book_coins(const struct cabinet *cabinet);

// Says whether more pulses of the last coin may be on their way.
bool credits_coin_is_arriving(const struct cabinet *cabinet);

// Shows and sounds that a credit is wanted.
void credits_deny(struct cabinet *cabinet);
