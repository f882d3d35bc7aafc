#include "platform/system/node.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool node_awaits_udev(const char *path)
{
    struct stat status;
    return access(path, R_OK | W_OK) != 0 && stat(path, &status) == 0 && status.st_gid == 0;
}

static struct text program_name(long pid)
{
    struct text name = {""};
    FILE *file = fopen(text_format("/proc/%ld/comm", pid).chars, "re");
    if (file) {
        if (fgets(name.chars, sizeof name.chars, file))
            name.chars[strcspn(name.chars, "\n")] = '\0';
        fclose(file);
    }
    return name;
}

struct text node_holder(const char *path)
{
    struct text name = {""};
    glob_t links = {0};
    glob("/proc/[0-9]*/fd/*", 0, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc && !name.chars[0]; i++) {
        struct text target = {""};
        const long pid = strtol(links.gl_pathv[i] + strlen("/proc/"), NULL, 10);
        // systemd and logind keep a display open only on behalf of its real user.
        if (pid != getpid() &&
            readlink(links.gl_pathv[i], target.chars, sizeof target.chars - 1) > 0 &&
            text_equal(target.chars, path) && !strstr(program_name(pid).chars, "systemd"))
            name = program_name(pid);
    }
    globfree(&links);
    return name;
}
