// A score as a QR code, for a phone to take away. It needs no network.
#pragma once

#include "cabinet/placeholders.h"
#include "cabinet/scene.h"
#include "cabinet/ui/qr_code.h"

struct share_fields {
    const char *game, *title, *name;
    int score;
    int rank, rank_today; // of all time and of today; 0 outside that table
    const char *today;    // how a sentence says a rank that is only today's: "{1} today"
    const char *code;     // the claim code; empty if the score is not saved
};

// Fills {game}, {score}, {name}, {rank}, {rank_today} and {code} into a pattern. In a URL the
// values are escaped, the game goes by its name rather than its title, and a rank that is 0 is left
// empty.
struct filled_text share_fill(const char *pattern, const struct share_fields *fields, bool is_url);

// Returns NULL if sharing is switched off.
struct qr_code *share_create(const struct cabinet *cabinet, const struct share_fields *fields);
