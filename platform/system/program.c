#include "platform/system/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
