// A thousand cases of a flipped bit, a cut or a missing file, over twenty folders.
#include "tests/unit/store/folder_image.h"

TEST(damage_to_any_one_file_loses_nothing)
{
    for (uint64_t seed = 100; seed < 120; seed++)
        folder_image_try_damage(seed, 50);
}

RUN_TESTS(cmocka_unit_test(damage_to_any_one_file_loses_nothing))
