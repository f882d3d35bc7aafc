// The calls of libdrm that reach the kernel. Its parameters keep libdrm's types, not its names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

#include "tests/unit/kms/fake.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "tests/unit/support/test.h"

enum { CRTC = 100, CURSOR_PLANE, PRIMARY_PLANE, FIRST_CONNECTOR, PITCH_ALIGNMENT = 256 };
enum {
    FB_ID = 1,
    CRTC_ID,
    MODE_ID,
    ACTIVE,
    SRC_W,
    SRC_H,
    CRTC_W,
    CRTC_H,
    TYPE,
    ROTATION,
    LINK,
    PANEL_ORIENTATION,
    DPMS,
    EDID,
    CLIPS,
    GAMMA_LUT,
    DEGAMMA_LUT,
    CTM,
    HDR,
    COLOUR_SPACE,
};

static const char *const property_names[] = {
    "",
    "FB_ID",
    "CRTC_ID",
    "MODE_ID",
    "ACTIVE",
    "SRC_W",
    "SRC_H",
    "CRTC_W",
    "CRTC_H",
    "type",
    "rotation",
    "link-status",
    "panel orientation",
    "DPMS",
    "EDID",
    "FB_DAMAGE_CLIPS",
    "GAMMA_LUT",
    "DEGAMMA_LUT",
    "CTM",
    "HDR_OUTPUT_METADATA",
    "Colorspace",
};

struct _drmModeAtomicReq { // NOLINT(bugprone-reserved-identifier): libdrm's name
    uint64_t values[FIRST_CONNECTOR + FAKE_CONNECTORS][COUNT_OF(property_names)];
    bool given[FIRST_CONNECTOR + FAKE_CONNECTORS][COUNT_OF(property_names)];
};

static int refuse(int cause)
{
    errno = cause;
    return -cause;
}

static void *copy(const void *items, size_t size)
{
    return memcpy(allocate(1, size), items, size);
}

#define NEW(type, ...) copy(&(type){__VA_ARGS__}, sizeof(type))

drmVersionPtr drmGetVersion(int fd)
{
    return NEW(drmVersion, .name = allocate_text("fake"));
}

int drmGetCap(int fd, uint64_t capability, uint64_t *value)
{
    *value = 1;
    return 0;
}

int drmSetClientCap(int fd, uint64_t capability, uint64_t value)
{
    return fake_card_of(fd)->legacy ? refuse(EOPNOTSUPP) : 0;
}

int drmIsKMS(int fd)
{
    return fake_card_of(fd) && !fake_card_of(fd)->render_only;
}

int drmIsMaster(int fd)
{
    return !fake_card_of(fd)->held;
}

drmModeResPtr drmModeGetResources(int fd)
{
    return NEW(drmModeRes, .count_crtcs = 1, .crtcs = NEW(uint32_t, CRTC),
               .count_connectors = 1 + !!fake_card_of(fd)->connectors[1].type,
               .connectors =
                   copy((uint32_t[]){FIRST_CONNECTOR, FIRST_CONNECTOR + 1}, 2 * sizeof(uint32_t)));
}

// The kernel numbers each type of connector across all cards.
static uint32_t type_id(const struct fake_connector *connector)
{
    uint32_t id = 0;
    for (const struct fake_drm_card *card = fake.cards;; card++) {
        for (int i = 0; i < FAKE_CONNECTORS; i++) {
            id += !card->render_only && card->connectors[i].type == connector->type;
            if (&card->connectors[i] == connector)
                return id;
        }
    }
}

drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t id)
{
    const struct fake_connector *connector = &fake_card_of(fd)->connectors[id - FIRST_CONNECTOR];
    int count = 0;
    while (connector->modes[count].clock)
        count++;
    fake.probes++;
    return NEW(drmModeConnector, .connector_id = id, .connector_type = connector->type,
               .connector_type_id = type_id(connector), .mmWidth = connector->width_mm,
               .mmHeight = connector->height_mm, .connection = connector->connection,
               .count_modes = count, .modes = copy(connector->modes, sizeof connector->modes));
}

uint32_t drmModeConnectorGetPossibleCrtcs(int fd, const drmModeConnector *connector)
{
    return 1;
}

drmModePlaneResPtr drmModeGetPlaneResources(int fd)
{
    return NEW(drmModePlaneRes, 2,
               copy((uint32_t[]){CURSOR_PLANE, PRIMARY_PLANE}, 2 * sizeof(uint32_t)));
}

drmModePlanePtr drmModeGetPlane(int fd, uint32_t id)
{
    return NEW(drmModePlane, .plane_id = id, .possible_crtcs = 1,
               .crtc_id = id == PRIMARY_PLANE || fake_card_of(fd)->cursor_on ? CRTC : 0);
}

drmModeObjectPropertiesPtr drmModeObjectGetProperties(int fd, uint32_t id, uint32_t type)
{
    uint32_t ids[COUNT_OF(property_names)];
    uint64_t values[COUNT_OF(property_names)] = {0};
    for (int i = 0; i < COUNT_OF(ids); i++)
        ids[i] = i;
    values[TYPE] = id == PRIMARY_PLANE ? DRM_PLANE_TYPE_PRIMARY : DRM_PLANE_TYPE_CURSOR;
    if (id >= FIRST_CONNECTOR) {
        values[LINK] = fake_card_of(fd)->connectors[id - FIRST_CONNECTOR].link_bad;
        values[PANEL_ORIENTATION] = fake_card_of(fd)->connectors[id - FIRST_CONNECTOR].orientation;
        values[EDID] = fake_card_of(fd)->connectors[id - FIRST_CONNECTOR].edid_size ? id : 0;
    }
    return NEW(drmModeObjectProperties, COUNT_OF(ids), copy(ids, sizeof ids),
               copy(values, sizeof values));
}

drmModePropertyPtr drmModeGetProperty(int fd, uint32_t id)
{
    drmModePropertyRes *property = NEW(drmModePropertyRes, .prop_id = id);
    TEXT_COPY(property->name, property_names[id]);
    return property;
}

// An EDID has the number of its connector.
drmModePropertyBlobPtr drmModeGetPropertyBlob(int fd, uint32_t id)
{
    const struct fake_connector *connector = &fake_card_of(fd)->connectors[id - FIRST_CONNECTOR];
    return NEW(drmModePropertyBlobRes, id, connector->edid_size,
               copy(connector->edid, connector->edid_size));
}

int drmModeCreateDumbBuffer(int fd, uint32_t width, uint32_t height, uint32_t bits, uint32_t flags,
                            uint32_t *handle, uint32_t *pitch, uint64_t *size)
{
    struct fake_drm_card *card = fake_card_of(fd);
    *pitch = (width * bits / 8 + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    *size = (uint64_t)*pitch * height;
    size_t used = 0;
    for (int i = 0; i < FAKE_BUFFERS; i++)
        used += (size_t)card->buffers[i].pitch * card->buffers[i].height;
    if (card->memory && used + *size > card->memory)
        return refuse(ENOMEM);
    for (*handle = 1; card->buffers[*handle - 1].width; ++*handle)
        assert_true(*handle < FAKE_BUFFERS);
    card->buffers[*handle - 1] = (struct fake_buffer){(int)width, (int)height, (int)*pitch, false};
    return 0;
}

int drmModeMapDumbBuffer(int fd, uint32_t handle, uint64_t *offset)
{
    *offset = fake_offset(handle);
    return 0;
}

int drmModeDestroyDumbBuffer(int fd, uint32_t handle)
{
    struct fake_drm_card *card = fake_card_of(fd);
    if (!card)
        return refuse(ENODEV);
    assert_false(card->buffers[handle - 1].has_framebuffer);
    card->buffers[handle - 1] = (struct fake_buffer){0};
    return 0;
}

// A framebuffer has the number of its buffer.
int drmModeAddFB2(int fd, uint32_t width, uint32_t height, uint32_t format,
                  const uint32_t handles[4], const uint32_t pitches[4], const uint32_t offsets[4],
                  uint32_t *id, uint32_t flags)
{
    struct fake_buffer *buffer = &fake_card_of(fd)->buffers[handles[0] - 1];
    assert_int_equal(pitches[0], buffer->pitch);
    buffer->has_framebuffer = true;
    *id = handles[0];
    return 0;
}

int drmModeRmFB(int fd, uint32_t id)
{
    struct fake_drm_card *card = fake_card_of(fd);
    if (!card)
        return refuse(ENODEV);
    card->buffers[id - 1].has_framebuffer = false;
    if (card->showing == id || card->pending == id)
        card->showing = card->pending = 0;
    return 0;
}

static int set_mode(struct fake_drm_card *card, int connector, drmModeModeInfo mode,
                    uint32_t buffer)
{
    const struct fake_buffer *shown = &card->buffers[buffer - 1];
    if (card->held)
        return refuse(EACCES);
    if (!card->scales && (shown->width != mode.hdisplay || shown->height != mode.vdisplay))
        return refuse(ERANGE);
    if (card->most_kilohertz && mode.clock > card->most_kilohertz)
        return refuse(EINVAL);
    card->connector = connector;
    card->mode = mode;
    card->showing = buffer;
    card->pending = 0;
    card->wedged = card->asleep = false;
    card->first_vblank = fake.now + 5 * MILLISECOND;
    card->modesets++;
    return 0;
}

static int flip(struct fake_drm_card *card, uint32_t buffer, bool clipped, void *token)
{
    if (!card)
        return refuse(ENODEV);
    fake_scan_out(card);
    if (card->pending || card->wedged)
        return refuse(EBUSY);
    if (card->refusals && card->refusals--)
        return refuse(EINVAL);
    assert_false(card->asleep);
    assert_int_not_equal(buffer, card->showing);

    const struct fake_buffer *whole = &card->buffers[buffer - 1];
    const struct box clip = clipped ? card->clip : (struct box){0, 0, whole->width, whole->height};
    if (clip.left >= clip.right || clip.top >= clip.bottom || clip.left < 0 || clip.top < 0 ||
        clip.right > whole->width || clip.bottom > whole->height)
        return refuse(EINVAL);
    card->sent = clip;
    const nanos sending = card->pixel_time * (clip.right - clip.left) * (clip.bottom - clip.top);

    const drmModeModeInfo *mode = &card->mode;
    const nanos period = MILLISECOND * mode->htotal * mode->vtotal / mode->clock /
                         (mode->flags & DRM_MODE_FLAG_INTERLACE && !card->vblank_by_frame ? 2 : 1);
    const nanos vblanks = (fake.now + card->latch - card->first_vblank + period) / period;
    card->pending = buffer;
    card->pending_vblank =
        card->unpaced ? fake.now + sending : card->first_vblank + vblanks * period;
    card->flips++;
    if ((card->lost_events && card->lost_events--) || card->event_due)
        return 0;
    card->token = token;
    card->sequence = card->unpaced ? 0 : 1 + vblanks;
    card->event_time = card->pending_vblank;
    card->event_due = card->pending_vblank + card->event_delay;
    card->event_delay = 0;
    return 0;
}

int drmHandleEvent(int fd, drmEventContextPtr context)
{
    struct fake_drm_card *card = fake_card_of(fd);
    if (!card->event_due || card->event_due > fake.now)
        return refuse(EAGAIN);
    card->event_due = 0;
    context->page_flip_handler(fd, card->sequence, card->event_time / SECOND,
                               card->event_time % SECOND / MICROSECOND, card->token);
    return 0;
}

int drmModeSetCrtc(int fd, uint32_t crtc, uint32_t buffer, uint32_t x, uint32_t y,
                   uint32_t *connectors, // NOLINT(readability-non-const-parameter)
                   int count, drmModeModeInfoPtr mode)
{
    return set_mode(fake_card_of(fd), (int)connectors[0] - FIRST_CONNECTOR, *mode, buffer);
}

drmModeCrtcPtr drmModeGetCrtc(int fd, uint32_t crtc)
{
    return NEW(drmModeCrtc, .crtc_id = crtc, .gamma_size = FAKE_GAMMA_SIZE);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
int drmModeCrtcSetGamma(int fd, uint32_t crtc, uint32_t size, uint16_t *red, uint16_t *green,
                        uint16_t *blue)
{
    if (size != FAKE_GAMMA_SIZE)
        return refuse(EINVAL);
    memcpy(fake_card_of(fd)->gamma, blue, size * sizeof *blue);
    return 0;
}

int drmModeConnectorSetProperty(int fd, uint32_t connector, uint32_t property, uint64_t value)
{
    assert_int_equal(property, DPMS);
    fake_card_of(fd)->asleep = value != DRM_MODE_DPMS_ON;
    return 0;
}

int drmModePageFlip(int fd, uint32_t crtc, uint32_t buffer, uint32_t flags, void *token)
{
    return flip(fake_card_of(fd), buffer, false, token);
}

int drmModeCreatePropertyBlob(int fd, const void *data, size_t size, uint32_t *id)
{
    struct fake_drm_card *card = fake_card_of(fd);
    if (!card)
        return refuse(ENODEV);
    if (size == sizeof(struct drm_mode_rect)) {
        const struct drm_mode_rect *clip = data;
        card->clip = (struct box){clip->x1, clip->y1, clip->x2, clip->y2};
    } else {
        memcpy(&card->blob, data, size);
    }
    *id = ++card->blobs;
    return 0;
}

int drmModeDestroyPropertyBlob(int fd, uint32_t id)
{
    fake_card_of(fd)->blobs--;
    return 0;
}

drmModeAtomicReqPtr drmModeAtomicAlloc(void)
{
    return allocate(1, sizeof(drmModeAtomicReq));
}

void drmModeAtomicFree(drmModeAtomicReqPtr request)
{
    free(request);
}

int drmModeAtomicAddProperty(drmModeAtomicReqPtr request, uint32_t object, uint32_t property,
                             uint64_t value)
{
    request->values[object][property] = value;
    request->given[object][property] = true;
    return 0;
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr request, uint32_t flags, void *token)
{
    struct fake_drm_card *card = fake_card_of(fd);
    const uint64_t *plane = request->values[PRIMARY_PLANE];
    if (!card || card->legacy)
        return refuse(card ? EINVAL : ENODEV);
    if (!(flags & DRM_MODE_ATOMIC_ALLOW_MODESET))
        return flip(card, plane[FB_ID], plane[CLIPS], token);

    const int connector = request->values[FIRST_CONNECTOR + 1][CRTC_ID] == CRTC;
    assert_true(request->values[CRTC][ACTIVE] && request->values[CRTC][MODE_ID]);
    assert_int_equal(request->values[FIRST_CONNECTOR][CRTC_ID], connector ? 0 : CRTC);
    assert_int_equal(plane[SRC_W], card->buffers[plane[FB_ID] - 1].width << 16);
    assert_int_equal(plane[SRC_H], card->buffers[plane[FB_ID] - 1].height << 16);
    assert_int_equal(plane[CRTC_W], card->blob.hdisplay);
    assert_int_equal(plane[CRTC_H], card->blob.vdisplay);
    card->cursor_on &= !request->given[CURSOR_PLANE][FB_ID];
    card->connectors[connector].link_bad &= !request->given[FIRST_CONNECTOR + connector][LINK];
    for (int i = GAMMA_LUT; i <= COLOUR_SPACE; i++) {
        const int object = i < HDR ? CRTC : FIRST_CONNECTOR + connector;
        if (request->given[object][i] && !request->values[object][i])
            card->colour_properties &= ~(1 << (i - GAMMA_LUT));
    }
    card->plane_rotation = plane[ROTATION];
    return set_mode(card, connector, card->blob, plane[FB_ID]);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-unused-parameters)
