#include "cabinet/score_to_beat.h"

#include "cabinet/score_key.h"
#include "cabinet/shared_scores.h"

enum { CHEER_TICKS = 3 * TICKS_PER_SECOND };

struct score_to_beat score_to_beat_for(const struct cabinet *cabinet, const struct session *session)
{
    const struct table_key key = score_key_for(cabinet, session->game, &session->setup);
    const int today = shared_scores_best(cabinet, &key, SPAN_TODAY);
    const int ever = shared_scores_best(cabinet, &key, SPAN_ALL_TIME);
    return (struct score_to_beat){today, ever, .chasing_today = today > 0 && today < ever};
}

static int chased(const struct score_to_beat *target)
{
    return target->chasing_today ? target->today : target->ever;
}

void score_to_beat_tick(struct score_to_beat *target, struct cabinet *cabinet,
                        const struct session *session)
{
    const int score = session->status.scores[0];
    if (session->setup.players > 1 || session->continues[0] || !chased(target))
        return;
    const bool cheered = target->passed_at && session->ticks - target->passed_at >= CHEER_TICKS;
    if (target->chasing_today && (cheered || score > target->ever)) {
        target->chasing_today = false;
        target->passed_at = 0;
    }
    if (target->passed_at || score <= chased(target))
        return;
    target->passed_at = session->ticks;
    scene_sound(cabinet, target->chasing_today ? "cabinet/medal" : "cabinet/record");
    scene_log(cabinet,
              (struct log_event){target->chasing_today ? LOG_PASSED_TODAY : LOG_PASSED_EVER,
                                 session->game->name, .number = chased(target)});
}

void score_to_beat_show(const struct score_to_beat *target, const struct session *session,
                        struct stage *stage)
{
    stage->best = session->continues[0] ? 0 : chased(target);
    stage->best_is_today = target->chasing_today;
    stage->since_passed =
        target->passed_at
            ? ((float)(session->ticks - target->passed_at + 1) + stage->blend) * TICK_SECONDS
            : 0;
}
