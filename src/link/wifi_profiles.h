// The networks that iwd knows, as the files in its `folder`. It follows changes to them by itself.
// Each change is on the disk when it returns, or fails with the cause in `errno`.
#pragma once

#include "base/path.h"
#include "link/wifi.h"

// What a profile held, to put it back.
struct wifi_profile {
    struct path path;
    char *bytes; // for the caller to free; NULL if there was none
    size_t size;
};

struct wifi_profile wifi_profiles_read(const char *folder, const struct wifi_request *request);
bool wifi_profiles_put_back(const struct wifi_profile *profile);

// Carries out a request, as far as the files go. Doing one twice is the same as doing it once.
bool wifi_profiles_change(const char *folder, const struct wifi_request *request);
