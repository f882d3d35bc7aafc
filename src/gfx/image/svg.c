// librsvg needs X11's libraries, which a cabinet should not have to install or load. So its command
// is run instead, which also lets a drawing that never ends be stopped.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "gfx/image/picture_decoder.h"

enum { MAX_MEMORY_BYTES = 1 << 30 };

// Returns an error number, as posix_spawn does. `path` is absolute, so it is no option or URL.
static int spawn(pid_t *child, char *path, struct extent room, enum picture_fit fit, int output,
                 int messages)
{
    char program[] = "rsvg-convert", keep_shape[] = "--keep-aspect-ratio";
    struct text width = text_format("--width=%d", room.width);
    struct text height = text_format("--height=%d", room.height);
    char *arguments[] = {program,
                         path,
                         room.width ? width.chars : NULL,
                         height.chars,
                         fit == PICTURE_CONTAIN ? keep_shape : NULL,
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const int result = posix_spawnp(child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

// Returns false if the child had to be killed.
static bool await(pid_t child, int *status)
{
    prlimit(child, RLIMIT_DATA, &(struct rlimit){MAX_MEMORY_BYTES, MAX_MEMORY_BYTES}, NULL);
    struct pollfd ended = {pidfd_open(child, 0), POLLIN, 0};
    const bool in_time = TEMP_FAILURE_RETRY(poll(&ended, 1, SVG_MAX_SECONDS * 1000)) > 0;
    if (!in_time)
        kill(child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child, status, 0));
    close(ended.fd);
    return in_time;
}

// Its first line is "Error reading SVG PATH: CAUSE", or the like.
static bool fail_with_message(const char *path, const char *absolute, int messages,
                              struct error *error)
{
    char line[1024] = "";
    if (pread(messages, line, sizeof line - 1, 0) <= 0)
        return failure(error, "%s: cannot be read as an SVG: rsvg-convert stopped", path);
    line[strcspn(line, "\n")] = '\0';
    const char *named = strstr(line, absolute);
    const char *cause = named ? named + strlen(absolute) : line;
    return failure(error, "%s: cannot be read as an SVG: %s", path, cause + strspn(cause, ": "));
}

static bool convert(const char *path, char *absolute, struct extent room, enum picture_fit fit,
                    int output, int messages, struct error *error)
{
    pid_t child;
    int status = 0;
    errno = spawn(&child, absolute, room, fit, output, messages);
    const bool missing = errno == ENOENT;
    if (errno && !missing)
        return failure(error, "%s: cannot run rsvg-convert: %m", path);
    if (!missing && !await(child, &status))
        return failure(error, "%s: takes more than the limit of %d s to draw; save it as a PNG",
                       path, SVG_MAX_SECONDS);
    // POSIX also lets a missing program show as status 127, which it does under qemu-user.
    if (missing || (WIFEXITED(status) && WEXITSTATUS(status) == 127))
        return failure(error, "%s: an SVG needs rsvg-convert; install the package librsvg2-bin",
                       path);
    return status == 0 || fail_with_message(path, absolute, messages, error);
}

FILE *svg_to_png(const char *path, struct extent room, enum picture_fit fit, struct error *error)
{
    char *absolute = realpath(path, NULL);
    const int output = memfd_create("svg", MFD_CLOEXEC);
    const int messages = memfd_create("svg messages", MFD_CLOEXEC);
    FILE *png = NULL;
    if (!absolute || output < 0 || messages < 0)
        error_set(error, "%s: %m", path);
    else if (convert(path, absolute, room, fit, output, messages, error))
        png = fdopen(output, "r");
    if (png)
        rewind(png);
    else if (output >= 0)
        close(output);
    if (messages >= 0)
        close(messages);
    free(absolute);
    return png;
}
