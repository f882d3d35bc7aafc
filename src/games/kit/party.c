#include "games/kit/party.h"

#include <string.h>

#include "base/hash.h"

// Late enough to be heard apart from the crash.
enum { LIFE_LOST_CUE_TICKS = TICKS_FROM_MS(700) };

// So that nobody can make the sky flash more than three times a second.
enum { CHEER_GAP_TICKS = TICKS_FROM_MS(400) };

struct party party_make(const struct game_setup *setup)
{
    assert(setup->players >= 1 && setup->players <= MAX_PLAYERS && setup->lives >= 1);
    struct party party = {
        .players = setup->players, .lives = setup->lives, .short_form = setup->short_form};
    for (int i = 0; i < party.players; i++) {
        party.members[i].lives = setup->lives;
        party.members[i].style = setup->styles[i];
    }
    return party;
}

static void tick_member(struct party_member *member, int tick)
{
    member->safe_ticks = MAX(member->safe_ticks - 1, 0);
    if (member->life != LIFE_LOST || tick - member->since < PARTY_RESPAWN_TICKS)
        return;
    if (member->lives == 0) {
        member->life = LIFE_OUT;
        return;
    }
    member->life = LIFE_ALIVE;
    member->since = tick;
    member->safe_ticks = PARTY_SAFE_TICKS;
    member->life_score = 0;
}

static void note_press(struct party_member *member, int tick)
{
    member->pressed_at = tick;
    if (member->life != LIFE_OUT || tick - member->cheered_at[0] < CHEER_GAP_TICKS)
        return;
    memmove(member->cheered_at + 1, member->cheered_at, (PARTY_CHEERS - 1) * sizeof(int));
    member->cheered_at[0] = tick;
}

void party_tick(struct party *party, const struct game_input *input)
{
    party->tick++;
    bool start = party->tick >= (party->short_form ? PARTY_COUNTDOWN_TICKS : PARTY_READY_TICKS);
    for (int i = 0; i < party->players; i++) {
        if (input->players[i].pad.pressed & PARTY_BUTTONS) {
            start |= !party->short_form;
            note_press(&party->members[i], party->tick);
        }
        tick_member(&party->members[i], party->tick);
    }
    if (start && !party->started_at)
        party->started_at = party->tick;
}

bool party_is_alive(const struct party *party, int player)
{
    return party->members[player].life == LIFE_ALIVE;
}

int party_count_alive(const struct party *party)
{
    int count = 0;
    for (int i = 0; i < party->players; i++)
        count += party_is_alive(party, i);
    return count;
}

bool party_is_moving(const struct party *party)
{
    for (int i = 0; i < party->players; i++)
        if (party_is_alive(party, i) || (party->short_form && party->members[i].lives > 0))
            return true;
    return false;
}

bool party_is_safe(const struct party *party, int player)
{
    return party->members[player].safe_ticks > 0 || party->members[player].finished_at;
}

bool party_has_respawned(const struct party *party, int player)
{
    return party->members[player].safe_ticks == PARTY_SAFE_TICKS;
}

void party_score(struct party *party, int player, int points)
{
    struct party_member *member = &party->members[player];
    if (member->finished_at)
        return;
    member->score += points;
    member->life_score += points;
    member->best_life_score = MAX(member->best_life_score, member->life_score);
    member->scored_at = party->tick;
}

void party_lose_life(struct party *party, int player)
{
    struct party_member *member = &party->members[player];
    assert(member->life == LIFE_ALIVE);
    member->life = LIFE_LOST;
    member->since = party->tick;
    member->lives--;
}

void party_finish(struct party *party, int player)
{
    if (!party->members[player].finished_at)
        party->members[player].finished_at = party->tick;
}

void party_continue(void *state, unsigned players)
{
    struct party *party = state;
    for (int i = 0; i < party->players; i++) {
        if (players >> i & 1) {
            party->members[i].life = LIFE_LOST;
            party->members[i].lives = party->lives;
        }
    }
}

int party_top_score(const struct party *party)
{
    int top = 0;
    for (int i = 0; i < party->players; i++)
        top = MAX(top, party->members[i].score);
    return top;
}

struct game_status party_status(const struct party *party, int silver, int gold)
{
    struct game_status status = {.over = true, .waiting = !party->started_at};
    for (int i = 0; i < party->players; i++) {
        const struct party_member *member = &party->members[i];
        status.over &=
            member->life == LIFE_OUT ||
            (member->finished_at && party->tick - member->finished_at >= PARTY_FINISH_TICKS);
        status.scores[i] = member->score;
        status.tiebreaks[i] = member->lives * (member->score + 1) + member->best_life_score;
        status.medals[i] = medal_for(member->best_life_score, silver, gold);
    }
    return status;
}

uint64_t party_hash(const struct party *party)
{
    uint64_t hash = hash_add(hash_add(0, party->tick), party->started_at);
    for (int i = 0; i < party->players; i++) {
        const struct party_member *member = &party->members[i];
        const int fields[] = {member->life,           member->since, member->lives,
                              member->safe_ticks,     member->score, member->life_score,
                              member->best_life_score};
        for (int field = 0; field < COUNT_OF(fields); field++)
            hash = hash_add(hash, fields[field]);
    }
    return hash;
}

void party_cues(const struct party *party, struct cues *cues)
{
    if (party->tick == party->started_at)
        cues_play(cues, "kit/go");
    else if (party->tick == 1 ||
             (party->short_form && !party->started_at && party->tick % TICKS_PER_SECOND == 0))
        cues_play(cues, "kit/ready");
    for (int i = 0; i < party->players; i++) {
        const struct party_member *member = &party->members[i];
        if (party_has_respawned(party, i))
            cues_play(cues, "kit/respawn");
        if (member->life == LIFE_LOST && member->lives > 0 &&
            party->tick - member->since == LIFE_LOST_CUE_TICKS)
            cues_play(cues, "kit/life-lost");
        if (member->finished_at == party->tick)
            cues_add(cues, (struct cue){"kit/finish", .volume = 0.7f, .pitch = 1});
        if (member->cheered_at[0] == party->tick)
            cues_add(cues,
                     (struct cue){"kit/firework", .volume = 0.25f, .pitch = 0.8f + 0.06f * i});
    }
}

int party_count_lanes(const struct party *party)
{
    int lanes = 0;
    for (int i = 0; i < party->players; i++)
        lanes += party->members[i].style == STYLE_TOUCH;
    return lanes;
}

int party_player_at(const struct party *party, float across)
{
    const int lanes = party_count_lanes(party);
    int lane = CLAMP((int)(across * lanes), 0, MAX(lanes - 1, 0));
    for (int i = 0; i < party->players; i++)
        if (party->members[i].style == STYLE_TOUCH && lane-- == 0)
            return i;
    return party->players == 1 ? 0 : -1;
}

void party_touch(const void *party, const struct view *screen,
                 const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                 struct game_input *input)
{
    (void)screen, (void)before;
    for (int i = 0; i < MAX_FINGERS; i++) {
        const int player = party_player_at(party, fingers[i].at.x);
        if (player < 0)
            return;
        struct pad *pad = &input->players[player].pad;
        pad->held |= fingers[i].held ? BUTTON_A : 0;
        pad->pressed |= fingers[i].pressed ? BUTTON_A : 0;
        pad->released |= fingers[i].released ? BUTTON_A : 0;
    }
}
