#include "tests/unit/support/menu_driver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/service/page.h"
#include "tests/unit/support/test.h"

enum { MOVES_MAX = 1000 };

static const struct target *in_view(const struct test_cabinet *cab, const char *label)
{
    const struct targets *targets = service_targets(cab->cabinet);
    assert_non_null(targets);
    for (int whole = 1; whole >= 0; whole--)
        for (int i = 0; i < targets->count; i++)
            if (strncmp(targets->items[i].label, label, strlen(label) + (size_t)whole) == 0 &&
                (whole || strlen(label) > 1))
                return &targets->items[i];
    return NULL;
}

static void tap(struct test_cabinet *cab, struct rect area)
{
    test_cabinet_touch(cab, rect_centre(area).x, rect_centre(area).y);
}

static const struct target *scroll_to(struct test_cabinet *cab, enum hand hand, const char *label)
{
    const struct menu *menu = service_menu(cab->cabinet);
    for (int moves = 0; hand == BY_STICK && menu && moves <= menu->count && !in_view(cab, label);
         moves++)
        test_cabinet_press(cab, 0, BUTTON_DOWN);
    for (int down = 1; hand == BY_TOUCH && down >= 0; down--)
        for (const struct target *arrow;
             !in_view(cab, label) && (arrow = in_view(cab, down ? "[down]" : "[up]"));)
            tap(cab, arrow->area);
    return in_view(cab, label);
}

struct rect driver_find(struct test_cabinet *cab, enum hand hand, const char *label)
{
    if (!scroll_to(cab, hand, label))
        fail_msg("the menu has no \"%s\"", label);
    const struct targets *targets = service_targets(cab->cabinet);
    for (int moves = 0;
         hand == BY_STICK && in_view(cab, label) != targets->items + targets->selected; moves++) {
        assert_in_range(moves, 0, MOVES_MAX);
        const vec2 way = vec_sub(rect_centre(in_view(cab, label)->area),
                                 rect_centre(targets->items[targets->selected].area));
        test_cabinet_press(cab, 0,
                           way.y > 1    ? BUTTON_DOWN
                           : way.y < -1 ? BUTTON_UP
                           : way.x > 0  ? BUTTON_RIGHT
                                        : BUTTON_LEFT);
        assert_non_null(scroll_to(cab, hand, label));
    }
    return in_view(cab, label)->area;
}

bool driver_has(struct test_cabinet *cab, const char *label)
{
    return scroll_to(cab, BY_TOUCH, label) != NULL;
}

static void choose(struct test_cabinet *cab, enum hand hand, const char *label)
{
    const struct rect area = driver_find(cab, hand, label);
    if (hand == BY_TOUCH)
        tap(cab, area);
    else
        test_cabinet_press(cab, 0, BUTTON_A);
}

void driver_choose(struct test_cabinet *cab, enum hand hand, const char *path)
{
    struct text labels = text_format("%s", path);
    for (char *rest = labels.chars; rest;) {
        choose(cab, hand, strsep(&rest, "/"));
        test_cabinet_draw(cab);
    }
}

void driver_step(struct test_cabinet *cab, enum hand hand, const char *label, int steps)
{
    driver_find(cab, hand, label);
    for (int i = 0; i < abs(steps); i++) {
        if (hand == BY_TOUCH)
            choose(cab, hand, text_format("[%s] %s", steps < 0 ? "less" : "more", label).chars);
        else
            test_cabinet_press(cab, 0, steps < 0 ? BUTTON_LEFT : BUTTON_RIGHT);
    }
}

void driver_type(struct test_cabinet *cab, enum hand hand, const char *text)
{
    for (; *text; text++) {
        const struct text key = *text == ' ' ? text_format("[space]") : text_format("%c", *text);
        for (int layers = 0; layers < 2 && !in_view(cab, key.chars); layers++)
            choose(cab, hand, isupper(*text) && in_view(cab, "[shift]") ? "[shift]" : "[symbols]");
        choose(cab, hand, key.chars);
    }
}

const char *driver_value(struct test_cabinet *cab, const char *label)
{
    return service_menu(cab->cabinet)->rows[test_cabinet_find_row(cab, label)].value.chars;
}
