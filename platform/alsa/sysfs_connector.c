#include "platform/alsa/sysfs_connector.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "platform/kms/edid.h"

enum { MODEL_AT = 8, DESCRIPTORS_AT = 54, DESCRIPTOR_BYTES = 18 }; // in an EDID's base block
enum { CTA_TAG = 2, CTA_BASIC_AUDIO = 0x40, CTA_AUDIO_BLOCK = 1 };

static size_t read_attribute(const char *folder, const char *name, void *bytes, size_t size)
{
    FILE *file = fopen(text_format("%s/%s", folder, name).chars, "rbe");
    if (!file)
        return 0;
    const size_t length = fread(bytes, 1, size, file);
    fclose(file);
    return length;
}

static bool attribute_is(const char *folder, const char *name, const char *line)
{
    char found[16] = "";
    read_attribute(folder, name, found, sizeof found - 1);
    return text_equal(found, line);
}

// A CTA-861 extension has flags in byte 3, then data blocks up to the offset in byte 2. Each of
// those starts with three bits of type and five of length.
static bool declares_audio(const uint8_t *extension)
{
    if (extension[0] != CTA_TAG)
        return false;
    for (int at = 4; at < MIN(extension[2], EDID_BLOCK); at += 1 + (extension[at] & 0x1f)) {
        if (extension[at] >> 5 == CTA_AUDIO_BLOCK)
            return true;
    }
    return extension[3] & CTA_BASIC_AUDIO;
}

static void read_edid(struct sysfs_connector *connector, const char *folder)
{
    static const uint8_t NAME_TAG[] = {0, 0, 0, 0xfc, 0};
    uint8_t edid[EDID_BLOCKS_MAX][EDID_BLOCK];
    const size_t blocks = read_attribute(folder, "edid", edid, sizeof edid) / EDID_BLOCK;
    if (blocks == 0)
        return;
    connector->has_edid = true;
    memcpy(connector->model, &edid[0][MODEL_AT], SCREEN_MODEL_BYTES);
    for (int at = DESCRIPTORS_AT; at + DESCRIPTOR_BYTES < EDID_BLOCK; at += DESCRIPTOR_BYTES) {
        if (memcmp(&edid[0][at], NAME_TAG, sizeof NAME_TAG) == 0)
            memcpy(connector->screen_name, &edid[0][at + sizeof NAME_TAG],
                   DESCRIPTOR_BYTES - sizeof NAME_TAG);
    }
    connector->screen_name[strcspn(connector->screen_name, "\n")] = '\0';
    for (size_t block = 1; block < blocks; block++)
        connector->takes_sound |= declares_audio(edid[block]);
}

struct sysfs_connector sysfs_connector_read(const char *name)
{
    struct sysfs_connector connector = {.name = text_format("%s", name)};
    // The kernel numbers connectors across all cards, so the name is enough.
    glob_t folders = {0};
    if (glob(text_format("/sys/class/drm/card*-%s", name).chars, 0, NULL, &folders) == 0) {
        const char *folder = folders.gl_pathv[0];
        connector.lit =
            attribute_is(folder, "enabled", "enabled\n") && attribute_is(folder, "dpms", "On\n");
        read_edid(&connector, folder);
    }
    globfree(&folders);
    return connector;
}

struct text sysfs_connector_in_use(void)
{
    struct text name = {0};
    glob_t folders = {0};
    glob("/sys/class/drm/card*-*", 0, NULL, &folders);
    for (size_t i = 0; i < folders.gl_pathc && !*name.chars; i++) {
        if (attribute_is(folders.gl_pathv[i], "enabled", "enabled\n"))
            TEXT_COPY(name.chars, strchr(strrchr(folders.gl_pathv[i], '/'), '-') + 1);
    }
    globfree(&folders);
    return name;
}
