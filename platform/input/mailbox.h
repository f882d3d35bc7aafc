// Carries events from the threads that read devices to the frame thread, which never waits for it.
#pragma once

#include <pthread.h>

#include "base/event.h"
#include "base/queue.h"

struct mailbox {
    struct queue queue;
    pthread_mutex_t posting;
};

void mailbox_init(struct mailbox *mailbox);
void mailbox_finish(struct mailbox *mailbox);

// An `event_sink`. It copies the event's `info`.
void mailbox_post(void *context, const struct event *event);

// Passes on all that has been posted, oldest first. Only one thread may call it.
void mailbox_drain(struct mailbox *mailbox, event_sink *sink, void *context);
