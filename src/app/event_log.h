// What happens, one event a line: "tick=120 event=screen name=play". Lines go to a file, and to
// the journal under systemd. A thread of its own writes them, so a slow disk delays no frame.
#pragma once

#include "base/error.h"
#include "types/log_event.h"

struct event_log;

// `path` may be NULL. An `offline` log empties the file, and never drops a line. A live one
// adds to the file, as the program may have been restarted, and drops a line rather than wait.
struct event_log *event_log_create(const char *path, bool offline, struct error *error);

// Writes what is still queued. Returns false if any line could not be written.
bool event_log_destroy(struct event_log *log);

void event_log_add(struct event_log *log, int64_t tick, const struct log_event *event);
