#include "platform/system/boot_options.h"

#include <stdio.h>

#include "base/common.h"

// Twice what the kernel takes on a PC or a Pi.
enum { MOST_BYTES = 4096 };

char *boot_options_read(void)
{
    char *options = allocate(MOST_BYTES, 1);
    FILE *file = fopen("/proc/cmdline", "re");
    if (file) {
        options[fread(options, 1, MOST_BYTES - 1, file)] = '\0';
        fclose(file);
    }
    return options;
}
