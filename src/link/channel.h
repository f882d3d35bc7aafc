// Messages over a Unix stream socket, without waiting. Each is one line: a topic, a space, and
// JSON.
#pragma once

#include <jansson.h>
#include <poll.h>

#include "base/common.h"

enum { CHANNEL_LINE_BYTES_MAX = 2 << 20 };

// A zeroed one is closed.
struct channel {
    bool open;
    int socket;
    char *in, *out;
    size_t in_size, out_size;
};

typedef void channel_receiver(void *context, const char *topic, json_t *message);

// Takes a connected socket.
struct channel channel_of(int socket);

// The channel stays closed if nothing listens there.
struct channel channel_connect(const char *path);

// Returns a socket that listens there, in place of any file, or -1 with the cause in `errno`.
int channel_listen(const char *path);

void channel_close(struct channel *channel);

// Queues a message, and takes the reference. So that the queue stays short, send nothing that can
// wait while the channel is busy.
void channel_send(struct channel *channel, const char *topic, json_t *message);

static inline bool channel_is_busy(const struct channel *channel)
{
    return channel->out_size > 0;
}

// Returns what to wait for. A closed channel gives a descriptor that `poll` ignores.
struct pollfd channel_pollfd(const struct channel *channel);

// Writes what it can, and passes on what has come. It closes the channel at the end of the stream,
// and at a line that is too long or is no message.
void channel_exchange(struct channel *channel, channel_receiver *receive, void *context);
