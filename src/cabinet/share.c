#include "cabinet/share.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Says whether a URL must have the byte at `at` of a text in percent-encoding.
typedef bool escape_test(const char *text, const char *at);

static bool is_unfit_in_value(const char *value, const char *at)
{
    (void)value;
    return !isalnum((unsigned char)*at) && !strchr("-._~", *at);
}

// In "?text=I won #EXPO" the # is part of a value. Unescaped, it would end the query.
static bool is_hashtag_in_query(const char *url, const char *at)
{
    return *at == '#' && memchr(url, '?', at - url) &&
           (strchr(" =+,", at[-1]) || (at - url > 3 && strncmp(at - 3, "%20", 3) == 0));
}

// The operator's own punctuation stays.
static bool is_unfit_in_url(const char *url, const char *at)
{
    return !isgraph((unsigned char)*at) || is_hashtag_in_query(url, at);
}

static struct filled_text percent_encoded(const char *text, escape_test *is_unfit)
{
    struct filled_text encoded = {0};
    char *end = encoded.chars;
    for (const char *at = text; *at && end + sizeof "%FF" <= encoded.chars + sizeof encoded.chars;
         at++)
        end +=
            snprintf(end, sizeof "%FF", is_unfit(text, at) ? "%%%02X" : "%c", (unsigned char)*at);
    return encoded;
}

static struct text rank_text(int rank)
{
    return rank ? text_format("%d", rank) : (struct text){0};
}

struct filled_text share_fill(const char *pattern, const struct share_fields *fields, bool is_url)
{
    const struct text score = text_format("%d", fields->score);
    const struct text rank = is_url || fields->rank
                                 ? rank_text(fields->rank)
                                 : text_fill_number(fields->today, fields->rank_today);
    const struct text rank_today = rank_text(fields->rank_today);
    struct placeholder values[] = {
        {"{game}", is_url ? fields->game : fields->title},
        {"{score}", score.chars},
        {"{name}", fields->name},
        {"{rank}", rank.chars},
        {"{rank_today}", rank_today.chars},
        {"{code}", fields->code},
    };
    if (!is_url)
        return placeholders_fill(pattern, values, COUNT_OF(values));

    struct filled_text encoded[COUNT_OF(values)];
    for (int i = 0; i < COUNT_OF(values); i++) {
        encoded[i] = percent_encoded(values[i].value, is_unfit_in_value);
        values[i].value = encoded[i].chars;
    }
    return placeholders_fill(percent_encoded(pattern, is_unfit_in_url).chars, values,
                             COUNT_OF(values));
}

struct qr_code *share_create(const struct cabinet *cabinet, const struct share_fields *fields)
{
    const char *url = cabinet->settings.share.url.chars;
    if (!cabinet->settings.share.qr)
        return NULL;
    const bool ranked = fields->rank || fields->rank_today;
    // The code has a line of its own, since a score that could not be saved has none.
    char message[2 * sizeof(struct text)];
    snprintf(message, sizeof message, "%s%s%s",
             scene_word(cabinet, ranked ? "cabinet/share-text" : "cabinet/share-unranked"),
             *fields->code ? "\n" : "",
             *fields->code ? scene_word(cabinet, "cabinet/share-code") : "");
    return qr_code_create(share_fill(*url ? url : message, fields, *url).chars);
}
