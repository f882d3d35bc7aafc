#include "platform/input/touch_reader.h"

#include <errno.h>
#include <fcntl.h>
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

static void post(const struct touch_reader *reader, const struct touch_device *touchscreen,
                 int slot, bool down, uint64_t microseconds)
{
    event_queue_post(reader->queue, &(struct device_event){EVENT_TOUCH, touchscreen->device,
                                                           (nanos)microseconds * MICROSECOND, slot,
                                                           down, .at = touchscreen->fingers[slot]});
}

static void on_touch(const struct touch_reader *reader, struct touch_device *touchscreen,
                     struct libinput_event_touch *touch, bool down)
{
    // A single-touch screen has no slots.
    const int slot = MAX(libinput_event_touch_get_slot(touch), 0);
    if (slot >= COUNT_OF(touchscreen->fingers))
        return;
    if (down)
        touchscreen->fingers[slot] = vec((float)libinput_event_touch_get_x_transformed(touch, 1),
                                         (float)libinput_event_touch_get_y_transformed(touch, 1));
    post(reader, touchscreen, slot, down, libinput_event_touch_get_time_usec(touch));
}

static void on_mouse(const struct touch_reader *reader, struct touch_device *touchscreen,
                     struct libinput_event_pointer *mouse, bool moved)
{
    if (moved)
        touchscreen->fingers[0] =
            vec((float)libinput_event_pointer_get_absolute_x_transformed(mouse, 1),
                (float)libinput_event_pointer_get_absolute_y_transformed(mouse, 1));
    else if (libinput_event_pointer_get_button(mouse) == BTN_LEFT)
        touchscreen->clicked = libinput_event_pointer_get_button_state(mouse);
    if (touchscreen->clicked || !moved)
        post(reader, touchscreen, 0, touchscreen->clicked,
             libinput_event_pointer_get_time_usec(mouse));
}

static void on_event(const struct touch_reader *reader, struct libinput_event *event)
{
    struct touch_device *touchscreen =
        libinput_device_get_user_data(libinput_event_get_device(event));
    const enum libinput_event_type type = libinput_event_get_type(event);
    if (!touchscreen)
        return;
    if (type == LIBINPUT_EVENT_TOUCH_DOWN || type == LIBINPUT_EVENT_TOUCH_MOTION)
        on_touch(reader, touchscreen, libinput_event_get_touch_event(event), true);
    else if (type == LIBINPUT_EVENT_TOUCH_UP || type == LIBINPUT_EVENT_TOUCH_CANCEL)
        on_touch(reader, touchscreen, libinput_event_get_touch_event(event), false);
    else if (type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE)
        on_mouse(reader, touchscreen, libinput_event_get_pointer_event(event), true);
    else if (type == LIBINPUT_EVENT_POINTER_BUTTON)
        on_mouse(reader, touchscreen, libinput_event_get_pointer_event(event), false);
}

void touch_reader_read(struct touch_reader *reader)
{
    libinput_dispatch(reader->libinput);
    for (struct libinput_event *event; (event = libinput_get_event(reader->libinput));) {
        on_event(reader, event);
        libinput_event_destroy(event);
    }
}

bool touch_reader_add(struct touch_reader *reader, struct touch_device *touchscreen,
                      const char *node, int device)
{
    *touchscreen = (struct touch_device){.handle = libinput_path_add_device(reader->libinput, node),
                                         .device = device};
    if (!touchscreen->handle)
        return false;
    libinput_device_ref(touchscreen->handle);
    libinput_device_set_user_data(touchscreen->handle, touchscreen);
    libinput_device_config_calibration_set_matrix(touchscreen->handle,
                                                  (const float[]){1, 0, 0, 0, 1, 0});
    return true;
}

void touch_reader_remove(struct touch_reader *reader, struct touch_device *touchscreen)
{
    if (!touchscreen->handle)
        return;
    libinput_device_set_user_data(touchscreen->handle, NULL);
    libinput_path_remove_device(touchscreen->handle);
    libinput_device_unref(touchscreen->handle);
    touchscreen->handle = NULL;
    touch_reader_read(reader);
}
