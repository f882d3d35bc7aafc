#include "cabinet/screens/pause.h"

#include "base/ease.h"
#include "cabinet/ui/touch_controls.h"
#include "cabinet/ui/widgets.h"

enum { ROW_RESUME, ROW_VOLUME, ROW_LEAVE, ROWS };
enum { IDLE_LIMIT_SECONDS = 180, LONGEST_SECONDS = 900, ARRIVING_TICKS = TICKS_FROM_MS(250) };

static const vec2 BOARD = {380, 258};
static const float PADDING = 22, ROW_PITCH = 74, ROW_HEIGHT = 60, STEP_WIDTH = 52;

static struct rect board_area(struct rect screen)
{
    return rect_around(rect_centre(screen), BOARD.x, BOARD.y);
}

static struct rect row_area(struct rect board, int row)
{
    return (struct rect){board.x + PADDING, board.y + PADDING + ROW_PITCH * (float)row,
                         board.width - 2 * PADDING, ROW_HEIGHT};
}

static bool has_button(const struct cabinet *cabinet, const struct session *session)
{
    return at_home(cabinet) && touch_controls_count_players(session) > 0 && !session->status.over;
}

// It is at the right edge, below whatever is there: a clock, the players' cards, or a map and logo.
static struct rect button_area(const struct session *session, struct rect screen)
{
    const bool alone = session->setup.players == 1;
    const bool has_clock = session->setup.time_limit || session->game->shows_time_limit;
    const float y = !alone ? 120 : touch_controls_have_buttons(session) ? 228 : has_clock ? 96 : 34;
    return rect_around(vec(screen.width - 34, y), 44, 44);
}

static bool is_button_tapped(const struct cabinet *cabinet, const struct input_frame *input)
{
    const struct session *session = cabinet->scene->session;
    vec2 at;
    return has_button(cabinet, session) && scene_tap(cabinet, input, &at) &&
           rect_contains(button_area(session, scene_screen(cabinet).bounds), at);
}

static void open_menu(struct pause_menu *pause, struct cabinet *cabinet)
{
    struct scene *scene = cabinet->scene;
    *pause = (struct pause_menu){.open = true};
    scene->idle_ticks = 0;
    scene->idle_limit_seconds = IDLE_LIMIT_SECONDS;
    scene->age_limit_seconds = scene->ticks / TICKS_PER_SECOND + LONGEST_SECONDS;
    scene_sound(cabinet, "cabinet/back");
    scene_log(cabinet, (struct log_event){LOG_PAUSE, .name = "on"});
}

static enum pause_result close_menu(struct pause_menu *pause, struct cabinet *cabinet, bool leaving)
{
    pause->open = leaving; // so that it is wiped away with the play
    cabinet->scene->idle_limit_seconds = cabinet->scene->age_limit_seconds = 0;
    scene_sound(cabinet, "cabinet/choose");
    scene_log(cabinet, (struct log_event){LOG_PAUSE, .name = leaving ? "leave" : "off"});
    return leaving ? PAUSE_LEFT : PAUSE_RESUMED;
}

// Returns the row that was chosen, or -1.
static int follow_touch(struct pause_menu *pause, struct cabinet *cabinet, vec2 at)
{
    for (int row = 0; row < ROWS; row++) {
        const struct rect area = row_area(board_area(scene_screen(cabinet).bounds), row);
        if (!rect_contains(area, at))
            continue;
        pause->cursor = row;
        if (row != ROW_VOLUME)
            return row;
        at_home_step_volume(cabinet, at.x < rect_centre(area).x ? -1 : 1);
    }
    return -1;
}

static int follow_pad(struct pause_menu *pause, struct cabinet *cabinet, struct nav_action action)
{
    nav_move(cabinet, (struct nav_action){.y = action.y, .next = action.next}, &pause->cursor, ROWS,
             1);
    if (action.back || pause->cursor != ROW_VOLUME)
        return action.back ? ROW_RESUME : action.choose ? pause->cursor : -1;
    // One button can only go one way: down, and from silence back to the top.
    if (action.choose)
        at_home_step_volume(cabinet, cabinet->settings.audio.volume ? -2 : 10);
    else if (action.x)
        at_home_step_volume(cabinet, action.x);
    return -1;
}

enum pause_result pause_tick(struct pause_menu *pause, struct cabinet *cabinet,
                             const struct input_frame *input)
{
    // Under the unit the quit button has no other use.
    const bool pressed = input->pause || (input->quit && cabinet->status.under_unit);
    if (!pause->open) {
        if ((pressed && at_home(cabinet)) || is_button_tapped(cabinet, input))
            open_menu(pause, cabinet);
        return pause->open ? PAUSE_OPEN : PAUSE_CLOSED;
    }
    cabinet->volume_keys.shown_ticks = 0; // the menu shows the volume itself
    int chosen = pressed ? ROW_RESUME : -1;
    vec2 at;
    // The others may not have seen yet that the game has stopped.
    if (++pause->ticks > ARRIVING_TICKS && chosen < 0 && scene_tap(cabinet, input, &at))
        chosen = follow_touch(pause, cabinet, at);
    for (int i = 0; i < MAX_PLAYERS && chosen < 0 && pause->ticks > ARRIVING_TICKS; i++)
        chosen = follow_pad(pause, cabinet,
                            nav_tick(&pause->navs[i], &input->pads[i], roster_pad_style(cabinet)));
    return chosen < 0 ? PAUSE_OPEN : close_menu(pause, cabinet, chosen == ROW_LEAVE);
}

void pause_draw_button(const struct cabinet *cabinet, const struct stage *stage,
                       const struct session *session)
{
    if (!has_button(cabinet, session))
        return;
    const struct rect button = button_area(session, stage->view.bounds);
    hud_box(stage, button, "kit/board");
    for (int bar = 0; bar < 2; bar++)
        draw_round_rect(&stage->view,
                        rect_around(rect_point(button, bar ? 0.62f : 0.38f, 0.44f), 6, 17), 2,
                        theme_colour(stage->theme, "kit/paper"));
}

static void draw_volume_row(const struct cabinet *cabinet, const struct stage *stage,
                            struct rect row)
{
    hud_box(stage, row, "kit/row");
    widget_arrow(stage, (struct rect){row.x, row.y, STEP_WIDTH, row.height}, 2);
    widget_arrow(stage,
                 (struct rect){row.x + row.width - STEP_WIDTH, row.y, STEP_WIDTH, row.height}, 0);
    at_home_draw_volume(
        cabinet, stage,
        (struct rect){row.x + STEP_WIDTH + 10, row.y + 11, row.width - 2 * STEP_WIDTH - 18, 32});
}

void pause_draw(const struct pause_menu *pause, const struct cabinet *cabinet,
                const struct scene *scene, const struct stage *stage)
{
    const struct rect board = board_area(stage->view.bounds);
    const float arrived = fminf(1, ((float)pause->ticks + stage->blend) / ARRIVING_TICKS);
    struct stage rising = *stage;
    rising.view = view_shift(&stage->view, vec(0, 60 * (1 - ease_pop(arrived))));
    float hold = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        hold = fmaxf(hold, nav_hold(&pause->navs[i]));

    widget_dim(stage, arrived);
    hud_box(&rising, board, "kit/board");
    widget_ribbon(&rising, scene->game, scene_word(cabinet, "cabinet/paused"),
                  vec(rect_centre(board).x, board.y - 27), 36, board.width);
    if (roster_cabinet_has_buttons(cabinet)) {
        widget_cursor(&rising, row_area(board, pause->cursor), hold);
        widget_hint(stage, nav_hint(cabinet, roster_pad_style(cabinet)),
                    board.y + board.height + 28);
    }
    widget_button(&rising, row_area(board, ROW_RESUME), scene_word(cabinet, "cabinet/resume"),
                  "kit/mint");
    draw_volume_row(cabinet, &rising, row_area(board, ROW_VOLUME));
    widget_button(&rising, row_area(board, ROW_LEAVE), scene_word(cabinet, "cabinet/leave"),
                  "kit/cream");
}
