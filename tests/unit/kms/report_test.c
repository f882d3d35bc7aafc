#include "platform/kms/report.h"

#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "platform/kms/edid.h"
#include "tests/unit/kms/fake.h"
#include "tests/unit/support/test.h"

#define PUT(at, bytes) memcpy(at, bytes, sizeof(bytes) - 1)

TEST(the_report_has_timings_and_edids_but_no_serial_numbers)
{
    const char *folder = fake_reset();
    struct fake_connector *connector = fake_add_card(0, "720x480i@60/525")->connectors;
    uint8_t *base = connector->edid, *cta = base + EDID_BLOCK, *display_id = cta + EDID_BLOCK;
    connector->edid_size = 3 * EDID_BLOCK;
    PUT(base + 8, "\x10\xac\x7a\xa0SSSS");
    PUT(base + 72, "\0\0\0\xff\0SSSSSSSSSSSSS\0\0\0\xfc\0TV\n");
    PUT(cta, "\x02\x03\x04\0\0\0\0\xff\0SSSSSSSSSSSSS");
    PUT(display_id, "\x70\x12\x16\0\0\0\0\x0c"
                    "DELxxSSSS\0\0\0\x0a\0\x04SSSS");

    char *report;
    size_t size;
    FILE *out = open_memstream(&report, &size);
    kms_report(out, folder);
    fclose(out);
    assert_contains(report, "HDMI-A-1: connected");
    assert_contains(report, "14175 kHz  720 0 0 900  480 0 0 525");
    assert_contains(report, "10 ac 7a a0 00 00 00 00");
    assert_contains(report, "00 fc 00 54");
    assert_null(strstr(report, "53 53"));
    free(report);
}

TEST(any_edid_is_left_with_right_checksums)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 500; i++) {
        struct edid edid = {.blocks = EDID_BLOCKS_MAX};
        for (int at = 0; at < COUNT_OF(edid.bytes); at++)
            edid.bytes[at] = at % EDID_BLOCK ? rng_int(&rng, 0, i % 2 ? 255 : 41)
                             : i % 3         ? 0x70
                                             : 2;
        edid_anonymise(&edid);
        uint8_t sum = 0;
        for (int at = 0; at < COUNT_OF(edid.bytes); at++) {
            sum += edid.bytes[at];
            assert_true((at + 1) % EDID_BLOCK || !sum);
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_report_has_timings_and_edids_but_no_serial_numbers),
          cmocka_unit_test(any_edid_is_left_with_right_checksums))
