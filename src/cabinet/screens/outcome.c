#include "cabinet/screens/outcome.h"

#include <string.h>

#include "cabinet/placing.h"
#include "cabinet/play_place.h"
#include "cabinet/score_key.h"

// Longer than the time between two flaps.
enum { PAUSE_TICKS = TICKS_FROM_MS(1200) };

struct outcome outcome_of(const struct cabinet *cabinet, const struct session *session,
                          int best_before)
{
    const struct table_key key = score_key_for(cabinet, session->game, &session->setup);
    struct outcome outcome = {.best_before = best_before};
    for (int i = 0; i < session->setup.players; i++) {
        const struct rank rank = shared_scores_are_linked(cabinet)
                                     ? play_place_rank(cabinet, session, i)
                                     : ledger_rank(cabinet->parts.ledger, &key, i);
        outcome.players[i].rank = rank;
        if (session->status.scores[i] > 0)
            TEXT_COPY(outcome.players[i].code, ledger_claim_code(cabinet->parts.ledger, i));
        outcome.players[i].wants_name =
            cabinet->settings.scores.names && (rank.all_time || rank.today);
    }
    return outcome;
}

static bool await_pause(int *quiet_ticks, bool pressed)
{
    if (*quiet_ticks == PAUSE_TICKS)
        return true;
    *quiet_ticks = pressed ? 0 : *quiet_ticks + 1;
    return false;
}

struct input_frame outcome_filter(struct outcome *outcome, const struct input_frame *input)
{
    struct input_frame meant = *input;
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (!await_pause(&outcome->pad_quiet_ticks[i], input->pads[i].pressed & BUTTONS_PUSH))
            meant.pads[i] = (struct pad){0};
    if (!await_pause(&outcome->touch_quiet_ticks, input_frame_new_finger(input)))
        memset(meant.fingers, 0, sizeof meant.fingers);
    return meant;
}

bool outcome_has_paused(const struct outcome *outcome, const struct roster *roster, int seat)
{
    return (roster->seats[seat].style == STYLE_TOUCH
                ? outcome->touch_quiet_ticks
                : outcome->pad_quiet_ticks[seat]) == PAUSE_TICKS;
}

int outcome_new_best(const struct outcome *outcome, const struct session *session)
{
    for (int i = 0; i < session->setup.players; i++)
        if (outcome->players[i].rank.all_time == 1 && !session->continues[i])
            return session->status.scores[i];
    return 0;
}

int outcome_next_to_name(const struct outcome *outcome)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (outcome->players[i].wants_name)
            return i;
    return -1;
}

int outcome_winner(const struct session *session)
{
    return placing_of(session).order[0];
}

struct text outcome_rank_words(const struct cabinet *cabinet, struct rank rank)
{
    const char *ever =
        shared_scores_are_linked(cabinet) ? "cabinet/rank-event" : "cabinet/rank-all-time";
    if (rank.all_time)
        return text_fill_number(scene_word(cabinet, ever), rank.all_time);
    if (rank.today)
        return text_fill_number(scene_word(cabinet, "cabinet/rank-today"), rank.today);
    return (struct text){0};
}
