// Parsers for the settings whose values are text. Each `form_X` only checks a value, for the table
// of settings; `form_parse_X` also returns it, for the code that uses the setting.
#pragma once

#include "base/error.h"
#include "base/pixel.h"

enum { SIDE_MIN_PIXELS = 64, SIDE_MAX_PIXELS = 8192, MINUTES_PER_DAY = 24 * 60 };

// All zero for "auto"; `hertz` alone is zero where none was given.
struct picture_mode {
    int width, height;
    float hertz;
    bool interlaced;
};

// Reads "auto", "1280x720" or "1280x720@60"; interlaced, "720x480i", "720x480i@60" or
// "720x480@60i".
bool form_parse_mode(const char *value, struct picture_mode *mode, struct error *error);

bool form_mode(const char *value, struct error *error);

// As a mode, without the rate.
bool form_size(const char *value, struct error *error);

// Minutes after midnight. They may run past midnight, and equal ends mean never.
struct daily_hours {
    int from, until;
};

// Reads "off", "22:00-08:00", "22-8" or "10pm to 8am".
bool form_parse_hours(const char *value, struct daily_hours *hours, struct error *error);

bool form_hours(const char *value, struct error *error);

// A time of day, such as "04:00" or "4am", and its minutes after midnight.
bool form_time(const char *value, struct error *error);
int form_minutes(const char *time);

// A name that can also be a folder's, on any file system. It may be empty.
enum { CABINET_NAME_BYTES_MAX = 48 };
bool form_cabinet_name(const char *value, struct error *error);

// A web address whose braces hold only the names of a score's fields.
bool form_url(const char *value, struct error *error);

// A colour such as "#e2001a", or "off". `form_colour_value` returns it opaque, or zero for "off".
bool form_colour(const char *value, struct error *error);
colour form_colour_value(const char *value);

// A currency's code, such as "EUR".
bool form_currency(const char *value, struct error *error);

// A sum of money. Whether it suits the currency is for `currency_parse` to say.
bool form_sum(const char *value, struct error *error);

// Returns such a sum in thousandths of the currency's whole unit. `currency` may be empty.
int64_t form_sum_thousandths(const char *value, const char *currency);

// "all", or a list of games.
bool form_games(const char *value, struct error *error);
