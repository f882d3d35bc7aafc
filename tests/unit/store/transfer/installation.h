// A state folder with a running store, on a disk that fills up, fails and loses its power.
#pragma once

#include "app/cli/options.h"
#include "base/path.h"
#include "settings/settings.h"
#include "tests/unit/store/fixture.h"
#include "types/transfer.h"

extern bool wifi_is_down; // flapcade-wifi does not answer

struct installation {
    struct store_fixture fixture;
    struct text config, share;
    struct options options;
};

struct installation *machine_create(void);
void machine_destroy(struct installation *machine);
struct text contents(const char *folder, const char *name);
struct settings settings_of(const struct installation *machine);
bool import_from(const struct installation *machine, const char *folder,
                 struct transfer_error *error);
bool restore_from(const struct installation *machine, const char *backup, bool revive,
                  struct transfer_error *error);

// Returns a folder with a price and a theme, both made from the number.
struct text numbered_stick(int number);

// Returns the number of the stick that is in force, and fails if only a part of it is.
int imported_number(const struct installation *machine);

struct installation *used_machine(const char *name, int number);
struct path export_to(const struct installation *machine, const char *stick);

// Returns true in a process that loses its power at that step. In the test's own it returns false
// once that has ended, and says whether it was `cut`.
bool fork_to_cut(int step, bool *cut);
