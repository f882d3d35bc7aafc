// Choosing a new PIN.
#pragma once

#include "cabinet/service/page.h"

// Sets `*chosen`, unless that is NULL, once there is a new PIN. It must outlive the page.
void new_pin_open(struct service *service, bool *chosen);
