#include "platform/input/fd_store.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/text.h"
#include "platform/input/coin_keeper.h"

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
