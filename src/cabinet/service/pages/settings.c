// The settings, a page for each section, built from their table.
#include "cabinet/game_assets.h"
#include "cabinet/service/page.h"
#include "cabinet/service/pages/sound_output.h"
#include "cabinet/service/setting_words.h"
#include "settings/formats.h"

enum { TRIAL_TICKS = 15 * TICKS_PER_SECOND };

static void list_trial(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const int left = (int)(*(const int64_t *)state - cabinet->ticks);
    const struct text seconds = text_format("%d", left / TICKS_PER_SECOND + 1);
    if (menu_button(menu, scene_word(cabinet, "service/trial-undo"), seconds.chars) || left <= 0)
        service_close(service);
    if (menu_button(menu, scene_word(cabinet, "service/trial-keep"), "")) {
        live_settings_end_trial(cabinet, true);
        service_close(service);
    }
}

static void leave_trial(struct service *service, void *state)
{
    (void)state;
    live_settings_end_trial(service_cabinet(service), false);
}

static const struct page trial_page = {.title = "service/trial",
                                       .state_size = sizeof(int64_t),
                                       .list = list_trial,
                                       .leave = leave_trial};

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

struct chosen_setting {
    const struct setting *setting;
};

static void list_values(struct service *service, void *state, struct menu *menu)
{
    const struct setting *setting = ((const struct chosen_setting *)state)->setting;
    struct cabinet *cabinet = service_cabinet(service);
    const struct text now = setting_format(setting, &cabinet->settings);
    menu->title = setting_words_label(cabinet, setting);
    struct text value;
    for (int i = 0; *(value = value_to_try(cabinet, setting, i)).chars; i++) {
        const bool in_use = text_equal(value.chars, now.chars);
        if (menu_button(menu, setting_words_value(cabinet, value.chars).chars,
                        in_use ? scene_word(cabinet, "service/in-use") : "") &&
            !in_use) {
            live_settings_try(cabinet, setting, value.chars);
            *(int64_t *)service_open(service, &trial_page) = cabinet->ticks + TRIAL_TICKS;
        }
        menu_help(menu, scene_word(cabinet, "service/trial-help"));
    }
}

static const struct page values_page = {
    .title = "service/settings", .state_size = sizeof(struct chosen_setting), .list = list_values};

static void list_games(struct cabinet *cabinet, const struct setting *setting, struct menu *menu)
{
    unsigned enabled = 0;
    struct error error;
    games_parse_set(cabinet->settings.game.enabled.chars, &enabled, &error);
    for (int i = 0; i < games_count(); i++) {
        const unsigned toggled = enabled ^ 1u << i;
        if (menu_stepper(menu, scene_word(cabinet, game_asset(games_at(i), "title").chars),
                         setting_words_value(cabinet, enabled >> i & 1 ? "on" : "off").chars) &&
            toggled)
            live_settings_set(cabinet, setting, games_names(toggled).chars);
        menu_help(menu, scene_word(cabinet, "service/games-help"));
    }
}

// Other hours can be written in the file.
static const char *step_hours(const char *now, int step)
{
    static const char *const hours[] = {"off",         "18:00-08:00", "20:00-08:00", "22:00-06:00",
                                        "22:00-08:00", "22:00-10:00", "00:00-08:00", "02:00-10:00"};
    int index = COUNT_OF(hours) - 1;
    while (index > 0 && !text_equal(hours[index], now))
        index--;
    return hours[wrap(index + step, COUNT_OF(hours))];
}

static bool could_lock_out(const struct setting *setting)
{
    return setting == SETTING(controls.touch_mounting) ||
           (text_equal(setting_section(setting).chars, "display") &&
            setting != SETTING(display.frame_delay));
}

static void list_setting(struct service *service, const struct setting *setting, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const char *label = setting_words_label(cabinet, setting);
    const struct text value =
        setting_words_value(cabinet, setting_format(setting, &cabinet->settings).chars);
    const char *note = "";
    if (config_is_overridden(cabinet->parts.config, setting)) {
        menu_note(menu, label, value.chars);
        note = scene_word(cabinet, "service/overridden");
    } else if (setting == SETTING(game.enabled)) {
        list_games(cabinet, setting, menu);
        return;
    } else if (setting == SETTING(audio.device)) {
        if (menu_button(menu, label, sound_output_label(cabinet).chars))
            service_open(service, &sound_output_page);
        menu_help(menu, scene_word(cabinet, "service/output-link-help"));
        return;
    } else if (could_lock_out(setting)) {
        if (menu_button(menu, label, value.chars))
            ((struct chosen_setting *)service_open(service, &values_page))->setting = setting;
    } else if (setting->accepts == form_hours) {
        const int step = menu_stepper(menu, label, value.chars);
        if (step)
            live_settings_set(cabinet, setting,
                              step_hours(setting_format(setting, &cabinet->settings).chars, step));
    } else if (setting->accepts == form_time) {
        const int hour = form_minutes(setting_format(setting, &cabinet->settings).chars) / 60;
        const int step = menu_stepper(menu, label, value.chars);
        if (step)
            live_settings_set(cabinet, setting,
                              text_format("%02d:00", wrap(hour + step, 24)).chars);
    } else if (setting->type == SETTING_TEXT) {
        menu_note(menu, label, value.chars);
        note = scene_word(cabinet, "service/in-the-file");
    } else {
        const int step = menu_stepper(menu, label, value.chars);
        if (step)
            live_settings_set(cabinet, setting,
                              setting_step(setting, &cabinet->settings, step).chars);
    }
    menu_help(menu, text_format("%s %s", setting_words_help(cabinet, setting), note).chars);
}

static const char *section_title(const struct cabinet *cabinet, const char *section)
{
    // A game's own section needs no word: it has the game's title.
    const struct text name = text_format("service/section-%s", section);
    const char *title = theme_find_word(cabinet->parts.theme, name.chars);
    return title ? title : scene_word(cabinet, text_format("%s/title", section).chars);
}

static void list_section(struct service *service, void *state, struct menu *menu)
{
    const struct text *section = state;
    menu->title = section_title(service_cabinet(service), section->chars);
    for (int i = 0; i < settings_count(); i++)
        if (text_equal(setting_section(settings_at(i)).chars, section->chars))
            list_setting(service, settings_at(i), menu);
}

static const struct page section_page = {
    .title = "service/settings", .state_size = sizeof(struct text), .list = list_section};

static void list_sections(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    for (int i = 0; i < settings_count(); i++) {
        const struct text section = setting_section(settings_at(i));
        if (i > 0 && text_equal(section.chars, setting_section(settings_at(i - 1)).chars))
            continue;
        if (text_equal(section.chars, "coins"))
            service_link(service, menu, &prices_page);
        else if (text_equal(section.chars, "brand"))
            service_link(service, menu, &brand_page);
        else if (menu_button(menu, section_title(service_cabinet(service), section.chars), ""))
            *(struct text *)service_open(service, &section_page) = section;
    }
}

const struct page sections_page = {.title = "service/settings", .list = list_sections};
