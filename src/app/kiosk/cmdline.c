// A quiet boot on a Raspberry Pi, whose firmware reads the kernel's options from cmdline.txt.

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/kiosk/quiet.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

// Of several console=ttyN options the kernel uses only the first, so the owner's is disabled by
// this prefix.
#define DISABLED_PREFIX "flapcade.was."
#define SCREEN_CONSOLE "console=tty"

// On Debian's own Pi images this hook writes cmdline.txt anew at each kernel update, and ends it
// with what the other file holds.
#define DEBIAN_HOOK "/etc/kernel/postinst.d/z50-raspi-firmware"
#define DEBIAN_EXTRA "/etc/default/raspi-extra-cmdline"

enum { FILE_BYTES_MAX = 64 << 10 };

static bool starts_word(const char *text, const char *at, const char *prefix)
{
    return (at == text || isspace((unsigned char)at[-1])) &&
           strncmp(at, prefix, strlen(prefix)) == 0;
}

static void cut(char *at, size_t length)
{
    memmove(at, at + length, strlen(at + length) + 1);
}

// Returns the space before the first such word, or NULL.
static char *find_word(char *text, const char *word)
{
    const size_t length = strlen(word);
    for (char *space = text; (space = strchr(space, ' ')); space++)
        if (strncmp(space + 1, word, length) == 0 && strchr(" \t\r\n", space[1 + length]))
            return space;
    return NULL;
}

// Removes our options only after QUIET_MARK: a "quiet" before it is the owner's own.
static void remove_our_options(char *text)
{
    char *const mark = find_word(text, QUIET_MARK);
    char options[] = QUIET_OPTIONS;
    for (char *rest = options; mark && rest;) {
        const char *word = strsep(&rest, " ");
        char *found = find_word(mark, word);
        if (found)
            cut(found, 1 + strlen(word));
    }
    for (char *prefix; (prefix = strstr(text, DISABLED_PREFIX));)
        cut(prefix, strlen(DISABLED_PREFIX));
}

static char *add_our_options(const char *text)
{
    const char *end = text + strcspn(text, "\r\n");
    char *edited;
    size_t size;
    FILE *stream = open_memstream(&edited, &size);
    if (!stream)
        abort();
    for (const char *next = text; next < end; next++) {
        if (starts_word(text, next, SCREEN_CONSOLE) &&
            isdigit((unsigned char)next[strlen(SCREEN_CONSOLE)]))
            fputs(DISABLED_PREFIX, stream);
        fputc(*next, stream);
    }
    fprintf(stream, " %s%s", QUIET_OPTIONS, end);
    fclose(stream);
    return edited;
}

char *cmdline_edit(const char *text, bool quiet)
{
    char *plain = allocate_text("%s", text);
    remove_our_options(plain);
    if (!quiet)
        return plain;
    char *edited = add_our_options(plain);
    free(plain);
    return edited;
}

static char *read_or_null(const char *path)
{
    return file_read(path, FILE_BYTES_MAX, NULL, &(struct error){0});
}

// Where the partition has moved to /boot/firmware, /boot/cmdline.txt is only a note that says so,
// which is told by its having no root=.
static char *read_cmdline(const char *root, struct path *path)
{
    static const char *const folders[] = {"/boot/firmware", "/boot"};
    char *prefix = read_or_null(path_format("%s/proc/device-tree/chosen/os_prefix", root).chars);
    const struct text name = text_format("%scmdline.txt", prefix ? prefix : "");
    free(prefix);
    for (int i = 0; i < COUNT_OF(folders); i++) {
        *path = path_format("%s%s/%s", root, folders[i], name.chars);
        char *text = read_or_null(path->chars);
        if (text && strstr(text, "root="))
            return text;
        free(text);
    }
    return NULL;
}

bool cmdline_is_used(const char *root)
{
    struct path path;
    char *text = read_cmdline(root, &path);
    const bool used = text != NULL;
    free(text);
    return used;
}

// A file that held only our options is removed with them.
static bool rewrite(const char *path, const char *text, bool quiet, struct error *error)
{
    char *edited = cmdline_edit(text, quiet);
    const bool saved =
        text_equal(edited, text) ||
        (*edited ? path_write_atomically(path, edited, strlen(edited), 0644) : unlink(path) == 0) ||
        failure(error, "%s: %m", path);
    free(edited);
    return saved;
}

static bool set_debian_extra(const char *root, bool quiet, struct error *error)
{
    char *hook = read_or_null(path_format("%s" DEBIAN_HOOK, root).chars);
    const bool is_read = hook && strstr(hook, DEBIAN_EXTRA);
    free(hook);
    const struct path path = path_format("%s" DEBIAN_EXTRA, root);
    char *text = path_exists(path.chars) ? file_read(path.chars, FILE_BYTES_MAX, NULL, error)
                                         : allocate_text("%s", "");
    const bool saved = text && rewrite(path.chars, text, quiet && is_read, error);
    free(text);
    return saved;
}

bool cmdline_set_quiet(const char *root, bool quiet, struct error *error)
{
    struct path path;
    char *text = read_cmdline(root, &path);
    if (!text)
        return true;
    const bool now = rewrite(path.chars, text, quiet, error);
    free(text);
    return set_debian_extra(root, quiet, error) && now;
}
