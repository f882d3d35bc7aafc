// Asks for a coin in each chute, and binds the inputs that they arrive on. The test coins are not
// booked and give no credit.
#pragma once

#include "cabinet/service/page.h"

extern const struct page coin_check_page;
