// Drives the start lamps, the coin meter and the coin lockout through the kernel's LED class. A
// write can wait on a slow bus, so this is not for the frame thread. It reads no clock.
#pragma once

#include "base/text.h"
#include "base/time.h"
#include "types/machine.h"

enum lamp { LAMP_START1, LAMP_COIN_METER = MAX_PLAYERS, LAMP_COIN_LOCKOUT, LAMP_COUNT };

// Names in /sys/class/leds, or a keyboard's "numlock", "capslock" or "scrolllock"; empty for none.
struct lamp_names {
    struct text of[LAMP_COUNT];
};

// An electromechanical counter needs about this long to pull in, and again to drop out.
#define METER_PHASE (60 * MILLISECOND)

// Sets a keyboard's lamp, such as LED_CAPSL. A grabbed keyboard ignores the LED class.
typedef void keyboard_lamp_setter(void *context, int led, bool on);

struct leds {
    const char *folder;
    keyboard_lamp_setter *set_keyboard_lamp;
    void *context;

    struct led {
        struct text name, fault;
        bool on, written;
    } of[LAMP_COUNT];
    int64_t metered; // pulses so far
    nanos meter_busy_until;
};

// Returns the LED_ code for "capslock" or "input3::capslock" and the like, or -1.
int leds_keyboard_lamp(const char *name);

// Writes what has changed. Returns when to call it again for the meter's sake, or 0.
nanos leds_update(struct leds *leds, const struct lamp_names *names, struct lamps lamps, nanos now);

// Makes the next update write them all, since a lamp may have been plugged in.
void leds_refresh(struct leds *leds);

// Switches them all off, which closes the lockout.
void leds_switch_off(struct leds *leds);

// Returns what is wrong with the first lamp that failed, or nothing.
struct text leds_fault(const struct leds *leds);
