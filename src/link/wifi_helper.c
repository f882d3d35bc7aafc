#include "link/wifi_helper.h"

#include "base/path.h"

enum { ANSWER_MS = 60000 };

bool wifi_helper_exists(void)
{
    return path_exists(WIFI_SOCKET);
}

bool wifi_helper_save(const struct wifi_request *request)
{
    struct wifi_status status = {0};
    struct channel channel = wifi_ask(request, &status);
    while (channel.open) {
        struct pollfd watched = channel_pollfd(&channel);
        if (poll(&watched, 1, ANSWER_MS) <= 0)
            break;
        wifi_exchange(&channel, &status);
    }
    channel_close(&channel);
    return status.result == WIFI_SAVED;
}
