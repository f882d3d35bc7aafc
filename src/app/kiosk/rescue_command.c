#include "app/kiosk/rescue.h"

#include <unistd.h>

#include "app/cli/commands.h"
#include "base/log.h"
#include "platform/system/process.h"

int command_rescue(const struct options *options)
{
    if (geteuid() != 0 || process_unit_is_running()) {
        log_message("rescue needs root, and the cabinet stopped; it runs by itself at each boot");
        return STATUS_FAILURE;
    }
    return rescue("", options->state) ? STATUS_OK : STATUS_FAILURE;
}
