// The way into each screen.
//
//   attract → select → levels → play → result ⇄ initials
//
// Select is skipped with one game on offer, and levels for a game without them. Every screen leads
// back to attract, and the gate opens service.
#pragma once

#include "cabinet/outcome.h"
#include "cabinet/scene.h"

void attract_show(struct cabinet *cabinet);

// Shows a replay as a demo, alone.
void attract_show_replay(struct cabinet *cabinet, struct play *replay);

// Seats whoever has just pressed or touched, if they can pay, and leads them on to a game.
// Returns false if nobody has.
bool attract_welcome(struct cabinet *cabinet, const struct panel *panel);

// Returns whether the screen is dark for the night.
bool attract_is_asleep(const struct cabinet *cabinet);

// Goes to the first screen that the seated players have a choice on.
void select_show(struct cabinet *cabinet, const struct game *suggested);

void levels_show(struct cabinet *cabinet, const struct game *game, int suggested);
void playing_show(struct cabinet *cabinet, const struct game *game, int level);
void playing_show_bot(struct cabinet *cabinet, const struct game *game);
void result_show(struct cabinet *cabinet, const struct outcome *outcome);
void initials_show(struct cabinet *cabinet, const struct outcome *outcome);

// Says what is about to happen, and then asks for that exit.
void goodbye_show(struct cabinet *cabinet, enum exit_request request);

// Asks for the PIN first, unless `trusted`.
void service_show(struct cabinet *cabinet, bool trusted);
