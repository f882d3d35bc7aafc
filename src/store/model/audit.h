// The audits as a list, in the order that `flapcade audit` prints them.
#pragma once

#include "store/model/money.h"

enum { AUDIT_ROWS_MAX = 2 * COUNTERS_MAX };

struct audit {
    int count;
    struct counter rows[AUDIT_ROWS_MAX];
};

// Lists the counters, with those that are worked out, such as "credits_left".
void audit_list(const struct money *money, struct audit *audit);
