#include "cabinet/dates.h"

#include <string.h>

#include "store/model/calendar.h"

static struct text replace(struct text text, const char *mark, struct text value)
{
    const char *at = strstr(text.chars, mark);
    return at ? text_format("%.*s%s%s", (int)(at - text.chars), text.chars, value.chars,
                            at + strlen(mark))
              : text;
}

struct text dates_day(const struct theme *theme, int64_t day)
{
    struct text text =
        text_format("%s", theme_word(theme, day ? "cabinet/date" : "service/undated"));
    text = replace(text, "{year}", text_format("%04d", (int)(day / 10000)));
    text = replace(text, "{month}", text_format("%02d", (int)(day / 100 % 100)));
    return replace(text, "{day}", text_format("%02d", (int)(day % 100)));
}

struct text dates_moment(const struct theme *theme, int64_t date)
{
    const struct text local = calendar_text(date);
    const char *time = strchr(local.chars, ' ');
    return text_format("%s%s", dates_day(theme, calendar_day(date, 0)).chars, time ? time : "");
}
