// A ring buffer of the latest key and axis events, in shared memory that outlives the process.
// After a crash the next process recalls them, to count the coins that were not booked. read(2)
// copies events straight into that memory, so there is no instant at which a crash can lose one.
// That is why buttons are not read through libevdev, whose queue dies with the process.
#pragma once

#include <linux/input.h>

#include "base/error.h"
#include "types/device_event.h"

enum { INPUT_RING_BATCH = 64 };

struct input_ring;

// Maps a memfd, and resets it unless it holds a ring. Returns NULL with the cause.
struct input_ring *input_ring_map(int memory, struct error *error);
void input_ring_unmap(struct input_ring *ring);

// Returns a random number that stays the same for as long as the ring lasts.
int64_t input_ring_epoch(const struct input_ring *ring);

// Returns false once another version of the program has reset it.
bool input_ring_is_ours(const struct input_ring *ring);

// Makes this thread's process the only one to read devices, until it releases the ring or the
// thread dies. Unless told to `wait`, it returns false if another has the claim.
bool input_ring_claim(struct input_ring *ring, bool wait);
void input_ring_release(struct input_ring *ring);

// Returns a device's id, which is the same in every process and new each time it is plugged in.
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

// Converts a kernel event. Returns false for a key repeat and for types that are not used.
bool input_ring_translate(const struct input_event *raw, int device, struct device_event *event);
