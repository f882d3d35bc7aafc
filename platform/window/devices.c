#include "platform/window/devices.h"

#include <linux/input.h>

#include "base/text.h"
#include "platform/system/clock.h"

enum { DEVICE_KEYBOARD, DEVICE_TOUCH, DEVICE_FIRST_GAMEPAD };
enum { MOUSE_FINGER = 0, FINGER_NUMBERS = 1024 };

#define SAME(name) [SDL_SCANCODE_##name] = KEY_##name

// clang-format off
static const uint16_t keys[SDL_NUM_SCANCODES] = {
    SAME(A), SAME(B), SAME(C), SAME(D), SAME(E), SAME(F), SAME(G), SAME(H), SAME(I), SAME(J),
    SAME(K), SAME(L), SAME(M), SAME(N), SAME(O), SAME(P), SAME(Q), SAME(R), SAME(S), SAME(T),
    SAME(U), SAME(V), SAME(W), SAME(X), SAME(Y), SAME(Z),
    SAME(0), SAME(1), SAME(2), SAME(3), SAME(4), SAME(5), SAME(6), SAME(7), SAME(8), SAME(9),
    SAME(F1), SAME(F2), SAME(F3), SAME(F4), SAME(F5), SAME(F6), SAME(F7), SAME(F8), SAME(F9),
    SAME(UP), SAME(DOWN), SAME(LEFT), SAME(RIGHT), SAME(SPACE), SAME(TAB), SAME(BACKSPACE),
    SAME(COMMA), SAME(SLASH), SAME(SEMICOLON), SAME(MINUS),
    [SDL_SCANCODE_RETURN] = KEY_ENTER,      [SDL_SCANCODE_ESCAPE] = KEY_ESC,
    [SDL_SCANCODE_LCTRL] = KEY_LEFTCTRL,    [SDL_SCANCODE_RCTRL] = KEY_RIGHTCTRL,
    [SDL_SCANCODE_LALT] = KEY_LEFTALT,      [SDL_SCANCODE_RALT] = KEY_RIGHTALT,
    [SDL_SCANCODE_LSHIFT] = KEY_LEFTSHIFT,  [SDL_SCANCODE_RSHIFT] = KEY_RIGHTSHIFT,
    [SDL_SCANCODE_KP_1] = KEY_KP1,          [SDL_SCANCODE_KP_3] = KEY_KP3,
    [SDL_SCANCODE_KP_5] = KEY_KP5,          [SDL_SCANCODE_KP_7] = KEY_KP7,
    [SDL_SCANCODE_KP_9] = KEY_KP9,
    [SDL_SCANCODE_KP_0] = KEY_KP0,          [SDL_SCANCODE_KP_2] = KEY_KP2,
    [SDL_SCANCODE_KP_4] = KEY_KP4,          [SDL_SCANCODE_KP_6] = KEY_KP6,
    [SDL_SCANCODE_KP_8] = KEY_KP8,          [SDL_SCANCODE_KP_ENTER] = KEY_KPENTER,
    [SDL_SCANCODE_PERIOD] = KEY_DOT,        [SDL_SCANCODE_KP_PERIOD] = KEY_KPDOT,
};
// clang-format on

static const uint16_t gamepad_buttons[] = {
    [SDL_CONTROLLER_BUTTON_A] = BTN_SOUTH,
    [SDL_CONTROLLER_BUTTON_B] = BTN_EAST,
    [SDL_CONTROLLER_BUTTON_X] = BTN_WEST,
    [SDL_CONTROLLER_BUTTON_Y] = BTN_NORTH,
    [SDL_CONTROLLER_BUTTON_BACK] = BTN_SELECT,
    [SDL_CONTROLLER_BUTTON_GUIDE] = BTN_MODE,
    [SDL_CONTROLLER_BUTTON_START] = BTN_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = BTN_THUMBL,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = BTN_THUMBR,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = BTN_TL,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = BTN_TR,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BTN_DPAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BTN_DPAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BTN_DPAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BTN_DPAD_RIGHT,
};

static void pass_on(const struct window_devices *devices, struct device_event event)
{
    event.time = clock_now();
    devices->sink(devices->context, &event);
}

static void add(const struct window_devices *devices, int device, struct device_info *info)
{
    info->bus = BUS_VIRTUAL;
    TEXT_COPY(info->port, text_format("window-%d", device).chars);
    pass_on(devices, (struct device_event){EVENT_ADDED, device, .info = info});
}

void window_devices_announce(struct window_devices *devices)
{
    if (devices->announced)
        return;
    devices->announced = true;
    struct device_info keyboard = {.name = "Keyboard"};
    for (int key = KEY_ESC; key <= KEY_COMPOSE; key++)
        keyboard.keys[key] = true;
    add(devices, DEVICE_KEYBOARD, &keyboard);
    add(devices, DEVICE_TOUCH, &(struct device_info){.name = "Mouse or touch", .touch = true});
}

// SDL closes gamepads when it quits.
static void add_gamepad(const struct window_devices *devices, int index)
{
    if (!SDL_GameControllerOpen(index))
        return;
    struct device_info gamepad = {.name = "Gamepad"};
    for (int i = 0; i < COUNT_OF(gamepad_buttons); i++)
        gamepad.keys[gamepad_buttons[i]] = true;
    gamepad.axes[ABS_X] = gamepad.axes[ABS_Y] = (struct axis_info){INT16_MIN, INT16_MAX, 0};
    add(devices, DEVICE_FIRST_GAMEPAD + SDL_JoystickGetDeviceInstanceID(index), &gamepad);
}

static void change(const struct window_devices *devices, enum device_event_type type, int device,
                   int code, int value)
{
    pass_on(devices, (struct device_event){type, device, .code = code, .value = value});
}

static void touch(const struct window_devices *devices, int finger, vec2 at, bool down)
{
    pass_on(devices, (struct device_event){EVENT_TOUCH, DEVICE_TOUCH, .code = finger, .value = down,
                                           .at = at});
}

static void point(const struct window_devices *devices, int x, int y, bool down)
{
    touch(devices, MOUSE_FINGER, vec((float)x / devices->width, (float)y / devices->height), down);
}

void window_devices_translate(struct window_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && keys[event->key.keysym.scancode])
            change(devices, EVENT_KEY, DEVICE_KEYBOARD, keys[event->key.keysym.scancode],
                   event->key.state);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            point(devices, event->button.x, event->button.y, event->button.state);
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_LMASK)
            point(devices, event->motion.x, event->motion.y, true);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        touch(devices, MOUSE_FINGER + 1 + (int)((uint64_t)event->tfinger.fingerId % FINGER_NUMBERS),
              vec(event->tfinger.x, event->tfinger.y), event->type != SDL_FINGERUP);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        add_gamepad(devices, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        change(devices, EVENT_REMOVED, DEVICE_FIRST_GAMEPAD + event->cdevice.which, 0, 0);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < COUNT_OF(gamepad_buttons))
            change(devices, EVENT_KEY, DEVICE_FIRST_GAMEPAD + event->cbutton.which,
                   gamepad_buttons[event->cbutton.button], event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY)
            change(devices, EVENT_AXIS, DEVICE_FIRST_GAMEPAD + event->caxis.which,
                   event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX ? ABS_X : ABS_Y,
                   event->caxis.value);
        break;
    default:
        break;
    }
}
