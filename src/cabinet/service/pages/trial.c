// Trying a change to the picture or to touch, which undoes itself if nobody can see to keep it.
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/setting_words.h"

enum { TRIAL_TICKS = 15 * TICKS_PER_SECOND };

// Undo comes first, so that presses made blind keep nothing.
static void list_question(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const int left = (int)(*(const int64_t *)state - cabinet->ticks);
    menu_message(menu, text_fill_number(scene_word(cabinet, "service/trial-countdown"),
                                        (left - 1) / TICKS_PER_SECOND + 1)
                           .chars);
    if (menu_button(menu, scene_word(cabinet, "service/trial-undo"), "") || left <= 0)
        service_close(service);
    menu_icon(menu, "service/restart");
    menu_help(menu, scene_word(cabinet, "service/trial-help"));
    if (menu_button(menu, scene_word(cabinet, "service/trial-keep"), "")) {
        live_settings_end_trial(cabinet, true);
        service_close(service);
    }
    menu_icon(menu, "service/well");
    menu_help(menu, scene_word(cabinet, "service/trial-help"));
}

static void leave_question(struct service *service, void *state)
{
    (void)state;
    live_settings_end_trial(service_cabinet(service), false);
}

static const struct page question_page = {.title = "service/trial",
                                          .state_size = sizeof(int64_t),
                                          .list = list_question,
                                          .leave = leave_question};

// Returns one of the values that a setting can be tried at, or nothing past the last.
static struct text value_to_try(const struct cabinet *cabinet, const struct setting *setting,
                                int index)
{
    static const struct screen_choices canvases = {{"1920x1080", "1280x720", "960x540", "640x360"},
                                                   4};
    if (setting->choices)
        return text_format("%s", setting->choices[index] ? setting->choices[index] : "");
    if (setting->type == SETTING_NUMBER)
        return setting->min + index <= setting->max ? text_format("%d", setting->min + index)
                                                    : (struct text){0};
    if (index == 0)
        return text_format("%s", setting->fallback);
    const struct screen_list *screens = &cabinet->status.screens;
    if (setting == SETTING(display.connector))
        return text_format("%s", index <= screens->count ? screens->items[index - 1].id : "");
    const struct screen_choices *choices =
        setting == SETTING(display.mode) ? &cabinet->status.modes : &canvases;
    return text_format("%s", index <= choices->count ? choices->names[index - 1] : "");
}

bool trial_list_values(struct service *service, struct menu *menu, const struct setting *setting)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct text now = setting_format(setting, &cabinet->settings);
    bool confirmed = false;
    struct text value;
    for (int i = 0; *(value = value_to_try(cabinet, setting, i)).chars; i++) {
        const bool in_force = text_equal(value.chars, now.chars);
        const bool chosen = menu_option(
            menu, setting_words_value_of(cabinet, setting, value.chars).chars, "", in_force);
        menu_help(menu, scene_word(cabinet, "service/trial-help"));
        confirmed |= chosen && in_force;
        if (chosen && !in_force) {
            live_settings_try(cabinet, setting, value.chars);
            *(int64_t *)service_open(service, &question_page) = cabinet->ticks + TRIAL_TICKS;
        }
    }
    return confirmed;
}

struct tried_setting {
    const struct setting *setting;
};

static void list_values(struct service *service, void *state, struct menu *menu)
{
    const struct setting *setting = ((const struct tried_setting *)state)->setting;
    menu->title = setting_words_label(service_cabinet(service), setting);
    if (trial_list_values(service, menu, setting))
        service_close(service);
}

static const struct page values_page = {.state_size = sizeof(struct tried_setting),
                                        .list = list_values};

void trial_page_open(struct service *service, const struct setting *setting)
{
    ((struct tried_setting *)service_open(service, &values_page))->setting = setting;
}
