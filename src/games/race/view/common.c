#include "games/kit/skin.h"
#include "games/race/view/view.h"

// A rover is rasterised at this many angles, which bounds its share of the raster cache. Its wheels
// look the same from both ends, and need half as many.
enum { ROVER_ANGLES = 96 };

enum { DRIVERS_IN_PLAYER_COLOURS = 2 }; // the others have colours of their own

static const struct {
    const char *sprite, *name;
} DRIVERS[RACERS] = {
    {"race/driver-bird", "race/bird"},     {"race/driver-gopher", "race/gopher"},
    {"race/driver-cat", "race/cat"},       {"race/driver-frog", "race/frog"},
    {"race/driver-fox", "race/fox"},       {"race/driver-panda", "race/panda"},
    {"race/driver-rabbit", "race/rabbit"}, {"race/driver-pig", "race/pig"},
};

const char *race_driver_sprite(int driver)
{
    return DRIVERS[driver].sprite;
}

const char *race_driver_name(const struct theme *theme, int driver)
{
    return theme_word(theme, DRIVERS[driver].name);
}

colour race_colour(const struct theme *theme, int driver)
{
    return driver < DRIVERS_IN_PLAYER_COLOURS ? skin_player_colour(theme, driver)
                                              : theme_colour(theme, DRIVERS[driver].name);
}

float race_stepped_angle(float angle, int steps, int symmetry)
{
    return wrap((int)lroundf(angle / TAU * steps), steps / symmetry) * TAU / steps;
}

// One body, tinted, serves all eight. The driver stays upright, so as to be known at a glance.
void race_draw_rover(const struct view *view, const struct theme *theme, int driver,
                     struct motion motion)
{
    const float angle = race_stepped_angle(motion.angle, ROVER_ANGLES, 1);
    const float wheels = race_stepped_angle(motion.angle, ROVER_ANGLES, 2);
    const colour shadow = colour_fade(theme_colour(theme, "kit/ink"), 0.3f);
    draw_sprite_posed(view, "race/rover", vec_add(motion.at, vec(5, 10)),
                      (struct pose){.angle = wheels, .tint = shadow});
    draw_sprite_posed(view, "race/rover", motion.at, (struct pose){.angle = wheels});
    draw_sprite_posed(view, "race/rover-shell", motion.at,
                      (struct pose){.angle = angle, .tint = race_colour(theme, driver)});
    // The head leans out of a turn.
    const vec2 seat = vec_turn(vec(-10, CLAMP(motion.spin * -2.5f, -7, 7)), angle);
    draw_sprite_posed(view, DRIVERS[driver].sprite, vec_add(motion.at, vec(seat.x, seat.y - 9)),
                      (struct pose){.scale = pose_scale(0.42f)});
}

void race_draw_ghost(const struct view *view, const struct theme *theme, struct motion motion)
{
    struct pose pose = {.angle = race_stepped_angle(motion.angle, ROVER_ANGLES, 2),
                        .tint = theme_colour(theme, "race/ghost"),
                        .additive = true};
    draw_sprite_posed(view, "race/rover", motion.at, pose);
    pose.angle = race_stepped_angle(motion.angle, ROVER_ANGLES, 1);
    draw_sprite_posed(view, "race/rover-shell", motion.at, pose);
}

struct text race_time_text(int ticks)
{
    const int hundredths = (ticks * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    const int seconds = hundredths / 100;
    return seconds < 60 ? text_format("%d.%02d", seconds, hundredths % 100)
                        : text_format("%d:%02d.%02d", seconds / 60, seconds % 60, hundredths % 100);
}

struct view race_art_view(const struct view *view, vec2 origin, float zoom)
{
    const float density = view->art_density / zoom;
    const struct rect bounds = rect_shift(view->bounds, vec_scale(origin, -1));
    const struct rect art = {bounds.x * density, bounds.y * density, bounds.width * density,
                             bounds.height * density};
    return view_camera(view, art, vec(0.5f, 0.5f), 1);
}

static const float SPRITE_RADIUS = 50, ICON_SCALE = 1.4f;
static const float TRAVEL = 4.5f;
static const float RESTING_FADE = 0.3f; // so that the road shows through

void race_draw_button(const struct view *view, const struct theme *theme, struct race_button button,
                      bool held)
{
    const bool turn = button.button & (BUTTON_LEFT | BUTTON_RIGHT), go = button.button == BUTTON_A;
    const colour fill = theme_colour(theme, turn ? "race/turn" : (go ? "kit/mint" : "kit/red"));
    const float scale = button.radius / SPRITE_RADIUS, icon = scale * ICON_SCALE;
    draw_sprite_posed(view, held ? "race/pad-down" : "race/pad", button.centre,
                      (struct pose){.scale = pose_scale(scale),
                                    .tint = held ? colour_mix(fill, COLOUR_WHITE, 0.3f) : fill,
                                    .fade = held ? RESTING_FADE / 2 : RESTING_FADE});
    draw_sprite_posed(
        view, turn ? "race/turn" : (go ? "race/throttle" : "race/brake"),
        vec(button.centre.x, button.centre.y + (held ? TRAVEL : -TRAVEL) / 2),
        (struct pose){.scale = vec(button.button == BUTTON_RIGHT ? -icon : icon, icon)});
}
