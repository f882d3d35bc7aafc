#include "app/kiosk/rescue_request.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "store/disk/pin.h"

#define RICH_TEXT_MARK "{\\rtf"

bool rescue_request_is_named(const char *name)
{
    return fnmatch("flapcade*(.txt|.rtf)", name, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

// Every request is ASCII. What else there is, is a byte order mark, the other half of a UTF-16
// character, or a fancy space or quote.
static void keep_ascii(char *bytes, size_t size)
{
    char *end = bytes;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != '\0' && isascii((unsigned char)bytes[i]))
            *end++ = bytes[i];
    *end = '\0';
}

// Steps over what follows a backslash, and says whether it ends a line.
static bool skip_control(const char **next)
{
    const char *name = *next;
    size_t length = 0;
    while (isalpha((unsigned char)name[length]))
        length++;
    if (length == 0) {
        *next += strnlen(name, *name == '\'' ? strlen("'a0") : 1);
        return *name == '\n' || *name == '\r';
    }
    *next += length + strspn(name + length, "-0123456789");
    *next += **next == ' ';
    return (length == 3 && strncmp(name, "par", length) == 0) ||
           (length == 4 && strncmp(name, "line", length) == 0);
}

// The inner groups are tables of fonts and colours.
static void strip_rich_text(char *text)
{
    char *end = text;
    int depth = 0;
    for (const char *next = text; *next;) {
        const char letter = *next++;
        if (letter == '{' || letter == '}') {
            depth += letter == '{' ? 1 : -1;
        } else if (letter == '\\') {
            if (skip_control(&next) && depth == 1)
                *end++ = '\n';
        } else if (depth == 1 && letter != '\r' && letter != '\n') {
            *end++ = letter;
        }
    }
    *end = '\0';
}

// "Reset PIN = 1234" becomes "resetpin1234".
static struct text squeeze(const char *line)
{
    struct text letters = {""};
    for (size_t count = 0; *line && *line != '#' && count + 1 < sizeof letters.chars; line++)
        if (isalnum((unsigned char)*line))
            letters.chars[count++] = (char)tolower((unsigned char)*line);
    return letters;
}

static bool says(const char *letters, const char *pattern)
{
    return fnmatch(pattern, letters, FNM_EXTMATCH) == 0;
}

// Returns what is wrong with the line, or NULL.
static const char *take(struct rescue_request *request, const char *letters)
{
    if (says(letters, "?(reset|set|new)pin?(reset)*([0-9])")) {
        const char *digits = letters + strcspn(letters, "0123456789");
        if (*digits && !pin_is_valid(digits))
            return "a PIN is 4 to 8 digits";
        request->pin = true;
        TEXT_COPY(request->new_pin, digits);
    } else if (says(letters, "?(reset)@(binding|button)?(s)?(reset)")) {
        request->bindings = true;
    } else if (says(letters, "?(reset)@(calibration|touch|touchcalibration)?(reset)")) {
        request->calibration = true;
    } else if (says(letters, "?(sudo)?(flapcade)kioskoff")) {
        request->kiosk_off = true;
    } else if (*letters) {
        return "not a request";
    }
    return NULL;
}

struct rescue_request rescue_request_read(const char *path)
{
    struct rescue_request request = {0};
    struct error error;
    size_t size;
    char *text = file_read(path, RESCUE_REQUEST_BYTES_MAX, &size, &error);
    if (!text) {
        problems_add(&request.problems, "%s", error.message);
        return request;
    }
    keep_ascii(text, size);
    if (strncmp(text, RICH_TEXT_MARK, strlen(RICH_TEXT_MARK)) == 0)
        strip_rich_text(text);

    char *rest = text;
    for (int number = 1; *rest; number++) {
        const char *line = file_take_line(&rest);
        const char *wrong = take(&request, squeeze(line).chars);
        if (wrong)
            problems_add(&request.problems, "%s:%d: \"%.40s\": %s", path, number, line, wrong);
    }
    free(text);
    return request;
}
