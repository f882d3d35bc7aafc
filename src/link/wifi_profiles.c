#include "link/wifi_profiles.h"

#include <ctype.h>
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/tree.h"

// A profile that an import replaced is kept under its name, with this and the import's number
// added, which iwd ignores. The copy is empty if there was no profile.
#define BEFORE ".before-"

enum { PROFILE_BYTES_MAX = 64 << 10 };

// iwd names a profile after its network, in hex if that has any but the plainest letters.
static struct text file_stem(const char *network)
{
    struct text hex = {"="};
    bool plain = true;
    for (const unsigned char *letter = (const unsigned char *)network; *letter; letter++) {
        plain &= isalnum(*letter) || strchr(" _-", *letter);
        hex = text_format("%s%02x", hex.chars, *letter);
    }
    return plain ? text_format("%s", network) : hex;
}

static struct path profile_path(const char *folder, const struct wifi_request *request)
{
    return path_format("%s/%s.%s", folder, file_stem(request->network).chars,
                       request->password[0] ? "psk" : "open");
}

static struct wifi_profile read_file(const char *path)
{
    struct wifi_profile profile = {.path = path_format("%s", path)};
    profile.bytes = file_read(path, PROFILE_BYTES_MAX, &profile.size, &(struct error){0});
    return profile;
}

struct wifi_profile wifi_profiles_read(const char *folder, const struct wifi_request *request)
{
    return read_file(profile_path(folder, request).chars);
}

bool wifi_profiles_put_back(const struct wifi_profile *profile)
{
    struct path folder = profile->path;
    *strrchr(folder.chars, '/') = '\0';
    return profile->bytes && profile->size
               ? path_write_atomically(profile->path.chars, profile->bytes, profile->size, 0600)
               : tree_remove(profile->path.chars) && tree_sync_names(folder.chars);
}

static bool write_profile(const char *folder, const struct wifi_request *request)
{
    const char *password = request->password;
    struct text escaped = {0};
    for (const char *letter = password; *letter; letter++)
        escaped = *letter == ' ' || *letter == '\\'
                      ? text_format("%s\\%c", escaped.chars, *letter == ' ' ? 's' : '\\')
                      : text_format("%s%c", escaped.chars, *letter);
    const char *kind = strlen(password) == WIFI_PASSWORD_SIZE - 1 ? "PreSharedKey" : "Passphrase";
    // A network that is saved unseen may be one that hides its name.
    const struct text text =
        text_format("[Settings]\nHidden=%s\n%s", request->action == WIFI_JOIN ? "false" : "true",
                    *password ? text_format("[Security]\n%s=%s\n", kind, escaped.chars).chars : "");
    return path_write_atomically(profile_path(folder, request).chars, text.chars,
                                 strlen(text.chars), 0600);
}

static bool for_each(const char *folder, const char *pattern, bool (*change)(const char *path))
{
    glob_t found = {0};
    glob(path_format("%s/%s", folder, pattern).chars, GLOB_BRACE, NULL, &found);
    bool changed = true;
    for (size_t i = 0; changed && i < found.gl_pathc; i++)
        changed = change(found.gl_pathv[i]);
    globfree(&found);
    return changed && tree_sync_names(folder);
}

// Only the last import can be undone, so only its copy is kept.
static bool keep_for_undo(const char *folder, const struct wifi_request *request)
{
    const struct wifi_profile old = wifi_profiles_read(folder, request);
    const struct path copy = path_format("%s" BEFORE "%" PRId64, old.path.chars, request->import);
    const bool kept =
        path_exists(copy.chars) ||
        (for_each(folder, "*" BEFORE "*", tree_remove) &&
         path_write_atomically(copy.chars, old.bytes, old.bytes ? old.size : 0, 0600));
    free(old.bytes);
    return kept;
}

static bool undo(const char *copy)
{
    struct wifi_profile old = read_file(copy);
    *strrchr(old.path.chars, '.') = '\0';
    const bool undone = old.bytes && wifi_profiles_put_back(&old) && tree_remove(copy);
    free(old.bytes);
    return undone;
}

bool wifi_profiles_change(const char *folder, const struct wifi_request *request)
{
    switch (request->action) {
    case WIFI_IMPORT:
        return keep_for_undo(folder, request) && write_profile(folder, request);
    case WIFI_UNDO:
        return for_each(folder, text_format("*" BEFORE "%" PRId64, request->import).chars, undo);
    case WIFI_FORGET:
        // Not every ending: a network that needs a user name was set up by hand.
        return for_each(folder,
                        text_format("%s.{psk,open}*", file_stem(request->network).chars).chars,
                        tree_remove);
    default:
        return request->action == WIFI_SCAN || write_profile(folder, request);
    }
}
