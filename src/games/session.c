#include "games/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "games/list.h"

enum { TICKS_PER_CHECK = TICKS_PER_SECOND };

struct session *session_create(struct level_cache *level_cache, const struct game *game,
                               const struct game_setup *setup)
{
    struct session *session = allocate(1, sizeof *session);
    session->game = game;
    session->setup = *setup;
    session->ticks_left = setup->time_limit * TICKS_PER_SECOND;
    session->state = game->create(setup, level_cache_levels(level_cache, game));

    const struct level_info level = level_cache_level(level_cache, game, setup->level);
    struct replay_header *header = &session->replay.header;
    TEXT_COPY(header->game, game->name);
    TEXT_COPY(header->level, level.name);
    header->rules_version = game->rules_version;
    header->setup = *setup;
    header->level_hash = level.hash;
    return session;
}

static bool find_level(struct level_cache *level_cache, const struct game *game,
                       struct replay_header *header, struct error *error)
{
    for (int i = 0; i < level_cache_level_count(level_cache, game); i++) {
        const struct level_info level = level_cache_level(level_cache, game, i);
        char name[sizeof header->level];
        TEXT_COPY(name, level.name);
        if (text_equal(name, header->level)) {
            header->setup.level = i;
            return level.hash == header->level_hash ||
                   failure(error, "the map \"%s\" has changed since it was recorded", name);
        }
    }
    return failure(error, "it was played on the map \"%s\", which is not here", header->level);
}

static bool fits(struct level_cache *level_cache, const struct game *game,
                 struct replay_header *header, struct error *error)
{
    if (!game)
        return failure(error, "it is of the game \"%s\", which is not here", header->game);
    if (header->rules_version != game->rules_version)
        return failure(error, "it was played by version %d of %s's rules, and these are version %d",
                       header->rules_version, game->name, game->rules_version);
    if (header->setup.players > game->max_players)
        return failure(error, "it is damaged: %s has no room for %d players", game->name,
                       header->setup.players);
    return find_level(level_cache, game, header, error);
}

struct session *session_create_replay(struct level_cache *level_cache, const uint8_t *bytes,
                                      size_t size, struct error *error)
{
    struct replay replay;
    if (!replay_decode(&replay, bytes, size, error))
        return NULL;
    const struct game *game = games_find(replay.header.game);
    if (!fits(level_cache, game, &replay.header, error)) {
        replay_finish(&replay);
        return NULL;
    }
    struct session *session = session_create(level_cache, game, &replay.header.setup);
    session->replay = replay;
    session->replaying = true;
    return session;
}

void session_destroy(struct session *session)
{
    if (!session)
        return;
    for (int i = 0; i < MAX_PLAYERS; i++)
        free(session->bots[i]);
    replay_finish(&session->replay);
    session->game->destroy(session->state);
    free(session->predicted);
    free(session);
}

void session_add_bots(struct session *session, enum skill skill)
{
    for (int i = 0; i < session->setup.players; i++) {
        session->bots[i] = allocate(1, session->game->bot.size);
        session->game->bot.init(session->bots[i], skill, hash_add(session->setup.seed, i));
    }
}

static struct game_input next_input(struct session *session, const struct game_input *people)
{
    struct game_input input = people ? *people : (struct game_input){0};
    if (session->ticks % TICKS_PER_CHECK == 0)
        session->check = (uint32_t)session->game->hash(session->state);
    if (session->replaying) {
        uint32_t recorded;
        replay_read(&session->replay, &input, &recorded);
        session->desynced |= recorded != session->check;
        return input;
    }
    for (int i = 0; i < MAX_PLAYERS; i++)
        if (session->bots[i])
            input.players[i] = session->game->bot.play(session->bots[i], session->state, i);
    replay_write(&session->replay, &input, session->check);
    return input;
}

// A continue is recorded as a tick after the game's end, in which its players press Start.
static void take_continue(struct session *session, const struct game_input *people)
{
    const struct game_input input = next_input(session, people);
    unsigned players = 0;
    for (int i = 0; i < session->setup.players; i++) {
        if (input.players[i].pad.pressed & BUTTON_START) {
            players |= 1u << i;
            session->continues[i]++;
        }
    }
    session->ticks++;
    session->desynced |= !players || !session->game->continue_for || session->timed_out;
    if (session->desynced)
        return;
    session->game->continue_for(session->state, players);
    session->status = session->game->status(session->state);
}

void session_continue(struct session *session, unsigned players)
{
    assert(session->status.over && !session->bots[0]);
    struct game_input input = {0};
    for (int i = 0; i < session->setup.players; i++)
        input.players[i].pad.pressed = players >> i & 1 ? BUTTON_START : 0;
    take_continue(session, &input);
}

static void run_clock(struct session *session)
{
    if (!session->setup.time_limit || session->status.waiting || --session->ticks_left > 0)
        return;
    if (session->game->time_up)
        session->game->time_up(session->state);
    session->status = session->game->status(session->state);
    session->status.over = session->timed_out = true;
}

void session_tick(struct session *session, const struct game_input *people, struct cues *cues)
{
    if (session->timed_out)
        return;
    const bool done = session_is_done(session);
    session->input = done ? (struct game_input){0} : next_input(session, people);
    session->game->tick(session->state, &session->input, cues);
    if (done)
        return;
    session->ticks++;
    session->status = session->game->status(session->state);
    run_clock(session);
    if (session->replaying && session->status.over && session->ticks < session->replay.header.ticks)
        take_continue(session, NULL);
}

bool session_predict(struct session *session, const struct game_input *people)
{
    const size_t size = session->game->copyable_size;
    if (!size || session->bots[0] || session->replaying || session_is_done(session))
        return false;
    if (!session->predicted)
        session->predicted = allocate(1, size);
    memcpy(session->predicted, session->state, size);
    session->game->tick(session->predicted, people, &(struct cues){0});
    return true;
}

bool session_is_done(const struct session *session)
{
    return session->status.over || session->desynced ||
           (session->replaying && session->ticks >= session->replay.header.ticks);
}
