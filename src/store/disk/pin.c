#include "store/disk/pin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "store/disk/folder.h"
#include "store/disk/owner.h"
#include "store/disk/volume.h"

enum { FILE_BYTES_MAX = 1024 };

static const char digits[] = "0123456789";

bool pin_is_valid(const char *pin)
{
    const size_t length = strlen(pin);
    return length >= PIN_DIGITS_MIN && length <= PIN_DIGITS_MAX && strspn(pin, digits) == length;
}

void pin_make_random(char pin[PIN_SIZE])
{
    text_copy(pin, PIN_SIZE, text_format("%06u", arc4random_uniform(1000000)).chars);
}

bool pin_write(const char *folder, const char *pin, struct disk *disk)
{
    assert(pin_is_valid(pin));
    const struct text line = text_format("%s\n", pin);
    const struct identity before = owner_become(folder);
    const bool written = volume_check_mounted(folder, disk) &&
                         folder_write(path_format("%s/pin", folder).chars, line.chars,
                                      strlen(line.chars), 0600, disk);
    owner_switch(before);
    return written;
}

// Takes the first run of digits, whatever an editor has put around it.
static bool parse(char *text, char pin[PIN_SIZE])
{
    text += strcspn(text, digits);
    text[strspn(text, digits)] = '\0';
    if (!pin_is_valid(text))
        return false;
    text_copy(pin, PIN_SIZE, text);
    return true;
}

bool pin_read_or_make(const char *folder, char pin[PIN_SIZE], struct disk *disk)
{
    const struct path path = path_format("%s/pin", folder);
    struct error error;
    const struct identity before = owner_become(folder);
    char *text = file_read(path.chars, FILE_BYTES_MAX, NULL, &error);
    const int cause = text ? 0 : errno;
    owner_switch(before);

    const bool found = text && parse(text, pin);
    free(text);
    if (!pin_is_valid(pin))
        pin_make_random(pin);
    if (cause != 0 && cause != ENOENT && cause != EFBIG)
        return disk_failure(disk, path.chars, cause);
    return found || pin_write(folder, pin, disk);
}
