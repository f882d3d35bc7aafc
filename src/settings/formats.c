#include "settings/formats.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/colour_space.h"
#include "base/text.h"
#include "games/list.h"
#include "types/currency.h"

// Steps past `word` and the spaces around it, if it comes next.
static bool take(char **cursor, const char *word)
{
    *cursor += strspn(*cursor, " ");
    if (strncasecmp(*cursor, word, strlen(word)) != 0)
        return false;
    *cursor += strlen(word);
    *cursor += strspn(*cursor, " ");
    return true;
}

static bool is_side(long pixels)
{
    return pixels >= SIDE_MIN_PIXELS && pixels <= SIDE_MAX_PIXELS;
}

bool form_parse_mode(const char *value, struct picture_mode *mode, struct error *error)
{
    *mode = (struct picture_mode){0};
    if (strcasecmp(value, "auto") == 0)
        return true;

    char *cursor;
    const long width = strtol(value, &cursor, 10);
    const bool crossed = take(&cursor, "x") || take(&cursor, "×") || take(&cursor, "*");
    const long height = strtol(cursor, &cursor, 10);
    bool interlaced = take(&cursor, "i");
    const bool rated = take(&cursor, "@");
    const float hertz = rated ? strtof(cursor, &cursor) : 0;
    take(&cursor, "hz");
    interlaced = interlaced || take(&cursor, "i");
    if (!crossed || *cursor || (rated && !(hertz >= 1 && hertz <= 1000)))
        return failure(error, "\"%s\" is not a size such as 1280x720", value);
    if (!is_side(width) || !is_side(height))
        return failure(error, "\"%s\": each side must be from %d to %d pixels", value,
                       SIDE_MIN_PIXELS, SIDE_MAX_PIXELS);
    *mode = (struct picture_mode){(int)width, (int)height, hertz, interlaced};
    return true;
}

bool form_mode(const char *value, struct error *error)
{
    struct picture_mode mode;
    return form_parse_mode(value, &mode, error);
}

bool form_size(const char *value, struct error *error)
{
    if (strchr(value, '@'))
        return failure(error, "\"%s\" has a rate; give only the size, such as 1280x720", value);
    struct picture_mode mode;
    return form_parse_mode(value, &mode, error) &&
           (!mode.interlaced || failure(error, "\"%s\" is not a size such as 1280x720", value));
}

static bool take_time(char **cursor, int *minutes)
{
    const bool digit = isdigit((unsigned char)**cursor);
    long hour = strtol(*cursor, cursor, 10);
    const long minute = take(cursor, ":") || take(cursor, ".") ? strtol(*cursor, cursor, 10) : 0;
    const bool evening = take(cursor, "pm");
    if (evening || take(cursor, "am"))
        hour = hour > 12 ? -1 : hour % 12 + (evening ? 12 : 0);
    if (!digit || hour < 0 || hour > 24 || minute < 0 || minute > (hour == 24 ? 0 : 59))
        return false;
    *minutes = (int)(hour * 60 + minute) % MINUTES_PER_DAY;
    return true;
}

bool form_parse_hours(const char *value, struct daily_hours *hours, struct error *error)
{
    *hours = (struct daily_hours){0};
    if (strcasecmp(value, "off") == 0)
        return true;
    struct text copy = text_format("%s", value);
    char *cursor = copy.chars;
    return (take_time(&cursor, &hours->from) &&
            (take(&cursor, "-") || take(&cursor, "–") || take(&cursor, "to")) &&
            take_time(&cursor, &hours->until) && !*cursor) ||
           failure(error, "\"%s\" is not hours such as 22:00-08:00, or off", value);
}

bool form_hours(const char *value, struct error *error)
{
    struct daily_hours hours;
    return form_parse_hours(value, &hours, error);
}

static bool parse_time(const char *value, int *minutes)
{
    struct text copy = text_format("%s", value);
    char *cursor = copy.chars;
    return take_time(&cursor, minutes) && !*cursor;
}

bool form_time(const char *value, struct error *error)
{
    return parse_time(value, &(int){0}) ||
           failure(error, "\"%s\" is not a time such as 04:00", value);
}

int form_minutes(const char *time)
{
    int minutes = 0;
    parse_time(time, &minutes);
    return minutes;
}

bool form_cabinet_name(const char *value, struct error *error)
{
    if (strlen(value) > CABINET_NAME_BYTES_MAX)
        return failure(error, "a name has at most %d bytes", CABINET_NAME_BYTES_MAX);
    return (*value != '.' && !strpbrk(value, "/\\:*?\"<>|\t") && text_is_utf8(value)) ||
           failure(error, "\"%s\" cannot be a folder's name; use letters, digits and hyphens",
                   value);
}

bool form_url(const char *value, struct error *error)
{
    struct text copy = text_format("%s", value);
    char *cursor = copy.chars;
    if (!take(&cursor, "https://") && !take(&cursor, "http://"))
        return failure(error, "\"%s\" does not begin with https://", value);
    while ((cursor = strchr(cursor, '{')))
        if (!take(&cursor, "{game}") && !take(&cursor, "{score}") && !take(&cursor, "{name}") &&
            !take(&cursor, "{rank}") && !take(&cursor, "{rank_today}") && !take(&cursor, "{code}"))
            return failure(
                error, "\"%.*s\" is not {game}, {score}, {name}, {rank}, {rank_today} or {code}",
                (int)strcspn(cursor, "}") + 1, cursor);
    return true;
}

colour form_colour_value(const char *value)
{
    colour parsed = 0;
    return colour_parse(value, &parsed) ? parsed | 0xff000000 : 0;
}

bool form_colour(const char *value, struct error *error)
{
    return strcasecmp(value, "off") == 0 || form_colour_value(value) ||
           failure(error, "\"%s\" is not a colour such as #e2001a, or off", value);
}

bool form_currency(const char *value, struct error *error)
{
    return currency_find(value) ||
           failure(error, "\"%s\" is not a currency's code, such as EUR, USD or JPY", value);
}

bool form_sum(const char *value, struct error *error)
{
    return currency_parse_thousandths(value, &(int64_t){0}, error);
}

// The currency's own reading comes first: "1.000" is a thousand yen.
int64_t form_sum_thousandths(const char *value, const char *currency)
{
    struct error error;
    int64_t units = 0;
    if (currency_parse(currency, value, &units, &error))
        return units * 1000 / currency_scale(currency);
    currency_parse_thousandths(value, &units, &error);
    return units;
}

bool form_games(const char *value, struct error *error)
{
    unsigned set;
    return games_parse_set(value, &set, error);
}
