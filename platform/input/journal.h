// The latest edges of every key and axis, in memory that systemd keeps from one process to the
// next. The kernel copies events straight into it, so there is no instant at which a crash can lose
// one. That is why buttons are not read through libevdev, whose queue dies with the process.
#pragma once

#include <linux/input.h>

#include "base/error.h"
#include "base/event.h"

enum { JOURNAL_BATCH = 64 };

struct journal;

// Maps a memfd, and starts it afresh unless it holds a journal. Returns NULL with the cause.
struct journal *journal_map(int memory, struct error *error);
void journal_unmap(struct journal *journal);

// Returns a random number that stays the same for as long as the journal does.
int64_t journal_epoch(const struct journal *journal);

// Returns false once another version of the program has started it afresh.
bool journal_is_ours(const struct journal *journal);

// Makes this thread's process the only one to read devices, until it releases the journal or the
// thread dies. Unless told to `wait`, it returns false if another has the claim.
bool journal_claim(struct journal *journal, bool wait);
void journal_release(struct journal *journal);

// Names a device to every process. One that is plugged in later gets another name.
uint64_t journal_source(int fd);

// Has an axis's large moves remembered too, since a coin line may be wired to one.
void journal_follow_axis(struct journal *journal, uint64_t source, int code,
                         const struct input_absinfo *range);

// Stops following the axes of a device that is gone.
void journal_forget(struct journal *journal, uint64_t source);

// Reads a device, as read(2) does but counting events.
int journal_read(struct journal *journal, int fd, uint64_t source,
                 struct input_event events[JOURNAL_BATCH]);

// Passes on, oldest first, the edges and overflows remembered of a source, as those of `device`.
// After a crash the last few may come twice.
void journal_recall(const struct journal *journal, uint64_t source, int device, event_sink *sink,
                    void *context);

nanos journal_time(const struct input_event *raw);

// Makes an event of the kernel's, or returns false for one that says nothing new.
bool journal_translate(const struct input_event *raw, int device, struct event *event);
