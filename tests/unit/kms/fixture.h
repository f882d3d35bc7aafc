// A frame loop like the product's on the fake machine, whose picture is two marked corners.
#pragma once

#include "platform/kms/presenter.h"
#include "tests/unit/kms/fake.h"
#include "tests/unit/support/test.h"

struct kms_fixture {
    struct presenter *presenter;
    struct presenter_options options;
    bool still;                // the picture does not change
    nanos frame_cost;          // of a 1080p frame; it goes by the number of pixels
    const struct box *painted; // what a frame says that it wrote; NULL for all
    pixel picture;             // counts the paints
    struct surface canvas;
    int ticks, most_ticks; // in the last `fixture_run`, and in one frame of it
    struct presenter_stats stats;
};

// Empties the fake machine too.
void fixture_init(struct kms_fixture *fixture);

// Checks that nothing is left on any card.
void fixture_finish(struct kms_fixture *fixture);

void fixture_run(struct kms_fixture *fixture, nanos duration);

// Returns "HDMI-A-1 1920x1080@60 1280x720", the last being the canvas, or "dark".
struct text fixture_showing(const struct kms_fixture *fixture);

const char *fixture_fault(const struct kms_fixture *fixture);

#define assert_showing(fixture, expected) \
    assert_string_equal(fixture_showing(fixture).chars, expected)
