// A scratch folder that stands for a USB stick, and a fake of the unit that mounts it.
#pragma once

#include <stdatomic.h>

#include "base/text.h"
#include "types/transfer.h"

// What the unit answers when it is asked to mount, and to unmount.
extern enum transfer_result sticks_mount_answer, sticks_unmount_answer;
extern int sticks_mounts;       // how often it was asked
extern atomic_bool sticks_hang; // mounting does not return until this is cleared

// Plugs in an empty stick that works.
void sticks_new(void);

// "" is the stick itself.
struct text sticks_path(const char *name);

// Each returns the file's path. The picture is a PNG, and differs with the seed.
struct text sticks_file(const char *name, const char *content);
struct text sticks_picture(const char *name, int seed);
