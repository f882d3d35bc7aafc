#include "tests/unit/kms/rig.h"

void rig_init(struct rig *rig)
{
    struct error error;
    *rig = (struct rig){
        .presenter = presenter_create(fake_reset(), &error),
        .options = {.wishes = {.connector = text_format("auto")}, .frame_delay = true},
        .frame_cost = MILLISECOND,
    };
}

void rig_finish(struct rig *rig)
{
    presenter_destroy(rig->presenter);
    for (int i = 0; i < FAKE_CARDS; i++) {
        assert_int_equal(fake.cards[i].blobs, 0);
        for (int j = 0; j < FAKE_BUFFERS; j++)
            assert_int_equal(fake.cards[i].buffers[j].width, 0);
    }
}

static void paint(struct rig *rig)
{
    int age;
    const struct surface canvas = rig->canvas = presenter_canvas(rig->presenter, &age);
    pixel *last = surface_row(&canvas, canvas.height - 1) + canvas.width - 1;
    rig->picture++;
    // The renderer repaints only what has changed since then, so a wrong age is a wrong picture.
    assert_int_equal(*last, age ? rig->picture - age : 0);
    *canvas.pixels = *last = rig->picture;
    fake_work(rig->frame_cost * canvas.width * canvas.height / (1920 * 1080));
    presenter_show(rig->presenter,
                   rig->painted ? *rig->painted : (struct box){0, 0, canvas.width, canvas.height},
                   0);
}

void rig_run(struct rig *rig, nanos duration)
{
    rig->ticks = rig->most_ticks = 0;
    for (const nanos end = fake.now + duration; fake.now < end;) {
        const struct presenter_frame frame = presenter_wait(rig->presenter, &rig->options);
        rig->ticks += frame.steps.ticks;
        rig->most_ticks = MAX(rig->most_ticks, frame.steps.ticks);
        if (frame.can_paint && (!rig->still || frame.must_paint))
            paint(rig);
    }
    rig->figures = presenter_take_figures(rig->presenter);
}

struct text rig_showing(const struct rig *rig)
{
    for (int i = 0; i < FAKE_CARDS; i++) {
        const struct fake_card *card = &fake.cards[i];
        const struct fake_buffer *shown = fake_shown(card);
        if (shown)
            return text_format("%s %s %dx%d", presenter_display(rig->presenter)->connector,
                               mode_name(&card->mode).chars, shown->width, shown->height);
    }
    return text_format("dark");
}

const char *rig_fault(const struct rig *rig)
{
    return presenter_display(rig->presenter)->fault.chars;
}
