#include "platform/kms/console.h"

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
static const char *video_option(char *options, const char *connector)
{
    const char *named = NULL, *general = "";
    for (const char *word; (word = strsep(&options, " \t\n")) && !text_equal(word, "--");) {
        const char *value = after(word, "video=");
        if (value && !strchr(value, ':'))
            general = value;
        else if (value && after(value, text_format("%s:", connector).chars))
            named = value;
    }
    return named ? named : general;
}

enum rotation console_rotation(const char *connector)
{
    char *options = boot_options_read();
    const char *rotate = strstr(video_option(options, connector), "rotate=");
    const long degrees = rotate ? strtol(after(rotate, "rotate="), NULL, 10) : 0;
    free(options);
    // The kernel counts anticlockwise.
    return degrees == 90    ? ROTATION_270
           : degrees == 180 ? ROTATION_180
           : degrees == 270 ? ROTATION_90
                            : ROTATION_0;
}
