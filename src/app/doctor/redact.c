#include "app/doctor/redact.h"

#include <ctype.h>
#include <string.h>

#include "platform/system/program.h"

#define HIDDEN "[hidden]"
#define HOME "/home/"

// Cheap devices have serials such as "0" or "0001". They identify nothing, and hiding them would
// hide other numbers.
enum { DIGITS_MIN = 5 };

// A shorter identifier is hidden only as a whole word.
enum { UNMISTAKABLE_LENGTH = 8 };

char *redact_list_identifiers(void)
{
    // A root hub's serial, under usb1 and so on, is only its place on the PCI bus. A stock host
    // name identifies nobody, and is a word that the report needs.
    return program_output("{ uname -n; awk 1 /etc/machine-id; "
                          "for file in /sys/bus/usb/devices/[0-9]*/serial "
                          "/sys/class/input/input*/uniq; do awk 1 $file; done; "
                          "} | grep -vxE 'flapcade|debian|raspberrypi'");
}

// In a shape, x stands for a hexadecimal digit and : for any of the usual separators.
static size_t match_shape(const char *text, const char *shape)
{
    size_t i = 0;
    for (; shape[i]; i++)
        if (shape[i] == 'x' ? !isxdigit((unsigned char)text[i])
                            : !text[i] || !strchr(":-_", text[i]))
            return 0;
    return i;
}

static size_t match_identifier(const char *text, bool starts_word, const char *name, size_t length)
{
    if ((length < DIGITS_MIN && strspn(name, "0123456789.") >= length) ||
        strncasecmp(text, name, length) != 0)
        return 0;
    const bool is_word = starts_word && !isalnum((unsigned char)text[length]);
    return is_word || length >= UNMISTAKABLE_LENGTH ? length : 0;
}

// Returns how many bytes to hide from `at` on.
static size_t match(const char *text, const char *at, const char *identifiers)
{
    static const char *const shapes[] = {"xx:xx:xx:xx:xx:xx",
                                         "xxxxxxxx:xxxx:xxxx:xxxx:xxxxxxxxxxxx"};
    if ((size_t)(at - text) >= strlen(HOME) && strncmp(at - strlen(HOME), HOME, strlen(HOME)) == 0)
        return strcspn(at, "/: \n");

    const bool starts_word = at == text || !isalnum((unsigned char)at[-1]);
    size_t longest = 0;
    for (int i = 0; i < COUNT_OF(shapes); i++)
        longest = MAX(longest, match_shape(at, shapes[i]));
    for (const char *name = identifiers; *(name += strspn(name, " \n"));) {
        size_t length = strcspn(name, "\n");
        while (name[length - 1] == ' ')
            length--;
        longest = MAX(longest, match_identifier(at, starts_word, name, length));
        name += length;
    }
    return longest;
}

void redact(FILE *out, const char *text, const char *identifiers)
{
    for (const char *at = text; *at;) {
        const size_t length = match(text, at, identifiers);
        if (length)
            fputs(HIDDEN, out);
        else
            fputc(*at, out);
        at += MAX(length, 1);
    }
}
