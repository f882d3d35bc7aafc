#include "app/paid_mark.h"

#include "base/path.h"
#include "platform/system/process.h"

bool paid_mark_exists(void)
{
    static const char *const folders[] = {"/etc/flapcade", "/boot/firmware", "/boot", "/boot/efi"};
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (path_exists(text_format("%s/flapcade-paid.txt", folders[i]).chars))
            return true;
    return false;
}

void paid_mark_follow(struct app *app)
{
    const bool paid = app->settings->coins.mode == COINS_PAID;
    if (paid == app->status.marked_paid || !cabinet_settings_are_saved(app->cabinet))
        return;
    process_mark_paid(paid);
    app->status.marked_paid = paid;
}
