// The latest edges of every key and axis, in memory that systemd keeps from one process to the
// next. The kernel copies events straight into it, so there is no instant at which a crash can lose
// one. That is why buttons are not read through libevdev, whose queue dies with the process.
#pragma once

#include <linux/input.h>

#include "base/error.h"
#include "types/device_event.h"

enum { INPUT_RING_BATCH = 64 };

struct input_ring;

// Maps a memfd, and starts it afresh unless it holds a journal. Returns NULL with the cause.
struct input_ring *input_ring_map(int memory, struct error *error);
void input_ring_unmap(struct input_ring *ring);

// Returns a random number that stays the same for as long as the journal does.
int64_t input_ring_epoch(const struct input_ring *ring);

// Returns false once another version of the program has started it afresh.
bool input_ring_is_ours(const struct input_ring *ring);

// Makes this thread's process the only one to read devices, until it releases the journal or the
// thread dies. Unless told to `wait`, it returns false if another has the claim.
bool input_ring_claim(struct input_ring *ring, bool wait);
void input_ring_release(struct input_ring *ring);

// Names a device to every process. One that is plugged in later gets another name.
uint64_t input_ring_source(int fd);

// Has an axis's large moves remembered too, since a coin line may be wired to one.
void input_ring_follow_axis(struct input_ring *ring, uint64_t source, int code,
                            const struct input_absinfo *range);

// Stops following the axes of a device that is gone.
void input_ring_forget(struct input_ring *ring, uint64_t source);

// Reads a device, as read(2) does but counting events.
int input_ring_read(struct input_ring *ring, int fd, uint64_t source,
                    struct input_event events[INPUT_RING_BATCH]);

// Passes on, oldest first, the edges and overflows remembered of a source, as those of `device`.
// After a crash the last few may come twice.
void input_ring_recall(const struct input_ring *ring, uint64_t source, int device, event_sink *sink,
                       void *context);

nanos input_ring_time(const struct input_event *raw);

// Makes an event of the kernel's, or returns false for one that says nothing new.
bool input_ring_translate(const struct input_event *raw, int device, struct device_event *event);
