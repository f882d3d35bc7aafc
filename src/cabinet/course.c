#include "cabinet/course.h"

// Course N has this seed plus N, so a setup says by itself which course it is on.
#define COURSE_SEEDS UINT64_C(0xc0125e0000000000)

uint64_t course_seed(const struct cabinet *cabinet)
{
    const int from_hub = cabinet->link.event.course;
    const int course = from_hub ? from_hub : cabinet->settings.game.course;
    return course ? COURSE_SEEDS + (uint64_t)course : 0;
}

int course_of(const struct game_setup *setup)
{
    const uint64_t course = setup->seed - COURSE_SEEDS;
    return course <= EVENT_COURSE_MAX ? (int)course : 0;
}
