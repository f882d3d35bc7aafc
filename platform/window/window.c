#include "platform/window/window.h"

#include <SDL.h>
#include <linux/input.h>
#include <stdlib.h>

#include "base/text.h"
#include "platform/system/clock.h"

enum { DEVICE_KEYBOARD, DEVICE_TOUCH, DEVICE_FIRST_GAMEPAD };
enum { SMALLEST_SIDE_PIXELS = 240 };
enum { MOUSE_FINGER = 0, FINGER_NUMBERS = 1024 };

struct window {
    SDL_Window *sdl;
    struct surface canvas;
    bool shown;       // the desktop has the canvas's picture
    event_sink *sink; // NULL until the first drain
    void *context;
    int width, height;
};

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
    [SDL_SCANCODE_EQUALS] = KEY_EQUAL,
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

static void pass_on(const struct window *window, struct device_event event)
{
    event.time = clock_now();
    window->sink(window->context, &event);
}

static void add_device(const struct window *window, int device, struct device_info *info)
{
    info->bus = BUS_VIRTUAL;
    TEXT_COPY(info->port, text_format("window-%d", device).chars);
    pass_on(window, (struct device_event){EVENT_ADDED, device, .info = info});
}

static void add_keyboard_and_mouse(const struct window *window)
{
    struct device_info keyboard = {.name = "Keyboard"};
    for (int key = KEY_ESC; key <= KEY_COMPOSE; key++)
        keyboard.keys[key] = true;
    add_device(window, DEVICE_KEYBOARD, &keyboard);
    add_device(window, DEVICE_TOUCH,
               &(struct device_info){.name = "Mouse or touch", .touch = true});
}

// SDL closes gamepads when it quits.
static void add_gamepad(const struct window *window, int index)
{
    if (!SDL_GameControllerOpen(index))
        return;
    struct device_info gamepad = {.name = "Gamepad"};
    for (int i = 0; i < COUNT_OF(gamepad_buttons); i++)
        gamepad.keys[gamepad_buttons[i]] = true;
    gamepad.axes[ABS_X] = gamepad.axes[ABS_Y] = (struct axis_info){INT16_MIN, INT16_MAX, 0};
    add_device(window, DEVICE_FIRST_GAMEPAD + SDL_JoystickGetDeviceInstanceID(index), &gamepad);
}

static void pass_value(const struct window *window, enum device_event_type type, int device,
                       int code, int value)
{
    pass_on(window, (struct device_event){type, device, .code = code, .value = value});
}

static void pass_touch(const struct window *window, int finger, vec2 at, bool down)
{
    pass_on(window, (struct device_event){EVENT_TOUCH, DEVICE_TOUCH, .code = finger, .value = down,
                                          .at = at});
}

static void pass_mouse(const struct window *window, int x, int y, bool down)
{
    pass_touch(window, MOUSE_FINGER, vec((float)x / window->width, (float)y / window->height),
               down);
}

static void translate(const struct window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && keys[event->key.keysym.scancode])
            pass_value(window, EVENT_KEY, DEVICE_KEYBOARD, keys[event->key.keysym.scancode],
                       event->key.state);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            pass_mouse(window, event->button.x, event->button.y, event->button.state);
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_LMASK)
            pass_mouse(window, event->motion.x, event->motion.y, true);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        pass_touch(window,
                   MOUSE_FINGER + 1 + (int)((uint64_t)event->tfinger.fingerId % FINGER_NUMBERS),
                   vec(event->tfinger.x, event->tfinger.y), event->type != SDL_FINGERUP);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        add_gamepad(window, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        pass_value(window, EVENT_REMOVED, DEVICE_FIRST_GAMEPAD + event->cdevice.which, 0, 0);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < COUNT_OF(gamepad_buttons))
            pass_value(window, EVENT_KEY, DEVICE_FIRST_GAMEPAD + event->cbutton.which,
                       gamepad_buttons[event->cbutton.button], event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY)
            pass_value(window, EVENT_AXIS, DEVICE_FIRST_GAMEPAD + event->caxis.which,
                       event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX ? ABS_X : ABS_Y,
                       event->caxis.value);
        break;
    default:
        break;
    }
}

// SDL falls back to drivers that show nothing, in which a game would run unseen.
static bool has_desktop(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") || text_equal(driver, "x11") || text_equal(driver, "wayland");
}

struct window *window_create(int width, int height, struct error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    const bool started = SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0;
    SDL_Window *sdl = NULL;
    if (started && !has_desktop())
        SDL_SetError("there is no desktop; on a console, run flapcade instead");
    else if (started)
        sdl = SDL_CreateWindow("flapcade", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                               height, SDL_WINDOW_RESIZABLE);
    if (!sdl) {
        error_set(error, "cannot open a window: %s", SDL_GetError());
        SDL_Quit();
        return NULL;
    }
    SDL_SetWindowMinimumSize(sdl, SMALLEST_SIDE_PIXELS, SMALLEST_SIDE_PIXELS);
    // Otherwise a held key would open an input method's list of accents.
    SDL_StopTextInput();
    struct window *window = allocate(1, sizeof *window);
    window->sdl = sdl;
    return window;
}

void window_destroy(struct window *window)
{
    SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    free(window->canvas.pixels);
    free(window);
}

static void switch_full_screen(SDL_Window *sdl)
{
    const bool full = SDL_GetWindowFlags(sdl) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(sdl, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool window_drain(struct window *window, event_sink *sink, void *context)
{
    const bool first = !window->sink;
    window->sink = sink;
    window->context = context;
    SDL_GetWindowSize(window->sdl, &window->width, &window->height);
    if (first)
        add_keyboard_and_mouse(window);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_WINDOWEVENT)
            window->shown = false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11 && !event.key.repeat)
            switch_full_screen(window->sdl);
        translate(window, &event);
    }
    return true;
}

struct surface window_canvas(struct window *window, int *age)
{
    struct surface *canvas = &window->canvas;
    int width, height;
    SDL_GetWindowSize(window->sdl, &width, &height);
    if (width != canvas->width || height != canvas->height) {
        free(canvas->pixels);
        *canvas = (struct surface){allocate((size_t)width * height, sizeof(pixel)), width, height,
                                   width * (int)sizeof(pixel)};
        window->shown = false;
    }
    *age = window->shown;
    return *canvas;
}

void window_show(struct window *window)
{
    const struct surface *canvas = &window->canvas;
    SDL_Surface *target = SDL_GetWindowSurface(window->sdl);
    window->shown = target &&
                    SDL_ConvertPixels(MIN(canvas->width, target->w), MIN(canvas->height, target->h),
                                      SDL_PIXELFORMAT_XRGB8888, canvas->pixels, canvas->pitch,
                                      target->format->format, target->pixels, target->pitch) == 0 &&
                    SDL_UpdateWindowSurface(window->sdl) == 0;
}
