#include "tests/unit/kms/fake.h"

#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "platform/kms/lid.h"
#include "platform/system/boot_options.h"
#include "platform/system/clock.h"
#include "platform/system/hotplug.h"
#include "tests/unit/support/test.h"

enum { HOTPLUG_DESCRIPTOR = 1000, BUFFER_SPACING = 40 << 20 };

struct fake_drm fake;

static struct text card_path(int index)
{
    return test_path(text_format("dri/card%d", index).chars);
}

const char *fake_reset(void)
{
    static struct text folder;
    folder = test_path("dri");
    assert_true(file_make_folders(test_path("dri/by-path").chars, &(struct error){0}));
    for (int i = 0; i < FAKE_CARDS; i++)
        unlink(card_path(i).chars);
    glob_t links = {0};
    glob(test_path("dri/by-path/*").chars, 0, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc; i++)
        unlink(links.gl_pathv[i]);
    globfree(&links);
    fake = (struct fake_drm){.now = 100 * SECOND, .boot_options = ""};
    return folder.chars;
}

size_t fake_offset(uint32_t handle)
{
    return (size_t)(handle - 1) * BUFFER_SPACING;
}

// A card is a sparse file, so that its buffers can be mapped.
struct fake_drm_card *fake_add_card(int index, const char *modes)
{
    const int file = open(card_path(index).chars, O_CREAT | O_EXCL | O_RDWR, 0600);
    struct stat status;
    assert_int_equal(ftruncate(file, (off_t)fake_offset(FAKE_BUFFERS + 1)), 0);
    assert_int_equal(fstat(file, &status), 0);
    close(file);
    struct fake_drm_card *card = &fake.cards[index];
    *card = (struct fake_drm_card){.inode = status.st_ino};
    fake_plug(&card->connectors[0], DRM_MODE_CONNECTOR_HDMIA, modes);
    return card;
}

void fake_place_card(int index, const char *place)
{
    assert_int_equal(symlink(text_format("../card%d", index).chars,
                             test_path(text_format("dri/by-path/%s-card", place).chars).chars),
                     0);
}

void fake_remove_card(int index)
{
    unlink(card_path(index).chars);
    fake.cards[index] = (struct fake_drm_card){0};
    fake.hotplug = true;
}

struct fake_drm_card *fake_card_of(int descriptor)
{
    struct stat status;
    for (int i = 0; i < FAKE_CARDS; i++)
        if (fstat(descriptor, &status) == 0 && fake.cards[i].inode == status.st_ino)
            return &fake.cards[i];
    return NULL;
}

static drmModeModeInfo parse_mode(char **cursor)
{
    drmModeModeInfo mode = {0};
    mode.hdisplay = strtol(*cursor, cursor, 10);
    mode.vdisplay = strtol(*cursor + 1, cursor, 10);
    const bool interlaced = **cursor == 'i';
    const double hertz = strtod(*cursor + 1 + interlaced, cursor);
    mode.flags = interlaced ? DRM_MODE_FLAG_INTERLACE : 0;
    mode.htotal = (mode.hdisplay / 100 + 2) * 100;
    mode.vtotal =
        **cursor == '/' ? strtol(*cursor + 1, cursor, 10) : (mode.vdisplay / 100 + 1) * 100;
    mode.clock = lround(hertz * mode.htotal * mode.vtotal / 1000 / (1 + interlaced));
    if (!hertz) {
        mode.clock = 1;
        mode.htotal = mode.hdisplay;
        mode.vtotal = mode.vdisplay;
    }
    return mode;
}

void fake_plug(struct fake_connector *connector, uint32_t type, const char *modes)
{
    *connector = (struct fake_connector){type, .connection = DRM_MODE_DISCONNECTED};
    fake.hotplug = true;
    if (!modes)
        return;
    struct text copy = text_format("%s", modes);
    char *cursor = copy.chars;
    for (int i = 0; *cursor; i++)
        connector->modes[i] = parse_mode(&cursor);
    connector->modes[0].type = DRM_MODE_TYPE_PREFERRED;
    connector->connection = DRM_MODE_CONNECTED;
}

void fake_work(nanos cost)
{
    fake.now += cost;
    fake.thread_time += cost;
}

void fake_scan_out(struct fake_drm_card *card)
{
    if (card->pending && fake.now >= card->pending_vblank) {
        card->showing = card->pending;
        card->pending = 0;
    }
}

const struct fake_buffer *fake_shown(const struct fake_drm_card *card)
{
    return card->showing ? &card->buffers[card->showing - 1] : NULL;
}

pixel fake_pixel(const struct fake_drm_card *card, int x, int y)
{
    pixel value = 0;
    const int file = open(card_path((int)(card - fake.cards)).chars, O_RDONLY);
    const size_t at = fake_offset(card->showing) + y * fake_shown(card)->pitch + x * sizeof value;
    assert_int_equal(pread(file, &value, sizeof value, (off_t)at), sizeof value);
    close(file);
    return value;
}

nanos clock_now(void)
{
    return fake.now;
}

nanos clock_thread_time(void)
{
    return fake.thread_time;
}

int64_t clock_calendar(void)
{
    return fake.now / SECOND;
}

bool clock_wait(struct pollfd *watched, int count, nanos deadline)
{
    fake.wakes++;
    for (int i = 0; i < count; i++) {
        struct fake_drm_card *card = fake_card_of(watched[i].fd);
        if (watched[i].fd == HOTPLUG_DESCRIPTOR && fake.hotplug) {
            watched[i].revents = POLLIN;
            return true;
        }
        if (card && card->event_due && card->event_due <= MAX(deadline, fake.now)) {
            fake.now = MAX(fake.now, card->event_due);
            fake_scan_out(card);
            watched[i].revents = POLLIN;
            return true;
        }
    }
    fake.now = MAX(fake.now, deadline);
    for (int i = 0; i < FAKE_CARDS; i++)
        fake_scan_out(&fake.cards[i]);
    return false;
}

struct hotplug *hotplug_create(struct error *error __attribute__((unused)))
{
    fake.hotplug = false;
    return allocate(1, 1);
}

void hotplug_destroy(struct hotplug *hotplug)
{
    free(hotplug);
}

int hotplug_descriptor(const struct hotplug *hotplug __attribute__((unused)))
{
    return HOTPLUG_DESCRIPTOR;
}

void hotplug_clear(struct hotplug *hotplug __attribute__((unused)))
{
    fake.hotplug = false;
}

struct lid *lid_create(void)
{
    return allocate(1, 1);
}

void lid_destroy(struct lid *lid)
{
    free(lid);
}

bool lid_is_shut(struct lid *lid __attribute__((unused)))
{
    return fake.lid_shut;
}

char *boot_options_read(void)
{
    return allocate_text("%s", fake.boot_options);
}
