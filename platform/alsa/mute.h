// The kernel leaves some cards muted and at zero, and a machine without alsa-utils has nothing that
// would turn them up.
#pragma once

// Turns up the card with this id, unless someone has already set it.
void mute_lift(const char *card);
