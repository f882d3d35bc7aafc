#include "base/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

// Notepad's "Unicode" and PowerShell's ">" write UTF-16. Returns UTF-8 in place of the bytes, or
// the bytes as they are if they are not UTF-16 after all.
static char *from_utf16(char *bytes, size_t *size)
{
    size_t left = *size, room = *size / 2 * 3;
    char *text = allocate(room + 1, 1), *in = bytes, *out = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool converted = iconv(converter, &in, &left, &out, &room) == 0;
    iconv_close(converter);
    *size = converted ? (size_t)(out - text) : *size;
    free(converted ? bytes : text);
    return converted ? text : bytes;
}

char *file_read_unicode(const char *path, size_t limit, size_t *size, struct error *error)
{
    char *bytes = file_read(path, limit, size, error);
    const bool marked =
        bytes && (strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0);
    return marked ? from_utf16(bytes, size) : bytes;
}

char *file_read_text(const char *path, size_t limit, struct error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    size_t size;
    char *text = file_read_unicode(path, limit, &size, error);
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

bool file_write_at(int file, const void *bytes, size_t size, int64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written =
            pwrite(file, (const char *)bytes + done, size - done, offset + (int64_t)done);
        if (written < 0)
            return false;
        done += written;
    }
    return true;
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
