// The prices. They are edited on a copy, and change together once the operator has confirmed them.
#include "cabinet/service/page.h"
#include "cabinet/service/setting_words.h"

// The new value of each setting, or an empty text where it stays as it is.
struct price_draft {
    struct text values[SETTINGS_MAX];
};

static struct settings drafted(const struct cabinet *cabinet, const struct price_draft *draft)
{
    struct settings settings = cabinet->settings;
    struct error error;
    for (int i = 0; i < settings_count(); i++)
        if (*draft->values[i].chars)
            setting_parse(settings_at(i), draft->values[i].chars, &settings, &error);
    return settings;
}

static void list_price(const struct cabinet *cabinet, const struct setting *setting,
                       const struct settings *settings, struct text *drafted_value,
                       struct menu *menu)
{
    const char *label = setting_words_label(cabinet, setting);
    const struct text value = setting_words_value(cabinet, setting_format(setting, settings).chars);
    const bool fixed = config_is_overridden(cabinet->parts.config, setting);
    const int step = fixed ? 0 : menu_stepper(menu, label, value.chars);
    if (fixed)
        menu_note(menu, label, value.chars);
    if (step)
        *drafted_value = setting_step(setting, settings, step);
    menu_help(menu, text_format("%s %s", setting_words_help(cabinet, setting),
                                fixed ? scene_word(cabinet, "service/overridden") : "")
                        .chars);
}

static void apply(struct service *service, struct price_draft *draft)
{
    struct cabinet *cabinet = service_cabinet(service);
    const bool was_free = cabinet->settings.coins.mode == COINS_FREE;
    for (int i = 0; i < settings_count(); i++)
        if (*draft->values[i].chars)
            live_settings_set(cabinet, settings_at(i), draft->values[i].chars);
    *draft = (struct price_draft){0};
    if (was_free && cabinet->settings.coins.mode == COINS_PAID)
        service_open(service, &coin_check_page);
}

static void list_prices(struct service *service, void *state, struct menu *menu)
{
    const struct cabinet *cabinet = service_cabinet(service);
    struct price_draft *draft = state;
    const struct settings settings = drafted(cabinet, draft);
    for (int i = 0; i < settings_count(); i++)
        if (text_equal(setting_section(settings_at(i)).chars, "coins"))
            list_price(cabinet, settings_at(i), &settings, &draft->values[i], menu);

    const struct setting_changes changes = setting_words_changes(cabinet, &settings);
    menu->save_row = changes.count ? menu->count : 0;
    menu->title = changes.count ? scene_word(cabinet, "service/prices-unsaved") : NULL;
    if (changes.count == 0)
        return;
    if (menu_confirmed(menu, scene_word(cabinet, "service/prices-use"), "", changes.chars))
        apply(service, draft);
    if (menu_button(menu, scene_word(cabinet, "service/prices-undo"), ""))
        *draft = (struct price_draft){0};
}

const struct page prices_page = {.title = "service/section-coins",
                                 .state_size = sizeof(struct price_draft),
                                 .list = list_prices};
