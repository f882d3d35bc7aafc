// What passes between the menu's USB stick pages and the thread that does their work
// (app/transfer/stick_thread.h). A page makes a request, and reads the report when it is no longer
// busy. All of it belongs to the frame thread.
#pragma once

#include "cabinet/preview.h"
#include "types/transfer.h"

enum { STICK_PLACES_MAX = 256 };

enum stick_job {
    STICK_NONE,
    STICK_EXPORT,
    STICK_LIST_IMPORTS, // if there is only one place, it goes on to prepare that
    STICK_LIST_BACKUPS,
    // These make a draft, and report its preview.
    STICK_PREPARE_IMPORT,
    STICK_PREPARE_UNDO,
    STICK_PREPARE_REMOVAL,
    STICK_PREPARE_RESTORE,
    STICK_COMMIT, // any other job discards it
};

// Where there is something to import or to restore.
struct stick_place {
    struct text name; // of a folder on the stick, or empty for the stick itself
    int64_t date;     // of a backup, or zero
    int replaced;     // if not zero, it is not on the stick but what the Nth last restore replaced
};

struct stick_request {
    enum stick_job job;
    struct stick_place place;
    bool revive; // a restore's credits and owed tickets
};

struct stick_report {
    enum stick_job job; // as it was done
    struct transfer_error error;
    struct text folder; // that an export wrote
    struct stick_place places[STICK_PLACES_MAX];
    int place_count;
    bool brought_logo;              // by a commit
    struct restore_preview preview; // an import's is its `changes`
};

struct cabinet;

struct stick {
    enum stick_job task;          // the job that the operator began with
    struct stick_request request; // until the thread has taken it
    bool attended;                // set at each tick by the page; without it a draft is discarded
    bool working;
    struct stick_report report;
    bool is_news; // the report has yet to be logged
    bool can_undo, has_imported_files;
    bool restored; // the program must start again, to open the restored store
    int ticks_since_restore;
};

static inline bool stick_is_busy(const struct stick *stick)
{
    return stick->working || stick->request.job != STICK_NONE;
}

// Logs each report, and ends the program after a restore, once there has been time to read that.
void stick_tick(struct cabinet *cabinet);
