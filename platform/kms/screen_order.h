// Which of several screens is the main one. The order depends on what is plugged in where, never
// on which driver loaded first.
#pragma once

#include "platform/kms/survey.h"

// Sorts a survey's screens, the likeliest first. `wanted` is the setting display.connector.
void screens_sort(struct survey *survey, const char *wanted, bool lid_shut);
