#include "platform/input/fd_store.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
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

static int coin_keeper_connect(void)
{
    const struct sockaddr_un address = {AF_UNIX, "/run/flapcade-keeper"};
    const int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (connect(connection, (const struct sockaddr *)&address, sizeof(address)) == 0)
        return connection;
    log_message("%s: %m; coins may be lost during a restart", address.sun_path);
    close(connection);
    return -1;
}

static void coin_keeper_send(int connection, int fd)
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

// The names are those that the first release gave, so that an upgrade finds its descriptors.
static void store(int fd, const char *name)
{
    sd_pid_notify_with_fds(0, false, text_format("FDSTORE=1\nFDNAME=%s", name).chars, &fd, 1);
}

void fd_store_init(struct fd_store *fd_store)
{
    *fd_store = (struct fd_store){.keeper = -1, .memory = -1};
    char **names = NULL;
    const int count = sd_listen_fds_with_names(false, &names);
    for (int i = 0; i < count; i++) {
        const int fd = SD_LISTEN_FDS_START + i;
        if (text_equal(names[i], "journal"))
            fd_store->memory = fd;
        else if (text_equal(names[i], "keeper"))
            fd_store->keeper = fd;
        else if (text_equal(names[i], "buttons") && fd_store->device_count < FD_STORE_DEVICES_MAX)
            fd_store->devices[fd_store->device_count++] = fd;
        free(names[i]);
    }
    free(names);
    if (fd_store->memory < 0 &&
        (fd_store->memory = memfd_create("flapcade-input", MFD_CLOEXEC)) >= 0)
        store(fd_store->memory, "journal");
}

void fd_store_start_keeper(struct fd_store *fd_store)
{
    if (fd_store->keeper >= 0 || !getenv("NOTIFY_SOCKET") ||
        (fd_store->keeper = coin_keeper_connect()) < 0)
        return;
    store(fd_store->keeper, "keeper");
    coin_keeper_send(fd_store->keeper, fd_store->memory);
    for (int i = 0; i < fd_store->device_count; i++)
        coin_keeper_send(fd_store->keeper, fd_store->devices[i]);
}

void fd_store_finish(struct fd_store *fd_store)
{
    if (fd_store->keeper >= 0)
        close(fd_store->keeper);
    if (fd_store->memory >= 0)
        close(fd_store->memory);
}

void fd_store_add_device(const struct fd_store *fd_store, int fd)
{
    store(fd, "buttons");
    if (fd_store->keeper >= 0)
        coin_keeper_send(fd_store->keeper, fd);
}

// The rest runs in the coin keeper's process.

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
