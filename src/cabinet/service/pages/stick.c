// The USB stick's page, and the one that follows a job on it from the wait to the result.
#include "cabinet/stick.h"

#include "cabinet/dates.h"
#include "cabinet/service/page.h"
#include "cabinet/service/preview_rows.h"
#include "cabinet/service/word_rows.h"

struct job_state {
    bool asking; // whether a restore is to revive credits and tickets
};

static const char *word(const struct cabinet *cabinet, const char *name)
{
    return scene_word(cabinet, text_format("service/stick-%s", name).chars);
}

static void request(struct cabinet *cabinet, struct stick_request request)
{
    cabinet->parts.stick->request = request;
}

static bool is_restore(enum stick_job job)
{
    return job == STICK_LIST_BACKUPS || job == STICK_PREPARE_RESTORE;
}

static const char *job_name(enum stick_job job)
{
    return job == STICK_EXPORT            ? "export"
           : is_restore(job)              ? "restore"
           : job == STICK_PREPARE_UNDO    ? "undo"
           : job == STICK_PREPARE_REMOVAL ? "remove"
                                          : "import";
}

static void add_ok(struct service *service, struct menu *menu)
{
    if (menu_button(menu, word(service_cabinet(service), "ok"), ""))
        service_close(service);
    menu_icon(menu, "service/well");
    menu_help(menu, word(service_cabinet(service), "ok-help"));
}

// The disk that is full or read-only is the stick in an export, and otherwise the cabinet's own.
static const char *failure_words(const struct cabinet *cabinet, const struct stick *stick)
{
    const enum transfer_result result = stick->report.error.result;
    const bool is_export = stick->task == STICK_EXPORT;
    const bool is_own_disk =
        !is_export && (result == TRANSFER_FULL || result == TRANSFER_READ_ONLY);
    const char *variant = is_own_disk                                           ? "-cabinet"
                          : result == TRANSFER_PULLED && is_export              ? "-export"
                          : result == TRANSFER_EMPTY && is_restore(stick->task) ? "-restore"
                                                                                : "";
    return word(cabinet, text_format("%s%s", transfer_result_name(result), variant).chars);
}

static void list_failure(struct service *service, const struct stick *stick, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct transfer_error *error = &stick->report.error;
    menu_message(menu, failure_words(cabinet, stick));
    if (word_row_button(cabinet, menu, "service/stick-again", "", "service/restart"))
        request(cabinet, (struct stick_request){.job = stick->task});
    if (error->result == TRANSFER_FAILED || error->result == TRANSFER_BAD_BACKUP)
        menu_fault(menu, error->detail.message);
}

static void list_places(struct cabinet *cabinet, const struct stick_report *report,
                        struct menu *menu)
{
    const bool backups = report->job == STICK_LIST_BACKUPS;
    for (const struct stick_place *place = report->places;
         place < report->places + report->place_count; place++) {
        const struct text label =
            place->replaced        ? text_fill(word(cabinet, "replaced"), place->name.chars, NULL)
            : place->name.chars[0] ? place->name
                                   : text_format("%s", word(cabinet, "whole"));
        if (menu_link(menu, label.chars,
                      backups ? dates_moment(cabinet->parts.theme, place->date).chars : ""))
            request(cabinet, (struct stick_request){.job = backups ? STICK_PREPARE_RESTORE
                                                                   : STICK_PREPARE_IMPORT,
                                                    .place = *place});
        menu_icon(menu, place->replaced ? "service/undo" : "service/stick");
        menu_help(menu, word(cabinet, place->replaced ? "replaced-help" : "place-help"));
    }
}

static struct text import_warning(const struct cabinet *cabinet, const struct stick_report *report)
{
    const struct import_preview *preview = &report->preview.changes;
    const char *warning =
        word(cabinet, report->job == STICK_PREPARE_UNDO ? "undo-warning" : "warning");
    if (preview->after.coins.mode == preview->before.coins.mode)
        return text_format("%s", warning);
    const bool paid = preview->after.coins.mode == COINS_PAID;
    return text_format("%s\n%s",
                       scene_word(cabinet, paid ? "service/becomes-paid" : "service/becomes-free"),
                       warning);
}

static void list_import(struct service *service, const struct stick_report *report,
                        struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct import_preview *preview = &report->preview.changes;
    if (preview->change_count == 0 && report->job != STICK_PREPARE_UNDO) {
        menu_message(menu, scene_word(cabinet, "service/no-changes"));
        add_ok(service, menu);
    } else {
        menu_message(menu, word(cabinet, preview->faults.count ? "preview-faults" : "preview"));
        if (menu_confirmed(menu, word(cabinet, "apply"), "", import_warning(cabinet, report).chars))
            request(cabinet, (struct stick_request){.job = STICK_COMMIT});
        menu_icon(menu, "service/well");
    }
    preview_rows_import(cabinet, menu, preview);
}

static void list_revival(struct cabinet *cabinet, const struct restore_preview *preview,
                         struct menu *menu)
{
    menu_message(menu, word(cabinet, "revive-question"));
    for (int revive = 0; revive < 2; revive++) {
        if (menu_button(menu, word(cabinet, revive ? "revive" : "write-off"), ""))
            request(cabinet, (struct stick_request){STICK_COMMIT, .revive = revive});
        menu_help(menu, word(cabinet, revive ? "revive-help" : "write-off-help"));
    }
    preview_rows_held(cabinet, menu, &preview->backup);
}

// The program starts again after a restore, so this is the last chance to show the PIN to an owner
// who has never needed it.
static struct text restore_warning(const struct cabinet *cabinet, const struct settings *after)
{
    const char *warning = word(cabinet, "restore-warning");
    const bool knows_pin = service_entry_is_locked(cabinet) && !set_up_offer_stands(cabinet);
    if (knows_pin || (after->coins.mode != COINS_PAID && !after->cabinet.ask_for_pin))
        return text_format("%s", warning);
    const struct text notice = text_fill(scene_word(cabinet, "service/pin-notice"),
                                         ledger_pin(cabinet->parts.ledger), NULL);
    return text_format("%s\n%s", notice.chars, warning);
}

static void list_restore(struct cabinet *cabinet, struct job_state *page,
                         const struct restore_preview *preview, struct menu *menu)
{
    // A coin would go into the books that are about to be set aside.
    cabinet->lockout = LOCKOUT_CLOSED;
    if (page->asking) {
        list_revival(cabinet, preview, menu);
        return;
    }
    menu_message(menu, word(cabinet, "restore-preview"));
    if (menu_confirmed(menu, word(cabinet, "restore-now"), "",
                       restore_warning(cabinet, &preview->changes.after).chars)) {
        page->asking = preview->backup.holds_value;
        if (!page->asking)
            request(cabinet, (struct stick_request){.job = STICK_COMMIT});
    }
    menu_icon(menu, "service/well");
    preview_rows_restore(cabinet, menu, preview);
}

static void list_done(struct service *service, const struct stick *stick, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct text name = text_format("%s-done", job_name(stick->task));
    menu_message(menu,
                 text_fill(word(cabinet, name.chars), stick->report.folder.chars, NULL).chars);
    add_ok(service, menu);
    if (!stick->report.brought_logo)
        return;
    if (word_row_link(cabinet, menu, "service/stick-colours", "", "service/palette"))
        service_open(service, &brand_page);
}

static void list_job(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct stick *stick = cabinet->parts.stick;
    const struct stick_report *report = &stick->report;
    struct job_state *page = state;
    stick->attended = true;
    menu->title = word(cabinet, job_name(stick->task));
    if (stick_is_busy(stick)) {
        cabinet->scene->idle_ticks = 0;
        *page = (struct job_state){0};
        menu->cursor = menu->first = 0;
        menu_message(menu, word(cabinet, "busy"));
        menu_note(menu, word(cabinet, "working"), "");
        menu_icon(menu, "service/clock");
        menu_help(menu, word(cabinet, "working-help"));
    } else if (report->error.result != TRANSFER_DONE) {
        list_failure(service, stick, menu);
        list_places(cabinet, report, menu);
    } else if (report->job == STICK_LIST_IMPORTS || report->job == STICK_LIST_BACKUPS) {
        menu_message(menu,
                     word(cabinet, is_restore(report->job) ? "which-backup" : "which-folder"));
        list_places(cabinet, report, menu);
    } else if (report->job == STICK_PREPARE_RESTORE) {
        list_restore(cabinet, page, &report->preview, menu);
    } else if (report->job == STICK_EXPORT || report->job == STICK_COMMIT) {
        list_done(service, stick, menu);
    } else {
        list_import(service, report, menu);
    }
}

static void leave_job(struct service *service, void *state)
{
    (void)state;
    service_cabinet(service)->lockout = LOCKOUT_OPEN;
}

static const struct page job_page = {
    .state_size = sizeof(struct job_state), .list = list_job, .leave = leave_job};

static void add_task(struct cabinet *cabinet, struct menu *menu, enum stick_job job,
                     const char *icon)
{
    if (word_row_link(cabinet, menu, text_format("service/stick-%s", job_name(job)).chars, "",
                      icon)) {
        cabinet->parts.stick->task = job;
        request(cabinet, (struct stick_request){.job = job});
    }
}

static void list_tasks(struct service *service, void *state, struct menu *menu)
{
    (void)state;
    struct cabinet *cabinet = service_cabinet(service);
    struct stick *stick = cabinet->parts.stick;
    add_task(cabinet, menu, STICK_EXPORT, "service/export");
    add_task(cabinet, menu, STICK_LIST_IMPORTS, "service/import");
    if (stick->can_undo)
        add_task(cabinet, menu, STICK_PREPARE_UNDO, "service/undo");
    if (stick->has_imported_files)
        add_task(cabinet, menu, STICK_PREPARE_REMOVAL, "service/reset");
    add_task(cabinet, menu, STICK_LIST_BACKUPS, "service/restore");
    // So there is no going back from a job until it is known how it ended.
    if (stick_is_busy(stick)) {
        stick->attended = true;
        service_open(service, &job_page);
    }
}

const struct page stick_page = {
    .title = "service/stick", .icon = "service/stick", .list = list_tasks};
