// Whether the link is on, and how: the file link.conf in the state folder. As with the PIN, only
// the folder's owner can read it, so its key is in no database, backup or export. With no such
// file, or a wrong one, the link is off.
#pragma once

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

#define INSTALLED_STATE "/var/lib/flapcade"

// A key is 80 random bits, written as "K7QM-2X9D-04TB-WH3E".
#define LINK_KEY_SYMBOLS "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
enum { LINK_KEY_LENGTH = 16, LINK_KEY_SIZE = LINK_KEY_LENGTH + LINK_KEY_LENGTH / 4 };

enum { LINK_PORT = 18883, LINK_PAGE_PORT = 8080 };

enum link_role { LINK_ROLE_OFF, LINK_ROLE_CABINET, LINK_ROLE_HUB };

// Zeroed, it is off.
struct link_config {
    enum link_role role;
    char key[LINK_KEY_SIZE];
    struct text address; // see link/address.h; empty to find the hub, or on a hub to run the broker
    struct text listen;  // the one address that a hub listens on; empty for all
    int port, page_port; // of a hub; zero for the usual ones
};

void link_key_make(char key[LINK_KEY_SIZE]);

// Reads a key as people type it: in any letter case, with O for 0, and with or without the dashes.
bool link_key_parse(char key[LINK_KEY_SIZE], const char *typed, struct error *error);

// Sets a value by its name in the file.
bool link_config_set(struct link_config *config, const char *name, const char *value,
                     struct error *error);

// Fails if the values do not go together.
bool link_config_check(const struct link_config *config, struct error *error);

// Tells one config from another, without giving away its key.
int64_t link_config_hash(const struct link_config *config);

// Returns "off", "cabinet" or "hub".
const char *link_role_name(enum link_role role);

static inline int link_config_port(const struct link_config *config)
{
    return config->port ? config->port : LINK_PORT;
}

static inline int link_config_page_port(const struct link_config *config)
{
    return config->page_port ? config->page_port : LINK_PAGE_PORT;
}

struct path link_config_path(const char *state);

// If the file is wrong, it fails and leaves the config off.
bool link_config_load(struct link_config *config, const char *path, struct error *error);

// The error is set only if the file is wrong.
bool link_is_on(const char *state, struct error *error);

// Returns once the change is on the disk.
bool link_config_save(const struct link_config *config, const char *state, struct error *error);

// Writes a file even for a link that is off. It fails with the cause in `errno`.
bool link_config_write(const struct link_config *config, const char *path);

// Whether this is the folder of the cabinet that systemd runs.
bool link_state_is_installed(const char *state);

// Where flapcade-link listens for the cabinet that has this state folder.
struct path link_socket_path(const char *state);
