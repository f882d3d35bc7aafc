#include "types/transfer.h"

#include <errno.h>

bool transfer_system_failure(struct transfer_error *error, const char *path)
{
    const enum transfer_result result = errno == ENOSPC || errno == EDQUOT ? TRANSFER_FULL
                                        : errno == EROFS                   ? TRANSFER_READ_ONLY
                                                                           : TRANSFER_FAILED;
    return transfer_failure(error, result, "%s: %m", path);
}

const char *transfer_result_name(enum transfer_result result)
{
    static const char *const NAMES[TRANSFER_RESULTS] = {
        [TRANSFER_DONE] = "done",
        [TRANSFER_NO_STICK] = "no-stick",
        [TRANSFER_OTHER_FORMAT] = "other-format",
        [TRANSFER_PULLED] = "pulled",
        [TRANSFER_FULL] = "full",
        [TRANSFER_READ_ONLY] = "read-only",
        [TRANSFER_TOO_LARGE] = "too-large",
        [TRANSFER_EMPTY] = "empty",
        [TRANSFER_BAD_BACKUP] = "bad-backup",
        [TRANSFER_NEWER_BACKUP] = "newer-backup",
        [TRANSFER_FAILED] = "failed",
    };
    return NAMES[result];
}
