#include "platform/outputs/motor.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/outputs/leds.h"

static int open_file(const char *led, const char *file, int flags)
{
    return open(text_format("%s/%s", led, file).chars, flags | O_CLOEXEC);
}

static bool put(int fd, const char *text)
{
    return pwrite(fd, text, strlen(text), 0) >= 0;
}

// Returns the start of a file, or nothing if there is none.
static struct text read_file(const char *led, const char *file)
{
    struct text text = {0};
    const int fd = open_file(led, file, O_RDONLY);
    if (fd < 0)
        return text;
    const bool was_read = read(fd, text.chars, sizeof text.chars - 1) > 0;
    close(fd);
    return was_read ? text : (struct text){0};
}

static int read_level(const char *led, const char *file)
{
    return (int)strtol(read_file(led, file).chars, NULL, 10);
}

// An output that is still playing a pattern of ours has not reached its rest yet. That is the
// pattern's last level.
static bool rests_at(const char *led, bool on)
{
    struct text pattern = read_file(led, "pattern");
    long level = on;
    for (char *pair = pattern.chars; isdigit((unsigned char)*pair); pair += strspn(pair, " ")) {
        level = strtol(pair, &pair, 10);
        strtol(pair, &pair, 10);
    }
    return (level > 0) == on && (read_level(led, "brightness") > 0) == on;
}

// Choosing a trigger again would remake its files, without the permissions that udev gave them.
static enum motor_state choose_trigger(const char *led, bool inverted)
{
    if (access(text_format("%s/pattern", led).chars, F_OK) == 0)
        return MOTOR_READY;
    // The kernel switches an output off as it takes another trigger away, such as "default-on".
    // That would start an inverted motor, with nothing to stop it.
    if (inverted && !strstr(read_file(led, "trigger").chars, "[none]"))
        return MOTOR_NO_TIMER;
    const int fd = open_file(led, "trigger", O_WRONLY);
    if (fd < 0)
        return errno == ENOENT ? MOTOR_NO_TIMER : MOTOR_DENIED;
    const bool chosen = put(fd, "pattern");
    close(fd);
    return chosen ? MOTOR_READY : MOTOR_NO_TIMER;
}

// A pattern is pairs of a level and milliseconds. Each level is given twice, or the kernel would
// fade to the next. Writing `repeat` plays it once from its start, even if it had ended.
static bool play(const struct motor *motor, int level, int milliseconds)
{
    const int rest = motor->rest_level;
    const struct text pattern =
        text_format("%d %d %d 0 %d 1 %d 0", level, milliseconds, level, rest, rest);
    return put(motor->pattern, pattern.chars) && put(motor->repeat, "1");
}

static void close_files(struct motor *motor, enum motor_state state)
{
    if (motor->pattern >= 0)
        close(motor->pattern);
    if (motor->repeat >= 0)
        close(motor->repeat);
    *motor = (struct motor){.state = state};
}

struct motor motor_open(const char *folder, const char *name, bool inverted)
{
    const struct text led = text_format("%s/%s", folder, name);
    if (leds_keyboard_lamp(name) >= 0)
        return (struct motor){.state = MOTOR_NO_TIMER};
    const int on = *name ? read_level(led.chars, "max_brightness") : 0;
    if (on <= 0)
        return (struct motor){.state = MOTOR_MISSING};
    // If the polarity is set wrongly, "stopping" the motor would run it for ever.
    if (!rests_at(led.chars, inverted))
        return (struct motor){.state = MOTOR_NOT_AT_REST};
    struct motor motor = {.state = choose_trigger(led.chars, inverted)};
    if (motor.state != MOTOR_READY)
        return motor;

    motor.run_level = inverted ? 0 : on;
    motor.rest_level = inverted ? on : 0;
    motor.pattern = open_file(led.chars, "pattern", O_WRONLY);
    motor.repeat = open_file(led.chars, "repeat", O_WRONLY);
    if (motor.pattern < 0 || motor.repeat < 0)
        close_files(&motor, errno == ENOENT ? MOTOR_NO_TIMER : MOTOR_DENIED);
    else if (!play(&motor, motor.rest_level, 1))
        close_files(&motor, MOTOR_NO_TIMER);
    return motor;
}

void motor_close(struct motor *motor)
{
    motor_run(motor, 0);
    if (motor->state == MOTOR_READY)
        close_files(motor, MOTOR_MISSING);
}

void motor_run(struct motor *motor, nanos duration)
{
    const int milliseconds = (int)(duration / MILLISECOND);
    if (motor->state != MOTOR_READY || (milliseconds == 0 && !motor->started))
        return;
    motor->started = milliseconds > 0;
    if (!play(motor, motor->started ? motor->run_level : motor->rest_level, MAX(milliseconds, 1)))
        close_files(motor, MOTOR_MISSING);
}
