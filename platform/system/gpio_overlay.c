#include "platform/system/gpio_overlay.h"

#include <unistd.h>

bool gpio_overlay_is_loaded(void)
{
    return access("/sys/firmware/devicetree/base/flapcade-outputs", F_OK) == 0;
}

static bool is_taken(const struct lamp_names *names, const char *output)
{
    for (int i = 0; i < LAMP_COUNT; i++)
        if (text_equal(names->of[i].chars, output))
            return true;
    return false;
}

void gpio_overlay_name_lamps(struct lamp_names *names)
{
    static const char *const OUTPUTS[LAMP_COUNT] = {
        [LAMP_START1] = "start1",
        [LAMP_START1 + 1] = "start2",
        [LAMP_COIN_METER] = "coin-meter",
        [LAMP_COIN_LOCKOUT] = "coin-lockout",
    };
    for (int i = 0; i < LAMP_COUNT; i++)
        if (OUTPUTS[i] && !*names->of[i].chars && !is_taken(names, OUTPUTS[i]))
            TEXT_COPY(names->of[i].chars, OUTPUTS[i]);
}
