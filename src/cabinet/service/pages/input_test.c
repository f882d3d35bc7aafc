// Shows every button, stick, finger and coin pulse as it happens.
#include "cabinet/service/page.h"
#include "cabinet/ui/widgets.h"
#include "controls/controls.h"

enum { LEAVE_TICKS = 3 * TICKS_PER_SECOND, GLOW_TICKS = TICKS_FROM_MS(120) };
enum { FEWEST_PADS_SHOWN = 4 };

static const float MARGIN = 16, TOP = 72, FOOT = 172;

struct input_test {
    struct input_frame input;
    int glow_ticks[MAX_PLAYERS]; // so that a tap shorter than a tick is seen
    uint8_t glowing[MAX_PLAYERS];
    int pulses[COIN_CHUTES];
    int held_ticks;
};

static bool tick(struct service *service, void *state, const struct input_frame *input)
{
    (void)service;
    struct input_test *test = state;
    test->input = *input;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        test->glow_ticks[i] = input->pads[i].pressed ? GLOW_TICKS : MAX(test->glow_ticks[i] - 1, 0);
        test->glowing[i] = test->glow_ticks[i] ? test->glowing[i] | input->pads[i].pressed : 0;
    }
    for (int i = 0; i < COIN_CHUTES; i++)
        test->pulses[i] += input->coin_pulses[i];
    bool held = input_frame_any_pad(input).held & BUTTONS_PUSH;
    for (int i = 0; i < MAX_FINGERS; i++)
        held |= input->fingers[i].held;
    test->held_ticks = held ? test->held_ticks + 1 : 0;
    return test->held_ticks < LEAVE_TICKS;
}

static void draw_lamp(const struct stage *stage, vec2 at, float radius, colour fill)
{
    draw_disc(&stage->view, at, radius + 3, theme_colour(stage->theme, "kit/ink"));
    draw_disc(&stage->view, at, radius, fill);
}

static void draw_pad(const struct input_test *test, const struct stage *stage, int player,
                     struct rect area)
{
    static const struct {
        enum button button;
        const char *label;
    } buttons[] = {{BUTTON_A, "controls/label-a"},
                   {BUTTON_B, "controls/label-b"},
                   {BUTTON_START, "controls/label-start"}};
    const struct pad *pad = &test->input.pads[player];
    const unsigned lit = pad->held | test->glowing[player];
    const colour on = skin_player_colour(stage->theme, player);
    const colour off = theme_colour(stage->theme, "kit/row");
    const float unit = area.height / 10;
    hud_box(stage, area, "kit/board");
    skin_player_badge(&stage->view, stage->theme, player, rect_point(area, 0.08f, 0.46f),
                      1.9f * unit);

    const vec2 well = rect_point(area, 0.28f, 0.46f);
    draw_lamp(stage, well, 3.1f * unit, off);
    draw_lamp(stage, vec_add(well, vec_scale(vec(pad->x, pad->y), 1.9f * unit / STICK_MAX)),
              1.3f * unit, lit & ~BUTTONS_PUSH ? on : theme_colour(stage->theme, "kit/dim"));
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        const vec2 at = rect_point(area, 0.51f + 0.18f * i, 0.46f);
        const bool down = lit & buttons[i].button;
        draw_lamp(stage, at, 2.3f * unit, down ? on : off);
        widget_label(stage, theme_word(stage->theme, buttons[i].label), at, 1.6f * unit,
                     down ? "kit/ink" : "kit/dim", ALIGN_CENTRE, 4.5f * unit);
    }
}

static void draw_foot(const struct cabinet *cabinet, const struct input_test *test,
                      const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float top = screen.height - FOOT, width = screen.width - 2 * MARGIN;
    for (int chute = 0; chute < COIN_CHUTES; chute++)
        widget_button(stage,
                      rect_around(vec(screen.width / 2 + (chute ? 108 : -108), top + 32), 204, 40),
                      text_fill(scene_word(cabinet, "controls/pulses"), chute ? "2" : "1",
                                text_format("%d", test->pulses[chute]).chars)
                          .chars,
                      test->pulses[chute] ? "kit/gold" : "kit/board");

    const struct input_activity *last = controls_activity(cabinet->parts.controls);
    const struct text what =
        text_format("%s (%s)", input_code_name(last->code).chars, action_name(last->action).chars);
    if (last->presses)
        widget_label(
            stage,
            text_fill(scene_word(cabinet, "controls/last"), what.chars, last->device_name.chars)
                .chars,
            vec(screen.width / 2, top + 76), 12, "kit/paper", ALIGN_CENTRE, width);

    const struct rect leave = rect_around(vec(screen.width / 2, top + 118), 420, 32);
    if (test->held_ticks > LEAVE_TICKS / 6)
        widget_cursor(stage, leave, (float)test->held_ticks / LEAVE_TICKS);
    widget_button(stage, leave, scene_word(cabinet, "controls/leave"), "kit/row");
}

static void draw(const struct cabinet *cabinet, const void *state, const struct stage *stage)
{
    const struct input_test *test = state;
    const struct rect screen = stage->view.bounds;
    widget_heading(stage, scene_word(cabinet, "controls/input-test"), 38);
    const int pads = MAX(cabinet->status.pads, FEWEST_PADS_SHOWN);
    const struct grid grid =
        grid_fit((struct rect){MARGIN, TOP, screen.width - 2 * MARGIN, screen.height - TOP - FOOT},
                 pads, 3.2f, 12);
    for (int player = 0; player < pads; player++)
        draw_pad(test, stage, player, grid_cell(&grid, player));
    draw_foot(cabinet, test, stage);
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct finger *finger = &test->input.fingers[i];
        if (finger->held || finger->released)
            draw_sprite(&stage->view, "controls/target",
                        rect_point(screen, finger->at.x, finger->at.y));
    }
}

const struct page input_test_page = {
    .title = "controls/input-test",
    .icon = "service/games",
    .state_size = sizeof(struct input_test),
    .tick = tick,
    .draw = draw,
};
