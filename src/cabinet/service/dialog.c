#include "cabinet/service/dialog.h"

#include "cabinet/service/fitted_text.h"
#include "cabinet/ui/widgets.h"

enum { MOST_LINES = 8 };

static const float PADDING = 26, BUTTON_HEIGHT = 54, TEXT_SIZE = 13, LEADING = 25;
static const float MECHANIC_HEIGHT = 100; // of what shows above the board
static const float BUTTON_GAP = 64;       // wider than a tapping finger strays

static struct rect board_of(struct rect screen)
{
    return rect_around(rect_centre(screen), fminf(screen.width - 24, 600), 394);
}

static struct rect button_of(struct rect board, int side)
{
    const float width = (board.width - BUTTON_GAP) / 2 - PADDING;
    return (struct rect){board.x + PADDING + side * (width + BUTTON_GAP),
                         board.y + board.height - PADDING - BUTTON_HEIGHT, width, BUTTON_HEIGHT};
}

struct rect dialog_button_area(struct rect screen, int side)
{
    return button_of(board_of(screen), side);
}

void dialog_open(struct dialog *dialog, const char *title, const char *warning, bool touched_right)
{
    *dialog = (struct dialog){
        .open = true,
        .title = text_format("%s", title),
        .confirm_side = !touched_right,
        .cursor = touched_right,
    };
    TEXT_COPY(dialog->warning, warning);
}

bool dialog_tick(struct dialog *dialog, struct cabinet *cabinet, const struct input_frame *input)
{
    const struct pad pad = input_frame_any_pad(input);
    const struct nav_action choice = nav_tick(&dialog->nav, &pad, roster_pad_style(cabinet));
    nav_move(cabinet, choice, &dialog->cursor, 2, 2);
    int side = choice.back ? !dialog->confirm_side : choice.choose ? dialog->cursor : -1;
    vec2 at;
    for (int i = 0; i < 2 && scene_tap(cabinet, input, &at); i++)
        if (rect_contains(dialog_button_area(scene_screen(cabinet).bounds, i), at))
            side = i;
    if (side < 0)
        return false;
    dialog->open = false;
    scene_sound(cabinet, side == dialog->confirm_side ? "cabinet/choose" : "cabinet/back");
    return side == dialog->confirm_side;
}

void dialog_draw(const struct dialog *dialog, const struct cabinet *cabinet,
                 const struct stage *stage)
{
    // The buttons stay where they are, and the board grows upwards with its text.
    struct rect board = board_of(stage->view.bounds);
    const float width = board.width - 2 * PADDING;
    const int lines = widget_count_lines(stage, dialog->warning, TEXT_SIZE, width - 32);
    const float spare = (float)MAX(0, MOST_LINES - lines) * LEADING;
    board.y += spare;
    board.height -= spare;
    const struct rect well = {board.x + PADDING, board.y + 76, width,
                              board.height - 76 - BUTTON_HEIGHT - PADDING - 20};
    if (board.y > MECHANIC_HEIGHT)
        draw_sprite(&stage->view, "service/mechanic",
                    vec(board.x + 90, board.y - MECHANIC_HEIGHT / 3));
    hud_box(stage, board, "kit/board");
    hud_text(stage, dialog->title.chars, vec(rect_centre(board).x, board.y + 38), "kit/gold", 22,
             well.width);
    draw_round_rect(&stage->view, well, 12, theme_colour(stage->theme, "kit/row"));
    fitted_text_draw(stage, dialog->warning,
                     (struct rect){well.x + 16, well.y + 8, well.width - 32, well.height - 16},
                     TEXT_SIZE, "kit/paper", ALIGN_LEFT);
    if (roster_cabinet_has_buttons(cabinet))
        widget_cursor(stage, button_of(board, dialog->cursor), nav_hold(&dialog->nav));
    widget_button(stage, button_of(board, dialog->confirm_side),
                  scene_word(cabinet, "service/confirm"), "kit/red");
    widget_button(stage, button_of(board, !dialog->confirm_side),
                  scene_word(cabinet, "service/cancel"), "kit/cream");
}
