#include "cabinet/placing.h"

#include <limits.h>

struct placing placing_make(int count, const int scores[], const int tiebreaks[])
{
    struct placing placing = {.count = count};
    for (int i = 0; i < count; i++) {
        int better = 0, equal_before = 0;
        for (int other = 0; other < count; other++) {
            const bool level = scores[other] == scores[i];
            better += level ? tiebreaks[other] > tiebreaks[i] : scores[other] > scores[i];
            equal_before += other < i && level && tiebreaks[other] == tiebreaks[i];
        }
        placing.places[i] = better + 1;
        placing.order[better + equal_before] = i;
    }
    return placing;
}

struct placing placing_of(const struct session *session)
{
    int scores[MAX_PLAYERS];
    for (int i = 0; i < MAX_PLAYERS; i++)
        scores[i] = session->status.scores[i] - (session->continues[i] ? INT_MAX / 2 : 0);
    return placing_make(session->setup.players, scores, session->status.tiebreaks);
}

int placing_count_within(const struct placing *placing, int place)
{
    int count = 0;
    for (int i = 0; i < placing->count; i++)
        count += placing->places[i] <= place;
    return count;
}
