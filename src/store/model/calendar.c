#include "store/model/calendar.h"

#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "base/hash.h"

enum { ZONE_BYTES_MAX = 1 << 20 };

// The start of 2025, which is before this program was written, and of 2200.
static const int64_t earliest_date = 1735689600, latest_date = 7258118400;

static bool local_time(int64_t seconds, struct tm *local)
{
    const time_t time = (time_t)seconds;
    return seconds >= earliest_date && seconds < latest_date && localtime_r(&time, local);
}

struct calendar_moment calendar_moment(int64_t seconds)
{
    struct tm local;
    if (!local_time(seconds, &local))
        return (struct calendar_moment){.hour = -1};
    return (struct calendar_moment){seconds, local.tm_hour};
}

static int64_t day_of(const struct tm *date)
{
    return (date->tm_year + 1900) * 10000 + (date->tm_mon + 1) * 100 + date->tm_mday;
}

int64_t calendar_day(int64_t seconds, int day_starts)
{
    struct tm local;
    if (!local_time(seconds, &local))
        return 0;
    return calendar_add_days(day_of(&local),
                             local.tm_hour * 60 + local.tm_min < day_starts ? -1 : 0);
}

int64_t calendar_add_days(int64_t day, int days)
{
    struct tm date = {.tm_year = (int)(day / 10000) - 1900,
                      .tm_mon = (int)(day / 100 % 100) - 1,
                      .tm_mday = (int)(day % 100) + days};
    timegm(&date); // carries into the month and the year
    return day_of(&date);
}

struct text calendar_day_text(int64_t day)
{
    if (day <= 0)
        return (struct text){""};
    return text_format("%04d-%02d-%02d", (int)(day / 10000), (int)(day / 100 % 100),
                       (int)(day % 100));
}

int64_t calendar_parse_day(const char *text)
{
    struct tm date = {0};
    const char *end = strptime(text, "%Y-%m-%d", &date);
    if (!end || *end || date.tm_year < 0)
        return 0;
    return calendar_add_days(day_of(&date), 0) == day_of(&date) ? day_of(&date) : 0;
}

struct text calendar_text(int64_t date)
{
    struct text text = {""};
    struct tm local;
    if (local_time(date, &local))
        strftime(text.chars, sizeof text.chars, "%Y-%m-%d %H:%M", &local);
    return text;
}

// tzset reads the file while holding a lock that every use of local time needs. Reading it here
// first leaves it in the page cache, so no other thread waits on the disk.
void calendar_follow_zone(uint64_t *known)
{
    struct error error;
    size_t size;
    char *zone = file_read("/etc/localtime", ZONE_BYTES_MAX, &size, &error);
    const uint64_t hash = zone ? hash_bytes(0, zone, size) : 0;
    free(zone);
    if (hash != *known)
        tzset();
    *known = hash;
}
