#include "games/sling/focus.h"

#include "games/sling/scenery.h"

enum { SURVEY_TICKS = 80, BLAST_LINGER_TICKS = 75 };

static const float TALL_ASPECT = 1.55f;
static const float CLOSE_WIDTH = 1000; // of the world, on a tall screen
static const float WIDE_PAN = 110;     // how far a view of the whole field leans after a shot

struct sling_focus sling_focus_make(void)
{
    return (struct sling_focus){.now = 1, .before = 1, .linger_ticks = SURVEY_TICKS};
}

void sling_focus_tick(struct sling_focus *focus, const struct sling_rules *rules)
{
    const struct sling_thing *bird = &rules->yard.things[THING_BIRD];
    for (int i = 0; i < rules->yard.event_count; i++)
        if (rules->yard.events[i].type == SLING_BLAST)
            focus->linger_ticks = BLAST_LINGER_TICKS;
    focus->linger_ticks = MAX(focus->linger_ticks - 1, 0);
    if (rules->phase == PHASE_AIM && rules->idle_ticks == 0 && rules->phase_ticks > 1)
        focus->linger_ticks = 0;

    float goal = focus->now;
    if (rules->phase == PHASE_AIM)
        goal = focus->linger_ticks > 0 ? focus->now : 0;
    else if (rules->phase != PHASE_FLIGHT)
        goal = rules->phase != PHASE_WON;
    else if (bird->body) {
        const float ahead = bird->motion.at.x + 0.3f * bird->motion.velocity.x;
        goal = CLAMP(ahead / rect_centre(rules->level->fort).x, 0, 1);
        if (rules->yard.bird_has_hit && goal > 0.6f)
            goal = fmaxf(goal, focus->now);
    }
    focus->before = focus->now;
    focus->now = fabsf(goal - focus->now) < 0.0005f ? goal : lerp(focus->now, goal, 0.09f);
}

bool sling_focus_is_close(const struct stage *stage)
{
    return stage->preview || stage->view.bounds.height >= TALL_ASPECT * stage->view.bounds.width;
}

struct view sling_focus_view(const struct sling_focus *focus, const struct sling_level *level,
                             const struct stage *stage, float *pan)
{
    const bool close = sling_focus_is_close(stage);
    const struct view home =
        sling_camera(&stage->view, SLING_FIELD.x, close ? CLOSE_WIDTH : SLING_FIELD.width);
    const float reach = close ? rect_centre(level->fort).x - rect_centre(home.bounds).x : WIDE_PAN;
    // Whole pixels, or the pieces of a fort would shimmer against each other.
    *pan = roundf(reach * lerp(focus->before, focus->now, stage->blend) * home.scale) / home.scale;
    return view_pan(&home, vec(*pan, 0));
}
