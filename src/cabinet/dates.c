#include "cabinet/dates.h"

#include <string.h>

#include "cabinet/placeholders.h"
#include "store/model/calendar.h"

struct text dates_day(const struct theme *theme, int64_t day)
{
    const struct text year = text_format("%04d", (int)(day / 10000));
    const struct text month = text_format("%02d", (int)(day / 100 % 100));
    const struct text day_of_month = text_format("%02d", (int)(day % 100));
    const struct placeholder parts[] = {
        {"{year}", year.chars}, {"{month}", month.chars}, {"{day}", day_of_month.chars}};
    const char *pattern = theme_word(theme, day ? "cabinet/date" : "service/undated");
    return text_format("%s", placeholders_fill(pattern, parts, COUNT_OF(parts)).chars);
}

struct text dates_moment(const struct theme *theme, int64_t date)
{
    const struct text local = calendar_text(date);
    const char *time = strchr(local.chars, ' ');
    return text_format("%s%s", dates_day(theme, calendar_day(date, 0)).chars, time ? time : "");
}
