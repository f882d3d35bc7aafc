// A span of hours in each day, or none.
#include "cabinet/service/pages/setting_pages.h"
#include "cabinet/service/setting_words.h"
#include "settings/formats.h"

enum { STEP_MINUTES = 30 };

struct edited_hours {
    const struct setting *setting;
};

struct text hours_step(int minutes, int step)
{
    const int rounded = (minutes + (step < 0 ? STEP_MINUTES - 1 : 0)) / STEP_MINUTES + step;
    const int moved = step ? wrap(rounded * STEP_MINUTES, MINUTES_PER_DAY) : minutes;
    return text_format("%02d:%02d", moved / 60, moved % 60);
}

static void list_hours(struct service *service, void *state, struct menu *menu)
{
    const struct setting *setting = ((const struct edited_hours *)state)->setting;
    struct cabinet *cabinet = service_cabinet(service);
    const char *help = setting_words_help(cabinet, setting);
    struct daily_hours hours = {0};
    struct error error;
    form_parse_hours(setting_format(setting, &cabinet->settings).chars, &hours, &error);
    const bool on = hours.from != hours.until;
    menu->title = setting_words_label(cabinet, setting);
    if (menu_switch(menu, scene_word(cabinet, "service/every-day"), on))
        live_settings_set(cabinet, setting, on ? "off" : "22:00-08:00");
    menu_help(menu, help);
    if (!on)
        return;

    const int ends[] = {hours.from, hours.until};
    struct text times[2];
    bool stepped = false;
    for (int end = 0; end < 2; end++) {
        const int step =
            menu_stepper(menu, scene_word(cabinet, end ? "service/to" : "service/from"),
                         hours_step(ends[end], 0).chars);
        menu_help(menu, help);
        times[end] = hours_step(ends[end], step);
        // Equal ends would mean never, so one steps over the other.
        if (form_minutes(times[end].chars) == ends[!end])
            times[end] = hours_step(ends[!end], step);
        stepped |= step != 0;
    }
    if (stepped)
        live_settings_set(cabinet, setting,
                          text_format("%s-%s", times[0].chars, times[1].chars).chars);
}

static const struct page hours_page = {.state_size = sizeof(struct edited_hours),
                                       .list = list_hours};

void hours_page_open(struct service *service, const struct setting *setting)
{
    ((struct edited_hours *)service_open(service, &hours_page))->setting = setting;
}
