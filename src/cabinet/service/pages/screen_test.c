// Test cards: one for geometry, colour and levels, then plain fields for finding dead pixels.
#include "cabinet/service/page.h"
#include "cabinet/ui/widgets.h"

static const colour BLACK = 0xff000000, RED = 0xffff0000, GREEN = 0xff00ff00, BLUE = 0xff0000ff;
static const float CELL_UNITS = 40;

enum { FIELD_COUNT = 5, GREY_STEPS = 16 };

static bool tick(struct service *service, void *state, const struct input_frame *input)
{
    int *card = state;
    vec2 at;
    *card += input_frame_any_pad(input).pressed & BUTTONS_PUSH ||
             scene_tap(service_cabinet(service), input, &at);
    return *card <= FIELD_COUNT;
}

static void draw_grid(const struct view *view)
{
    const struct rect all = view->bounds;
    const vec2 middle = rect_centre(all);
    draw_rect(view, all, RED);
    draw_rect(view, rect_grow(all, -3), BLACK);
    for (int i = -(int)(fmaxf(middle.x, middle.y) / CELL_UNITS);
         i * CELL_UNITS < all.width + all.height; i++) {
        draw_rect(view, rect_around(vec(middle.x + i * CELL_UNITS, middle.y), 1, all.height - 6),
                  0xff808080);
        draw_rect(view, rect_around(vec(middle.x, middle.y + i * CELL_UNITS), all.width - 6, 1),
                  0xff808080);
    }
}

static void draw_card(const struct cabinet *cabinet, const struct stage *stage)
{
    const colour bars[] = {COLOUR_WHITE, RED | GREEN, GREEN | BLUE, GREEN,
                           RED | BLUE,   RED,         BLUE,         BLACK};
    const struct rect card =
        rect_around(rect_centre(stage->view.bounds), 8 * CELL_UNITS, 4 * CELL_UNITS);
    draw_grid(&stage->view);
    for (int i = 0; i < COUNT_OF(bars); i++)
        draw_rect(&stage->view,
                  (struct rect){card.x + i * CELL_UNITS, card.y, CELL_UNITS, 3 * CELL_UNITS},
                  bars[i]);
    for (int i = 0; i < GREY_STEPS; i++)
        draw_rect(&stage->view,
                  (struct rect){card.x + i * CELL_UNITS / 2, card.y + 3 * CELL_UNITS,
                                CELL_UNITS / 2, CELL_UNITS},
                  colour_mix(BLACK, COLOUR_WHITE, i / (GREY_STEPS - 1.0f)));
    hud_text(stage, text_format("%d × %d", cabinet->status.width, cabinet->status.height).chars,
             vec(rect_centre(card).x, card.y - CELL_UNITS), "kit/paper", 24, card.width);
    widget_hint(stage, scene_word(cabinet, "service/screen-test-next"), card.y + 5 * CELL_UNITS);
}

static void draw(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const colour fields[FIELD_COUNT] = {COLOUR_WHITE, RED, GREEN, BLUE, BLACK};
    const int card = *(const int *)state;
    if (card == 0)
        draw_card(cabinet, stage);
    else
        draw_rect(&stage->view, stage->view.bounds, fields[card - 1]);
}

const struct page screen_test_page = {.title = "service/screen-test",
                                      .icon = "service/screen",
                                      .state_size = sizeof(int),
                                      .tick = tick,
                                      .draw = draw};
