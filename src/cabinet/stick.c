#include "cabinet/stick.h"

#include "cabinet/scene.h"

enum { READING_TICKS = 4 * TICKS_PER_SECOND };

void stick_tick(struct cabinet *cabinet)
{
    static const char *const JOBS[] = {
        [STICK_EXPORT] = "export",           [STICK_LIST_IMPORTS] = "list",
        [STICK_LIST_BACKUPS] = "list",       [STICK_PREPARE_IMPORT] = "preview",
        [STICK_PREPARE_UNDO] = "preview",    [STICK_PREPARE_REMOVAL] = "preview",
        [STICK_PREPARE_RESTORE] = "preview", [STICK_COMMIT] = "apply",
    };
    struct stick *stick = cabinet->parts.stick;
    if (stick->is_news)
        scene_log(cabinet,
                  (struct log_event){LOG_STICK, JOBS[stick->report.job],
                                     .result = transfer_result_name(stick->report.error.result)});
    stick->is_news = false;
    if (stick->restored && (++stick->ticks_since_restore > READING_TICKS || !stick->attended))
        cabinet->requests.exit = EXIT_QUIT;
}
