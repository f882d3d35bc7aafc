#include "games/flap/rules/course.h"

#include "base/ease.h"

enum { STREAM = 1 };

static const vec2 FIRST_GAP = {480, 200}; // level flight from the start goes through it
static const float KEPT_BEHIND = 640;

// Each pair goes from the first tower to the one numbered `towers`, and stays there.
static const struct ramp {
    float half_gap[2], apart[2];
    int towers;
    int max_move;
} RAMPS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {{75, 55}, {260, 210}, 60, FLAP_GAP_LOWEST - FLAP_GAP_HIGHEST},
    [DIFFICULTY_NORMAL] = {{70, 50}, {240, 190}, 30, 100},
    [DIFFICULTY_HARD] = {{50, 50}, {170, 170}, 1, FLAP_GAP_LOWEST - FLAP_GAP_HIGHEST},
};

static float ramp_at(const struct ramp *ramp, const float pair[2], int number)
{
    return lerp(pair[0], pair[1], ease_progress(number, 0, ramp->towers));
}

static void add_tower(struct flap_course *course, int number)
{
    const struct ramp *ramp = &RAMPS[course->difficulty];
    const struct flap_tower *last = flap_course_tower(course, number - 1);
    const int from = (int)last->centre;
    const int highest = MAX(from - ramp->max_move, FLAP_GAP_HIGHEST) / FLAP_GAP_STEP;
    const int lowest = MIN(from + ramp->max_move, FLAP_GAP_LOWEST) / FLAP_GAP_STEP;
    course->towers[number % FLAP_TOWERS_KEPT] = (struct flap_tower){
        .x = last->x + ramp_at(ramp, ramp->apart, number - 1),
        .centre = rng_int(&course->rng, highest, lowest) * FLAP_GAP_STEP,
        .half_gap = ramp_at(ramp, ramp->half_gap, number),
    };
}

struct flap_course flap_course_make(enum difficulty difficulty, uint64_t seed)
{
    struct flap_course course = {.difficulty = difficulty, .rng = rng_seeded(seed, STREAM)};
    course.towers[0] = (struct flap_tower){FIRST_GAP.x, FIRST_GAP.y, RAMPS[difficulty].half_gap[0]};
    for (int number = 1; number < FLAP_TOWERS_KEPT; number++)
        add_tower(&course, number);
    return course;
}

void flap_course_advance(struct flap_course *course, float x)
{
    while (flap_course_tower(course, course->first)->x < x - KEPT_BEHIND) {
        add_tower(course, course->first + FLAP_TOWERS_KEPT);
        course->first++;
    }
}

const struct flap_tower *flap_course_tower(const struct flap_course *course, int number)
{
    assert(number >= course->first && number < course->first + FLAP_TOWERS_KEPT);
    return &course->towers[number % FLAP_TOWERS_KEPT];
}

int flap_course_next(const struct flap_course *course, float x)
{
    int number = course->first;
    while (flap_course_tower(course, number)->x <= x)
        number++;
    return number;
}

float flap_tower_clearance(const struct flap_tower *tower, vec2 bird)
{
    if (fabsf(bird.x - tower->x) > FLAP_TOWER_REACH)
        return INFINITY;
    return tower->half_gap - fabsf(bird.y - tower->centre);
}
