// Does the jobs of the menu's USB stick pages on a thread of its own, so that no frame waits for a
// stick. Between jobs it looks once a second for an import that a command has made. All calls
// belong to the frame thread.
#pragma once

#include "app/cli/options.h"
#include "cabinet/stick.h"

struct stick_thread;

// `import_id` is that of the import in force. The options must outlive it. A cabinet with no state
// folder gives NULL for them, and must not offer the pages.
struct stick_thread *stick_thread_create(const struct options *options, const char *import_id);

// Waits for the job under way.
void stick_thread_destroy(struct stick_thread *thread);

struct stick *stick_thread_stick(struct stick_thread *thread);

// Takes in a report and hands over a request, without waiting. Jobs read the books from the disk,
// so none starts until all `is_saved`. Returns true once after each change to the imports.
bool stick_thread_exchange(struct stick_thread *thread, bool is_saved);
