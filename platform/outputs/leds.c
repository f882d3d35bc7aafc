#include "platform/outputs/leds.h"

#include <fcntl.h>
#include <linux/input-event-codes.h>
#include <string.h>
#include <unistd.h>

int leds_keyboard_lamp(const char *name)
{
    static const char *const names[] = {
        [LED_NUML] = "numlock", [LED_CAPSL] = "capslock", [LED_SCROLLL] = "scrolllock"};
    const char *colon = strrchr(name, ':');
    for (int led = 0; led < COUNT_OF(names); led++)
        if (strcasecmp(colon ? colon + 1 : name, names[led]) == 0)
            return led;
    return -1;
}

static void write_led(const struct leds *leds, struct led *led, bool on)
{
    led->on = on;
    led->written = true;
    led->fault = (struct text){0};
    const char *name = led->name.chars;
    if (!*name)
        return;
    if (leds_keyboard_lamp(name) >= 0) {
        leds->set_keyboard_lamp(leds->context, leds_keyboard_lamp(name), on);
        return;
    }
    // The kernel cuts a brightness down to the most that the lamp has.
    const char *brightness = on ? "255" : "0";
    const struct text path = text_format("%s/%s/brightness", leds->folder, name);
    const int fd = open(path.chars, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (fd < 0 || write(fd, brightness, strlen(brightness)) < 0)
        led->fault = text_format("Cannot switch %s: %m", path.chars);
    if (fd >= 0)
        close(fd);
}

static bool meter_is_on(struct leds *leds, int64_t pulses, nanos now)
{
    const bool was_on = leds->of[LAMP_COIN_METER].on;
    if (now < leds->meter_busy_until || (!was_on && leds->metered >= pulses))
        return was_on;
    leds->metered += !was_on;
    leds->meter_busy_until = now + METER_PHASE;
    return !was_on;
}

nanos leds_update(struct leds *leds, const struct lamp_names *names, struct lamps lamps, nanos now)
{
    if (!*names->of[LAMP_COIN_METER].chars)
        leds->metered = lamps.meter_pulses;
    bool wanted[LAMP_COUNT];
    memcpy(&wanted[LAMP_START1], lamps.start, sizeof(lamps.start));
    wanted[LAMP_COIN_METER] = meter_is_on(leds, lamps.meter_pulses, now);
    wanted[LAMP_COIN_LOCKOUT] = lamps.accept_coins;

    for (int i = 0; i < LAMP_COUNT; i++) {
        struct led *led = &leds->of[i];
        if (!text_equal(led->name.chars, names->of[i].chars)) {
            write_led(leds, led, false);
            *led = (struct led){.name = names->of[i]};
        }
    }
    for (int i = 0; i < LAMP_COUNT; i++)
        if (!leds->of[i].written || leds->of[i].on != wanted[i])
            write_led(leds, &leds->of[i], wanted[i]);
    return now < leds->meter_busy_until ? leds->meter_busy_until : 0;
}

void leds_refresh(struct leds *leds)
{
    for (int i = 0; i < LAMP_COUNT; i++)
        leds->of[i].written = false;
}

void leds_switch_off(struct leds *leds)
{
    for (int i = 0; i < LAMP_COUNT; i++)
        write_led(leds, &leds->of[i], false);
}

struct text leds_fault(const struct leds *leds)
{
    for (int i = 0; i < LAMP_COUNT; i++)
        if (*leds->of[i].fault.chars)
            return leds->of[i].fault;
    return (struct text){0};
}
