// Says what the cabinet has to play with, and what is wrong with it.
#include "controls/affine.h"
#include "controls/guess.h"
#include "controls/state.h"

static bool plays_by_stick(const struct controls *controls)
{
    const unsigned stick = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT;
    if (controls->options.play_as != PLAY_AS_AUTO)
        return controls->options.play_as == PLAY_AS_STICK;
    return (controls->buttons[0] & stick) == stick;
}

static struct text input_fault(const struct controls *controls, unsigned styles)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device_info *info = &controls->devices[i]->info;
        if (*info->problem)
            return text_format("%s: %s", info->name, info->problem);
    }
    // Early in a slow boot, udev has not yet found them.
    const bool none = !styles && controls->now - controls->first_tick > 30 * SECOND;
    return text_format("%s", none ? "No buttons or touch screen: plug one in" : "");
}

void controls_report(const struct controls *controls, struct machine_status *status)
{
    status->pads = 0;
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (controls->buttons[player] & BUTTONS_PUSH)
            status->pads = player + 1;
    status->styles = controls->has_touch << STYLE_TOUCH;
    if (status->pads > 0)
        status->styles |= 1u << (plays_by_stick(controls) ? STYLE_STICK : STYLE_ONE_BUTTON);
    status->faults[PART_INPUT] = input_fault(controls, status->styles);
    status->faults[PART_COINS] = chutes_fault(controls);
}

int controls_device_count(const struct controls *controls)
{
    return controls->device_count;
}

static struct text players_of(const struct keymap *map)
{
    int first = MAX_PLAYERS, last = -1;
    for (int code = 0; code < INPUT_CODE_COUNT; code++) {
        const int player = action_player(map->actions[code]);
        first = player < 0 ? first : MIN(first, player);
        last = MAX(last, player);
    }
    if (last < 0)
        return (struct text){0};
    return first == last ? text_format(", player %d", first + 1)
                         : text_format(", players %d to %d", first + 1, last + 1);
}

static struct text use_of(const struct controls *controls, const struct device *device)
{
    if (*device->info.problem)
        return text_format("Not used");
    if (device->info.touch && saved_bindings_calibration(&controls->saved, device->product.chars))
        return text_format("Touch, calibrated");
    if (device->info.touch)
        return text_format("Touch%s", affine_is_usable(device->info.matrix) ? ", udev matrix" : "");
    if (!device->profile && !device->bound && !guess_is_for_play(&device->info))
        return text_format("%s", device->info.keys[KEY_POWER] ? "Power key" : "Other keys");
    if (device->unconfirmed && !device->bound && identity_is_extra(controls, device))
        return text_format("Idle until it is used");
    return text_format("%s%s",
                       device->bound                                ? "Bound in the menu"
                       : device->profile                            ? device->profile->title.chars
                       : device->default_keymap.has_guessed_buttons ? "Guessed map"
                                                                    : "Keyboard's keys",
                       players_of(&device->map).chars);
}

struct device_summary controls_device(const struct controls *controls, int index)
{
    const struct device *device = controls->devices[index];
    const struct device_info *info = &device->info;
    struct device_summary summary = {
        .name = text_format("%s", info->name),
        .where = text_format("%s, %04x:%04x%s%s", info->node, info->vendor, info->product,
                             *info->port ? ", " : "", info->port),
        .use = use_of(controls, device),
        .unknown = device->default_keymap.has_guessed_buttons && !device->bound &&
                   guess_is_for_play(info) &&
                   !(device->unconfirmed && identity_is_extra(controls, device)),
        .unusable = *info->problem,
    };
    if (summary.unusable)
        TEXT_COPY(summary.advice.chars, info->problem);
    else if (summary.unknown)
        TEXT_COPY(summary.advice.chars, "No profile knows it. If a button does the wrong thing, "
                                        "bind it in the service menu.");
    else if (device->profile && !device->bound)
        summary.advice = device->profile->note;
    return summary;
}
