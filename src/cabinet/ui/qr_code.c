#include "cabinet/ui/qr_code.h"

#include <ctype.h>
#include <qrencode.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/ui/widgets.h"

enum { QUIET_MODULES = 4, ECI_UTF8 = 26 };

struct share_code {
    QRcode *modules;
};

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

// Unless a code names its encoding, readers guess. ASCII goes unmarked, which any of them reads.
static QRcode *encode(const char *text)
{
    QRinput *input = QRinput_new2(0, QR_ECLEVEL_L);
    const char *next = text;
    while (*next && isascii(*next))
        next++;
    if (*next)
        QRinput_appendECIheader(input, ECI_UTF8);
    const int failed =
        QRinput_append(input, QR_MODE_8, (int)strlen(text), (const unsigned char *)text);
    QRcode *modules = failed ? NULL : QRcode_encodeInput(input);
    QRinput_free(input);
    return modules;
}

struct share_code *share_create(const struct cabinet *cabinet, const struct share_fields *fields)
{
    const char *url = cabinet->settings.share.url.chars;
    if (!cabinet->settings.share.qr)
        return NULL;
    const struct share_message message =
        share_fill(*url ? url : scene_word(cabinet, "cabinet/share-text"), fields, *url);
    QRcode *modules = encode(message.chars);
    if (!modules)
        return NULL;
    struct share_code *code = allocate(1, sizeof *code);
    code->modules = modules;
    return code;
}

void share_destroy(struct share_code *code)
{
    if (code)
        QRcode_free(code->modules);
    free(code);
}

void share_draw(const struct share_code *code, const struct stage *stage, struct rect card)
{
    // Plain black on white in whole pixels, whatever the theme, so that any camera reads it.
    const colour dark = 0xff000000;
    const struct view *view = &stage->view;
    const int side = code->modules->width;
    const float pixels = floorf((card.width - 6) * view->scale / (side + 2 * QUIET_MODULES));
    const float module = fmaxf(1, pixels) / view->scale;
    const struct rect area = rect_around(rect_centre(card), side * module, side * module);
    draw_round_rect(view, card, 14, theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(view, rect_grow(card, -3), 11, COLOUR_WHITE);
    for (int y = 0; y < side; y++) {
        const unsigned char *row = code->modules->data + y * side;
        for (int x = 0, run = 0; x <= side; x++) {
            const bool set = x < side && row[x] & 1;
            if (run && !set)
                draw_rect(view,
                          (struct rect){area.x + (x - run) * module, area.y + y * module,
                                        run * module, module},
                          dark);
            run = set ? run + 1 : 0;
        }
    }
}
