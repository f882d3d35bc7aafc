// What `doctor --report` adds: enough to diagnose a machine that we cannot see.

#include <fnmatch.h>
#include <inttypes.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

#include "app/doctor/doctor.h"
#include "base/file.h"
#include "cabinet/live_settings.h"
#include "platform/alsa/diagnose.h"
#include "platform/input/backend.h"
#include "platform/kms/drm_probe.h"
#include "platform/kms/report.h"
#include "platform/system/program.h"
#include "store/model/calendar.h"

// Of the kernel's options, those about screens, sound and input. Others can name disks and hosts.
#define KERNEL_OPTIONS \
    "^(video|nomodeset|cma|fbcon|console|flapcade|drm|vc4|i915|amdgpu|radeon|nouveau|nvidia|snd|" \
    "usbhid)"

#define JOURNAL "journalctl --quiet --boot --unit flapcade.service --output cat"

static const struct {
    const char *heading, *command;
} sections[] = {
    {"System",
     "uname -srvm; . /etc/os-release; echo \"$PRETTY_NAME\"; systemctl --version | head -1"},
    {"Board", "tr '\\0' '\\n' </proc/device-tree/model; cat /sys/class/dmi/id/sys_vendor "
              "/sys/class/dmi/id/product_name; "
              "grep -m1 '^model name' /proc/cpuinfo; echo $(nproc) cores; grep -E "
              "'^(MemTotal|Cma)' /proc/meminfo"},
    {"Kernel options", "tr ' ' '\\n' </proc/cmdline | grep -E '" KERNEL_OPTIONS "'"},
    {"Firmware settings",
     "grep -hE '^(\\[[a-z]|dtoverlay|dtparam|hdmi_|display_|enable_tvout|sdtv_|gpu_mem)' "
     "/boot/firmware/config.txt /boot/config.txt"},
    {"File systems", "for folder in / /var/lib/flapcade; do echo $folder $(findmnt -no "
                     "FSTYPE,VFS-OPTIONS,SIZE,AVAIL -T $folder | tail -1); done"},
    {"Input devices", "grep -v '^U:' /proc/bus/input/devices"},
    {"Lamps", "ls /sys/class/leds"},
    // The cabinet logs them when it is signalled.
    {"Frame figures",
     "pid=$(systemctl show --value -p MainPID flapcade.service); "
     "systemctl --quiet is-active flapcade.service && kill -USR1 $pid && sleep 1; " JOURNAL
     " | grep ' event=frames ' | tail -3"},
    // Events of play are left out, since they hold players' initials.
    {"Journal", JOURNAL " | awk '!/ event=/ || / event=(display|disk|fault) /' | tail -60"},
};

static void print_indented(FILE *out, char *text)
{
    if (!*text)
        fprintf(out, "  none\n");
    while (*text)
        fprintf(out, "  %s\n", file_take_line(&text));
}

static void print_axes(void *out, const struct device_event *event)
{
    const struct device_info *info = event->info;
    for (int code = 0; code < ABS_CNT; code++) {
        const struct axis_info axis = info->axes[code];
        const char *name = libevdev_event_code_get_name(EV_ABS, code);
        if (axis.min != axis.max)
            fprintf(out, "  %s %s: %d to %d, now %d\n", info->node,
                    name ? name : text_format("%d", code).chars, axis.min, axis.max, axis.value);
    }
}

static void print_settings(FILE *out, const struct settings *settings)
{
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        if (fnmatch("@(display|audio|controls|lamps|coins).*", setting->name, FNM_EXTMATCH) == 0)
            fprintf(out, "  %s = %s\n", setting->name, setting_format(setting, settings).chars);
    }
}

static void print_books(FILE *out, const struct books *books)
{
    const char *saved = books_kv_get(books, CONTROLS_KEY);
    char *bindings = allocate_text("%s", saved ? saved : "");
    fprintf(out, "\nBindings and calibration\n");
    print_indented(out, bindings);
    free(bindings);

    fprintf(out, "\nRecent faults\n%s", books->fault_count ? "" : "  none\n");
    for (const struct fault *fault = books->faults; fault < books->faults + books->fault_count;
         fault++)
        fprintf(out, "  %s %s, %" PRId64 " in all: %s\n", calendar_text(fault->date).chars,
                fault->kind, fault->times, fault->message.chars);
}

void doctor_details(FILE *out, const struct settings *settings, const struct books *books)
{
    fprintf(out, "\nProgram\n  flapcade " FLAPCADE_VERSION ", %zu-bit\n", 8 * sizeof(void *));
    for (int i = 0; i < COUNT_OF(sections); i++) {
        char *text = program_output(sections[i].command);
        fprintf(out, "\n%s\n", sections[i].heading);
        print_indented(out, text);
        free(text);
    }
    fprintf(out, "\nInput axes\n");
    input_backend_list(print_axes, out);
    fprintf(out, "\nDisplay cards\n");
    kms_report(out, CARD_FOLDER);
    fprintf(out, "\nSound cards\n");
    audio_report(out);
    fprintf(out, "\nSettings in force\n");
    print_settings(out, settings);
    if (books)
        print_books(out, books);
}
