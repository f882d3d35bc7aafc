// The pages that show and change what the store holds: audits, scores, faults and resets.
#include <inttypes.h>
#include <string.h>

#include "cabinet/fault_list.h"
#include "cabinet/score_key.h"
#include "cabinet/service/page.h"
#include "cabinet/service/setting_words.h"
#include "controls/controls.h"
#include "store/model/audit.h"

static const char *game_title(const struct cabinet *cabinet, const char *game)
{
    const char *title = theme_find_word(cabinet->parts.theme, text_format("%s/title", game).chars);
    return title ? title : game;
}

// A counter such as "plays_flap" has no word of its own, and fills "count-plays_" instead.
static struct text counter_label(const struct cabinet *cabinet, const char *name)
{
    const struct theme *theme = cabinet->parts.theme;
    for (int length = (int)strlen(name); length > 0; length--) {
        const char *pattern =
            theme_find_word(theme, text_format("service/count-%.*s", length, name).chars);
        if (pattern && (!name[length] || name[length - 1] == '_'))
            return text_fill(pattern, game_title(cabinet, name + length), NULL);
    }
    return text_format("%s", name);
}

static void list_audits(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    const struct books *books = ledger_books(cabinet->parts.ledger);
    if (menu_confirmed(menu, scene_word(cabinet, "service/collect"),
                       calendar_text(books->collected).chars,
                       text_fill_number(scene_word(cabinet, "service/collect-warning"),
                                        money_counter(&books->money, "value").period)
                           .chars))
        ledger_collect(cabinet->parts.ledger);
    menu_help(menu, scene_word(cabinet, "service/collect-help"));

    struct audit *audit = state;
    audit_list(&books->money, audit);
    for (int i = 0; i < audit->count; i++) {
        const struct amount amount = audit->rows[i].amount;
        menu_note(menu, counter_label(cabinet, audit->rows[i].name).chars,
                  text_format("%" PRId64 "  /  %" PRId64, amount.period, amount.lifetime).chars);
        menu_help(menu, scene_word(cabinet, "service/audits-help"));
    }
}

const struct page audits_page = {
    .title = "service/audits", .state_size = sizeof(struct audit), .list = list_audits};

struct shown_table {
    struct table_key key;
    enum table_span span;
};

static void list_table(struct service *service, void *state, struct menu *menu)
{
    const struct shown_table *shown = state;
    struct cabinet *cabinet = service_cabinet(service);
    const struct table table = ledger_table(cabinet->parts.ledger, &shown->key, shown->span);
    for (int i = 0; i < table.count; i++) {
        const struct score *score = &table.rows[i];
        const struct text label =
            text_format("%d.  %s   %" PRId64, i + 1, score->name, score->points);
        if (menu_confirmed(menu, label.chars, calendar_text(score->date).chars,
                           scene_word(cabinet, "service/delete-warning")))
            ledger_hide_score(cabinet->parts.ledger, score);
        menu_help(menu, scene_word(cabinet, "service/delete-help"));
    }
    if (table.count == 0)
        menu_note(menu, scene_word(cabinet, "service/nothing"), "");
}

static const struct page table_page = {
    .title = "service/scores", .state_size = sizeof(struct shown_table), .list = list_table};

static void list_tables(struct service *service, void *state, struct menu *menu)
{
    static const char *const spans[] = {
        [SPAN_ALL_TIME] = "cabinet/all-time", [SPAN_TODAY] = "cabinet/today"};
    (void)state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct leaderboards *boards = ledger_leaderboards(cabinet->parts.ledger);
    for (int i = 0; i < boards->count; i++) {
        const struct table_key key = boards->items[i].key;
        const struct text label = text_format("%s  (%s)", game_title(cabinet, key.game),
                                              score_key_words(cabinet, &key).chars);
        for (enum table_span span = SPAN_ALL_TIME; span <= SPAN_TODAY; span++)
            if (menu_button(menu, label.chars, scene_word(cabinet, spans[span])))
                *(struct shown_table *)service_open(service, &table_page) =
                    (struct shown_table){key, span};
    }
    if (menu->count == 0)
        menu_note(menu, scene_word(cabinet, "service/nothing"), "");
}

const struct page scores_page = {.title = "service/scores", .list = list_tables};

static void list_faults(struct service *service, void *state, struct menu *menu)
{
    struct fault_list *fault_list = state;
    const struct cabinet *cabinet = service_cabinet(service);
    const struct books *books = ledger_books(cabinet->parts.ledger);
    fault_list_collect(cabinet, fault_list);
    for (int i = 0; i < fault_list->count; i++) {
        menu_note(menu, fault_list->lines[i].chars, "");
        menu_help(menu, fault_list->lines[i].chars);
    }
    for (int i = 0; i < controls_device_count(cabinet->parts.controls); i++) {
        const struct device_summary device = controls_device(cabinet->parts.controls, i);
        if (device.unknown) {
            menu_note(menu, device.name.chars, scene_word(cabinet, "service/unknown-device"));
            menu_help(menu, device.advice.chars);
        }
    }
    for (int i = 0; i < books->fault_count; i++) {
        const struct fault *fault = &books->faults[i];
        menu_note(
            menu, fault->message.chars,
            text_format("%" PRId64 "×  %s", fault->times, calendar_text(fault->date).chars).chars);
        menu_help(menu, fault->message.chars);
    }
    if (menu->count == 0)
        menu_note(menu, scene_word(cabinet, "service/no-faults"), "");
}

const struct page faults_page = {
    .title = "service/faults", .state_size = sizeof(struct fault_list), .list = list_faults};

enum { RESET_SETTINGS = RESET_FAULTS + 1 };

static void list_resets(struct service *service, void *state, struct menu *menu)
{
    static const char *const labels[] = {
        [RESET_TODAY] = "service/reset-today",     [RESET_SCORES] = "service/reset-scores",
        [RESET_RECORDS] = "service/reset-records", [RESET_CREDITS] = "service/reset-credits",
        [RESET_AUDITS] = "service/reset-audits",   [RESET_FAULTS] = "service/reset-faults",
    };
    struct cabinet *cabinet = service_cabinet(service);
    struct ledger *ledger = cabinet->parts.ledger;
    unsigned *done = state;
    const char *const values[] = {"", scene_word(cabinet, "service/done")};
    for (int what = 0; what < COUNT_OF(labels); what++) {
        const struct text warning =
            text_fill_number(scene_word(cabinet, text_format("%s-warning", labels[what]).chars),
                             ledger_credits(ledger).count);
        if (menu_confirmed(menu, scene_word(cabinet, labels[what]), values[*done >> what & 1],
                           warning.chars)) {
            ledger_reset(ledger, what);
            *done |= 1u << what;
        }
    }

    const struct settings from_file = live_settings_without_menu(cabinet);
    if (menu_confirmed(menu, scene_word(cabinet, "service/reset-settings"),
                       values[*done >> RESET_SETTINGS & 1],
                       setting_words_changes(cabinet, &from_file).chars)) {
        for (int i = 0; i < settings_count(); i++)
            live_settings_set(cabinet, settings_at(i), NULL);
        *done |= 1u << RESET_SETTINGS;
    }
}

const struct page resets_page = {
    .title = "service/resets", .state_size = sizeof(unsigned), .list = list_resets};
