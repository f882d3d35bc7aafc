// Days of attract mode and random visitors, with a real store. SOAK_HOURS=168 makes it a week.
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "gfx/raster/bitmap.h"
#include "platform/system/clock.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { PERIODS = 7, HOUR_TICKS = 60 * 60 * TICKS_PER_SECOND, FRAMES_PER_PERIOD = 150 };

// The sprite cache is bounded, and how full it is varies with what was drawn last.
enum { ALLOWED_GROWTH_BYTES = 3 << 20 };

struct usage {
    size_t heap_bytes;
    nanos tick, frame; // mean processor time
};

static size_t heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static struct usage run_period(struct test_cabinet *cab, struct rng *rng, int ticks)
{
    struct usage usage = {0};
    int visit_ticks = 0;
    const nanos began = clock_thread_time();
    for (int tick = 0; tick < ticks; tick++) {
        if (rng_chance(rng, 1.0f / (5 * 60 * TICKS_PER_SECOND)))
            visit_ticks = rng_int(rng, 10, 120) * TICKS_PER_SECOND;
        if (visit_ticks > 0 && --visit_ticks > 0) {
            crowd_fidget(rng, &cab->input, 0.15f);
            cab->input.coin_pulses[0] = rng_chance(rng, 0.002f);
        } else {
            crowd_leave(&cab->input);
        }
        test_cabinet_run(cab, 1);
        if (tick % (ticks / FRAMES_PER_PERIOD) == 0) {
            const nanos before = clock_thread_time();
            struct surface picture = test_cabinet_paint(cab);
            bitmap_destroy(&picture);
            usage.frame += clock_thread_time() - before;
        }
    }
    usage.tick = (clock_thread_time() - began - usage.frame) / ticks;
    usage.frame /= FRAMES_PER_PERIOD;
    usage.heap_bytes = heap_bytes();
    return usage;
}

TEST(memory_does_not_grow)
{
    const char *asked = getenv("SOAK_HOURS");
    const int hours = asked ? (int)strtol(asked, NULL, 10) : 2;
    struct test_cabinet *cab = test_cabinet_create(NULL, "coins.mode=paid", "soak");
    struct rng rng = rng_seeded(1, 0);
    struct usage periods[PERIODS];
    cab->status.under_unit = true;
    assets_load(&cab->app->assets, true);
    for (int i = 0; i < PERIODS; i++) {
        periods[i] = run_period(cab, &rng, hours * (HOUR_TICKS / PERIODS));
        printf("seventh %d: heap %.1f MB, tick %.1f us, cold frame %.2f ms, %d plays so far\n",
               i + 1, periods[i].heap_bytes / 1e6, periods[i].tick / 1e3, periods[i].frame / 1e6,
               (int)test_cabinet_counter(cab, "plays"));
    }
    assert_true(test_cabinet_counter(cab, "plays") > hours);
    assert_true(money_balances(&ledger_books(cab->ledger)->money));
    const size_t warm = MAX(periods[1].heap_bytes, periods[2].heap_bytes);
    assert_in_range(periods[PERIODS - 1].heap_bytes, 0, warm + ALLOWED_GROWTH_BYTES);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(memory_does_not_grow))
