#pragma once

#include "cabinet/service/page.h"

extern const struct page tickets_page;

// Says whether the menu should offer it: tickets are on, or some are still owed.
bool tickets_page_applies(const struct cabinet *cabinet);
