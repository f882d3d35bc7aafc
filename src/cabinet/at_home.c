#include "cabinet/at_home.h"

#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/ui/widgets.h"

enum { VOLUME_STEP = 10, VOLUME_MAX = 100, SHOWN_TICKS = 2 * TICKS_PER_SECOND, LEAVE_TICKS = 12 };

bool at_home(const struct cabinet *cabinet)
{
    return !credits_are_needed(cabinet) &&
           (!cabinet->status.under_unit || cabinet->settings.controls.at_home);
}

static void announce(struct cabinet *cabinet)
{
    scene_sound(cabinet, "cabinet/move");
    scene_log(cabinet,
              (struct log_event){LOG_VOLUME, .number = cabinet->volume_keys.muted
                                                           ? 0
                                                           : cabinet->settings.audio.volume});
}

void at_home_step_volume(struct cabinet *cabinet, int steps)
{
    const int volume = CLAMP(cabinet->settings.audio.volume + steps * VOLUME_STEP, 0, VOLUME_MAX);
    if (!config_is_overridden(cabinet->parts.config, SETTING(audio.volume)))
        live_settings_set(cabinet, SETTING(audio.volume), text_format("%d", volume).chars);
    cabinet->volume_keys.muted = false;
    announce(cabinet);
}

void at_home_tick(struct cabinet *cabinet, const struct input_frame *input)
{
    struct volume_keys *keys = &cabinet->volume_keys;
    if (!at_home(cabinet)) {
        *keys = (struct volume_keys){0};
        return;
    }
    keys->shown_ticks =
        input->volume_steps || input->mute ? SHOWN_TICKS : MAX(0, keys->shown_ticks - 1);
    if (input->volume_steps) {
        at_home_step_volume(cabinet, input->volume_steps);
    } else if (input->mute) {
        keys->muted = !keys->muted;
        announce(cabinet);
    }
}

void at_home_draw_volume(const struct cabinet *cabinet, const struct stage *stage, struct rect area)
{
    enum { BARS = VOLUME_MAX / VOLUME_STEP };
    const int volume = cabinet->settings.audio.volume;
    const bool silent = cabinet->volume_keys.muted || volume == 0;
    const float left = area.x + 46, pitch = (area.width - 46) / BARS;
    draw_sprite(&stage->view, silent ? "cabinet/speaker-off" : "cabinet/speaker",
                vec(area.x + 18, rect_centre(area).y));
    for (int i = 0; i < BARS; i++) {
        const float height = roundf(lerp(10, area.height, (float)i / (BARS - 1)));
        const char *fill = i * VOLUME_STEP >= volume ? "kit/ink" : silent ? "kit/dim" : "kit/gold";
        draw_round_rect(&stage->view,
                        (struct rect){left + pitch * (float)i, area.y + area.height - height,
                                      pitch - 4, height},
                        4, theme_colour(stage->theme, fill));
    }
}

void at_home_draw(const struct cabinet *cabinet, const struct stage *stage)
{
    const int left = cabinet->volume_keys.shown_ticks;
    if (!left)
        return;
    // At the bottom, where it hides no score.
    const float y = stage->view.bounds.height -
                    lerp(-40, 44, ease_out((float)MIN(left, LEAVE_TICKS) / LEAVE_TICKS));
    const struct rect board = rect_around(vec(stage->view.bounds.width / 2, y), 280, 64);
    hud_box(stage, board, "kit/board");
    at_home_draw_volume(cabinet, stage,
                        (struct rect){board.x + 16, board.y + 13, board.width - 30, 32});
}
