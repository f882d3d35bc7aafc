#include "cabinet/tuning.h"

#include <string.h>

#include "cabinet/scene.h"
#include "controls/controls.h"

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
    // Without the stored copy of the file's values, each would seem to have changed, and that
    // would erase what the menu has set.
    if (cabinet->store_state < STORE_FALLBACK)
        memory.keep = keep_nothing;
    const struct tuning *tuning = &cabinet->tuning;
    struct error error;
    cabinet->settings = config_resolve(cabinet->parts.config, &memory);
    if (tuning->on_trial)
        setting_parse(tuning->on_trial, tuning->trial_value.chars, &cabinet->settings, &error);
}

void tuning_tick(struct cabinet *cabinet)
{
    struct ledger *ledger = cabinet->parts.ledger;
    struct controls *controls = cabinet->parts.controls;
    const enum store_state before = cabinet->store_state, now = ledger_state(ledger);
    cabinet->store_state = now;

    // One text holds all the bindings, so one made without the stored text must not replace it.
    const char *changed = now >= STORE_FALLBACK ? controls_saved(controls) : NULL;
    if (changed && (before >= STORE_FALLBACK || !ledger_kept(ledger, TUNING_CONTROLS_KEY)))
        ledger_keep(ledger, TUNING_CONTROLS_KEY, changed);
    if (now == before)
        return;

    const char *kept = ledger_kept(ledger, TUNING_CONTROLS_KEY);
    controls_restore(controls, now, kept ? kept : "", ledger_books(ledger)->coin_stamps);
    resolve(cabinet);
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
