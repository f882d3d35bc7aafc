#include "app/kiosk/rescue.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/kiosk/kiosk.h"
#include "app/kiosk/rescue_request.h"
#include "app/store_thread.h"
#include "base/file.h"
#include "base/format.h"
#include "base/log.h"
#include "base/path.h"
#include "cabinet/live_settings.h"
#include "cabinet/service/pin_guard.h"
#include "cabinet/set_up_offer.h"
#include "controls/saved_bindings.h"
#include "platform/system/clock.h"
#include "platform/system/program.h"
#include "settings/config.h"
#include "store/disk/pin.h"
#include "store/disk/volume.h"

// The note has CR LF line ends, for Notepad.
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

static void note_outcome(struct note *note, const char *request, const char *verdict,
                         const char *cause)
{
    note_add(note, "%s: %s%s\r\n", request, verdict, cause);
    log_message("%s: %s%s", request, verdict, cause);
    note->all_done &= !*cause;
}

static void note_saving(struct note *note, const char *request, const struct disk *disk)
{
    if (disk->condition == DISK_WELL)
        note_outcome(note, request, "done", "");
    else
        note_outcome(note, request,
                     disk->condition == DISK_IN_RAM ? "ONLY UNTIL THE NEXT BOOT, " : "FAILED, ",
                     disk->detail.chars);
}

static void keep(void *ledger, const char *key, const char *text)
{
    ledger_kv_set(ledger, key, text);
}

static void reset_controls(struct ledger *ledger, const struct rescue_request *request)
{
    const char *saved = ledger_kv_get(ledger, CONTROLS_KEY);
    struct saved_bindings bindings;
    saved_bindings_read(&bindings, saved ? saved : "");
    if (request->reset_bindings)
        memset(bindings.bindings, 0, sizeof bindings.bindings);
    if (request->reset_calibration) {
        struct error error;
        memset(bindings.calibrations, 0, sizeof bindings.calibrations);
        config_store_menu_value(settings_find("controls.touch_mounting", &error), NULL,
                                &(struct config_storage){.context = ledger, .set = keep});
    }
    char *text = saved_bindings_write(&bindings);
    ledger_kv_set(ledger, CONTROLS_KEY, *text ? text : NULL);
    free(text);
}

// Returns the disk's condition afterwards, which says whether the change was saved.
static struct disk edit_books(const struct rescue_request *request, const char *state)
{
    struct ledger *ledger = ledger_create();
    ledger_set_clock(ledger, clock_now(), clock_calendar());
    struct store_thread *store = store_thread_create(state, ledger);
    store_thread_wait(store);
    if (request->reset_pin) {
        ledger_kv_set(ledger, WRONG_PINS_KEY, NULL);
        ledger_kv_set(ledger, SET_UP_OFFER_KEY, "yes");
    }
    if (request->reset_bindings || request->reset_calibration)
        reset_controls(ledger, request);
    store_thread_destroy(store);
    const struct disk disk = ledger_disk(ledger);
    ledger_destroy(ledger);
    return disk;
}

static void reset_pin(const struct rescue_request *request, const char *state, struct note *note)
{
    char pin[PIN_SIZE];
    struct disk disk = {.condition = DISK_WELL};
    TEXT_COPY(pin, request->new_pin);
    if (!*pin)
        pin_make_random(pin);
    const bool written = pin_write(state, pin, &disk);
    if (written)
        volume_check_lasting(state, &disk);
    note_saving(note, "reset pin", &disk);
    // A PIN that the owner chose is not left on the card for others to read.
    if (written && *request->new_pin)
        note_add(note, "The service PIN is now the one that you gave.\r\n");
    else if (written)
        note_add(note, "The service PIN is now %s. Delete this file once you have it.\r\n", pin);
}

static void carry_out(const struct rescue_request *request, const char *root, const char *state,
                      struct note *note)
{
    if (request->reset_pin || request->reset_bindings || request->reset_calibration) {
        const struct disk disk = edit_books(request, state);
        if (request->reset_bindings)
            note_saving(note, "reset bindings", &disk);
        if (request->reset_calibration)
            note_saving(note, "reset calibration", &disk);
    }
    if (request->reset_pin)
        reset_pin(request, state, note);
    if (request->kiosk_off) {
        struct error error;
        const bool off = kiosk_off(root, &error);
        note_outcome(note, "kiosk off", off ? "done" : "FAILED, ", off ? "" : error.message);
    }
}

// What becomes of a file. One that was acted on must lose its name, or the next boot would act on
// it again, but only one that was understood whole may be deleted.
enum fate { FATE_LEFT, FATE_RENAMED, FATE_DELETED };

static struct path unused_name(const char *path)
{
    struct path name;
    int number = 0;
    do
        name = path_format("%s.old%d", path, ++number);
    while (access(name.chars, F_OK) == 0);
    return name;
}

static enum fate handle_file(const char *path, const char *root, const char *state,
                             struct note *note)
{
    const struct rescue_request request = rescue_request_read(path);
    carry_out(&request, root, state, note);
    for (int i = 0; i < MIN(request.problems.count, PROBLEMS_KEPT); i++)
        note_add(note, "Left out: %s\r\n", request.problems.first[i].message);
    note->all_done &= request.problems.count == 0;

    if (!request.reset_pin && !request.reset_bindings && !request.reset_calibration &&
        !request.kiosk_off) {
        note_add(note, "Nothing was done for %s, and it is left as it is.\r\n", path);
        return FATE_LEFT;
    }
    if (request.problems.count == 0)
        return FATE_DELETED;
    note_add(note, "The file is kept as %s.\r\n", unused_name(path).chars);
    return FATE_RENAMED;
}

// A file that is left is reported again at every boot. The earlier note may hold a new PIN that the
// owner has not read yet, so it is kept below. Returns false if it already has every new line.
static bool add_earlier_note(struct note *note, const char *path)
{
    char *earlier = file_read(path, sizeof note->text, NULL, &(struct error){0});
    bool is_new = !earlier;
    struct note lines = *note;
    for (char *rest = lines.text; *rest && !is_new;)
        is_new = !strstr(earlier, file_take_line(&rest));
    if (earlier)
        note_add(note, "\r\nFrom an earlier boot:\r\n%s", earlier);
    free(earlier);
    return is_new;
}

static bool write_note(const char *path, const struct note *note)
{
    return path_write_atomically(path, note->text, strlen(note->text), 0600);
}

static bool handle_files(const char *root, const char *folder, const char *state,
                         struct dirent *const *files, int count)
{
    struct note note = {.all_done = true};
    enum fate *fates = allocate(count, sizeof *fates);
    bool acted = false;
    for (int i = 0; i < count; i++) {
        fates[i] =
            handle_file(path_format("%s/%s", folder, files[i]->d_name).chars, root, state, &note);
        acted |= fates[i] != FATE_LEFT;
    }
    note_add(&note, "%s", USAGE);

    const struct path note_path = path_format("%s/" RESCUE_NOTE, folder);
    const bool is_new = acted || add_earlier_note(&note, note_path.chars);
    const bool noted = !is_new || write_note(note_path.chars, &note);
    for (int i = 0; i < count; i++) {
        const struct path path = path_format("%s/%s", folder, files[i]->d_name);
        if (fates[i] == FATE_DELETED)
            unlink(path.chars);
        else if (fates[i] == FATE_RENAMED)
            rename(path.chars, unused_name(path.chars).chars);
    }
    free(fates);
    sync();
    // If the partition was full, deleting the files has made room.
    if (noted || write_note(note_path.chars, &note))
        return note.all_done;
    log_message("%s: %m", note_path.chars);
    return false;
}

static int is_rescue_request(const struct dirent *entry)
{
    return entry->d_type != DT_DIR && rescue_request_is_named(entry->d_name);
}

static bool remount(const char *folder, const char *mode)
{
    struct error error;
    return program_run(text_format("mount -o remount,%s %s", mode, folder).chars, &error);
}

static bool rescue_folder(const char *root, const char *folder, const char *state)
{
    struct dirent **files;
    const int count = scandir(folder, &files, is_rescue_request, alphasort);
    if (count < 0)
        return true;
    // Owners mount the partition read-only against power cuts.
    const bool unlocked =
        count > 0 && access(folder, W_OK) != 0 && errno == EROFS && remount(folder, "rw");
    bool done = count == 0;
    // A file that could not be deleted would be acted on at every boot.
    if (count > 0 && access(folder, W_OK) != 0)
        log_message("%s/%s is left unanswered: %m", folder, files[0]->d_name);
    else if (count > 0)
        done = handle_files(root, folder, state, files, count);
    if (unlocked)
        remount(folder, "ro");
    for (int i = 0; i < count; i++)
        free(files[i]);
    free(files);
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
