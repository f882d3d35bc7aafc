#include "platform/system/program.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

// `errors` is where standard error goes, in the shell's words.
static FILE *start(const char *command, const char *errors)
{
    // A user's PATH, which plain su keeps, leaves out the administrator's tools.
    char *script =
        allocate_text("PATH=$PATH:/usr/sbin:/sbin; exec </dev/null 2>%s; %s", errors, command);
    FILE *output = popen(script, "re");
    free(script);
    return output;
}

bool program_run(const char *command, struct error *error)
{
    FILE *output = start(command, "&1");
    if (!output)
        return failure(error, "%s: %m", command);

    struct text last = {"it failed"};
    for (struct text line; fgets(line.chars, sizeof line.chars, output);)
        if (line.chars[0] != '\n')
            last = line;
    return pclose(output) == 0 ||
           failure(error, "%s: %.*s", command, (int)strcspn(last.chars, "\n"), last.chars);
}

char *program_output(const char *command)
{
    FILE *output = start(command, "/dev/null");
    char *text = NULL;
    const bool any = output && getdelim(&text, &(size_t){0}, '\0', output) > 0;
    if (output)
        pclose(output);
    if (any)
        return text;
    free(text);
    return allocate_text("%s", "");
}

// The built program has its files beside it, and the installed one in ../share.
char *program_find_share(void)
{
    const char *chosen = getenv("FLAPCADE_SHARE");
    if (chosen)
        return allocate_text("%s", chosen);
    char program[PATH_MAX] = "";
    if (!realpath("/proc/self/exe", program))
        return allocate_text("/usr/share/flapcade");
    const char *folder = dirname(program);
    char *share = allocate_text("%s/share", folder);
    if (access(share, F_OK) == 0)
        return share;
    free(share);
    return allocate_text("%s/../share/flapcade", folder);
}
