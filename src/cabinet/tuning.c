#include "cabinet/tuning.h"

#include <string.h>

#include "cabinet/scene.h"
#include "controls/controls.h"

enum { BOOKS_AWAITED_TICKS = 20 * TICKS_PER_SECOND };

static const char *recall(void *ledger, const char *key)
{
    return ledger_kept(ledger, key);
}

static void keep(void *ledger, const char *key, const char *value)
{
    ledger_keep(ledger, key, value);
}

static struct config_memory memory_of(const struct cabinet *cabinet)
{
    return (struct config_memory){cabinet->parts.ledger, recall, keep};
}

static void keep_nothing(void *ledger, const char *key, const char *value)
{
    (void)ledger, (void)key, (void)value;
}

static void resolve(struct cabinet *cabinet)
{
    struct config_memory memory = memory_of(cabinet);
    // To blank books the whole file looks edited, which would undo what the menu has set.
    if (ledger_is_blank(cabinet->parts.ledger))
        memory.keep = keep_nothing;
    const struct tuning *tuning = &cabinet->tuning;
    struct error error;
    cabinet->settings = config_resolve(cabinet->parts.config, &memory);
    if (tuning->on_trial)
        setting_parse(tuning->on_trial, tuning->trial_value.chars, &cabinet->settings, &error);
}

static void restore_controls(struct cabinet *cabinet, const int64_t *coin_stamps)
{
    const char *kept = ledger_kept(cabinet->parts.ledger, TUNING_CONTROLS_KEY);
    controls_restore(cabinet->parts.controls, kept ? kept : "", coin_stamps);
    cabinet->tuning.controls_restored = true;
}

// While a slow disk holds the books back, buttons work but coins wait: only the books can say which
// of the pulses from before a crash are new.
static void do_without_books(struct cabinet *cabinet)
{
    const struct ledger *ledger = cabinet->parts.ledger;
    if (!ledger_is_open(ledger))
        return;
    if (cabinet->ticks == BOOKS_AWAITED_TICKS || !cabinet->tuning.controls_restored) {
        const bool coming =
            ledger_disk(ledger).condition == DISK_SLOW && cabinet->ticks < BOOKS_AWAITED_TICKS;
        restore_controls(cabinet, coming ? NULL : ledger_books(ledger)->coin_stamps);
    }
}

// The text holds all the bindings, so one that was begun from blank books must replace no other.
static void save_controls(struct cabinet *cabinet)
{
    struct ledger *ledger = cabinet->parts.ledger;
    if (ledger_is_blank(ledger))
        return;
    const char *changed = controls_saved(cabinet->parts.controls);
    if (changed && (cabinet->tuning.controls_read || !ledger_kept(ledger, TUNING_CONTROLS_KEY)))
        ledger_keep(ledger, TUNING_CONTROLS_KEY, changed);
    cabinet->tuning.controls_read = true;
}

void tuning_tick(struct cabinet *cabinet)
{
    struct ledger *ledger = cabinet->parts.ledger;
    save_controls(cabinet);
    const int edition = ledger_edition(ledger);
    if (edition != cabinet->tuning.edition) {
        cabinet->tuning.edition = edition;
        restore_controls(cabinet, ledger_books(ledger)->coin_stamps);
        resolve(cabinet);
    } else if (edition == 0) {
        do_without_books(cabinet);
    }
}

void tuning_choose(struct cabinet *cabinet, const struct setting *setting, const char *value)
{
    const struct config_memory memory = memory_of(cabinet);
    config_choose(setting, value, &memory);
    resolve(cabinet);
}

static const char *recall_all_but_menu(void *ledger, const char *key)
{
    return strncmp(key, "menu:", strlen("menu:")) == 0 ? NULL : recall(ledger, key);
}

struct settings tuning_without_menu(const struct cabinet *cabinet)
{
    return config_resolve(
        cabinet->parts.config,
        &(struct config_memory){cabinet->parts.ledger, recall_all_but_menu, keep_nothing});
}

void tuning_try(struct cabinet *cabinet, const struct setting *setting, const char *value)
{
    cabinet->tuning.on_trial = setting;
    cabinet->tuning.trial_value = text_format("%s", value);
    resolve(cabinet);
}

void tuning_end_trial(struct cabinet *cabinet, bool keep_it)
{
    const struct setting *setting = cabinet->tuning.on_trial;
    cabinet->tuning.on_trial = NULL;
    if (setting && keep_it)
        tuning_choose(cabinet, setting, cabinet->tuning.trial_value.chars);
    else
        resolve(cabinet);
}
