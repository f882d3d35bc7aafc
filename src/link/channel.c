#include "link/channel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

enum { READ_BYTES = 64 << 10, BACKLOG = 8 };

struct channel channel_of(int socket)
{
    return (struct channel){.open = socket >= 0, .socket = socket};
}

static int open_socket(const char *path, bool listening)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    TEXT_COPY(address.sun_path, path);
    const int file = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (file < 0)
        return -1;
    const struct sockaddr *name = (const struct sockaddr *)&address;
    if (listening ? fchmod(file, 0600) == 0 && bind(file, name, sizeof address) == 0 &&
                        listen(file, BACKLOG) == 0
                  : connect(file, name, sizeof address) == 0)
        return file;
    const int cause = errno;
    close(file);
    errno = cause;
    return -1;
}

struct channel channel_connect(const char *path)
{
    return channel_of(open_socket(path, false));
}

int channel_listen(const char *path)
{
    unlink(path);
    return open_socket(path, true);
}

void channel_close(struct channel *channel)
{
    if (channel->open)
        close(channel->socket);
    free(channel->in);
    free(channel->out);
    *channel = (struct channel){0};
}

static void append(char **bytes, size_t *size, const char *more, size_t count)
{
    *bytes = reallocate(*bytes, *size + count, 1);
    memcpy(*bytes + *size, more, count);
    *size += count;
}

void channel_send(struct channel *channel, const char *topic, json_t *message)
{
    char *json = channel->open ? json_dumps(message, JSON_COMPACT) : NULL;
    if (json) {
        char *line = allocate_text("%s %s\n", topic, json);
        append(&channel->out, &channel->out_size, line, strlen(line));
        free(line);
    }
    free(json);
    json_decref(message);
}

struct pollfd channel_pollfd(const struct channel *channel)
{
    return (struct pollfd){.fd = channel->open ? channel->socket : -1,
                           .events = channel_is_busy(channel) ? POLLIN | POLLOUT : POLLIN};
}

// Frees the buffer when it is empty, so that one large message does not keep its memory.
static void drop_front(char **bytes, size_t *size, size_t count)
{
    *size -= count;
    memmove(*bytes, *bytes + count, *size);
    if (!*size) {
        free(*bytes);
        *bytes = NULL;
    }
}

// If the other end has gone, what it sent before is still to be read.
static void write_some(struct channel *channel)
{
    if (!channel_is_busy(channel))
        return;
    const ssize_t sent =
        send(channel->socket, channel->out, channel->out_size, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN)
        drop_front(&channel->out, &channel->out_size, sent >= 0 ? (size_t)sent : channel->out_size);
}

static bool pass_on(char *line, channel_receiver *receive, void *context)
{
    const char *topic = strsep(&line, " ");
    json_t *message = line ? json_loads(line, 0, NULL) : NULL;
    if (!message)
        return false;
    receive(context, topic, message);
    json_decref(message);
    return true;
}

static bool read_some(struct channel *channel, channel_receiver *receive, void *context)
{
    char bytes[READ_BYTES];
    const ssize_t got = recv(channel->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (got <= 0)
        return got < 0 && errno == EAGAIN;
    size_t searched = channel->in_size, taken = 0;
    append(&channel->in, &channel->in_size, bytes, (size_t)got);
    for (char *end; (end = memchr(channel->in + searched, '\n', channel->in_size - searched));) {
        *end = '\0';
        if (!pass_on(channel->in + taken, receive, context))
            return false;
        searched = taken = (size_t)(end + 1 - channel->in);
    }
    drop_front(&channel->in, &channel->in_size, taken);
    return channel->in_size <= CHANNEL_LINE_BYTES_MAX;
}

void channel_exchange(struct channel *channel, channel_receiver *receive, void *context)
{
    if (!channel->open)
        return;
    write_some(channel);
    if (!read_some(channel, receive, context))
        channel_close(channel);
}
