// What the fuzz targets share. Each target is a program that libFuzzer drives through these.
#pragma once

#include "app/assets.h"
#include "base/text.h"
#include "games/session.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// Writes a file in the working folder, which is the target's own, and returns `path`.
const char *fuzz_file(const char *path, const uint8_t *bytes, size_t size);

// Returns the bytes as a string for the caller to free.
char *fuzz_text(const uint8_t *bytes, size_t size);

// Returns the folder of built art, sounds and maps.
const char *fuzz_share(void);

// Returns the assets in `share`. Those of the first call last as long as the program.
struct assets *fuzz_assets(const char *share);

// Runs a session for up to `ticks`, draws its last frame, and destroys it.
void fuzz_play(struct assets *assets, struct session *session, int ticks);
