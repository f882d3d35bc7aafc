#include "app/kiosk/rescue.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/kiosk/kiosk.h"
#include "app/kiosk/plea.h"
#include "app/store_thread.h"
#include "base/format.h"
#include "base/log.h"
#include "cabinet/gate.h"
#include "cabinet/tuning.h"
#include "controls/choices.h"
#include "platform/system/clock.h"
#include "platform/system/program.h"
#include "settings/config.h"
#include "store/folder.h"
#include "store/pin.h"

// Lines end as Notepad likes them.
static const char USAGE[] = "\r\nTo ask again, save a new flapcade.txt with any of these lines:\r\n"
                            "reset pin\r\npin 123456\r\nreset bindings\r\nreset calibration\r\n"
                            "kiosk off\r\n";

struct note {
    char text[16 << 10];
    bool all_done;
};

static PRINTF_LIKE(2, 3) void note_add(struct note *note, const char *format, ...)
{
    const size_t length = strlen(note->text);
    FORMAT_ARGUMENTS(note->text + length, sizeof note->text - length, format);
}

// `cause` is NULL where it worked.
static void note_outcome(struct note *note, const char *request, const char *cause)
{
    const char *verdict = cause ? "FAILED, " : "done";
    note_add(note, "%s: %s%s\r\n", request, verdict, cause ? cause : "");
    log_message("%s: %s%s", request, verdict, cause ? cause : "");
    note->all_done &= !cause;
}

static void keep(void *ledger, const char *key, const char *text)
{
    ledger_keep(ledger, key, text);
}

static void forget_choices(struct ledger *ledger, const struct plea *plea)
{
    const char *kept = ledger_kept(ledger, TUNING_CONTROLS_KEY);
    struct choices choices;
    choices_read(&choices, kept ? kept : "");
    if (plea->bindings)
        memset(choices.bindings, 0, sizeof choices.bindings);
    if (plea->calibration) {
        struct error error;
        memset(choices.calibrations, 0, sizeof choices.calibrations);
        config_choose(settings_find("controls.touch_mounting", &error), NULL,
                      &(struct config_memory){.context = ledger, .keep = keep});
    }
    char *text = choices_write(&choices);
    ledger_keep(ledger, TUNING_CONTROLS_KEY, *text ? text : NULL);
    free(text);
}

// Returns how the disk took it.
static struct disk edit_books(const struct plea *plea, const char *state)
{
    struct ledger *ledger = ledger_create();
    ledger_set_clock(ledger, clock_now(), clock_calendar());
    struct store_thread *store = store_thread_create(state, ledger);
    store_thread_wait(store);
    if (plea->pin)
        ledger_keep(ledger, GATE_WRONG_PINS_KEY, NULL);
    if (plea->bindings || plea->calibration)
        forget_choices(ledger, plea);
    store_thread_destroy(store);
    const struct disk disk = ledger_disk(ledger);
    ledger_destroy(ledger);
    return disk;
}

static void reset_pin(const struct plea *plea, const char *state, struct note *note)
{
    char pin[PIN_SIZE];
    struct disk disk;
    TEXT_COPY(pin, plea->new_pin);
    if (!*pin)
        pin_make_random(pin);
    const bool written = pin_write(state, pin, &disk);
    note_outcome(note, "reset pin", written ? NULL : disk.detail.chars);
    if (written)
        note_add(note, "The service PIN is now %s. Delete this file once you have it.\r\n", pin);
}

static void grant(const struct plea *plea, const char *root, const char *state, struct note *note)
{
    if (plea->pin || plea->bindings || plea->calibration) {
        const struct disk disk = edit_books(plea, state);
        const bool saved = disk.condition == DISK_WELL || disk.condition == DISK_IN_RAM;
        if (plea->bindings)
            note_outcome(note, "reset bindings", saved ? NULL : disk.detail.chars);
        if (plea->calibration)
            note_outcome(note, "reset calibration", saved ? NULL : disk.detail.chars);
    }
    if (plea->pin)
        reset_pin(plea, state, note);
    if (plea->kiosk_off) {
        struct error error;
        note_outcome(note, "kiosk off", kiosk_off(root, &error) ? NULL : error.message);
    }
}

static void answer(const char *path, const char *root, const char *state, struct note *note)
{
    const struct plea plea = plea_read(path);
    grant(&plea, root, state, note);
    for (int i = 0; i < MIN(plea.problems.count, PROBLEMS_KEPT); i++)
        note_add(note, "Left out: %s\r\n", plea.problems.first[i].message);
    note->all_done &= plea.problems.count == 0;
}

static bool leave_note(const char *folder, const struct note *note, struct disk *disk)
{
    return folder_write(path_format("%s/" RESCUE_NOTE, folder).chars, note->text,
                        strlen(note->text), 0600, disk);
}

static bool answer_all(const char *root, const char *folder, const char *state,
                       struct dirent *const *pleas, int count)
{
    struct note note = {.all_done = true};
    for (int i = 0; i < count; i++)
        answer(path_format("%s/%s", folder, pleas[i]->d_name).chars, root, state, &note);
    if (!*note.text)
        note_add(&note, "Nothing was done, since the file asked for nothing.\r\n");
    note_add(&note, "%s", USAGE);

    struct disk disk;
    const bool noted = leave_note(folder, &note, &disk);
    for (int i = 0; i < count; i++)
        unlink(path_format("%s/%s", folder, pleas[i]->d_name).chars);
    sync();
    // On a full partition, there is now room.
    if (noted || leave_note(folder, &note, &disk))
        return note.all_done;
    log_message("%s", disk.detail.chars);
    return false;
}

static int is_plea(const struct dirent *entry)
{
    return entry->d_type != DT_DIR && plea_is_named(entry->d_name);
}

static bool remount(const char *folder, const char *mode)
{
    struct error error;
    return program_run(text_format("mount -o remount,%s %s", mode, folder).chars, &error);
}

static bool rescue_folder(const char *root, const char *folder, const char *state)
{
    struct dirent **pleas;
    const int count = scandir(folder, &pleas, is_plea, alphasort);
    if (count < 0)
        return true;
    // Owners mount the partition read-only against power cuts.
    const bool unlocked =
        count > 0 && access(folder, W_OK) != 0 && errno == EROFS && remount(folder, "rw");
    bool done = count == 0;
    // A plea that could not be deleted would be answered at every boot.
    if (count > 0 && access(folder, W_OK) != 0)
        log_message("%s/%s is left unanswered: %m", folder, pleas[0]->d_name);
    else if (count > 0)
        done = answer_all(root, folder, state, pleas, count);
    if (unlocked)
        remount(folder, "ro");
    for (int i = 0; i < count; i++)
        free(pleas[i]);
    free(pleas);
    return done;
}

bool rescue(const char *root, const char *state)
{
    static const char *const folders[] = {"/boot/firmware", "/boot", "/boot/efi", "/efi"};
    bool done = true;
    for (int i = 0; i < COUNT_OF(folders); i++)
        done &= rescue_folder(root, path_format("%s%s", root, folders[i]).chars, state);
    return done;
}
