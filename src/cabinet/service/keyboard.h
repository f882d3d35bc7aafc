// A page for entering a text: by touch, by stick, with one button, or on a real keyboard.
#pragma once

#include "cabinet/service/page.h"

enum key_set {
    KEYS_TEXT,   // all of printable ASCII
    KEYS_CODE,   // capitals, digits and the hyphen
    KEYS_NUMBER, // digits and the decimal point
    KEYS_COLOUR, // six hexadecimal digits after a "#", which comes by itself; or nothing
};

// Takes the text when Done is pressed. Failing keeps the keyboard open and shows the message.
typedef bool text_taker(struct service *service, void *context, const char *text,
                        struct error *error);

// The strings are copied. Only `title` and `take` must be given.
struct text_request {
    const char *title, *help;
    const char *text;        // to begin with
    const char *placeholder; // what an empty text stands for
    enum key_set keys;
    int max_length; // in bytes
    bool secret;    // it is shown, but the event log learns nothing of it
    text_taker *take;
    void *context; // such as the state of the page below, which lasts as long
};

void keyboard_open(struct service *service, const struct text_request *request);
