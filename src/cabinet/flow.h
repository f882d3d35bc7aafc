// Which screen follows which.
//
//   attract → select → levels → play → podium → result ⇄ initials
//               ↓
//   the cup:  lobby → names → (briefing → play → standings, for each round) → champion
//
// The service menu and the power key can interrupt that at any screen.
#pragma once

#include "cabinet/scene.h"

// Makes a new scene of that screen the present one.
void flow_enter(struct cabinet *cabinet, const struct screen *screen);

// Runs the present scene for a tick, and moves on if it ends or its time is up.
void flow_tick(struct cabinet *cabinet, const struct input_frame *input);
