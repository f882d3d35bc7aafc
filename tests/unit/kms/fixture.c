#include "tests/unit/kms/fixture.h"

void fixture_init(struct kms_fixture *fixture)
{
    struct error error;
    *fixture = (struct kms_fixture){
        .presenter = presenter_create(fake_reset(), &error),
        .options = {.config = {.connector = text_format("auto")}, .frame_delay = true},
        .frame_cost = MILLISECOND,
    };
}

void fixture_finish(struct kms_fixture *fixture)
{
    presenter_destroy(fixture->presenter);
    for (int i = 0; i < FAKE_CARDS; i++) {
        assert_int_equal(fake.cards[i].blobs, 0);
        for (int j = 0; j < FAKE_BUFFERS; j++)
            assert_int_equal(fake.cards[i].buffers[j].width, 0);
    }
}

static void paint(struct kms_fixture *fixture)
{
    int age;
    const struct surface canvas = fixture->canvas = presenter_canvas(fixture->presenter, &age);
    pixel *last = surface_row(&canvas, canvas.height - 1) + canvas.width - 1;
    fixture->picture++;
    // The renderer repaints only what has changed since then, so a wrong age is a wrong picture.
    assert_int_equal(*last, age ? fixture->picture - age : 0);
    *canvas.pixels = *last = fixture->picture;
    fake_work(fixture->frame_cost * canvas.width * canvas.height / (1920 * 1080));
    presenter_show(
        fixture->presenter,
        fixture->painted ? *fixture->painted : (struct box){0, 0, canvas.width, canvas.height}, 0);
}

void fixture_run(struct kms_fixture *fixture, nanos duration)
{
    fixture->ticks = fixture->most_ticks = 0;
    for (const nanos end = fake.now + duration; fake.now < end;) {
        const struct presenter_frame frame = presenter_wait(fixture->presenter, &fixture->options);
        fixture->ticks += frame.steps.ticks;
        fixture->most_ticks = MAX(fixture->most_ticks, frame.steps.ticks);
        if (frame.can_paint && (!fixture->still || frame.must_paint))
            paint(fixture);
    }
    fixture->stats = presenter_take_stats(fixture->presenter);
}

struct text fixture_showing(const struct kms_fixture *fixture)
{
    for (int i = 0; i < FAKE_CARDS; i++) {
        const struct fake_drm_card *card = &fake.cards[i];
        const struct fake_buffer *shown = fake_shown(card);
        if (shown)
            return text_format("%s %s %dx%d", presenter_display(fixture->presenter)->connector,
                               mode_name(&card->mode).chars, shown->width, shown->height);
    }
    return text_format("dark");
}

const char *fixture_fault(const struct kms_fixture *fixture)
{
    return presenter_display(fixture->presenter)->fault.chars;
}
