// The service PIN. It has a file to itself that only the folder's owner can read, so it is in no
// backup or report, outlives a damaged database, and can be changed while the cabinet runs.
#pragma once

#include "store/model/disk_status.h"

enum { PIN_DIGITS_MIN = 4, PIN_DIGITS_MAX = 8, PIN_SIZE = PIN_DIGITS_MAX + 1 };

bool pin_is_valid(const char *pin);

// Makes one of six digits.
void pin_make_random(char pin[PIN_SIZE]);

// Reads the PIN. If there is none yet, it writes the one that `pin` holds, or else a random one.
bool pin_read_or_make(const char *folder, char pin[PIN_SIZE], struct disk *disk);

// Returns once it is on the disk. It must be valid.
bool pin_write(const char *folder, const char *pin, struct disk *disk);
