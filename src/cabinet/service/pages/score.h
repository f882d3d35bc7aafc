// The page of one score: all that is known of it, and the row that deletes it or puts it back.
#pragma once

#include "cabinet/service/page.h"

void score_page_open(struct service *service, const struct score *score);

// Puts into words the rules and map of a score's table, and which version of them it is.
struct text score_page_rules(const struct cabinet *cabinet, const struct score *score);
