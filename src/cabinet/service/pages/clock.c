// Setting the cabinet's date and time.
#include <time.h>

#include "cabinet/dates.h"
#include "cabinet/service/page.h"
#include "cabinet/service/word_rows.h"
#include "cabinet/wall_clock.h"

enum { FIRST_YEAR = 2027, YEARS = 73, TM_BASE_YEAR = 1900 };

struct date {
    struct tm local;
    bool edited; // until then it follows the clock
};

static int days_in_month(const struct tm *date)
{
    // Day 0 of the next month is the last of this one.
    struct tm last = {.tm_year = date->tm_year, .tm_mon = date->tm_mon + 1};
    timegm(&last);
    return last.tm_mday;
}

static void list_date(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct date *date = state;
    struct tm *local = &date->local;
    if (!date->edited)
        localtime_r(&(time_t){(time_t)cabinet->status.calendar}, local);
    local->tm_year = MAX(local->tm_year, FIRST_YEAR - TM_BASE_YEAR);
    const int days = days_in_month(local);
    local->tm_mday = MIN(local->tm_mday, days);

    const struct {
        const char *label;
        int *value;
        int low, count, shown_plus;
    } fields[] = {
        {"service/year", &local->tm_year, FIRST_YEAR - TM_BASE_YEAR, YEARS, TM_BASE_YEAR},
        {"service/month", &local->tm_mon, 0, 12, 1},
        {"service/day", &local->tm_mday, 1, days, 0},
        {"service/hour", &local->tm_hour, 0, 24, 0},
        {"service/minute", &local->tm_min, 0, 60, 0},
    };
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const int step =
            menu_stepper(menu, scene_word(cabinet, fields[i].label),
                         text_format("%02d", *fields[i].value + fields[i].shown_plus).chars);
        menu_help(menu, scene_word(cabinet, "service/clock-field-help"));
        *fields[i].value =
            fields[i].low + wrap(*fields[i].value - fields[i].low + step, fields[i].count);
        date->edited |= step != 0;
    }

    const struct text now =
        dates_moment(cabinet->parts.theme, calendar_moment(cabinet->status.calendar).date);
    if (menu_button(menu, scene_word(cabinet, "service/set-clock"), now.chars)) {
        local->tm_sec = 0;
        local->tm_isdst = -1;
        wall_clock_set(cabinet, mktime(local));
        date->edited = false;
    }
    menu_icon(menu, "service/well");
    menu_help(menu, scene_word(cabinet, "service/clock-help"));
    if (word_row_button(cabinet, menu, "service/own-clock", "", "service/machine")) {
        wall_clock_reset(cabinet);
        date->edited = false;
    }
}

const struct page clock_page = {.title = "service/clock",
                                .icon = "service/clock",
                                .state_size = sizeof(struct date),
                                .list = list_date};
