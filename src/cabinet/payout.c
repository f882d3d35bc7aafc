#include "cabinet/payout.h"

#include "games/list.h"

bool payout_applies(const struct settings *settings)
{
    return settings->tickets.enabled &&
           (settings->coins.mode == COINS_PAID || settings->tickets.free_play);
}

static int whole_tickets(const struct settings *settings, const struct game *game, int64_t points)
{
    return (int)CLAMP(points / settings->games[games_index(game)].points_per_ticket, 0,
                      settings->tickets.most);
}

float payout_earned(const struct settings *settings, const struct game *game, int64_t points)
{
    const int each = settings->games[games_index(game)].points_per_ticket;
    const int whole = whole_tickets(settings, game, points);
    const int64_t spare = whole < settings->tickets.most ? MAX(points, 0) % each : 0;
    return (float)whole + fminf((float)spare / (float)each, 0.99f);
}

void payout_for_play(const struct settings *settings, const struct game *game,
                     const struct play_result *result, int64_t best_before,
                     struct payout payouts[MAX_PLAYERS])
{
    int64_t top = 0;
    for (int i = 0; i < result->players; i++)
        top = result->continues[i] ? top : MAX(top, result->points[i]);
    const int least = MIN(settings->tickets.least, settings->tickets.most);
    for (int i = 0; i < result->players; i++) {
        const bool record = best_before > 0 && top > best_before && result->points[i] == top &&
                            !result->continues[i];
        const int bonus = record ? settings->tickets.record_bonus : 0;
        const int earned = MAX(whole_tickets(settings, game, result->points[i]), least);
        payouts[i] =
            payout_applies(settings) ? (struct payout){earned + bonus, bonus} : (struct payout){0};
    }
}
