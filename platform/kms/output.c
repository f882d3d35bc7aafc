#include "platform/kms/output.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BITS_PER_PIXEL = 32, SOURCE_FRACTION_BITS = 16 };

// The buffer starts black. On failure errno says why, and the buffer must still be finished.
static bool dumb_buffer_init(struct dumb_buffer *buffer, int card, struct size size)
{
    *buffer = (struct dumb_buffer){0};
    uint32_t pitch;
    uint64_t bytes, offset;
    if (drmModeCreateDumbBuffer(card, size.width, size.height, BITS_PER_PIXEL, 0, &buffer->handle,
                                &pitch, &bytes) != 0 ||
        drmModeAddFB2(card, size.width, size.height, DRM_FORMAT_XRGB8888,
                      (uint32_t[4]){buffer->handle}, (uint32_t[4]){pitch}, (uint32_t[4]){0},
                      &buffer->framebuffer, 0) != 0 ||
        drmModeMapDumbBuffer(card, buffer->handle, &offset) != 0)
        return false;

    pixel *pixels = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, card, (off_t)offset);
    if (pixels == MAP_FAILED)
        return false;
    // Video memory is not always cleared, and this takes the page faults out of the first frames.
    memset(pixels, 0, bytes);
    buffer->bytes = bytes;
    buffer->surface = (struct surface){pixels, size.width, size.height, (int)pitch};
    return true;
}

static void dumb_buffer_finish(struct dumb_buffer *buffer, int card)
{
    if (buffer->surface.pixels)
        munmap(buffer->surface.pixels, buffer->bytes);
    if (buffer->framebuffer)
        drmModeRmFB(card, buffer->framebuffer);
    if (buffer->handle)
        drmModeDestroyDumbBuffer(card, buffer->handle);
    *buffer = (struct dumb_buffer){0};
}

struct atomic_request {
    int card;
    drmModeAtomicReq *changes;
};

// Does nothing if the object lacks the property, since only optional ones can be missing.
static void set(struct atomic_request request, uint32_t object, const char *name, uint64_t value)
{
    const uint32_t property = property_find(request.card, object, name).id;
    if (property)
        drmModeAtomicAddProperty(request.changes, object, property, value);
}

// Takes the CRTC's primary plane, and clears any that a splash screen or a desktop left on.
static void claim_planes(struct kms_output *output, struct atomic_request request, int crtc_index)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(request.card);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(request.card, planes->planes[i]);
        if (!plane)
            continue;
        if (!output->plane && plane->possible_crtcs & 1U << crtc_index &&
            property_find(request.card, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY) {
            output->plane = plane->plane_id;
        } else if (plane->crtc_id) {
            set(request, plane->plane_id, "FB_ID", 0);
            set(request, plane->plane_id, "CRTC_ID", 0);
        }
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

static void place_plane(const struct kms_output *output, struct atomic_request request)
{
    const uint32_t plane = output->plane;
    set(request, plane, "FB_ID", output->buffers[0].framebuffer);
    set(request, plane, "CRTC_ID", output->crtc);
    set(request, plane, "SRC_X", 0);
    set(request, plane, "SRC_Y", 0);
    set(request, plane, "SRC_W", (uint64_t)output->size.width << SOURCE_FRACTION_BITS);
    set(request, plane, "SRC_H", (uint64_t)output->size.height << SOURCE_FRACTION_BITS);
    set(request, plane, "CRTC_X", 0);
    set(request, plane, "CRTC_Y", 0);
    set(request, plane, "CRTC_W", output->mode.hdisplay);
    set(request, plane, "CRTC_H", output->mode.vdisplay);
    // The console rotates the plane for an upside-down panel. Undo that: the renderer rotates.
    set(request, plane, "rotation", DRM_MODE_ROTATE_0);
}

// A front end or a desktop may have left a night light, a colour profile or HDR behind.
static void reset_colour(const struct kms_output *output, struct atomic_request request)
{
    set(request, output->crtc, "DEGAMMA_LUT", 0);
    set(request, output->crtc, "CTM", 0);
    set(request, output->crtc, "GAMMA_LUT", 0);
    set(request, output->connector, "HDR_OUTPUT_METADATA", 0);
    set(request, output->connector, "Colorspace", 0);
}

static bool set_mode_atomic(struct kms_output *output, const drmModeRes *resources, int crtc_index)
{
    const int card = output->card.descriptor;
    uint32_t mode;
    if (drmModeCreatePropertyBlob(card, &output->mode, sizeof output->mode, &mode) != 0)
        return false;
    const struct atomic_request request = {card, drmModeAtomicAlloc()};
    for (int i = 0; i < resources->count_connectors; i++) {
        const uint32_t connector = resources->connectors[i];
        set(request, connector, "CRTC_ID", connector == output->connector ? output->crtc : 0);
    }
    set(request, output->connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
    for (int i = 0; i < resources->count_crtcs; i++) {
        set(request, resources->crtcs[i], "ACTIVE", i == crtc_index);
        set(request, resources->crtcs[i], "MODE_ID", i == crtc_index ? mode : 0);
    }
    claim_planes(output, request, crtc_index);
    place_plane(output, request);
    reset_colour(output, request);
    output->damage_property = property_find(card, output->plane, "FB_DAMAGE_CLIPS").id;
    output->framebuffer_property = property_find(card, output->plane, "FB_ID").id;

    const int result =
        drmModeAtomicCommit(card, request.changes, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
    drmModeAtomicFree(request.changes);
    drmModeDestroyPropertyBlob(card, mode);
    errno = -result;
    return result == 0;
}

static void reset_gamma_legacy(int card, uint32_t crtc)
{
    drmModeCrtc *state = drmModeGetCrtc(card, crtc);
    const int size = state ? state->gamma_size : 0;
    drmModeFreeCrtc(state);
    if (size < 2)
        return;
    uint16_t *ramp = allocate(size, sizeof *ramp);
    for (int i = 0; i < size; i++)
        ramp[i] = (int64_t)i * UINT16_MAX / (size - 1);
    drmModeCrtcSetGamma(card, crtc, size, ramp, ramp, ramp);
    free(ramp);
}

static bool set_mode_legacy(struct kms_output *output, const drmModeRes *resources)
{
    const int card = output->card.descriptor;
    if (drmModeSetCrtc(card, output->crtc, output->buffers[0].framebuffer, 0, 0, &output->connector,
                       1, &output->mode) != 0)
        return false;
    for (int i = 0; i < resources->count_crtcs; i++)
        if (resources->crtcs[i] != output->crtc)
            drmModeSetCrtc(card, resources->crtcs[i], 0, 0, 0, NULL, 0, NULL);
    reset_gamma_legacy(card, output->crtc);
    return true;
}

static bool enable_output(struct kms_output *output, const struct connector *connector)
{
    const int card = output->card.descriptor;
    const int crtc_index = ffs((int)drmModeConnectorGetPossibleCrtcs(card, connector->drm)) - 1;
    const bool scaled = !size_equal(output->size, mode_size(&output->mode));
    if (crtc_index < 0 || (scaled && !output->card.atomic)) {
        errno = EOPNOTSUPP;
        return false;
    }
    for (int i = 0; i < OUTPUT_BUFFERS; i++)
        if (!dumb_buffer_init(&output->buffers[i], card, output->size))
            return false;
    drmModeRes *resources = drmModeGetResources(card);
    if (!resources)
        return false;
    output->crtc = resources->crtcs[crtc_index];
    const bool lit = output->card.atomic ? set_mode_atomic(output, resources, crtc_index)
                                         : set_mode_legacy(output, resources);
    drmModeFreeResources(resources);
    return lit;
}

struct kms_output *output_create(const struct connector *connector, const drmModeModeInfo *mode,
                                 struct size size)
{
    struct kms_output *output = allocate(1, sizeof *output);
    output->card = *connector->card;
    output->card.descriptor = fcntl(connector->card->descriptor, F_DUPFD_CLOEXEC, 0);
    output->connector = connector->drm->connector_id;
    output->mode = *mode;
    output->size = size;
    if (enable_output(output, connector))
        return output;
    const int cause = errno;
    output_destroy(output);
    errno = cause;
    return NULL;
}

void output_destroy(struct kms_output *output)
{
    if (!output)
        return;
    for (int i = 0; i < OUTPUT_BUFFERS; i++)
        dumb_buffer_finish(&output->buffers[i], output->card.descriptor);
    close(output->card.descriptor);
    free(output);
}

// A failure to wake needs no check: the flips then fail too, and the output is made anew.
void output_sleep(struct kms_output *output, bool asleep)
{
    const int card = output->card.descriptor;
    output->asleep = asleep;
    drmModeConnectorSetProperty(card, output->connector,
                                property_find(card, output->connector, "DPMS").id,
                                asleep ? DRM_MODE_DPMS_OFF : DRM_MODE_DPMS_ON);
}

// Returns a blob of one clip, or zero, which stands for the whole buffer.
static uint32_t create_clips(const struct kms_output *output, struct box damage)
{
    // The kernel refuses an empty clip.
    const struct drm_mode_rect clip = {damage.left, damage.top, MAX(damage.right, damage.left + 1),
                                       MAX(damage.bottom, damage.top + 1)};
    uint32_t blob = 0;
    if (output->damage_property)
        drmModeCreatePropertyBlob(output->card.descriptor, &clip, sizeof clip, &blob);
    return blob;
}

bool output_flip(const struct kms_output *output, int buffer, struct box damage, void *token)
{
    const int card = output->card.descriptor;
    const uint32_t framebuffer = output->buffers[buffer].framebuffer;
    if (!output->card.atomic)
        return drmModePageFlip(card, output->crtc, framebuffer, DRM_MODE_PAGE_FLIP_EVENT, token) ==
               0;

    drmModeAtomicReq *changes = drmModeAtomicAlloc();
    drmModeAtomicAddProperty(changes, output->plane, output->framebuffer_property, framebuffer);
    const uint32_t clips = create_clips(output, damage);
    if (clips)
        drmModeAtomicAddProperty(changes, output->plane, output->damage_property, clips);
    const int result = drmModeAtomicCommit(
        card, changes, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, token);
    drmModeAtomicFree(changes);
    if (clips)
        drmModeDestroyPropertyBlob(card, clips);
    return result == 0;
}
