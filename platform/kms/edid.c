#include "platform/kms/edid.h"

#include <string.h>

#include "platform/kms/drm_probe.h"

enum { CHECKSUM_AT = EDID_BLOCK - 1, SERIAL_AT = 12, SERIAL_SIZE = 4, DESCRIPTORS_AT = 54 };
enum { DESCRIPTOR_SIZE = 18, DESCRIPTOR_TEXT_AT = 5, DESCRIPTOR_SERIAL = 0xff };
enum { EXTENSION_CTA = 0x02, EXTENSION_DISPLAY_ID = 0x70, CTA_DATA_AT = 4 };
enum { DISPLAY_ID_DATA_AT = 5, DISPLAY_ID_HEADER_SIZE = 3, DISPLAY_ID_SERIAL_AT = 5 };
enum { DISPLAY_ID_PRODUCT = 0x00, DISPLAY_ID_SERIAL = 0x0a, DISPLAY_ID_TILE = 0x12 };
enum { DISPLAY_ID_2_PRODUCT = 0x20, DISPLAY_ID_2_TILE = 0x28, DISPLAY_ID_2_CONTAINER = 0x29 };

struct edid edid_read(int card, uint32_t connector)
{
    struct edid edid = {0};
    const uint32_t id = (uint32_t)property_find(card, connector, "EDID").value;
    drmModePropertyBlobRes *blob = id ? drmModeGetPropertyBlob(card, id) : NULL;
    if (blob) {
        edid.blocks = (int)MIN(blob->length / EDID_BLOCK, EDID_BLOCKS_MAX);
        memcpy(edid.bytes, blob->data, (size_t)edid.blocks * EDID_BLOCK);
    }
    drmModeFreePropertyBlob(blob);
    return edid;
}

static void blank_descriptors(uint8_t *block, int first)
{
    for (int at = first; at + DESCRIPTOR_SIZE <= CHECKSUM_AT; at += DESCRIPTOR_SIZE)
        if (!block[at] && !block[at + 1] && block[at + 3] == DESCRIPTOR_SERIAL)
            memset(block + at + DESCRIPTOR_TEXT_AT, ' ', DESCRIPTOR_SIZE - DESCRIPTOR_TEXT_AT);
}

static void set_checksum(uint8_t *bytes, int count)
{
    bytes[count] = 0;
    for (int i = 0; i < count; i++)
        bytes[count] -= bytes[i];
}

static void blank_display_id(uint8_t *block)
{
    const int end = MIN(DISPLAY_ID_DATA_AT + block[2], CHECKSUM_AT - 1);
    for (int at = DISPLAY_ID_DATA_AT; at + DISPLAY_ID_HEADER_SIZE <= end;) {
        const uint8_t tag = block[at];
        uint8_t *data = block + at + DISPLAY_ID_HEADER_SIZE;
        const int size = MIN(block[at + 2], end - at - DISPLAY_ID_HEADER_SIZE);
        if (tag == DISPLAY_ID_SERIAL || tag == DISPLAY_ID_2_CONTAINER)
            memset(data, 0, size);
        if ((tag == DISPLAY_ID_PRODUCT || tag == DISPLAY_ID_2_PRODUCT) &&
            size >= DISPLAY_ID_SERIAL_AT + SERIAL_SIZE)
            memset(data + DISPLAY_ID_SERIAL_AT, 0, SERIAL_SIZE);
        if ((tag == DISPLAY_ID_TILE || tag == DISPLAY_ID_2_TILE) && size >= SERIAL_SIZE)
            memset(data + size - SERIAL_SIZE, 0, SERIAL_SIZE);
        at += DISPLAY_ID_HEADER_SIZE + size;
    }
    set_checksum(block + 1, end - 1);
}

void edid_anonymise(struct edid *edid)
{
    for (int i = 0; i < edid->blocks; i++) {
        uint8_t *block = edid->bytes + i * EDID_BLOCK;
        if (i == 0) {
            memset(block + SERIAL_AT, 0, SERIAL_SIZE);
            blank_descriptors(block, DESCRIPTORS_AT);
        } else if (block[0] == EXTENSION_CTA && block[2] >= CTA_DATA_AT) {
            blank_descriptors(block, block[2]);
        } else if (block[0] == EXTENSION_DISPLAY_ID) {
            blank_display_id(block);
        }
        set_checksum(block, CHECKSUM_AT);
    }
}
