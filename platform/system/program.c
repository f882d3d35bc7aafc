#include "platform/system/program.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool program_run(const char *command, struct error *error)
{
    // A user's PATH, which plain su keeps, leaves out the administrator's tools.
    char *script = allocate_text("PATH=$PATH:/usr/sbin:/sbin; exec </dev/null 2>&1; %s", command);
    FILE *output = popen(script, "re");
    free(script);
    if (!output)
        return failure(error, "%s: %m", command);

    struct text last = {"it failed"};
    for (struct text line; fgets(line.chars, sizeof line.chars, output);)
        if (line.chars[0] != '\n')
            last = line;
    return pclose(output) == 0 ||
           failure(error, "%s: %.*s", command, (int)strcspn(last.chars, "\n"), last.chars);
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

struct text program_holding(const char *path)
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
