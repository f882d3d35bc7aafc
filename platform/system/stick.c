#include "platform/system/stick.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

#define SOCKET_PATH "/run/flapcade-stick"

// Sends a line, and reads one that names a result.
static bool ask(int connection, const char *line, struct transfer_error *error)
{
    char answer[32] = "";
    bool open = send(connection, line, strlen(line), MSG_NOSIGNAL) >= 0;
    for (size_t length = 0; open && !strchr(answer, '\n') && length < sizeof answer - 1; length++)
        open = recv(connection, answer + length, 1, 0) == 1;
    answer[strcspn(answer, "\n")] = '\0';
    enum transfer_result result = TRANSFER_FAILED;
    for (int i = 0; i < TRANSFER_RESULTS; i++)
        if (text_equal(answer, transfer_result_name(i)))
            result = i;
    return result == TRANSFER_DONE ||
           transfer_failure(error, result, "%s",
                            result == TRANSFER_FAILED ? "the stick cannot be mounted" : "");
}

bool stick_mount(struct stick_mount *mount, bool writable, struct transfer_error *error)
{
    const struct sockaddr_un address = {AF_UNIX, SOCKET_PATH};
    *mount = (struct stick_mount){socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), SOCKET_PATH ".d"};
    if (mount->connection < 0)
        return transfer_system_failure(error, SOCKET_PATH);
    if ((connect(mount->connection, (const struct sockaddr *)&address, sizeof address) == 0 ||
         transfer_system_failure(error, SOCKET_PATH)) &&
        ask(mount->connection, writable ? "write\n" : "read\n", error))
        return true;
    close(mount->connection);
    return false;
}

bool stick_unmount(struct stick_mount *mount, struct transfer_error *error)
{
    const bool unmounted = ask(mount->connection, "unmount\n", error);
    close(mount->connection);
    return unmounted;
}
