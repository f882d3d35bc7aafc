#include "app/kiosk/rescue_request.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "store/disk/pin.h"

#define RICH_TEXT_MARK "{\\rtf"
#define NOT_ASCII '~'

bool rescue_request_is_named(const char *name)
{
    return fnmatch("flapcade*(.txt|.rtf)", name, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

// Every request is ASCII. Full-width letters and digits become their ASCII twins, and typographic
// spaces and quotes a space. Any other character spoils its line: were it dropped, "pin" and four
// Arabic digits would ask for a random PIN.
static char to_ascii(uint32_t c)
{
    if (c < 0x80)
        return (char)c;
    if (c >= 0xff01 && c <= 0xff5e)
        return (char)(c - 0xff01 + '!');
    const bool is_punctuation = c <= 0xa0 || c == 0xab || c == 0xbb || c == 0xfeff ||
                                (c >= 0x2000 && c <= 0x206f) || (c >= 0x3000 && c <= 0x301f);
    return is_punctuation ? ' ' : NOT_ASCII;
}

// Converts UTF-8 or a Windows code page in place. Zeros are dropped, which also serves for UTF-16
// that has no byte order mark.
static void make_ascii(char *text, size_t size)
{
    char *end = text;
    for (const char *next = text; next < text + size;) {
        const uint8_t byte = (uint8_t)*next;
        const uint32_t utf8 = text_next_character(&next);
        const uint32_t c = byte < 0x80 || utf8 == 0xfffd ? byte : utf8;
        if (c != 0 && c != 0xfeff)
            *end++ = to_ascii(c);
    }
    *end = '\0';
}

// Steps over what follows a backslash, and returns the character that it stands for, or 0.
static char read_control(const char **next)
{
    const char *name = *next;
    if (*name == '\'') {
        *next += strnlen(name, strlen("'a0"));
        return to_ascii(strtoul(text_format("%.2s", name + 1).chars, NULL, 16));
    }
    size_t length = 0;
    while (isalpha((unsigned char)name[length]))
        length++;
    if (length == 0) {
        *next += *name != '\0';
        return *name == '\n' || *name == '\r' ? '\n' : 0;
    }
    *next += length + strspn(name + length, "-0123456789");
    *next += **next == ' ';
    // \u65297 may or may not be followed by a substitute, so a digit here could be read twice.
    if (length == 1 && *name == 'u')
        return to_ascii((uint16_t)strtol(name + 1, NULL, 10)) == ' ' ? ' ' : NOT_ASCII;
    const bool ends_line = (length == 3 && strncmp(name, "par", length) == 0) ||
                           (length == 4 && strncmp(name, "line", length) == 0);
    return ends_line ? '\n' : 0;
}

// Keeps the text of an RTF file's outermost group. The inner ones are tables of fonts and colours.
static void strip_rich_text(char *text)
{
    char *end = text;
    int depth = 0;
    for (const char *next = text; *next;) {
        const char letter = *next++;
        if (letter == '{' || letter == '}') {
            depth += letter == '{' ? 1 : -1;
        } else if (letter == '\\') {
            const char meant = read_control(&next);
            if (meant && depth == 1)
                *end++ = meant;
        } else if (depth == 1 && letter != '\r' && letter != '\n') {
            *end++ = letter;
        }
    }
    *end = '\0';
}

// "Reset PIN = 1234" becomes "resetpin1234".
static struct text normalise(const char *line)
{
    struct text letters = {""};
    for (size_t count = 0; *line && *line != '#' && count + 1 < sizeof letters.chars; line++)
        if (isalnum((unsigned char)*line) || *line == NOT_ASCII)
            letters.chars[count++] = (char)tolower((unsigned char)*line);
    return letters;
}

static bool matches(const char *letters, const char *pattern)
{
    return fnmatch(pattern, letters, FNM_EXTMATCH) == 0;
}

// Returns what is wrong with the line, or NULL.
static const char *read_line(struct rescue_request *request, const char *letters)
{
    if (matches(letters, "?(reset|set|new)pin?(reset)*([0-9])")) {
        const char *digits = letters + strcspn(letters, "0123456789");
        if (*digits && !pin_is_valid(digits))
            return "a PIN is 4 to 8 digits";
        request->reset_pin = true;
        TEXT_COPY(request->new_pin, digits);
    } else if (matches(letters, "?(reset)@(binding|button)?(s)?(reset)")) {
        request->reset_bindings = true;
    } else if (matches(letters, "?(reset)@(calibration|touch|touchcalibration)?(reset)")) {
        request->reset_calibration = true;
    } else if (matches(letters, "?(sudo)?(flapcade)kioskoff")) {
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
    char *text = file_read_unicode(path, RESCUE_REQUEST_BYTES_MAX, &size, &error);
    if (!text) {
        problems_add(&request.problems, "%s", error.message);
        return request;
    }
    make_ascii(text, size);
    if (strncmp(text, RICH_TEXT_MARK, strlen(RICH_TEXT_MARK)) == 0)
        strip_rich_text(text);

    char *rest = text;
    for (int number = 1; *rest; number++) {
        const char *line = file_take_line(&rest);
        const char *wrong = read_line(&request, normalise(line).chars);
        if (wrong)
            problems_add(&request.problems, "%s:%d: \"%.40s\": %s", path, number, line, wrong);
    }
    free(text);
    return request;
}
