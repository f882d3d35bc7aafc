#include "cabinet/record_ghost.h"

#include "cabinet/course.h"
#include "cabinet/score_key.h"
#include "cabinet/shared_scores.h"

// Enough to pass over the wait after a crash in one frame.
enum { CATCH_UP_TICKS = 5 * TICKS_PER_SECOND };

struct record_ghost record_ghost_for(const struct cabinet *cabinet, const struct session *session)
{
    const struct table_key key = score_key_for(cabinet, session->game, &session->setup);
    const struct table table = ledger_table(cabinet->parts.ledger, &key, SPAN_ALL_TIME);
    if (!session->game->distance || !course_of(&session->setup) || table.count == 0)
        return (struct record_ghost){0};
    struct record_ghost ghost = {.awaited = true, .record = table.rows[0]};
    const char *name = shared_scores_name(cabinet, table.rows[0].name);
    TEXT_COPY(ghost.record.name,
              text_equal(name, UNNAMED) ? scene_word(cabinet, "cabinet/ghost") : name);
    return ghost;
}

void record_ghost_finish(struct record_ghost *ghost)
{
    session_destroy(ghost->session);
}

static bool is_behind(const struct session *record, const struct session *session)
{
    return session->game->distance(record->state) < session->game->distance(session->state);
}

void record_ghost_tick(struct record_ghost *ghost, struct cabinet *cabinet,
                       const struct session *session)
{
    if (ghost->awaited) {
        const struct blob replay = ledger_replay(cabinet->parts.ledger, &ghost->record);
        if (!replay.size)
            return;
        ghost->awaited = false;
        ghost->session = session_create_replay(cabinet->parts.level_cache, replay.bytes,
                                               replay.size, &(struct error){0});
    }
    struct session *record = ghost->session;
    for (int i = 0;
         record && i < CATCH_UP_TICKS && !session_is_done(record) && is_behind(record, session);
         i++)
        session_tick(record, NULL, &(struct cues){0});
}

struct ghost record_ghost_on_stage(const struct record_ghost *ghost, const struct session *session)
{
    if (!ghost->session || session_is_done(ghost->session) || session->setup.players > 1 ||
        session->status.waiting || is_behind(ghost->session, session))
        return (struct ghost){0};
    return (struct ghost){ghost->session->state, (int)ghost->record.player, ghost->record.name};
}
