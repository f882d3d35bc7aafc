#include "tests/unit/transfer/sticks.h"

#include <unistd.h>

#include "gfx/image/picture.h"
#include "platform/system/stick.h"
#include "tests/unit/support/test.h"

enum transfer_result sticks_mount_answer, sticks_unmount_answer;
int sticks_mounts;
atomic_bool sticks_hang;

static int number;
static struct text root;

void sticks_new(void)
{
    root = test_path(text_format("stick-%d", ++number).chars);
    sticks_file(".Trashes/empty", "");
    sticks_mount_answer = sticks_unmount_answer = TRANSFER_DONE;
    sticks_mounts = 0;
}

struct text sticks_path(const char *name)
{
    return text_format("%s%s%s", root.chars, *name ? "/" : "", name);
}

struct text sticks_file(const char *name, const char *content)
{
    return test_file(text_format("stick-%d/%s", number, name).chars, content);
}

struct text sticks_picture(const char *name, int seed)
{
    enum { SIDE = 32 };
    pixel pixels[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0xff000000 | (i / SIDE < SIDE / 2 ? 0xe2001a : 0x10 * seed);
    const struct text path = sticks_file(name, "");
    const struct surface surface = {
        .pixels = pixels, .width = SIDE, .height = SIDE, .pitch = SIDE * sizeof(pixel)};
    assert_true(surface_write_png(&surface, path.chars, &(struct error){0}));
    return path;
}

bool stick_mount(struct stick_mount *mount, bool writable, struct transfer_error *error)
{
    (void)writable;
    sticks_mounts++;
    while (sticks_hang)
        usleep(1000);
    mount->folder = root.chars;
    return sticks_mount_answer == TRANSFER_DONE ||
           transfer_failure(error, sticks_mount_answer, "%s", "");
}

bool stick_unmount(struct stick_mount *mount, struct transfer_error *error)
{
    (void)mount;
    return sticks_unmount_answer == TRANSFER_DONE ||
           transfer_failure(error, sticks_unmount_answer, "%s", "");
}
