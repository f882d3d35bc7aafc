#include "games/kit/crew.h"

#include "base/hash.h"

// Late enough to be heard apart from the crash.
enum { LIFE_LOST_CUE_TICKS = TICKS_FROM_MS(700) };

struct crew crew_make(const struct game_setup *setup)
{
    assert(setup->players >= 1 && setup->players <= MAX_PLAYERS && setup->lives >= 1);
    struct crew crew = {.players = setup->players, .lives = setup->lives};
    for (int i = 0; i < crew.players; i++) {
        crew.members[i].lives = setup->lives;
        crew.members[i].style = setup->styles[i];
    }
    return crew;
}

static void tick_member(struct member *member, int tick)
{
    member->safe_ticks = MAX(member->safe_ticks - 1, 0);
    if (member->life != LIFE_LOST || tick - member->since < CREW_RETURN_TICKS)
        return;
    if (member->lives == 0) {
        member->life = LIFE_OUT;
        return;
    }
    member->life = LIFE_ALIVE;
    member->since = tick;
    member->safe_ticks = CREW_SAFE_TICKS;
    member->life_score = 0;
}

void crew_tick(struct crew *crew, const struct game_input *input)
{
    crew->tick++;
    bool start = crew->tick >= CREW_READY_TICKS;
    for (int i = 0; i < crew->players; i++) {
        start |= (input->players[i].pad.pressed & CREW_BUTTONS) != 0;
        tick_member(&crew->members[i], crew->tick);
    }
    if (start && !crew->started_at)
        crew->started_at = crew->tick;
}

bool crew_is_alive(const struct crew *crew, int player)
{
    return crew->members[player].life == LIFE_ALIVE;
}

int crew_count_alive(const struct crew *crew)
{
    int count = 0;
    for (int i = 0; i < crew->players; i++)
        count += crew_is_alive(crew, i);
    return count;
}

bool crew_has_returned(const struct crew *crew, int player)
{
    return crew->members[player].safe_ticks == CREW_SAFE_TICKS;
}

void crew_score(struct crew *crew, int player, int points)
{
    struct member *member = &crew->members[player];
    member->score += points;
    member->life_score += points;
    member->best_life_score = MAX(member->best_life_score, member->life_score);
    member->scored_at = crew->tick;
}

void crew_lose_life(struct crew *crew, int player)
{
    struct member *member = &crew->members[player];
    assert(member->life == LIFE_ALIVE);
    member->life = LIFE_LOST;
    member->since = crew->tick;
    member->lives--;
}

int crew_top_score(const struct crew *crew)
{
    int top = 0;
    for (int i = 0; i < crew->players; i++)
        top = MAX(top, crew->members[i].score);
    return top;
}

struct game_status crew_status(const struct crew *crew, int silver, int gold)
{
    struct game_status status = {.over = true};
    for (int i = 0; i < crew->players; i++) {
        const struct member *member = &crew->members[i];
        status.over &= member->life == LIFE_OUT;
        status.scores[i] = member->score;
        status.medals[i] = medal_for(member->best_life_score, silver, gold);
    }
    return status;
}

uint64_t crew_hash(const struct crew *crew)
{
    uint64_t hash = hash_add(hash_add(0, crew->tick), crew->started_at);
    for (int i = 0; i < crew->players; i++) {
        const struct member *member = &crew->members[i];
        const int fields[] = {member->life,           member->since, member->lives,
                              member->safe_ticks,     member->score, member->life_score,
                              member->best_life_score};
        for (int field = 0; field < COUNT_OF(fields); field++)
            hash = hash_add(hash, fields[field]);
    }
    return hash;
}

void crew_cues(const struct crew *crew, struct cues *cues)
{
    if (crew->tick == crew->started_at)
        cues_play(cues, "kit/go");
    else if (crew->tick == 1)
        cues_play(cues, "kit/ready");
    for (int i = 0; i < crew->players; i++) {
        const struct member *member = &crew->members[i];
        if (crew_has_returned(crew, i))
            cues_play(cues, "kit/respawn");
        if (member->life == LIFE_LOST && member->lives > 0 &&
            crew->tick - member->since == LIFE_LOST_CUE_TICKS)
            cues_play(cues, "kit/life-lost");
    }
}

int crew_toucher(const struct crew *crew, float across)
{
    int toucher = crew->players == 1 ? 0 : -1;
    for (int i = 0; i < crew->players; i++)
        if (crew->members[i].style == STYLE_TOUCH && (toucher < 0 || across >= 0.5f))
            toucher = i;
    return toucher;
}

void crew_touch(const void *crew, const struct view *screen,
                const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                struct game_input *input)
{
    (void)screen, (void)before;
    for (int i = 0; i < MAX_FINGERS; i++) {
        const int player = crew_toucher(crew, fingers[i].at.x);
        if (player < 0)
            return;
        struct pad *pad = &input->players[player].pad;
        pad->held |= fingers[i].held ? BUTTON_A : 0;
        pad->pressed |= fingers[i].pressed ? BUTTON_A : 0;
        pad->released |= fingers[i].released ? BUTTON_A : 0;
    }
}
