// One lap of a small oval in five seconds, between two rivals, with the controls that would
// drive it.
#include "base/ease.h"
#include "games/kit/hint.h"
#include "games/kit/skin.h"
#include "games/race/view/view.h"

static const float CELL = 384, ZOOM = 0.68f, ROVER_ZOOM = 1.08f;
static const float STRAIGHT_SECONDS = 1.1f, BEND_SECONDS = 1.4f;

struct how_to_frame {
    struct motion motion;
    bool turning, boosting;
};

// `lane` is how far outside the middle of the road the rover keeps.
static struct how_to_frame frame_at(float seconds, float lane)
{
    const float half_lap = STRAIGHT_SECONDS + BEND_SECONDS, into = fmodf(seconds, half_lap);
    const float bend = ease_progress(into, STRAIGHT_SECONDS, BEND_SECONDS) * TAU / 2;
    const float straight = lerp(-CELL, CELL, ease_progress(into, 0, STRAIGHT_SECONDS));
    const vec2 at = vec_add(vec(straight, 0), vec_polar(bend - TAU / 4, CELL / 2 + lane));
    const float turned = floorf(seconds / half_lap) * TAU / 2;
    return (struct how_to_frame){
        .motion = {.at = vec_turn(at, turned), .angle = turned + bend + 0.4f * sinf(bend)},
        .turning = into > STRAIGHT_SECONDS,
        .boosting = seconds >= half_lap && into < STRAIGHT_SECONDS / 2,
    };
}

static void draw_oval(const struct view *view)
{
    static const struct {
        const char *sprite;
        vec2 at;
    } SCENERY[] = {
        {"race/finish", {-200, -192}},      {"race/flowers", {-960, 330}},
        {"race/pond", {1400, 330}},         {"race/launch-pad", {1090, -130}},
        {"race/pond", {-420, 1230}},        {"race/flowers", {560, 1180}},
        {"race/flowers", {-560, 760}},

        {"race/tree", {-1230, -500}},       {"race/blossom", {-1070, -430}},
        {"race/rocket", {1100, -260}},      {"race/tyres", {-800, -230}},
        {"race/white-tyres", {-836, -140}}, {"race/tyres", {-850, -46}},
        {"race/white-tyres", {-846, 50}},   {"race/tyres", {-826, 144}},
        {"race/dome", {-1120, -90}},        {"race/tree", {-1420, 130}},
        {"race/bush", {-1260, 290}},        {"race/dish", {-1700, -260}},
        {"race/tree", {1650, -380}},        {"race/blossom", {1760, -60}},
        {"race/bush", {860, 190}},          {"race/blossom", {-1250, 760}},
        {"race/tree", {-1080, 840}},        {"race/tree", {1700, 760}},
        {"race/blossom", {330, 1240}},      {"race/tree", {620, 1300}},
        {"race/tree", {-660, -1220}},       {"race/blossom", {620, -1200}},
        {"race/bush", {620, 800}},
    };
    draw_pattern(view, "race/meadow-ground", view->bounds, vec(0, 0), 0);
    for (int i = 0; i < 8; i++) {
        const int column = i % 4, row = i / 4;
        const struct rect cell = {(column - 2) * CELL, (row - 1) * CELL, CELL, CELL};
        draw_sprite_over(view, column % 3 ? "race/meadow-straight" : "race/meadow-bend-1", cell,
                         (struct pose){.scale = vec(column ? 1 : -1, row ? -1 : 1)});
    }
    for (int i = 0; i < COUNT_OF(SCENERY); i++)
        draw_sprite(view, SCENERY[i].sprite, SCENERY[i].at);
    // Only a tall screen has room for these under its caption.
    for (int side = -1; side <= 1 && view_is_portrait(view); side += 2)
        draw_sprite(view, "race/stand", vec(side * 310, -580));
}

static void draw_controls(const struct stage *stage, enum control_style style, vec2 at,
                          struct how_to_frame now)
{
    const struct view *view = &stage->view;
    if (style == STYLE_ONE_BUTTON) {
        hint_button(view, at, !now.turning);
    } else if (style == STYLE_STICK) {
        hint_stick(view, vec(at.x - 80, at.y), vec(now.turning, 0));
        hint_button(view, vec(at.x + 80, at.y), true);
    } else {
        for (int i = 0; i < RACE_BUTTONS; i++) {
            struct race_button button = race_button(view, i);
            button.centre.y = at.y - 34;
            const bool used = button.button & (BUTTON_RIGHT | BUTTON_A);
            const bool held = used && (button.button == BUTTON_A || now.turning);
            race_draw_button(view, stage->theme, button, held);
            if (used)
                hint_hand(view, vec_add(button.centre, vec(0, button.radius * 0.5f)), held);
        }
    }
}

// Rovers are shown larger than the oval would have them.
static void draw_racer(const struct stage *stage, const struct view *world, int racer,
                       struct motion motion, bool boosting)
{
    const vec2 at = view_convert(world, motion.at, &stage->view);
    const struct view close = race_art_view(&stage->view, at, ROVER_ZOOM);
    if (boosting)
        draw_sprite_posed(&close, "race/flame", vec_polar(motion.angle, -ROVER_LENGTH * 0.8f),
                          (struct pose){.angle = motion.angle});
    race_draw_rover(&close, stage->theme, racer, (struct motion){.angle = motion.angle});
    if (racer == 0)
        skin_player_badge(&stage->view, stage->theme, racer, vec(at.x, at.y - 38), 11);
}

void race_draw_how_to(const struct stage *stage, enum control_style style)
{
    static const char *const CAPTIONS[STYLE_COUNT][2] = {
        [STYLE_ONE_BUTTON] = {"race/how-hold", "race/how-let-go"},
        [STYLE_STICK] = {"race/how-stick", "race/how-skid"},
        [STYLE_TOUCH] = {"race/how-touch", "race/how-skid"},
    };
    const struct rect screen = stage->view.bounds;
    const float seconds = fmodf(stage->seconds, HOW_TO_SECONDS), half = HOW_TO_SECONDS / 2.0f;
    const struct view world = race_art_view(&stage->view, rect_point(screen, 0.5f, 0.46f), ZOOM);
    draw_oval(&world);
    for (int i = 8; i > 0; i--) {
        const struct how_to_frame then = frame_at(seconds + HOW_TO_SECONDS - i * 0.05f, 0);
        const vec2 tail = vec_sub(then.motion.at, vec_polar(then.motion.angle, 60));
        if (then.turning)
            draw_disc(&world, tail, 30 - 3 * i, colour_fade(COLOUR_WHITE, 0.75f));
    }
    const struct how_to_frame now = frame_at(seconds, 0);
    draw_racer(stage, &world, 4, frame_at(seconds + 0.5f, 55).motion, false);
    draw_racer(stage, &world, 3, frame_at(seconds + HOW_TO_SECONDS - 0.55f, 45).motion, false);
    draw_racer(stage, &world, 0, now.motion, now.boosting);

    const vec2 below = view_convert(&world, vec(0, CELL), &stage->view);
    draw_controls(stage, style, vec(below.x, below.y + (view_is_portrait(&stage->view) ? 120 : 58)),
                  now);
    hint_caption(stage, theme_word(stage->theme, CAPTIONS[style][seconds >= half]),
                 fmodf(seconds, half));
}
