#include "platform/input/coin_keeper.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/log.h"
#include "platform/input/fd_store.h"
#include "platform/input/ring.h"

// A sixth of the time in which the fastest pulses fill the kernel's queue.
enum { ROUND_MS = 100 };

// A message of one byte that carries one descriptor.
struct fd_message {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void fd_message_init(struct fd_message *packet)
{
    *packet = (struct fd_message){
        .message = {.msg_iov = &packet->part,
                    .msg_iovlen = 1,
                    .msg_control = packet->control,
                    .msg_controllen = sizeof(packet->control)},
        .part = {&packet->byte, 1},
    };
}

int coin_keeper_connect(void)
{
    const struct sockaddr_un address = {AF_UNIX, "/run/flapcade-keeper"};
    const int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (connect(connection, (const struct sockaddr *)&address, sizeof(address)) == 0)
        return connection;
    log_message("%s: %m; coins may be lost during a restart", address.sun_path);
    close(connection);
    return -1;
}

void coin_keeper_send(int connection, int fd)
{
    struct fd_message packet;
    fd_message_init(&packet);
    struct cmsghdr *header = (struct cmsghdr *)packet.control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(fd)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &fd, sizeof(fd));
    if (sendmsg(connection, &packet.message, MSG_NOSIGNAL) < 0)
        log_message("the coin keeper does not answer: %m");
}

// Returns a descriptor, or -1 at the end.
static int receive(int connection)
{
    struct fd_message packet;
    fd_message_init(&packet);
    int fd = -1;
    if (recvmsg(connection, &packet.message, MSG_CMSG_CLOEXEC) > 0 &&
        CMSG_FIRSTHDR(&packet.message))
        memcpy(&fd, CMSG_DATA((struct cmsghdr *)packet.control), sizeof(fd));
    return fd;
}

static void read_if_unclaimed(struct input_ring *ring, const struct pollfd *devices, int count)
{
    if (!input_ring_claim(ring, false))
        return;
    for (int i = 0; i < count; i++) {
        struct input_event events[INPUT_RING_BATCH];
        const uint64_t source = input_ring_source(devices[i].fd);
        while (input_ring_read(ring, devices[i].fd, source, events) > 0)
            continue;
    }
    input_ring_release(ring);
}

int coin_keeper_run(int connection)
{
    struct error error;
    struct input_ring *ring = input_ring_map(receive(connection), &error);
    if (!ring) {
        log_message("%s", error.message);
        return EXIT_FAILURE;
    }
    // The devices are polled only for being unplugged.
    struct pollfd fds[1 + 2 * FD_STORE_DEVICES_MAX] = {{connection, POLLIN, 0}};
    for (int count = 1; input_ring_is_ours(ring);) {
        read_if_unclaimed(ring, fds + 1, count - 1);
        poll(fds, count, ROUND_MS);
        for (int i = count - 1; i > 0; i--) {
            if (fds[i].revents) {
                close(fds[i].fd);
                fds[i] = fds[--count];
            }
        }
        if (!fds[0].revents)
            continue;
        const int fd = receive(connection);
        if (fd < 0 || count == COUNT_OF(fds))
            break;
        fds[count++] = (struct pollfd){.fd = fd};
    }
    input_ring_unmap(ring);
    return EXIT_SUCCESS;
}
