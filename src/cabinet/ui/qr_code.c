#include "cabinet/ui/qr_code.h"

#include <ctype.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

#include "cabinet/ui/widgets.h"

enum { QUIET_MODULES = 4, ECI_UTF8 = 26 };

struct qr_code {
    QRcode *modules;
};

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

struct qr_code *qr_code_create(const char *text)
{
    QRcode *modules = encode(text);
    if (!modules)
        return NULL;
    struct qr_code *code = allocate(1, sizeof *code);
    code->modules = modules;
    return code;
}

void qr_code_destroy(struct qr_code *code)
{
    if (code)
        QRcode_free(code->modules);
    free(code);
}

void qr_code_draw(const struct qr_code *code, const struct stage *stage, struct rect card)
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

void qr_code_draw_captioned(const struct qr_code *code, const struct stage *stage, struct rect card,
                            const char *caption, float indent)
{
    hud_box(stage, (struct rect){card.x, card.y, card.width, card.height + QR_CAPTION_HEIGHT},
            "kit/board");
    qr_code_draw(code, stage, card);
    widget_label(stage, caption, vec_add(rect_point(card, 0.5f, 1), vec(indent / 2, 11)), 11,
                 "kit/paper", ALIGN_CENTRE, card.width - 20 - indent);
}
