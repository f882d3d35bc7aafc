// A state folder held in memory, so that a test can put it back many times and damage it.
#pragma once

#include "base/rng.h"
#include "tests/unit/store/fixture.h"

struct image_file {
    struct text name; // within the folder
    char *bytes;
    size_t size;
};

struct folder_image {
    int count;
    struct image_file *files; // by name
};

// Taken while a store runs, it is the folder as a power cut would leave it.
struct folder_image folder_image_take(const char *folder);
void folder_image_finish(struct folder_image *image);

// Makes the folder hold these files and no others.
void folder_image_put(const struct folder_image *image, const char *folder);

// Flips a bit of a file, cuts it short, or removes it, and says what it did.
struct text folder_image_damage(const struct image_file *file, const char *folder, struct rng *rng);

// Damages one file of a well-used folder and, after a start, another; nothing may be lost.
void folder_image_try_damage(uint64_t seed, int cases);
