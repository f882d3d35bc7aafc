#include "games/flap/rules/rules.h"

#include "base/hash.h"

float flap_rules_scroll(const struct flap_rules *rules)
{
    return (float)rules->scroll_ticks * FLAP_SCROLL_SPEED / TICKS_PER_SECOND;
}

float flap_tapped_speed(enum flap_tap tap, float speed)
{
    return FLAP_TAP_SPEED + (tap == FLAP_TAP_ADDS ? speed : 0);
}

void flap_motion_fall(struct flap_motion *motion)
{
    const float gain = FLAP_GRAVITY * TICK_SECONDS;
    motion->at.y += (motion->speed + gain / 2) * TICK_SECONDS;
    motion->speed += gain;
    if (motion->at.y < FLAP_CEILING || motion->at.y > FLAP_GROUND) {
        motion->at.y = CLAMP(motion->at.y, FLAP_CEILING, FLAP_GROUND);
        motion->speed = 0;
    }
}

float flap_tilt(float speed)
{
    return 30 * DEGREE * atanf(speed / FLAP_SCROLL_SPEED);
}

static const float FINISH_AFTER_TOWER = 100;

static float flying_x(const struct flap_rules *rules, int player)
{
    return flap_rules_scroll(rules) - player * FLAP_BIRDS_APART;
}

struct flap_rules flap_rules_make(const struct game_setup *setup)
{
    struct flap_rules rules = {
        .tap = setup->variant,
        .party = party_make(setup),
        .course = flap_course_make(setup->difficulty, setup->seed),
        .finish_x = INFINITY,
    };
    for (int i = 0; i < setup->players; i++)
        rules.birds[i].motion.at = vec(flying_x(&rules, i), FLAP_START_HEIGHT);
    return rules;
}

static void respawn(struct flap_rules *rules, int player)
{
    struct flap_bird *bird = &rules->birds[player];
    const float x = flying_x(rules, player);
    const int next = flap_course_next(&rules->course, x);
    *bird = (struct flap_bird){
        .state = FLAP_FLYING,
        .motion.at = vec(x, flap_course_tower(&rules->course, next)->centre),
        .hover_ticks = FLAP_HOVER_TICKS,
        .next_tower = next,
        .struck = bird->struck && next == bird->next_tower,
    };
}

static void crash(struct flap_rules *rules, int player)
{
    struct flap_bird *bird = &rules->birds[player];
    bird->state = FLAP_FALLING;
    bird->motion.speed = 0;
    bird->events |= FLAP_EVENT_CRASH;
    party_lose_life(&rules->party, player);
}

// Scores the tower that the bird has just passed, and says whether it is touching one.
static bool meet_towers(struct flap_rules *rules, int player)
{
    struct flap_bird *bird = &rules->birds[player];
    const vec2 at = bird->motion.at;
    const struct flap_tower *next = flap_course_tower(&rules->course, bird->next_tower);
    const struct flap_tower *last = flap_course_tower(&rules->course, MAX(bird->next_tower - 1, 0));
    const bool touches_next = flap_tower_clearance(next, at) < 0;
    bird->struck |= touches_next;
    if (at.x >= next->x) {
        if (!bird->struck) {
            party_score(&rules->party, player, 1);
            bird->events |= FLAP_EVENT_POINT;
        }
        bird->next_tower++;
        bird->struck = false;
    }
    return touches_next || flap_tower_clearance(last, at) < 0;
}

static void fly(struct flap_rules *rules, int player, bool tapped)
{
    struct flap_bird *bird = &rules->birds[player];
    bird->motion.at.x = flying_x(rules, player);
    const bool finished = bird->motion.at.x >= rules->finish_x;
    if (finished)
        party_finish(&rules->party, player);
    const bool safe = party_is_safe(&rules->party, player);
    // Past the finish line it keeps itself up.
    const bool low = finished && bird->motion.speed >= 0 && bird->motion.at.y >= FLAP_GAP_LOWEST;
    if (tapped || low || (safe && bird->motion.at.y >= FLAP_GROUND)) {
        bird->motion.speed = flap_tapped_speed(rules->tap, bird->motion.speed);
        bird->hover_ticks = 0;
        bird->events |= FLAP_EVENT_TAP;
    }
    if (bird->hover_ticks > 0)
        bird->hover_ticks--;
    else
        flap_motion_fall(&bird->motion);

    if (finished)
        return;
    const bool touches = meet_towers(rules, player) || bird->motion.at.y >= FLAP_GROUND;
    if (touches && !safe)
        crash(rules, player);
}

static void tick_bird(struct flap_rules *rules, int player, bool tapped)
{
    struct flap_bird *bird = &rules->birds[player];
    bird->events = 0;
    if (bird->state == FLAP_READY) {
        // Hover, so that the bird does not drop when another player starts the game.
        bird->state = FLAP_FLYING;
        bird->hover_ticks =
            rules->party.players > 1 || rules->party.short_form ? FLAP_HOVER_TICKS : 0;
    }
    if (bird->state == FLAP_FLYING)
        fly(rules, player, tapped);
    else if (bird->state == FLAP_FALLING)
        flap_motion_fall(&bird->motion);

    if (bird->state == FLAP_FALLING && bird->motion.at.y >= FLAP_GROUND) {
        bird->state = FLAP_DOWN;
        bird->events |= FLAP_EVENT_LANDING;
    }
}

void flap_rules_tick(struct flap_rules *rules, const struct game_input *input)
{
    struct party *party = &rules->party;
    party_tick(party, input);
    if (!party->started_at)
        return;
    for (int i = 0; i < party->players; i++)
        if (party_has_respawned(party, i))
            respawn(rules, i);

    rules->scroll_ticks += party_is_moving(party);
    flap_course_advance(&rules->course, flap_rules_scroll(rules));
    if (party->short_form && rules->course.first + FLAP_TOWERS_KEPT == FLAP_SHORT_TOWERS)
        rules->finish_x =
            flap_course_tower(&rules->course, FLAP_SHORT_TOWERS - 1)->x + FINISH_AFTER_TOWER;
    for (int i = 0; i < party->players; i++)
        tick_bird(rules, i, input->players[i].pad.pressed & PARTY_BUTTONS);
}

void flap_rules_time_up(struct flap_rules *rules)
{
    for (int i = 0; i < rules->party.players; i++) {
        const struct flap_bird *bird = &rules->birds[i];
        const struct flap_tower *next = flap_course_tower(&rules->course, bird->next_tower);
        if (bird->state == FLAP_FLYING && !bird->struck && next->x <= flap_rules_scroll(rules))
            party_score(&rules->party, i, 1);
    }
}

uint64_t flap_rules_hash(const struct flap_rules *rules)
{
    uint64_t hash = hash_add(party_hash(&rules->party), rules->tap);
    hash = hash_add(hash_add(hash, rules->course.difficulty), rules->course.rng.state);
    hash = hash_add(hash, rules->scroll_ticks);
    for (int i = 0; i < rules->party.players; i++) {
        const struct flap_bird *bird = &rules->birds[i];
        hash = hash_add(hash_add(hash, bird->state), bird->hover_ticks);
        hash = hash_add(hash_add(hash, bird->next_tower), bird->struck);
        hash = hash_float(hash_float(hash, bird->motion.at.y), bird->motion.speed);
    }
    return hash;
}
