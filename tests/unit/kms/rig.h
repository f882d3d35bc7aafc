// A frame loop like the product's on the fake machine, whose picture is two marked corners.
#pragma once

#include "platform/kms/presenter.h"
#include "tests/unit/kms/fake.h"
#include "tests/unit/support/test.h"

struct rig {
    struct presenter *presenter;
    struct presenter_options options;
    bool still;                // the picture does not change
    nanos frame_cost;          // of a 1080p frame; it goes by the number of pixels
    const struct box *painted; // what a frame says that it wrote; NULL for all
    pixel picture;             // counts the paints
    struct surface canvas;
    int ticks, most_ticks; // in the last `rig_run`, and in one frame of it
    struct presenter_figures figures;
};

// Empties the fake machine too.
void rig_init(struct rig *rig);

// Checks that nothing is left on any card.
void rig_finish(struct rig *rig);

void rig_run(struct rig *rig, nanos duration);

// Returns "HDMI-A-1 1920x1080@60 1280x720", the last being the canvas, or "dark".
struct text rig_showing(const struct rig *rig);

const char *rig_fault(const struct rig *rig);

#define assert_showing(rig, expected) assert_string_equal(rig_showing(rig).chars, expected)
