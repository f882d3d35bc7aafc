#include "cabinet/scene.h"

#include <limits.h>
#include <stdlib.h>

#include "base/ease.h"
#include "gfx/draw.h"

struct scene *scene_show(struct cabinet *cabinet, const struct screen *screen)
{
    struct scene *old = cabinet->scene;
    if (old && old->screen->leave)
        old->screen->leave(cabinet, old);
    if (!old || old->screen != screen)
        scene_log(cabinet, (struct log_event){LOG_SCREEN, .name = screen->name});

    scene_destroy(cabinet->leaving);
    cabinet->leaving = old;
    cabinet->lockout = LOCKOUT_USUAL;
    cabinet->roster.asking_ticks = 0;
    cabinet->wipe_ticks_left = old && !screen->inherits_session ? WIPE_TICKS : 0;
    cabinet->scene = allocate(1, sizeof *cabinet->scene);
    *cabinet->scene = (struct scene){
        .screen = screen,
        .game = cabinet->handover.game,
        .idle_limit_seconds = screen->idle_limit_seconds,
        .age_limit_seconds = screen->age_limit_seconds,
        .is_busy = screen->is_busy,
        .state = allocate(1, screen->state_size),
    };
    if (old && screen->inherits_session) {
        cabinet->scene->session = old->session;
        old->session = NULL;
    }
    return cabinet->scene;
}

void scene_destroy(struct scene *scene)
{
    if (!scene)
        return;
    if (scene->screen->finish)
        scene->screen->finish(scene);
    session_destroy(scene->session);
    free(scene->state);
    free(scene);
}

int scene_ticks_left(const struct scene *scene)
{
    if (!scene->age_limit_seconds)
        return INT_MAX;
    return MIN(scene->idle_limit_seconds * TICKS_PER_SECOND - scene->idle_ticks,
               scene->age_limit_seconds * TICKS_PER_SECOND - scene->ticks);
}

static void draw_one(const struct cabinet *cabinet, const struct scene *scene, struct view view,
                     float blend)
{
    const struct stage stage = {
        .view = view,
        .theme = cabinet->parts.theme,
        .records = ledger_records(cabinet->parts.ledger),
        .blend = scene->session && scene->session->timed_out ? 1 : blend,
        .seconds = fmaxf(0, scene->ticks + cabinet->predicting - 1 + blend) * TICK_SECONDS,
    };
    scene->screen->draw(cabinet, scene, &stage);
}

void scene_draw(const struct cabinet *cabinet, const struct view *screen, float blend)
{
    if (cabinet->wipe_ticks_left == 0) {
        draw_one(cabinet, cabinet->scene, *screen, blend);
        return;
    }
    // Stripes sweep leftwards, as the games scroll, with the new scene behind them. It is drawn
    // while it is still hidden, which gives the renderer a few frames to prepare its art.
    const struct theme *theme = cabinet->parts.theme;
    const colour ink = theme_colour(theme, "kit/ink"), brand = cabinet->parts.brand->colour;
    const struct {
        colour fill;
        float width;
    } stripes[] = {{ink, 6},
                   {theme_colour(theme, "kit/gold"), 34},
                   {ink, 6},
                   {brand ? brand : theme_colour(theme, "kit/red"), 18},
                   {ink, 6}};
    const float band = 70;
    const struct rect all = screen->bounds;
    const float left = ease_in_out((cabinet->wipe_ticks_left - blend) / WIPE_TICKS);
    float x = lerp(-band, all.width, left);
    draw_one(cabinet, cabinet->leaving, view_clip(screen, (struct rect){0, 0, x, all.height}), 1);
    draw_one(cabinet, cabinet->scene,
             view_clip(screen, (struct rect){x + band, 0, all.width, all.height}), blend);
    for (int i = 0; i < COUNT_OF(stripes); i++) {
        draw_rect(screen, (struct rect){x, 0, stripes[i].width, all.height}, stripes[i].fill);
        x += stripes[i].width;
    }
}

struct view scene_screen(const struct cabinet *cabinet)
{
    return view_of_screen(NULL, cabinet->status.width, cabinet->status.height);
}

bool scene_tap(const struct cabinet *cabinet, const struct input_frame *input, vec2 *at)
{
    const struct finger *finger = input_frame_new_finger(input);
    if (finger)
        *at = rect_point(scene_screen(cabinet).bounds, finger->at.x, finger->at.y);
    return finger != NULL;
}

void scene_sound(struct cabinet *cabinet, const char *name)
{
    cues_play(&cabinet->requests.cues, name);
}

void scene_log(struct cabinet *cabinet, struct log_event event)
{
    struct cabinet_requests *requests = &cabinet->requests;
    if (requests->event_count < EVENTS_PER_TICK)
        requests->events[requests->event_count++] = event;
}
