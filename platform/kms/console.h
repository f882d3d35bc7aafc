// How the kernel's option video=...,rotate= turns the console. No property tells of that.
#pragma once

#include "base/pixel.h"

// `connector` is the kernel's name for it.
enum rotation console_rotation(const char *connector);
