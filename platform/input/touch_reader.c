#include "platform/input/touch_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <libinput.h>
#include <linux/input.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int open_grabbed(const char *path, int flags, void *context)
{
    (void)context;
    const int fd = open(path, flags | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    if (ioctl(fd, EVIOCGRAB, 1) == 0)
        return fd;
    close(fd);
    return -EBUSY;
}

static void close_grabbed(int fd, void *context)
{
    (void)context;
    close(fd);
}

bool touch_reader_init(struct touch_reader *reader, struct event_queue *queue)
{
    static const struct libinput_interface interface = {open_grabbed, close_grabbed};
    *reader = (struct touch_reader){libinput_path_create_context(&interface, NULL), queue};
    return reader->libinput != NULL;
}

void touch_reader_finish(struct touch_reader *reader)
{
    libinput_unref(reader->libinput);
}

int touch_reader_fd(const struct touch_reader *reader)
{
    return libinput_get_fd(reader->libinput);
}

static void post(const struct touch_reader *reader, const struct touch_device *pointer, int slot,
                 bool down, uint64_t microseconds)
{
    event_queue_post(reader->queue, &(struct device_event){EVENT_TOUCH, pointer->device,
                                                           (nanos)microseconds * MICROSECOND, slot,
                                                           down, .at = pointer->fingers[slot]});
}

static void on_touch(const struct touch_reader *reader, struct touch_device *pointer,
                     struct libinput_event_touch *touch, bool down)
{
    // A single-touch panel has no slots.
    const int slot = MAX(libinput_event_touch_get_slot(touch), 0);
    if (slot >= COUNT_OF(pointer->fingers))
        return;
    if (down)
        pointer->fingers[slot] = vec((float)libinput_event_touch_get_x_transformed(touch, 1),
                                     (float)libinput_event_touch_get_y_transformed(touch, 1));
    post(reader, pointer, slot, down, libinput_event_touch_get_time_usec(touch));
}

static void on_mouse(const struct touch_reader *reader, struct touch_device *pointer,
                     struct libinput_event_pointer *mouse, bool moved)
{
    if (moved)
        pointer->fingers[0] =
            vec((float)libinput_event_pointer_get_absolute_x_transformed(mouse, 1),
                (float)libinput_event_pointer_get_absolute_y_transformed(mouse, 1));
    else if (libinput_event_pointer_get_button(mouse) == BTN_LEFT)
        pointer->clicked = libinput_event_pointer_get_button_state(mouse);
    if (pointer->clicked || !moved)
        post(reader, pointer, 0, pointer->clicked, libinput_event_pointer_get_time_usec(mouse));
}

static void on_event(const struct touch_reader *reader, struct libinput_event *event)
{
    struct touch_device *pointer = libinput_device_get_user_data(libinput_event_get_device(event));
    const enum libinput_event_type type = libinput_event_get_type(event);
    if (!pointer)
        return;
    if (type == LIBINPUT_EVENT_TOUCH_DOWN || type == LIBINPUT_EVENT_TOUCH_MOTION)
        on_touch(reader, pointer, libinput_event_get_touch_event(event), true);
    else if (type == LIBINPUT_EVENT_TOUCH_UP || type == LIBINPUT_EVENT_TOUCH_CANCEL)
        on_touch(reader, pointer, libinput_event_get_touch_event(event), false);
    else if (type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE)
        on_mouse(reader, pointer, libinput_event_get_pointer_event(event), true);
    else if (type == LIBINPUT_EVENT_POINTER_BUTTON)
        on_mouse(reader, pointer, libinput_event_get_pointer_event(event), false);
}

void touch_reader_read(struct touch_reader *reader)
{
    libinput_dispatch(reader->libinput);
    for (struct libinput_event *event; (event = libinput_get_event(reader->libinput));) {
        on_event(reader, event);
        libinput_event_destroy(event);
    }
}

bool touch_reader_add(struct touch_reader *reader, struct touch_device *pointer, const char *node,
                      int device)
{
    *pointer = (struct touch_device){.handle = libinput_path_add_device(reader->libinput, node),
                                     .device = device};
    if (!pointer->handle)
        return false;
    libinput_device_ref(pointer->handle);
    libinput_device_set_user_data(pointer->handle, pointer);
    libinput_device_config_calibration_set_matrix(pointer->handle,
                                                  (const float[]){1, 0, 0, 0, 1, 0});
    return true;
}

void touch_reader_remove(struct touch_reader *reader, struct touch_device *pointer)
{
    if (!pointer->handle)
        return;
    libinput_device_set_user_data(pointer->handle, NULL);
    libinput_path_remove_device(pointer->handle);
    libinput_device_unref(pointer->handle);
    pointer->handle = NULL;
    touch_reader_read(reader);
}
