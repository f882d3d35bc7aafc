// The input is a script for `render`.
#include "app/loops/script.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct script script = {0};
    struct error error;
    if (script_load(&script, fuzz_file("script", bytes, size), &error)) {
        struct input_frame input = {0};
        script_apply(&script, script.last_tick / 2, &input);
        input_frame_clear_edges(&input);
        script_apply(&script, script.last_tick, &input);
        assert(script.next == script.count);
        for (int i = 0; i < MAX_FINGERS; i++) {
            const vec2 at = input.fingers[i].at;
            assert(at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1);
        }
    }
    script_finish(&script);
    return 0;
}
