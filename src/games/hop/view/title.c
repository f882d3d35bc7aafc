// The pictures that have no play behind them, and so follow from the stage's time alone.
#include "games/hop/view/view.h"

#include "base/ease.h"
#include "games/hop/view/gopher.h"
#include "games/hop/view/terrain.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"

enum { PACE = 2 }; // units a tick

// After this far the level ground looks the same again.
static const float GROUND_REPEAT = 384;

// Draws the moon and a course, `along` units into it, and returns the view of that course.
static struct view draw_moon(const struct stage *stage, const struct hop_course *course,
                             float scroll, float along)
{
    const struct hop_scene scene = {stage->theme, scroll, stage->seconds};
    const struct view camera = hop_camera(stage, 1);
    const struct view world = view_pan(&camera, vec(HOP_START_X + along, 0));
    hop_scenery_draw(&camera, &scene);
    hop_terrain_draw_ground(&world, &scene, course);
    hop_terrain_draw_saws(&world, &scene, course, 0, 0);
    return world;
}

void hop_draw_backdrop(const struct stage *stage)
{
    const struct hop_course course =
        hop_course_from_text("4444444444444433322111111111111122233334");
    draw_moon(stage, &course, 0, 0);
}

void hop_draw_title(const struct stage *stage)
{
    static const float SIZES[MAX_PLAYERS] = {1.75f, 1.25f, 1.25f, 1.25f};
    static const float PLACES[MAX_PLAYERS] = {0.86f, 0.6f, 0.37f, 0.14f};
    enum { ROUND_TICKS = 130, HOLD = 6, GROUND = 4 * HOP_TILE };
    struct hop_course course = hop_course_from_text("4");
    for (int i = 0; i < HOP_COLUMNS_KEPT; i++)
        course.columns[i].wobble = i % 8 == 1 || i % 12 == 6 ? 3 : 0;
    const float scroll = stage->seconds * TICKS_PER_SECOND * PACE;
    const struct view world = draw_moon(stage, &course, scroll, fmodf(scroll, GROUND_REPEAT));
    const struct rect track = rect_around(rect_centre(world.bounds), 280, 0);

    // They run in from the left, and jump one after another.
    for (int i = MAX_PLAYERS - 1; i >= 0; i--) {
        const int ticks = wrap((int)(scroll / PACE) - 60 - 12 * i, ROUND_TICKS);
        const int height = MAX(hop_jump_height(HOLD, ticks), 0);
        const struct hop_motion motion = {.rise = hop_jump_height(HOLD, ticks + 1) - height,
                                          .in_air = height > 0};
        const float late = 1 - ease_out(ease_progress(stage->seconds, 0.1f * i, 1));
        struct hop_pose figure = hop_gopher_pose(i, &motion, vec(scroll * 0.7f + i * 9, 0));
        figure.size = SIZES[i];
        figure.at = vec(rect_point(track, PLACES[i], 0).x - late * world.bounds.width,
                        -GROUND - (float)height / HOP_TENTHS - figure.size * HOP_GOPHER_SIZE / 2);
        hop_gopher_draw(&world, figure);
    }
    hud_title(stage, "hop");
}

static struct hop_button scripted_button(int tick)
{
    static const struct {
        int at, hold;
    } PRESSES[] = {{32, 6}, {112, 28}};
    struct hop_button button = {0};
    for (int i = 0; i < COUNT_OF(PRESSES); i++) {
        button.pressed |= tick == PRESSES[i].at;
        button.held |= tick >= PRESSES[i].at && tick < PRESSES[i].at + PRESSES[i].hold;
    }
    return button;
}

void hop_draw_how_to(const struct stage *stage, enum control_style style)
{
    static const float PART_SECONDS[] = {0, 1.6f, 3.4f};
    const char *const captions[] = {style == STYLE_TOUCH ? "hop/how-touch" : "hop/how-press",
                                    "hop/how-hold", "hop/how-saws"};
    const struct hop_course course =
        hop_course_from_text("111111111111111111111111222222222222266665544443333v33v3");
    const int now = MIN((int)(stage->seconds * TICKS_PER_SECOND), 6 * TICKS_PER_SECOND);
    struct hop_motion motion = hop_motion_standing(&course, HOP_START_X);
    for (int tick = 0; tick < now; tick++)
        hop_motion_tick(&motion, &course, motion.x + PACE, scripted_button(tick));

    const struct view world = draw_moon(stage, &course, now * PACE, now * PACE - 40);
    hop_gopher_draw(&world, hop_gopher_pose(0, &motion, hop_gopher_centre(&motion)));
    hint_press_on_disc(stage, style, rect_point(stage->view.bounds, 0.8f, 0.76f),
                       scripted_button(now).held || scripted_button(now - 3).held);

    int part = COUNT_OF(PART_SECONDS) - 1;
    while (part > 0 && stage->seconds < PART_SECONDS[part])
        part--;
    hint_caption(stage, theme_word(stage->theme, captions[part]),
                 stage->seconds - PART_SECONDS[part]);
}
