#include "cabinet/live_settings.h"

#include "cabinet/scene.h"
#include "cabinet/score_key.h"
#include "controls/controls.h"
#include "settings/formats.h"

static const char *get_value(void *ledger, const char *key)
{
    return ledger_kv_get(ledger, key);
}

static void set_value(void *ledger, const char *key, const char *value)
{
    ledger_kv_set(ledger, key, value);
}

static struct config_storage storage_of(const struct cabinet *cabinet)
{
    return (struct config_storage){cabinet->parts.ledger, get_value, set_value};
}

void live_settings_resolve(struct cabinet *cabinet)
{
    const struct config_storage storage = storage_of(cabinet);
    // Without the stored copy of the file's values, each would seem to have changed, and that
    // would erase what the menu has set.
    if (cabinet->store_state >= STORE_FALLBACK)
        config_store_file_values(cabinet->parts.config, &storage);
    const struct setting_trial *trial = &cabinet->trial;
    struct error error;
    struct config config = *cabinet->parts.config;
    if (cabinet->presumed_paid)
        config.file.coins.mode = COINS_PAID;
    cabinet->settings = config_resolve(&config, &storage);
    if (trial->setting)
        setting_parse(trial->setting, trial->value.chars, &cabinet->settings, &error);
    if (cabinet->store_state >= STORE_EMPTY)
        ledger_configure(cabinet->parts.ledger, cabinet->settings.cabinet.name.chars,
                         form_minutes(cabinet->settings.cabinet.day_starts.chars));
}

void live_settings_tick(struct cabinet *cabinet)
{
    struct ledger *ledger = cabinet->parts.ledger;
    struct controls *controls = cabinet->parts.controls;
    const enum store_state before = cabinet->store_state, now = ledger_state(ledger);
    cabinet->store_state = now;

    // One text holds all the bindings, so one made without the stored text must not replace it.
    const char *changed = now >= STORE_FALLBACK ? controls_saved(controls) : NULL;
    if (changed && (before >= STORE_FALLBACK || !ledger_kv_get(ledger, CONTROLS_KEY)))
        ledger_kv_set(ledger, CONTROLS_KEY, changed);
    const bool presumed_paid = cabinet->status.marked_paid &&
                               (now == STORE_EMPTY || ledger_disk(ledger).condition == DISK_IN_RAM);
    if (presumed_paid != cabinet->presumed_paid) {
        cabinet->presumed_paid = presumed_paid;
        live_settings_resolve(cabinet);
    }
    if (now == before)
        return;

    const char *kept = ledger_kv_get(ledger, CONTROLS_KEY);
    controls_restore(controls, now, kept ? kept : "", ledger_books(ledger)->pulse_times);
    live_settings_resolve(cabinet);
    if (now == STORE_READY)
        score_key_adopt_old_tables(cabinet);
}

void live_settings_set(struct cabinet *cabinet, const struct setting *setting, const char *value)
{
    const struct config_storage storage = storage_of(cabinet);
    config_store_menu_value(setting, value, &storage);
    live_settings_resolve(cabinet);
}

struct settings live_settings_without_menu(const struct cabinet *cabinet)
{
    const struct config_storage storage = storage_of(cabinet);
    return config_resolve_without_menu(cabinet->parts.config, &storage);
}

void live_settings_try(struct cabinet *cabinet, const struct setting *setting, const char *value)
{
    cabinet->trial.setting = setting;
    cabinet->trial.value = text_format("%s", value);
    live_settings_resolve(cabinet);
}

void live_settings_end_trial(struct cabinet *cabinet, bool keep_it)
{
    const struct setting *setting = cabinet->trial.setting;
    cabinet->trial.setting = NULL;
    if (setting && keep_it)
        live_settings_set(cabinet, setting, cabinet->trial.value.chars);
    else
        live_settings_resolve(cabinet);
}
