// Choosing the machine's time zone: a part of the world, and then a city.
#pragma once

#include "cabinet/service/page.h"

// Adds a row that shows the zone and leads to the choice, where the cabinet is able to set it.
void time_zone_row(struct service *service, struct menu *menu);
