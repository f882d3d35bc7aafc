#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *read_stream(FILE *file, size_t limit, size_t *size)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return NULL;
    if ((uint64_t)status.st_size > limit) {
        errno = EFBIG;
        return NULL;
    }
    // A pipe has no size until it ends.
    const size_t room = (S_ISREG(status.st_mode) ? (size_t)status.st_size : limit) + 1;
    char *bytes = allocate(room, 1);
    errno = EFBIG;
    *size = fread(bytes, 1, room, file);
    if (ferror(file) || *size == room) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

char *file_read(const char *path, size_t limit, size_t *size, struct error *error)
{
    size_t unwanted;
    FILE *file = fopen(path, "rbe");
    char *bytes = file ? read_stream(file, limit, size ? size : &unwanted) : NULL;
    if (!bytes && errno == EFBIG)
        error_set(error, "%s: larger than the limit of %zu KB", path, limit / 1024);
    else if (!bytes)
        error_set(error, "%s: %m", path);
    if (file)
        fclose(file);
    return bytes;
}

// Text that was pasted from a web page has these, and they look like any other space.
static void replace_no_break_spaces(char *text)
{
    for (const char *next = text; *next; next++) {
        const bool no_break = next[0] == '\xc2' && next[1] == '\xa0';
        next += no_break;
        *text++ = no_break ? ' ' : *next;
    }
    *text = '\0';
}

static char *put_utf8(char *out, uint32_t c)
{
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *out++ = (char)(LEADS[more] | c >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (c >> 6 * more & 0x3f));
    return out;
}

// Notepad's "Unicode" and PowerShell's ">" write UTF-16. Frees the bytes, and returns UTF-8.
static char *from_utf16(char *bytes, size_t *size)
{
    const uint8_t *in = (const uint8_t *)bytes;
    const bool little = in[0] == 0xff;
    char *text = allocate(*size / 2 * 3 + 1, 1), *out = text;
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < *size; i += 2) {
        const uint32_t unit = in[i + little] << 8 | in[i + !little];
        const bool is_high = unit >> 10 == 0x36, is_low = unit >> 10 == 0x37;
        if (!is_high)
            out = put_utf8(out, is_low && high ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff))
                                               : unit);
        high = is_high ? unit : 0;
    }
    *size = out - text;
    free(bytes);
    return text;
}

char *file_read_text(const char *path, size_t limit, struct error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    size_t size;
    char *text = file_read(path, limit, &size, error);
    if (text && (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0))
        text = from_utf16(text, &size);
    if (text && strlen(text) != size) {
        error_set(error, "%s: not UTF-8 text; save it as UTF-8", path);
        free(text);
        return NULL;
    }
    if (text && strncmp(text, mark, strlen(mark)) == 0)
        memmove(text, text + strlen(mark), size - strlen(mark) + 1);
    if (text)
        replace_no_break_spaces(text);
    return text;
}

char *file_take_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

bool file_make_folders(const char *path, struct error *error)
{
    char *partial = allocate_text("%s/", path);
    bool made = true;
    for (char *slash = strchr(partial + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0755) != 0 && errno != EEXIST)
            made = failure(error, "%s: %m", partial);
        *slash = '/';
    }
    free(partial);
    return made;
}
