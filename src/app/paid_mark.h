// The menu keeps coins.mode in the state folder, which can be lost with its partition. So a paid
// cabinet also has a file elsewhere, flapcade-paid.txt, which systemd/mark-paid writes as root.
#pragma once

#include "app/app.h"

bool paid_mark_exists(void);

// Asks for the file to be made or removed, if the saved settings no longer agree with it.
void paid_mark_follow(struct app *app);
