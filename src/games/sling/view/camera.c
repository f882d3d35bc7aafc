#include "games/sling/view/camera.h"

#include "games/sling/view/scenery.h"

enum { OPENING_TICKS = 80, BLAST_LINGER_TICKS = 75 };

static const float TALL_ASPECT = 1.55f;
static const float CLOSE_WIDTH = 1000; // of the world, on a tall screen
static const float WIDE_PAN = 110;     // how far a view of the whole field leans after a shot

struct sling_camera sling_camera_make(void)
{
    return (struct sling_camera){.now = 1, .before = 1, .linger_ticks = OPENING_TICKS};
}

void sling_camera_tick(struct sling_camera *camera, const struct sling_rules *rules)
{
    const struct sling_entity *bird = &rules->sim.entities[ENTITY_BIRD];
    for (int i = 0; i < rules->sim.event_count; i++)
        if (rules->sim.events[i].type == SLING_BLAST)
            camera->linger_ticks = BLAST_LINGER_TICKS;
    camera->linger_ticks = MAX(camera->linger_ticks - 1, 0);
    if (rules->phase == PHASE_AIM && rules->idle_ticks == 0 && rules->phase_ticks > 1)
        camera->linger_ticks = 0;

    float goal = camera->now;
    if (rules->phase == PHASE_AIM)
        goal = camera->linger_ticks > 0 ? camera->now : 0;
    else if (rules->phase != PHASE_FLIGHT)
        goal = rules->phase != PHASE_WON;
    else if (bird->body) {
        const float ahead = bird->motion.at.x + 0.3f * bird->motion.velocity.x;
        goal = CLAMP(ahead / rect_centre(rules->level->fort).x, 0, 1);
        if (rules->sim.bird_has_hit && goal > 0.6f)
            goal = fmaxf(goal, camera->now);
    }
    camera->before = camera->now;
    camera->now = fabsf(goal - camera->now) < 0.0005f ? goal : lerp(camera->now, goal, 0.09f);
}

bool sling_camera_is_close(const struct stage *stage)
{
    return stage->preview || stage->view.bounds.height >= TALL_ASPECT * stage->view.bounds.width;
}

struct view sling_camera_view(const struct sling_camera *camera, const struct sling_level *level,
                              const struct stage *stage, float *pan)
{
    const bool close = sling_camera_is_close(stage);
    const struct view home =
        sling_field_view(&stage->view, SLING_FIELD.x, close ? CLOSE_WIDTH : SLING_FIELD.width);
    const float reach = close ? rect_centre(level->fort).x - rect_centre(home.bounds).x : WIDE_PAN;
    // Whole pixels, or the pieces of a fort would shimmer against each other.
    *pan =
        roundf(reach * lerp(camera->before, camera->now, stage->blend) * home.scale) / home.scale;
    return view_pan(&home, vec(*pan, 0));
}
