#include "cabinet/picker.h"

#include "base/ease.h"
#include "cabinet/seats.h"
#include "cabinet/widgets.h"

// Until the cards are in place, a touch would choose one unseen.
enum { CARDS_PER_PAGE = 15, ARRIVING_TICKS = TICKS_FROM_MS(500) };

struct layout {
    struct grid grid;
    int first, pages;
    float heading_y, hint_y, seats_y;
    struct rect back;
    struct rect arrows[2]; // to the page before and the one after
};

static struct layout lay_out(const struct picker *picker, struct rect screen)
{
    const float height = fminf(screen.height, 810);
    const float top = (screen.height - height) / 2, bottom = top + height;
    const bool few = picker->count <= 4, narrow = screen.width < 800;
    const struct rect cards = {22, top + (few ? 84 : 74), screen.width - 44,
                               height - (few ? 200 : 180) - (narrow ? 20 : 0)};
    const float seats_y = bottom - (narrow ? 62 : 42);
    return (struct layout){
        .grid = grid_fit(cards, MIN(picker->count, CARDS_PER_PAGE), picker->aspect, few ? 18 : 11),
        .first = picker->cursor / CARDS_PER_PAGE * CARDS_PER_PAGE,
        .pages = (picker->count + CARDS_PER_PAGE - 1) / CARDS_PER_PAGE,
        .heading_y = top + 40,
        .hint_y = (cards.y + cards.height + seats_y - 22) / 2,
        .seats_y = seats_y,
        .back = {14, top + 16, 52, 48},
        .arrows = {{14, seats_y - 26, 52, 48}, {screen.width - 66, seats_y - 26, 52, 48}},
    };
}

static int touch(struct picker *picker, struct cabinet *cabinet, const struct layout *layout,
                 vec2 at)
{
    if (cabinet->scene->ticks < ARRIVING_TICKS)
        return PICKED_NOTHING;
    if (rect_contains(rect_grow(layout->back, 8), at))
        return PICKED_BACK;
    for (int side = 0; side < 2 && layout->pages > 1; side++) {
        if (rect_contains(layout->arrows[side], at)) {
            const int page = layout->first / CARDS_PER_PAGE + (side ? 1 : -1);
            picker->cursor = wrap(page, layout->pages) * CARDS_PER_PAGE;
            scene_sound(cabinet, "cabinet/move");
        }
    }
    const int cell = grid_find(&layout->grid, at);
    if (cell < 0 || layout->first + cell >= picker->count)
        return PICKED_NOTHING;
    picker->cursor = layout->first + cell;
    return picker->cursor;
}

static int follow(struct picker *picker, struct cabinet *cabinet, struct choice choice, int columns)
{
    // With one button, the way back is a stop after the last card.
    const bool was_on_back = picker->on_back;
    if (choice.next || choice.x || choice.y)
        picker->on_back = choice.next && !was_on_back && picker->cursor == picker->count - 1;
    if (!picker->on_back)
        chooser_move(cabinet, choice, &picker->cursor, picker->count, columns);
    else if (!was_on_back)
        scene_sound(cabinet, "cabinet/move");
    if (choice.back || (choice.choose && picker->on_back))
        return PICKED_BACK;
    return choice.choose ? picker->cursor : PICKED_NOTHING;
}

int picker_tick(struct picker *picker, struct cabinet *cabinet, const struct panel *panel)
{
    const struct layout layout = lay_out(picker, scene_screen(cabinet).bounds);
    cabinet->requests.cues.music = "cabinet/theme";
    if (seats_tick(cabinet, picker->game, panel, layout.seats_y))
        return PICKED_NOTHING;

    vec2 at;
    int picked =
        scene_tap(cabinet, panel, &at) ? touch(picker, cabinet, &layout, at) : PICKED_NOTHING;
    for (int i = 0; i < MAX_PLAYERS && picked == PICKED_NOTHING; i++) {
        if (!cabinet->roster.seats[i].taken)
            continue;
        const struct choice choice =
            chooser_tick(&picker->choosers[i], &panel->pads[i], roster_pad_style(cabinet));
        picked = follow(picker, cabinet, choice, layout.grid.columns);
        // A later player who goes back leaves, and the others stay where they are.
        if (picked == PICKED_BACK && i != roster_seat_of(&cabinet->roster, 0)) {
            roster_leave(cabinet, i);
            picker->on_back = false;
            return PICKED_NOTHING;
        }
    }
    if (picked != PICKED_NOTHING)
        scene_sound(cabinet, picked == PICKED_BACK ? "cabinet/back" : "cabinet/choose");
    return picked;
}

void picker_draw(const struct picker *picker, const struct cabinet *cabinet,
                 const struct scene *scene, const struct stage *stage, const char *heading,
                 picker_card *draw_card)
{
    const struct layout layout = lay_out(picker, stage->view.bounds);
    const struct roster *roster = &cabinet->roster;
    const enum control_style style = roster->seats[roster_seat_of(roster, 0)].style;
    float hold = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        hold = fmaxf(hold, chooser_hold(&picker->choosers[i]));

    scene->game->draw_backdrop(stage);
    widget_heading(stage, heading, layout.heading_y);
    widget_hint(
        stage,
        picker->starts_in
            ? text_fill_number(scene_word(cabinet, "cabinet/starts-in"), picker->starts_in).chars
            : chooser_hint(cabinet, style),
        layout.hint_y);
    if (picker->on_back)
        widget_cursor(stage, layout.back, hold);
    widget_arrow(stage, layout.back, 2);
    for (int cell = 0; cell < MIN(layout.grid.count, picker->count - layout.first); cell++) {
        const float delay = 0.05f + 0.25f * cell / layout.grid.count;
        const float risen = ease_pop(ease_progress(stage->seconds, delay, 0.45f));
        struct rect area = grid_cell(&layout.grid, cell);
        area.y = lerp(stage->view.bounds.height + 20, area.y, risen);
        if (layout.first + cell == picker->cursor && !picker->on_back &&
            (picker->starts_in || roster_cabinet_has_buttons(cabinet))) {
            area.y += 2.5f * ease_wave(stage->seconds, 1);
            widget_cursor(stage, area, hold);
        }
        draw_card(cabinet, scene, stage, area, layout.first + cell);
    }
    for (int side = 0; side < 2 && layout.pages > 1; side++)
        widget_arrow(stage, layout.arrows[side], side ? 0 : 2);
    seats_draw(cabinet, picker->game, stage, layout.seats_y);
}
