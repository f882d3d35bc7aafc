// A quiet boot on a PC: two files of ours go among those that grub.cfg is generated from.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/kiosk/quiet.h"
#include "base/file.h"
#include "base/path.h"
#include "platform/system/program.h"

#define MENU "/boot/grub/grub.cfg"
#define DRAFT MENU ".flapcade"
#define HEADING "# Written by \"flapcade kiosk on\", and removed by \"flapcade kiosk off\".\n"

enum { MENU_BYTES_MAX = 4 << 20 };

static const struct {
    const char *path;
    mode_t mode;
    const char *text;
} additions[] = {
    {"/etc/default/grub.d/zz-flapcade.cfg", 0644,
     HEADING "GRUB_CMDLINE_LINUX_DEFAULT=\"$GRUB_CMDLINE_LINUX_DEFAULT " QUIET_OPTIONS "\"\n"
             "GRUB_BACKGROUND=\n"
             "GRUB_THEME=\n"},
    // No setting hides "Loading Linux", or the menu once another system has been found. The menu
    // still times out, since a cabinet's stuck button can be a Shift key.
    {"/etc/grub.d/99_flapcade", 0755,
     "#!/bin/sh\n" HEADING "cat <<'END'\n"
     "set flapcade_color=$color_normal\n"
     "set color_normal=black/black\n"
     "clear\n"
     "if sleep --interruptible 1; then\n"
     "  set timeout_style=hidden\n"
     "  set timeout=0\n"
     "else\n"
     "  set color_normal=$flapcade_color\n"
     "  set timeout_style=menu\n"
     "  set timeout=10\n"
     "fi\n"
     "END\n"},
};

bool grub_is_used(const char *root)
{
    return path_exists(path_format("%s" MENU, root).chars) &&
           path_exists(path_format("%s/usr/sbin/grub-mkconfig", root).chars);
}

static bool add_our_files(const char *root, struct error *error)
{
    for (int i = 0; i < COUNT_OF(additions); i++) {
        const struct path path = path_format("%s%s", root, additions[i].path);
        const char *text = additions[i].text;
        if (!path_write_atomically(path.chars, text, strlen(text), additions[i].mode))
            return failure(error, "%s: %m", path.chars);
    }
    return true;
}

static bool remove_our_files(const char *root, struct error *error)
{
    for (int i = 0; i < COUNT_OF(additions); i++) {
        const struct path path = path_format("%s%s", root, additions[i].path);
        if (path_exists(path.chars) && unlink(path.chars) != 0)
            return failure(error, "%s: %m", path.chars);
    }
    return true;
}

static bool menu_is_ours(const char *root)
{
    struct error error;
    char *menu = file_read(path_format("%s" MENU, root).chars, MENU_BYTES_MAX, NULL, &error);
    const bool ours = menu && (strstr(menu, QUIET_MARK) || strstr(menu, "flapcade_color"));
    free(menu);
    return ours;
}

// update-grub writes over the menu in place, and a power cut then leaves nothing to boot.
static bool make_menu(const char *root, struct error *error)
{
    const struct path menu = path_format("%s" MENU, root), draft = path_format("%s" DRAFT, root);
    bool made = program_run("grub-mkconfig -o " DRAFT, error);
    if (made) {
        sync();
        made = rename(draft.chars, menu.chars) == 0 || failure(error, "%s: %m", menu.chars);
    }
    unlink(draft.chars);
    return made;
}

bool grub_set_quiet(const char *root, bool quiet, struct error *error)
{
    if (quiet)
        return !grub_is_used(root) || (add_our_files(root, error) && make_menu(root, error));
    return remove_our_files(root, error) &&
           (!grub_is_used(root) || !menu_is_ours(root) || make_menu(root, error));
}
