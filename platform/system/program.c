#include "platform/system/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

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
