#include "app/loops/fault_status.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "cabinet/fault_list.h"
#include "platform/system/process.h"

// systemd drops a message of more than 4,096 bytes.
enum { LINE_BYTES = 4000 };

void fault_status_update(struct fault_status *status, const struct cabinet *cabinet, nanos now)
{
    if (now < status->due)
        return;
    status->due = now + SECOND;

    struct fault_list fault_list;
    fault_list_collect(cabinet, &fault_list);
    char line[LINE_BYTES] = "";
    for (int i = 0; i < fault_list.count; i++) {
        const size_t length = strlen(line);
        // systemd takes only UTF-8, and a line feed would begin another command.
        const char *fault = fault_list.lines[i].chars;
        fault = text_is_utf8(fault) ? fault : "a fault that the journal names";
        if (length + strlen(FAULT_STATUS_SEPARATOR) + strlen(fault) < sizeof line)
            snprintf(line + length, sizeof line - length, "%s%.*s", i ? FAULT_STATUS_SEPARATOR : "",
                     (int)strcspn(fault, "\r\n"), fault);
    }
    const uint64_t hash = hash_bytes(0, line, strlen(line));
    if (hash != status->sent)
        process_set_status(line);
    status->sent = hash;
}
