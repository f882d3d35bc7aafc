#include "cabinet/ui/brand_sign.h"

#include "cabinet/credits.h"
#include "cabinet/game_assets.h"
#include "cabinet/ui/touch_controls.h"
#include "games/kit/skin.h"

static const float OUTLINE = 3, LIP = 7, GAP = 10;

// No logo covers more than this, in square units, so that a square one looks no larger than a wide.
static const float AREA_MAX = 17000, SMALL_AREA_MAX = 3600;

static const vec2 TAB_ROOM = {150, 56};

static bool has_logo(const struct cabinet *cabinet)
{
    return *cabinet->parts.brand->logo.chars;
}

// A sign's size, with and without its plate.
struct sign {
    vec2 logo, plate;
    float lip;
};

static struct sign fit(const struct cabinet *cabinet, const struct view *view, vec2 room,
                       float area_max, float lip)
{
    const vec2 shape = draw_sprite_size(view, cabinet->parts.brand->logo.chars);
    const float margin = OUTLINE + CLAMP(0.09f * fminf(room.x, room.y), 4, 11);
    const vec2 border = vec(2 * margin + 6, 2 * margin + lip);
    const float scale = fminf(sqrtf(area_max / (shape.x * shape.y)),
                              fminf((room.x - border.x) / shape.x, (room.y - border.y) / shape.y));
    const vec2 logo = vec_scale(shape, fmaxf(scale, 0));
    return (struct sign){logo, vec_add(logo, border), lip};
}

// The plate may reach `below` units further down, off the screen.
static void draw_sign(const struct cabinet *cabinet, const struct stage *stage, struct sign sign,
                      vec2 centre, float below)
{
    const struct brand *brand = cabinet->parts.brand;
    const float scale = sign.logo.x / draw_sprite_size(&stage->view, brand->logo.chars).x;
    struct rect plate = rect_around(centre, sign.plate.x, sign.plate.y);
    plate.height += below;
    skin_box(&stage->view, stage->theme, plate, brand->logo_colours.ground);
    draw_sprite_posed(&stage->view, brand->logo.chars, vec(centre.x, centre.y - sign.lip / 2),
                      (struct pose){.scale = pose_scale(scale)});
}

static struct sign fit_room(const struct cabinet *cabinet, const struct stage *stage,
                            struct rect room)
{
    return fit(cabinet, &stage->view, vec(room.width, room.height), AREA_MAX, LIP);
}

static struct rect best_room(const struct cabinet *cabinet, const struct stage *stage,
                             const struct rect *rooms, int count)
{
    struct rect best = rooms[0];
    for (int i = 1; i < count; i++)
        if (fit_room(cabinet, stage, rooms[i]).logo.x > fit_room(cabinet, stage, best).logo.x)
            best = rooms[i];
    return best;
}

void brand_sign_draw(const struct cabinet *cabinet, const struct stage *stage,
                     const struct rect *rooms, int count)
{
    if (!has_logo(cabinet))
        return;
    const struct rect room = best_room(cabinet, stage, rooms, count);
    const struct sign sign = fit_room(cabinet, stage, room);
    if (sign.logo.x > 0)
        draw_sign(cabinet, stage, sign, rect_centre(room), 0);
}

static struct rect draw_tab(const struct cabinet *cabinet, const struct stage *stage, vec2 room)
{
    static const float HIDDEN = 24; // the plate's lower corners and lip
    if (!has_logo(cabinet))
        return (struct rect){0};
    const struct sign sign = fit(cabinet, &stage->view, room, SMALL_AREA_MAX, -OUTLINE);
    const struct rect tab = {GAP, stage->view.bounds.height - sign.plate.y, sign.plate.x,
                             sign.plate.y};
    draw_sign(cabinet, stage, sign, rect_centre(tab), HIDDEN);
    return tab;
}

struct rect brand_sign_in_corner(const struct cabinet *cabinet, const struct stage *stage)
{
    // On a narrow screen the invitation to play runs just above it.
    const bool narrow = stage->view.bounds.width < 640;
    return draw_tab(cabinet, stage, narrow ? vec(TAB_ROOM.x, 38) : TAB_ROOM);
}

void brand_sign_on_title(const struct cabinet *cabinet, const struct game *game,
                         const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const vec2 title = draw_sprite_size(&stage->view, game_asset(game, "logo").chars);
    const float top = screen.height * 0.8f + 26;
    // Beside it or below it is the line of credits.
    const bool tall = screen.height - top > 130;
    const float side = tall ? 40 : fminf(180, screen.width * 0.25f);
    const float below = credits_are_needed(cabinet) ? 0 : screen.height - top - (tall ? 36 : 4);
    const struct rect rooms[] = {
        {side, top, screen.width - 2 * side, below}, // unless the prices are there
        {side, GAP, screen.width - 2 * side, screen.height * 0.22f - title.y / 2 - 1.5f * GAP},
        {GAP, GAP, (screen.width - title.x) / 2 - 3 * GAP, 150},
        {GAP, screen.height - 48, screen.width / 4, 44},
    };
    brand_sign_draw(cabinet, stage, rooms, COUNT_OF(rooms));
}

// What is there to be touched along the bottom must stay in view.
void brand_sign_in_play(const struct cabinet *cabinet, const struct session *session,
                        const struct stage *stage)
{
    static const float BELOW_HUD = 122;
    const struct rect screen = stage->view.bounds;
    const bool tall = view_is_portrait(&stage->view);
    const float keys = touch_controls_height(session, &stage->view);
    const bool has_buttons = touch_controls_have_buttons(session);
    const bool has_lanes = keys > 0 && !has_buttons;
    const vec2 room = vec(TAB_ROOM.x, tall ? 76 : has_lanes ? 44 : TAB_ROOM.y);
    // A low part of a split screen with its own buttons has no room that is not someone's road.
    if (has_buttons && session->setup.players > (tall ? 1 : 2))
        return;
    if (!has_logo(cabinet) || !(has_buttons || has_lanes)) {
        draw_tab(cabinet, stage, room);
        return;
    }
    const struct sign sign = fit(cabinet, &stage->view, room, SMALL_AREA_MAX, LIP);
    const vec2 corner = has_buttons ? vec(screen.width - GAP - sign.plate.x, BELOW_HUD)
                                    : vec(GAP, screen.height - keys - 3 - sign.plate.y);
    draw_sign(cabinet, stage, sign, vec_add(corner, vec_scale(sign.plate, 0.5f)), 0);
}

static struct rect room_by_board(const struct cabinet *cabinet, const struct stage *stage,
                                 struct rect board)
{
    static const float RIBBON_HEIGHT = 64, HEIGHT_MAX = 170;
    const float width = stage->view.bounds.width, right = board.x + board.width;
    const float above = fminf(HEIGHT_MAX, board.y - RIBBON_HEIGHT - 2 * GAP);
    const float beside = fminf(HEIGHT_MAX, board.y - GAP);
    const struct rect rooms[] = {
        {2 * GAP, board.y - RIBBON_HEIGHT - GAP - above, width - 4 * GAP, above},
        {right + GAP / 2, board.y - GAP / 2 - beside, fminf(220, width - right - GAP), beside},
        {fmaxf(GAP / 2, board.x - 230), board.y, fminf(220, board.x - 1.5f * GAP), board.height},
    };
    return best_room(cabinet, stage, rooms, COUNT_OF(rooms));
}

void brand_sign_by_board(const struct cabinet *cabinet, const struct stage *stage,
                         struct rect board)
{
    if (!has_logo(cabinet))
        return;
    const struct rect room = room_by_board(cabinet, stage, board);
    brand_sign_draw(cabinet, stage, &room, 1);
}

bool brand_sign_replaces_ribbon(const struct cabinet *cabinet, const struct stage *stage,
                                struct rect board, struct rect ribbon)
{
    static const float SMALLEST = 0.7f; // of its width in the ribbon's place
    return has_logo(cabinet) &&
           fit_room(cabinet, stage, room_by_board(cabinet, stage, board)).logo.x <
               SMALLEST * fit_room(cabinet, stage, ribbon).logo.x;
}
