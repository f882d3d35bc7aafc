// Talks to flapcade-link over its Unix socket, on a thread of its own, which also reads the scores
// from the store and does all the JSON. The frame thread only swaps pointers with it, so a link
// that is slow, stuck or gone costs no frame. All calls belong to the frame thread.
#pragma once

#include <stdbool.h>

struct cabinet;
struct ledger;
struct link_thread;

// With a NULL folder it returns NULL, which the other calls take for a link that is always off.
struct link_thread *link_thread_create(const char *state, struct cabinet *cabinet,
                                       const struct ledger *ledger);

// Call it once the store has closed: it sends the last scores, if the link will take them.
void link_thread_destroy(struct link_thread *thread);

// Hands over what is new and takes in the latest view, without waiting. Call it after each tick.
void link_thread_exchange(struct link_thread *thread, bool assets_loaded);

// If the link is on, waits a moment for its first answer. For offline runs, after the first tick.
void link_thread_wait(struct link_thread *thread);

// Whether this machine has flapcade-link, which lies beside this program.
bool link_is_installed(void);
