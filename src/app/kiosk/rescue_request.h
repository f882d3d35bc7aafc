// What an owner who is locked out asks for, in a file written on another computer: one request a
// line, in any letter case, saved by Notepad in any encoding or by TextEdit as plain or rich text.
#pragma once

#include "base/error.h"
#include "store/disk/pin.h"

enum { RESCUE_REQUEST_BYTES_MAX = 64 << 10 };

struct rescue_request {
    bool reset_pin, reset_bindings, reset_calibration, kiosk_off;
    char new_pin[PIN_SIZE]; // empty for a random one
    struct problems problems;
};

// Whether this is flapcade.txt, allowing for the extensions that editors add and hide.
bool rescue_request_is_named(const char *name);

// Takes what it understands, and lists the other lines in `problems`.
struct rescue_request rescue_request_read(const char *path);
