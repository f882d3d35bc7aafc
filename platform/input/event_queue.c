#include "platform/input/event_queue.h"

#include <stdlib.h>

enum { CAPACITY = 8192 };

struct queued_event {
    struct device_event event;
    struct device_info *info;
};

void event_queue_init(struct event_queue *queue)
{
    queue_init(&queue->items, sizeof(struct queued_event), CAPACITY);
    pthread_mutex_init(&queue->posting, NULL);
}

void event_queue_finish(struct event_queue *queue)
{
    for (struct queued_event item; queue_pop(&queue->items, &item);)
        free(item.info);
    queue_finish(&queue->items);
    pthread_mutex_destroy(&queue->posting);
}

// While the frame thread is stalled, sticks and fingers may fill only so much, which leaves room
// for coins, for releases, and for devices that come and go.
static uint32_t room_for(const struct device_event *event)
{
    if (event->type == EVENT_AXIS || (event->type == EVENT_TOUCH && event->value))
        return CAPACITY / 2;
    return event->type == EVENT_KEY ? CAPACITY - CAPACITY / 16 : CAPACITY;
}

void event_queue_post(void *context, const struct device_event *event)
{
    struct event_queue *queue = context;
    struct queued_event item = {*event, NULL};
    if (event->info) {
        item.event.info = item.info = allocate(1, sizeof(*item.info));
        *item.info = *event->info;
    }
    pthread_mutex_lock(&queue->posting);
    const uint32_t waiting = queue->items.pushed - queue->items.popped;
    if (waiting < room_for(event)) {
        queue_push(&queue->items, &item);
    } else {
        free(item.info);
        if (event->type == EVENT_KEY && waiting < CAPACITY - CAPACITY / 32)
            queue_push(&queue->items, &(struct queued_event){
                                          .event = {EVENT_OVERFLOW, event->device, event->time}});
    }
    pthread_mutex_unlock(&queue->posting);
}

void event_queue_drain(struct event_queue *queue, event_sink *sink, void *context)
{
    for (struct queued_event item; queue_pop(&queue->items, &item); free(item.info))
        sink(context, &item.event);
}
