#include "platform/kms/video_option.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/system/boot_options.h"

// Returns what follows `prefix`, or NULL if the text does not begin with it.
static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// As in the kernel, the last option that names the connector counts, or else the last to name none.
static const char *find_value(char *options, const char *connector)
{
    const struct text prefix = text_format("%s:", connector);
    const char *named = NULL, *general = "";
    for (const char *word; (word = strsep(&options, " \t\n")) && !text_equal(word, "--");) {
        const char *value = after(word, "video=");
        if (value && !strchr(value, ':'))
            general = value;
        else if (value && after(value, prefix.chars))
            named = after(value, prefix.chars);
    }
    return named ? named : general;
}

// The kernel counts anticlockwise.
static enum rotation rotation_in(const char *value)
{
    const char *rotate = strstr(value, "rotate=");
    switch (rotate ? strtol(rotate + strlen("rotate="), NULL, 10) : 0) {
    case 90:
        return ROTATION_270;
    case 180:
        return ROTATION_180;
    case 270:
        return ROTATION_90;
    default:
        return ROTATION_0;
    }
}

struct video_option video_option_read(const char *connector)
{
    char *options = boot_options_read();
    // It looks like "640x480@60ie,rotate=90".
    const char *value = find_value(options, connector);
    const struct video_option option = {
        .rotation = rotation_in(value),
        .interlaced = isdigit((unsigned char)*value) && value[strcspn(value, "i,")] == 'i',
    };
    free(options);
    return option;
}
