#include "link/address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "link/config.h"

#define NAME_SYMBOLS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"

enum { MQTT_PORT = 1883, MQTTS_PORT = 8883, PREFIX_BYTES_MAX = 64 };

static bool take_scheme(char **rest, const char *scheme)
{
    if (strncasecmp(*rest, scheme, strlen(scheme)) != 0)
        return false;
    *rest += strlen(scheme);
    return true;
}

static struct text percent_decoded(const char *text)
{
    struct text decoded = {0};
    for (char *out = decoded.chars; *text; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *out++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *out++ = *text;
        }
    }
    return decoded;
}

// The last "@" ends the password, so one inside it needs no escape.
static void take_login(char **rest, struct link_address *address)
{
    char *login = *rest, *end = strrchr(login, '@');
    if (!end)
        return;
    *end = '\0';
    *rest = end + 1;
    address->user = percent_decoded(strsep(&login, ":"));
    address->password = percent_decoded(login ? login : "");
}

static bool read_prefix(const char *path, struct link_address *address, struct error *error)
{
    int length = (int)strlen(path);
    while (length && path[length - 1] == '/')
        length--;
    if (length > PREFIX_BYTES_MAX || path[strspn(path, NAME_SYMBOLS "/")])
        return failure(error, "a topic prefix is up to %d letters, digits and . - _ /",
                       PREFIX_BYTES_MAX);
    if (length)
        address->prefix = text_format("%.*s", length, path);
    return true;
}

bool link_address_parse_port(int *port, const char *typed, struct error *error)
{
    char *end;
    const long number = strtol(typed, &end, 10);
    if (*end || number < 1 || number > UINT16_MAX)
        return failure(error, "a port is a number from 1 to 65535");
    *port = (int)number;
    return true;
}

static bool read_host(char *host, struct link_address *address, struct error *error)
{
    // An IPv6 address has colons of its own, so it needs brackets to be given a port.
    char *port = strchr(host, ':') == strrchr(host, ':') ? strchr(host, ':') : NULL;
    char *bracket = *host == '[' ? strchr(host, ']') : NULL;
    if (bracket) {
        host++;
        *bracket = '\0';
        port = bracket[1] ? bracket + 1 : NULL;
    }
    if (port) {
        if (!link_address_parse_port(&address->port, *port == ':' ? port + 1 : "", error))
            return false;
        *port = '\0';
    }
    address->host = text_format("%s", host);
    return (*host && !host[strspn(host, NAME_SYMBOLS ":%")]) ||
           failure(error, "expected an address such as 192.168.1.20 or mqtts://example.org");
}

bool link_address_parse(struct link_address *address, const char *typed, struct error *error)
{
    *address = (struct link_address){.port = LINK_PORT, .prefix = {"flapcade"}};
    struct text copy = text_format("%s", typed);
    char *rest = copy.chars;
    if (!text_equal(rest, typed) || !text_is_utf8(typed) || strpbrk(typed, "\"\r\n"))
        return failure(error, "an address is one line of up to 255 letters, with no quotes");
    if (!*rest)
        return true;
    if (take_scheme(&rest, "mqtts://")) {
        address->transport = TRANSPORT_TLS;
        address->port = MQTTS_PORT;
    } else if (take_scheme(&rest, "mqtt://")) {
        address->transport = TRANSPORT_PLAIN;
        address->port = MQTT_PORT;
    } else if (strstr(rest, "://")) {
        return failure(error, "give the hub's address alone, or a broker's with mqtts://");
    } else {
        return read_host(rest, address, error);
    }
    take_login(&rest, address);
    char *host = strsep(&rest, "/");
    return read_host(host, address, error) && (!rest || read_prefix(rest, address, error));
}

struct text link_address_shown(const char *typed)
{
    const char *scheme_end = strstr(typed, "://"), *login_end = strrchr(typed, '@');
    if (!scheme_end || !login_end)
        return text_format("%s", typed);
    return text_format("%.*s://%s", (int)(scheme_end - typed), typed, login_end + 1);
}
