// One page of the leaderboard: a table with its game's logo, or the celebration of its first row.
#pragma once

#include "cabinet/scene.h"
#include "cabinet/ui/qr_code.h"

struct board_page {
    struct table_key key;
    enum table_span span;
    bool celebrates;
    bool names_rules;
    struct shared_table table;
    unsigned fresh_rows; // a bit for each
};

// `code` leads to the hub's web page, and may be NULL.
void board_page_draw(const struct cabinet *cabinet, const struct game *game,
                     const struct board_page *page, const struct qr_code *code,
                     const struct stage *stage);
