#include "cabinet/ui/card_grid.h"

#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/ui/join_row.h"
#include "cabinet/ui/widgets.h"

// Until the cards are in place, a touch would choose one unseen.
enum { CARDS_PER_PAGE = 15, ARRIVING_TICKS = TICKS_FROM_MS(500) };

struct card_grid_layout {
    struct grid grid;
    int first, pages;
    float heading_y, hint_y, join_row_y;
    struct rect back, cup;
    struct rect arrows[2]; // to the page before and the one after
};

static struct card_grid_layout lay_out(const struct card_grid *card_grid, struct rect screen)
{
    const float height = fminf(screen.height, 810);
    const float top = (screen.height - height) / 2, bottom = top + height;
    const bool few = card_grid->count <= 4, narrow = screen.width < 800;
    const struct rect cards = {22, top + (few ? 84 : 74), screen.width - 44,
                               height - (few ? 200 : 180) - (narrow ? 20 : 0)};
    const float join_row_y = bottom - (narrow ? 62 : 42);
    return (struct card_grid_layout){
        .grid = grid_fit(cards, MIN(card_grid->count, CARDS_PER_PAGE), card_grid->aspect,
                         few ? 18 : 11),
        .first = card_grid->cursor / CARDS_PER_PAGE * CARDS_PER_PAGE,
        .pages = (card_grid->count + CARDS_PER_PAGE - 1) / CARDS_PER_PAGE,
        .heading_y = top + 40,
        .hint_y = (cards.y + cards.height + join_row_y - 22) / 2,
        .join_row_y = join_row_y,
        .back = {14, top + 16, 52, 48},
        .cup = {screen.width - 78, top + 12, 64, 60},
        .arrows = {{14, join_row_y - 26, 52, 48}, {screen.width - 66, join_row_y - 26, 52, 48}},
    };
}

static int touch(struct card_grid *card_grid, struct cabinet *cabinet,
                 const struct card_grid_layout *layout, vec2 at)
{
    if (cabinet->scene->ticks < ARRIVING_TICKS)
        return PICKED_NOTHING;
    if (rect_contains(rect_grow(layout->back, 8), at))
        return PICKED_BACK;
    if (card_grid->has_cup && rect_contains(rect_grow(layout->cup, 6), at))
        return PICKED_CUP;
    for (int side = 0; side < 2 && layout->pages > 1; side++) {
        if (rect_contains(layout->arrows[side], at)) {
            const int page = layout->first / CARDS_PER_PAGE + (side ? 1 : -1);
            card_grid->cursor = wrap(page, layout->pages) * CARDS_PER_PAGE;
            scene_sound(cabinet, "cabinet/move");
        }
    }
    const int cell = grid_find(&layout->grid, at);
    if (cell < 0 || layout->first + cell >= card_grid->count)
        return PICKED_NOTHING;
    card_grid->cursor = layout->first + cell;
    return card_grid->cursor;
}

// The cup is above the cards and after the last, or for one button after the way back.
static bool leads_to_cup(const struct card_grid *card_grid, struct nav_action choice, int columns)
{
    return card_grid->has_cup && !card_grid->on_cup &&
           ((choice.y < 0 && card_grid->cursor < columns) ||
            (choice.x > 0 && card_grid->cursor == card_grid->count - 1) ||
            (choice.next && card_grid->on_back));
}

static int follow(struct card_grid *card_grid, struct cabinet *cabinet, struct nav_action choice,
                  int columns)
{
    if (leads_to_cup(card_grid, choice, columns)) {
        card_grid->on_cup = true;
        card_grid->on_back = false;
        scene_sound(cabinet, "cabinet/move");
        return PICKED_NOTHING;
    }
    if (card_grid->on_cup && (choice.next || choice.x || choice.y)) {
        card_grid->on_cup = false;
        if (choice.next || choice.x)
            card_grid->cursor = choice.x < 0 ? card_grid->count - 1 : 0;
        scene_sound(cabinet, "cabinet/move");
        return PICKED_NOTHING;
    }
    if (card_grid->on_cup && choice.choose)
        return PICKED_CUP;

    // With one button, the way back is a stop after the last card.
    const bool was_on_back = card_grid->on_back;
    if (choice.next || choice.x || choice.y)
        card_grid->on_back =
            choice.next && !was_on_back && card_grid->cursor == card_grid->count - 1;
    if (!card_grid->on_back)
        nav_move(cabinet, choice, &card_grid->cursor, card_grid->count, columns);
    else if (!was_on_back)
        scene_sound(cabinet, "cabinet/move");
    if (choice.back || (choice.choose && card_grid->on_back))
        return PICKED_BACK;
    return choice.choose ? card_grid->cursor : PICKED_NOTHING;
}

int card_grid_tick(struct card_grid *card_grid, struct cabinet *cabinet,
                   const struct input_frame *input)
{
    const struct card_grid_layout layout = lay_out(card_grid, scene_screen(cabinet).bounds);
    cabinet->requests.cues.music = "cabinet/theme";
    if (join_row_tick(cabinet, card_grid->game, input, layout.join_row_y))
        return PICKED_NOTHING;

    vec2 at;
    int picked =
        scene_tap(cabinet, input, &at) ? touch(card_grid, cabinet, &layout, at) : PICKED_NOTHING;
    for (int i = 0; i < MAX_PLAYERS && picked == PICKED_NOTHING; i++) {
        if (!cabinet->roster.seats[i].taken)
            continue;
        const struct nav_action choice =
            nav_tick(&card_grid->navs[i], &input->pads[i], roster_pad_style(cabinet));
        picked = follow(card_grid, cabinet, choice, layout.grid.columns);
        // A later player who goes back leaves, and the others stay where they are.
        if (picked == PICKED_BACK && i != roster_seat_of(&cabinet->roster, 0)) {
            roster_leave(cabinet, i);
            card_grid->on_back = false;
            return PICKED_NOTHING;
        }
    }
    if (picked >= 0 && picked < CARDS_PER_PAGE && card_grid->too_dear >> picked & 1) {
        credits_deny(cabinet);
        return PICKED_NOTHING;
    }
    if (picked != PICKED_NOTHING)
        scene_sound(cabinet, picked == PICKED_BACK ? "cabinet/back" : "cabinet/choose");
    return picked;
}

// It waves once there are several players.
static void draw_cup(const struct cabinet *cabinet, const struct stage *stage, struct rect button)
{
    const float wave = roster_count(&cabinet->roster) > 1 ? ease_wave(stage->seconds, 0.9f) : 0;
    hud_box(stage, button, "kit/board");
    draw_sprite_posed(
        &stage->view, "cup/trophy", rect_point(button, 0.5f, 0.27f),
        (struct pose){.scale = pose_scale(0.48f), .angle = roundf(3 * wave) * 4 * DEGREE});
    hud_text(stage, scene_word(cabinet, "cup/title"), rect_point(button, 0.5f, 0.73f), "kit/gold",
             12, button.width - 8);
}

void card_grid_draw(const struct card_grid *card_grid, const struct cabinet *cabinet,
                    const struct scene *scene, const struct stage *stage, const char *heading,
                    card_painter *draw_card)
{
    const struct card_grid_layout layout = lay_out(card_grid, stage->view.bounds);
    const struct roster *roster = &cabinet->roster;
    const enum control_style style = roster->seats[roster_seat_of(roster, 0)].style;
    float hold = 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        hold = fmaxf(hold, nav_hold(&card_grid->navs[i]));

    scene->game->draw_backdrop(stage);
    widget_heading(stage, heading, layout.heading_y);
    widget_hint(
        stage,
        card_grid->starts_in
            ? text_fill_number(scene_word(cabinet, "cabinet/starts-in"), card_grid->starts_in).chars
            : nav_hint(cabinet, style),
        layout.hint_y);
    if (card_grid->on_back)
        widget_cursor(stage, layout.back, hold);
    widget_arrow(stage, layout.back, 2);
    if (card_grid->on_cup)
        widget_cursor(stage, layout.cup, hold);
    if (card_grid->has_cup)
        draw_cup(cabinet, stage, layout.cup);
    for (int cell = 0; cell < MIN(layout.grid.count, card_grid->count - layout.first); cell++) {
        const float delay = 0.05f + 0.25f * cell / layout.grid.count;
        const float risen = ease_pop(ease_progress(stage->seconds, delay, 0.45f));
        struct rect area = grid_cell(&layout.grid, cell);
        area.y = lerp(stage->view.bounds.height + 20, area.y, risen);
        if (layout.first + cell == card_grid->cursor && !card_grid->on_back && !card_grid->on_cup &&
            (card_grid->starts_in || roster_cabinet_has_buttons(cabinet))) {
            area.y += 2.5f * ease_wave(stage->seconds, 1);
            widget_cursor(stage, area, hold);
        }
        draw_card(cabinet, scene, stage, area, layout.first + cell);
    }
    for (int side = 0; side < 2 && layout.pages > 1; side++)
        widget_arrow(stage, layout.arrows[side], side ? 0 : 2);
    join_row_draw(cabinet, card_grid->game, stage, layout.join_row_y);
}
