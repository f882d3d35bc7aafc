#include "cabinet/share.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void append(struct share_message *message, const char *text, size_t count, bool escape)
{
    for (size_t i = 0; i < count; i++) {
        const unsigned char c = (unsigned char)text[i];
        const size_t length = strlen(message->chars);
        const bool plain = !escape || isalnum(c) || strchr("-._~", c);
        snprintf(message->chars + length, sizeof message->chars - length, plain ? "%c" : "%%%02X",
                 c);
    }
}

static struct text rank_text(int rank)
{
    return rank ? text_format("%d", rank) : (struct text){0};
}

// In "?text=I won #EXPO" the # is part of a value. Unescaped, it would end the query.
static bool is_hashtag_in_query(const char *url, const char *at)
{
    return *at == '#' && memchr(url, '?', at - url) &&
           (strchr(" =+,", at[-1]) || (at - url > 3 && strncmp(at - 3, "%20", 3) == 0));
}

struct share_message share_fill(const char *pattern, const struct share_fields *fields, bool is_url)
{
    const char *const start = pattern;
    const struct {
        const char *mark;
        struct text value;
    } marks[] = {
        {"{game}", text_format("%s", is_url ? fields->game : fields->title)},
        {"{score}", text_format("%d", fields->score)},
        {"{name}", text_format("%s", fields->name)},
        {"{rank}", is_url || fields->rank ? rank_text(fields->rank)
                                          : text_fill_number(fields->today, fields->rank_today)},
        {"{rank_today}", rank_text(fields->rank_today)},
        {"{code}", text_format("%s", fields->code)},
    };
    struct share_message message = {0};
    while (*pattern) {
        int i = 0;
        while (i < COUNT_OF(marks) &&
               strncasecmp(pattern, marks[i].mark, strlen(marks[i].mark)) != 0)
            i++;
        if (i < COUNT_OF(marks)) {
            append(&message, marks[i].value.chars, strlen(marks[i].value.chars), is_url);
            pattern += strlen(marks[i].mark);
        } else {
            // The operator's own punctuation stays; only what no URL may hold is escaped.
            const bool unfit =
                !isgraph((unsigned char)*pattern) || is_hashtag_in_query(start, pattern);
            append(&message, pattern, 1, is_url && unfit);
            pattern++;
        }
    }
    return message;
}

struct qr_code *share_create(const struct cabinet *cabinet, const struct share_fields *fields)
{
    const char *url = cabinet->settings.share.url.chars;
    if (!cabinet->settings.share.qr)
        return NULL;
    const bool ranked = fields->rank || fields->rank_today;
    struct share_message text;
    TEXT_COPY(text.chars,
              scene_word(cabinet, ranked ? "cabinet/share-text" : "cabinet/share-unranked"));
    // The code has a line of its own, since a score that could not be saved has none.
    if (*fields->code) {
        const char *ending = scene_word(cabinet, "cabinet/share-code");
        append(&text, "\n", 1, false);
        append(&text, ending, strlen(ending), false);
    }
    return qr_code_create(share_fill(*url ? url : text.chars, fields, *url).chars);
}
