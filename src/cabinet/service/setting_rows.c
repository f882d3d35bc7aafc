#include "cabinet/service/setting_rows.h"

#include <fnmatch.h>

#include "cabinet/service/keyboard.h"
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/pages/sound_output.h"
#include "cabinet/service/pick_list.h"
#include "cabinet/service/setting_words.h"
#include "settings/formats.h"

// Past these, a list or the keyboard is quicker than a stepper.
enum { STEPPED_CHOICES_MAX = 4, STEPPED_NUMBERS_MAX = 25 };

static bool is_named(const struct setting *setting, const char *pattern)
{
    return fnmatch(pattern, setting->name, FNM_EXTMATCH) == 0;
}

// Returns the context for a keyboard or a list that edits a setting.
static void *edit(struct service *service, const struct setting *setting)
{
    struct cabinet *cabinet = service_cabinet(service);
    cabinet->edited_setting = setting;
    return (void *)&cabinet->edited_setting;
}

bool setting_check_typed(const struct cabinet *cabinet, const struct setting *setting,
                         const char *text, struct text *value, struct error *error)
{
    struct settings settings = cabinet->settings;
    if (!setting_parse(setting, text, &settings, error))
        return failure(
            error, "%s",
            text_fill(scene_word(cabinet, "service/not-valid"), error->message, NULL).chars);
    *value = setting_format(setting, &settings);
    return true;
}

static bool take_typed(struct service *service, void *context, const char *text,
                       struct error *error)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct setting *setting = *(const struct setting **)context;
    struct text value;
    if (!setting_check_typed(cabinet, setting, *text ? text : setting->fallback, &value, error))
        return false;
    live_settings_set(cabinet, setting, value.chars);
    return true;
}

void setting_type_in(struct service *service, const struct setting *setting)
{
    const struct cabinet *cabinet = service_cabinet(service);
    const struct text now = setting_format(setting, &cabinet->settings);
    const bool is_number = setting->type == SETTING_NUMBER || setting->accepts == form_sum;
    const bool is_colour = is_named(setting, "*colour");
    // "auto" is to be replaced and not added to, and an empty text brings it back.
    const bool is_default = text_equal(now.chars, setting->fallback);
    keyboard_open(
        service,
        &(struct text_request){
            .title = setting_words_label(cabinet, setting),
            .help = setting_words_help(cabinet, setting),
            .text = is_default || (is_colour && *now.chars != '#') ? "" : now.chars,
            .placeholder = setting_words_value_of(cabinet, setting, setting->fallback).chars,
            .keys = is_number   ? KEYS_NUMBER
                    : is_colour ? KEYS_COLOUR
                                : KEYS_TEXT,
            .take = take_typed,
            .context = edit(service, setting),
        });
}

static bool give_choice(const struct cabinet *cabinet, void *context, int index, struct pick *pick)
{
    const struct setting *setting = *(const struct setting **)context;
    if (!setting->choices[index])
        return false;
    pick->value = text_format("%s", setting->choices[index]);
    pick->label = setting_words_value_of(cabinet, setting, setting->choices[index]);
    return true;
}

static void take_choice(struct service *service, void *context, const char *value)
{
    live_settings_set(service_cabinet(service), *(const struct setting **)context, value);
}

static void open_choices(struct service *service, const struct setting *setting)
{
    const struct cabinet *cabinet = service_cabinet(service);
    pick_list_open(service, &(struct pick_request){
                                .title = setting_words_label(cabinet, setting),
                                .help = setting_words_help(cabinet, setting),
                                .in_force = setting_format(setting, &cabinet->settings).chars,
                                .source = give_choice,
                                .take = take_choice,
                                .context = edit(service, setting),
                            });
}

static void open_outputs(struct service *service, const struct setting *setting)
{
    (void)setting;
    service_open(service, &sound_output_page);
}

static int count_choices(const struct setting *setting)
{
    int count = 0;
    while (setting->choices[count])
        count++;
    return count;
}

// Returns what opens the setting's own page, or NULL if it is changed in its row.
static setting_opener *opener_of(const struct setting *setting)
{
    static const struct {
        const char *names;
        setting_opener *open;
    } pages[] = {
        {"game.enabled", games_page_open},
        {"theme.dir", themes_page_open},
        {"audio.device", open_outputs},
        {"event.*_hours", hours_page_open},
        {"@(lamps.*|tickets.motor)", lamp_page_open},
        {"@(display.!(frame_delay)|controls.touch_mounting)", trial_page_open},
    };
    for (int i = 0; i < COUNT_OF(pages); i++)
        if (is_named(setting, pages[i].names))
            return pages[i].open;
    if (setting->type == SETTING_NUMBER)
        return (setting->max - setting->min) / setting->step > STEPPED_NUMBERS_MAX ? setting_type_in
                                                                                   : NULL;
    if (setting->type == SETTING_TEXT)
        return setting->accepts == form_time ? NULL : setting_type_in;
    return count_choices(setting) > STEPPED_CHOICES_MAX ? open_choices : NULL;
}

// Returns the name of the word that says why a setting cannot be changed, or NULL if it can.
static const char *why_fixed(const struct cabinet *cabinet, const struct setting *setting)
{
    if (setting == SETTING(cabinet.ask_for_pin) && cabinet->settings.coins.mode == COINS_PAID)
        return "service/pin-needed";
    return config_is_overridden(cabinet->parts.config, setting) ? "service/overridden" : NULL;
}

static struct text value_words(const struct cabinet *cabinet, const struct setting *setting)
{
    if (setting == SETTING(audio.device))
        return sound_output_label(cabinet);
    if (setting == SETTING(cabinet.name))
        return books_cabinet_name(ledger_books(cabinet->parts.ledger));
    if (setting == SETTING(cabinet.ask_for_pin) && cabinet->settings.coins.mode == COINS_PAID)
        return setting_words_value_of(cabinet, setting, "on");
    return setting_words_value_in(cabinet, setting, &cabinet->settings);
}

void setting_row(struct service *service, struct menu *menu, const struct setting *setting)
{
    struct cabinet *cabinet = service_cabinet(service);
    const char *label = setting_words_label(cabinet, setting), *fixed = why_fixed(cabinet, setting);
    const struct text now = setting_format(setting, &cabinet->settings);
    const struct text value = value_words(cabinet, setting);
    setting_opener *open = opener_of(setting);
    if (fixed) {
        menu_note(menu, label, value.chars);
    } else if (open) {
        if (menu_link(menu, label, value.chars))
            open(service, setting);
    } else if (setting->type == SETTING_SWITCH) {
        const bool on = text_equal(now.chars, "on");
        if (menu_switch(menu, label, on))
            live_settings_set(cabinet, setting, on ? "off" : "on");
    } else {
        const int step = menu_stepper(menu, label, value.chars);
        if (step)
            live_settings_set(cabinet, setting,
                              setting->accepts == form_time
                                  ? hours_step(form_minutes(now.chars), step).chars
                                  : setting_step(setting, &cabinet->settings, step).chars);
    }
    menu_help(menu, fixed ? scene_word(cabinet, fixed) : setting_words_help(cabinet, setting));
}
