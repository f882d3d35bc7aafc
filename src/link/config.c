#include "link/config.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ini_file.h"
#include "link/address.h"
#include "store/disk/folder.h"
#include "store/disk/owner.h"
#include "store/disk/volume.h"

enum { KEY_GROUP = 4 };

static const char *const ROLES[] = {"off", "cabinet", "hub"};

const char *link_role_name(enum link_role role)
{
    return ROLES[role];
}

static void put_symbol(char key[LINK_KEY_SIZE], int index, char symbol)
{
    const int at = index + index / KEY_GROUP;
    key[at] = symbol;
    key[at + 1] = index + 1 < LINK_KEY_LENGTH ? '-' : '\0';
}

void link_key_make(char key[LINK_KEY_SIZE])
{
    for (int i = 0; i < LINK_KEY_LENGTH; i++)
        put_symbol(key, i, LINK_KEY_SYMBOLS[randombytes_uniform(sizeof LINK_KEY_SYMBOLS - 1)]);
}

bool link_key_parse(char key[LINK_KEY_SIZE], const char *typed, struct error *error)
{
    char read[LINK_KEY_SIZE] = "";
    int count = 0;
    while (*typed) {
        // A word processor makes other dashes and spaces of them.
        const uint32_t letter = text_next_character(&typed);
        if (letter == '-' || letter == ' ' || letter == 0xa0 ||
            (letter >= 0x2010 && letter <= 0x2015))
            continue;
        const int upper = letter < 0x80 ? toupper((int)letter) : '?';
        const char symbol = (char)(upper == 'O' ? '0' : upper == 'I' || upper == 'L' ? '1' : upper);
        if (!strchr(LINK_KEY_SYMBOLS, symbol))
            return failure(error, "a key has only digits, and letters other than U");
        if (count < LINK_KEY_LENGTH)
            put_symbol(read, count, symbol);
        count++;
    }
    if (count != LINK_KEY_LENGTH)
        return failure(error, "a key has %d letters and digits, not %d", LINK_KEY_LENGTH, count);
    memcpy(key, read, LINK_KEY_SIZE);
    return true;
}

static bool set_role(struct link_config *config, const char *value, struct error *error)
{
    for (int role = 0; role < COUNT_OF(ROLES); role++) {
        if (strcasecmp(value, ROLES[role]) == 0) {
            config->role = role;
            return true;
        }
    }
    return failure(error, "link.role is off, cabinet or hub");
}

bool link_config_set(struct link_config *config, const char *name, const char *value,
                     struct error *error)
{
    if (text_equal(name, "role"))
        return set_role(config, value, error);
    if (text_equal(name, "port"))
        return link_address_parse_port(&config->port, value, error);
    if (text_equal(name, "page_port"))
        return link_address_parse_port(&config->page_port, value, error);
    if (text_equal(name, "key"))
        return link_key_parse(config->key, value, error);
    if (text_equal(name, "address")) {
        if (!link_address_parse(&(struct link_address){0}, value, error))
            return false;
        config->address = text_format("%s", value);
        return true;
    }
    if (!text_equal(name, "listen"))
        return failure(error, "[link] has role, key, address, listen, port and page_port, not %s",
                       name);
    if (*value && inet_pton(AF_INET, value, &(struct in_addr){0}) != 1)
        return failure(error, "link.listen is an address such as 192.168.1.20");
    config->listen = text_format("%s", value);
    return true;
}

bool link_config_check(const struct link_config *config, struct error *error)
{
    struct link_address address;
    if (config->role == LINK_ROLE_OFF)
        return true;
    if (!config->key[0])
        return failure(error, "the link needs its key");
    if (!link_address_parse(&address, config->address.chars, error))
        return false;
    if (config->role == LINK_ROLE_HUB && address.host.chars[0] &&
        address.transport == TRANSPORT_HUB)
        return failure(error, "a hub's address is that of your own broker, such as mqtts://%s",
                       address.host.chars);
    return true;
}

static char *format(const struct link_config *config)
{
    if (config->role == LINK_ROLE_OFF)
        return allocate_text("[link]\nrole = %s\n", ROLES[config->role]);
    return allocate_text(
        "[link]\nrole = %s\nkey = %s\naddress = \"%s\"\nlisten = %s\nport = %d\npage_port = %d\n",
        ROLES[config->role], config->key, config->address.chars, config->listen.chars,
        link_config_port(config), link_config_page_port(config));
}

int64_t link_config_hash(const struct link_config *config)
{
    char *text = format(config);
    uint32_t hash[crypto_generichash_BYTES_MIN / sizeof(uint32_t)];
    crypto_generichash((uint8_t *)hash, sizeof hash, (uint8_t *)text, strlen(text), NULL, 0);
    free(text);
    return hash[0];
}

struct path link_config_path(const char *state)
{
    return path_format("%s/link.conf", state);
}

static bool read_entry(void *config, const struct ini_entry *entry, struct error *error)
{
    return link_config_set(config, entry->key, entry->value, error);
}

bool link_config_load(struct link_config *config, const char *path, struct error *error)
{
    struct link_config read = {.role = LINK_ROLE_CABINET};
    struct problems problems = {0};
    *config = (struct link_config){0};
    if (access(path, F_OK) != 0)
        return errno == ENOENT || failure(error, "%s: %m", path);
    ini_file_read(path, read_entry, &read, &problems);
    if (problems.count)
        return failure(error, "%s", problems.first[0].message);
    if (!link_config_check(&read, error))
        return failure(error, "%s: %s", path, error->message);
    *config = read;
    return true;
}

bool link_is_on(const char *state, struct error *error)
{
    struct link_config config;
    link_config_load(&config, link_config_path(state).chars, error);
    return config.role != LINK_ROLE_OFF;
}

bool link_config_write(const struct link_config *config, const char *path)
{
    char *text = format(config);
    const bool written = path_write_atomically(path, text, strlen(text), 0600);
    free(text);
    return written;
}

static bool write_or_remove(const struct link_config *config, const char *state, struct disk *disk)
{
    const struct path path = link_config_path(state);
    if (config->role != LINK_ROLE_OFF)
        return link_config_write(config, path.chars) || disk_failure(disk, path.chars, errno);
    return unlink(path.chars) == 0 ? folder_sync(state, disk)
                                   : errno == ENOENT || disk_failure(disk, path.chars, errno);
}

bool link_config_save(const struct link_config *config, const char *state, struct error *error)
{
    if (!link_config_check(config, error))
        return false;
    struct disk disk;
    const struct identity before = owner_become(state);
    const bool saved = volume_check_mounted(state, &disk) && write_or_remove(config, state, &disk);
    owner_switch(before);
    return saved || failure(error, "%s", disk.detail.chars);
}

bool link_state_is_installed(const char *state)
{
    struct stat given, installed;
    return stat(state, &given) == 0 && stat(INSTALLED_STATE, &installed) == 0 &&
           given.st_dev == installed.st_dev && given.st_ino == installed.st_ino;
}

// The installed cabinet's is made by flapcade-link.socket, where a full disk cannot prevent it.
struct path link_socket_path(const char *state)
{
    return link_state_is_installed(state) ? path_format("/run/flapcade-link.socket")
                                          : path_format("%s/link.socket", state);
}
