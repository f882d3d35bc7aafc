// flapcade-wifi, for a caller that can wait for it.
#pragma once

#include "link/wifi.h"

bool wifi_helper_exists(void);

// Has it carry out a request that needs no adapter.
bool wifi_helper_save(const struct wifi_request *request);
