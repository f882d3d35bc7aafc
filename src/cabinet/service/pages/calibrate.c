// Touch calibration: five targets, touched in turn.
#include "base/ease.h"
#include "cabinet/service/page.h"
#include "cabinet/service/word_rows.h"
#include "cabinet/ui/widgets.h"
#include "controls/calibrator.h"

enum { DONE_SHOWN_TICKS = TICKS_FROM_MS(1500) };

static bool tick_targets(struct service *service, void *state, const struct input_frame *input)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct calibrator *calibrator = state;
    const int target = calibrator->target;
    calibrator_tick(calibrator, cabinet->parts.controls, input);
    if (calibrator->target != target)
        scene_sound(cabinet, calibrator->target || calibrator->state == CALIBRATOR_DONE
                                 ? "cabinet/choose"
                                 : "cabinet/denied");
    if (calibrator->state == CALIBRATOR_DONE)
        return calibrator->ticks < DONE_SHOWN_TICKS;
    return calibrator->state != CALIBRATOR_GIVEN_UP;
}

static void draw_targets(const struct cabinet *cabinet, const void *state,
                         const struct stage *stage)
{
    const struct calibrator *calibrator = state;
    const struct rect screen = stage->view.bounds;
    const bool done = calibrator->state == CALIBRATOR_DONE;
    const bool slipped = calibrator->state == CALIBRATOR_ASKING_AGAIN && calibrator->target == 0;
    for (int i = 0; i < CALIBRATOR_TARGETS; i++) {
        const vec2 target = calibrator_target(i);
        const vec2 at = rect_point(screen, target.x, target.y);
        const float grown = ease_pop(ease_progress(calibrator->ticks * TICK_SECONDS, 0, 0.3f));
        if (done || i < calibrator->target)
            draw_sprite(&stage->view, "controls/tick", at);
        else if (i == calibrator->target)
            draw_sprite_posed(&stage->view, "controls/target", at,
                              (struct pose){.scale = pose_scale(grown)});
        else
            draw_disc(&stage->view, at, 7, theme_colour(stage->theme, "kit/board"));
    }
    const char *words = done ? "controls/calibrated" : slipped ? "controls/again" : "controls/aim";
    widget_heading(stage, scene_word(cabinet, words), screen.height * 0.31f);
    if (!done)
        widget_hint(stage, scene_word(cabinet, "controls/give-up"), screen.height * 0.69f);
}

static const struct page targets_page = {
    .title = "controls/calibrate",
    .icon = "service/touch",
    .state_size = sizeof(struct calibrator),
    .tick = tick_targets,
    .draw = draw_targets,
};

static void list(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    if (menu_button(menu, scene_word(cabinet, "controls/begin"), ""))
        service_open(service, &targets_page);
    menu_icon(menu, "service/touch");
    menu_help(menu, scene_word(cabinet, "controls/calibrate-help"));
    if (word_row_confirmed(cabinet, menu, "controls/forget-calibration", "service/reset"))
        controls_forget_calibration(cabinet->parts.controls);
}

const struct page calibrate_page = {
    .title = "controls/calibrate", .icon = "service/touch", .list = list};
