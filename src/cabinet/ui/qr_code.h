// Text as a QR code, for a phone to read off the screen.
#pragma once

#include "games/game.h"

struct qr_code;

// Returns NULL if the text is empty or too long.
struct qr_code *qr_code_create(const char *text);

// Takes NULL.
void qr_code_destroy(struct qr_code *code);

// Draws it on a square card.
void qr_code_draw(const struct qr_code *code, const struct stage *stage, struct rect card);

enum { QR_CAPTION_HEIGHT = 32 };

// The same, with words on a tab below the card. They begin at least `indent` from its left.
void qr_code_draw_captioned(const struct qr_code *code, const struct stage *stage, struct rect card,
                            const char *caption, float indent);
