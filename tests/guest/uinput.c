// A virtual input device, which lasts until its input ends. uinput.py describes and drives it.
//
// usage: uinput NAME BUS:VENDOR:PRODUCT PORT [KEY | AXIS=MIN,MAX,VALUE | LED | PROPERTY]...
//
// It prints its node. Each line of input is a count and then steps, which are played that many
// times: CODE=VALUE sends an event, "." ends a report, and a bare number waits that many
// milliseconds or more. Then it prints "sent COUNT".
#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <linux/uinput.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"

struct code {
    int type, number;
    long values[3];
};

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    log_message("uinput: cannot use %s", what);
    exit(EXIT_FAILURE);
}

// Reads NAME or NAME=VALUE,... A key that has no name is written "#300".
static struct code parse_code(const char *word)
{
    struct text name = text_format("%s", word);
    char *values = name.chars;
    strsep(&values, "=");
    struct code code = {libevdev_event_type_from_code_name(name.chars),
                        libevdev_event_code_from_code_name(name.chars), .values = {0}};
    if (*word == '#')
        code = (struct code){EV_KEY, (int)strtol(word + 1, NULL, 10), {0}};
    require(code.type >= 0, word);
    for (int i = 0; values && i < COUNT_OF(code.values); i++)
        code.values[i] = strtol(strsep(&values, ","), NULL, 10);
    return code;
}

static struct libevdev_uinput *create(int count, char **words)
{
    struct libevdev *model = libevdev_new();
    libevdev_set_name(model, words[1]);
    char *ids = words[2];
    libevdev_set_id_bustype(model, (int)strtol(ids, &ids, 16));
    libevdev_set_id_vendor(model, (int)strtol(ids + 1, &ids, 16));
    libevdev_set_id_product(model, (int)strtol(ids + 1, &ids, 16));
    for (int i = 4; i < count; i++) {
        if (libevdev_enable_property(model, libevdev_property_from_name(words[i])) == 0)
            continue;
        const struct code code = parse_code(words[i]);
        const struct input_absinfo range = {
            .minimum = code.values[0], .maximum = code.values[1], .value = code.values[2]};
        libevdev_enable_event_code(model, code.type, code.number,
                                   code.type == EV_ABS ? &range : NULL);
    }
    const int fd = open("/dev/uinput", O_RDWR | O_CLOEXEC);
    struct libevdev_uinput *device = NULL;
    require(ioctl(fd, UI_SET_PHYS, words[3]) == 0 &&
                libevdev_uinput_create_from_device(model, fd, &device) == 0,
            "/dev/uinput");
    libevdev_free(model);
    return device;
}

static void session(const struct libevdev_uinput *device, const char *steps)
{
    char *const copy = allocate_text("%s", steps);
    char *rest;
    for (char *step = strtok_r(copy, " \n", &rest); step; step = strtok_r(NULL, " \n", &rest)) {
        if (*step >= '0' && *step <= '9') {
            usleep((useconds_t)(strtod(step, NULL) * 1000));
            continue;
        }
        const struct code code = parse_code(text_equal(step, ".") ? "SYN_REPORT" : step);
        libevdev_uinput_write_event(device, code.type, code.number, (int)code.values[0]);
    }
    free(copy);
}

int main(int count, char **words)
{
    require(count >= 4, "so few arguments");
    // Hardware does not wait for a busy processor.
    sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){50});
    struct libevdev_uinput *device = create(count, words);
    dprintf(STDOUT_FILENO, "%s\n", libevdev_uinput_get_devnode(device));

    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        char *steps;
        const long times = strtol(line, &steps, 10);
        for (long i = 0; i < times; i++)
            session(device, steps);
        dprintf(STDOUT_FILENO, "sent %ld\n", times);
    }
    free(line);
    libevdev_uinput_destroy(device);
    return EXIT_SUCCESS;
}
