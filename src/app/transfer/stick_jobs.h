// Does what the menu's USB stick pages ask. The stick is mounted only while a job reads or writes
// it, so between jobs it may always be pulled. Each job blocks.
#pragma once

#include "app/cli/options.h"
#include "cabinet/stick.h"

// Set the options, and zero the rest.
struct stick_jobs {
    const struct options *options;
    struct import *import; // the draft that awaits the operator's answer, if any
    struct restore *restore;
    bool restored; // a restore has been committed
};

void stick_jobs_run(struct stick_jobs *jobs, const struct stick_request *request,
                    struct stick_report *report);

// Discards any draft.
void stick_jobs_finish(struct stick_jobs *jobs);
