#include "cabinet/fault_list.h"

#include "cabinet/credits.h"
#include "controls/controls.h"

// The unit starts before its devices have all arrived, which must not fill the books at each boot.
enum { ARRIVAL_TICKS = 20 * TICKS_PER_SECOND };

void fault_list_tick(struct cabinet *cabinet)
{
    static const char *const kinds[PART_COUNT] = {
        [PART_DISPLAY] = "display", [PART_INPUT] = "input", [PART_COINS] = "coins",
        [PART_SOUND] = "sound",     [PART_LAMPS] = "lamps", [PART_TICKETS] = "tickets",
    };
    const enum disk_condition disk = ledger_disk(cabinet->parts.ledger).condition;
    if (disk != cabinet->logged_disk)
        scene_log(cabinet, (struct log_event){LOG_DISK, .name = disk_condition_name(disk)});
    cabinet->logged_disk = disk;

    const bool arriving = cabinet->status.under_unit && cabinet->ticks < ARRIVAL_TICKS;
    for (int part = 0; part < PART_COUNT; part++) {
        const struct text *fault = &cabinet->status.faults[part];
        if ((arriving && part != PART_COINS) ||
            text_equal(fault->chars, cabinet->booked_faults[part].chars))
            continue;
        cabinet->booked_faults[part] = *fault;
        if (*fault->chars) {
            ledger_fault(cabinet->parts.ledger, kinds[part], fault->chars);
            scene_log(cabinet, (struct log_event){LOG_FAULT, .name = kinds[part]});
        }
    }
}

static const char *disk_fault(const struct cabinet *cabinet)
{
    const enum disk_condition condition = ledger_disk(cabinet->parts.ledger).condition;
    if (condition == DISK_OPENING || condition == DISK_WELL)
        return NULL;
    return scene_word(cabinet,
                      text_format("cabinet/disk-%s", disk_condition_name(condition)).chars);
}

static struct text restore_fault(const struct cabinet *cabinet, const struct books *books)
{
    const int64_t hours = books->backup_age / 3600;
    if (books->restored == RESTORED_EMPTY)
        return text_format("%s", scene_word(cabinet, "cabinet/restored-nothing"));
    if (books->backup_age < 0)
        return text_format("%s", scene_word(cabinet, "cabinet/restored-undated"));
    if (hours < 2)
        return text_fill_number(scene_word(cabinet, "cabinet/restored-minutes"),
                                books->backup_age / 60);
    return text_fill_number(scene_word(cabinet, "cabinet/restored-hours"), hours);
}

void fault_list_collect(const struct cabinet *cabinet, struct fault_list *fault_list)
{
    const struct books *books = ledger_books(cabinet->parts.ledger);
    const struct problems *problems = &cabinet->problems;
    const char *disk = disk_fault(cabinet);
    fault_list->count = 0;
    if (disk)
        fault_list->lines[fault_list->count++] = text_format("%s", disk);
    if (books->restored != RESTORED_NEVER)
        fault_list->lines[fault_list->count++] = restore_fault(cabinet, books);
    for (int part = 0; part < PART_COUNT; part++)
        if (*cabinet->status.faults[part].chars)
            fault_list->lines[fault_list->count++] = cabinet->status.faults[part];
    if (cabinet->settings.coins.mode == COINS_PAID && cabinet->status.on_kms &&
        !controls_coins_are_bound(cabinet->parts.controls))
        fault_list->lines[fault_list->count++] =
            text_format("%s", scene_word(cabinet, "cabinet/bind-coins"));
    if (*settings_currency(&cabinet->settings) && !credits_prices(cabinet).worth)
        fault_list->lines[fault_list->count++] =
            text_format("%s", scene_word(cabinet, "cabinet/no-pulse-worth"));
    if (problems->count)
        fault_list->lines[fault_list->count++] =
            text_fill_number(scene_word(cabinet, "cabinet/problems"), problems->count);
    for (int i = 0; i < MIN(problems->count, PROBLEMS_KEPT); i++)
        fault_list->lines[fault_list->count++] = text_format("%s", problems->first[i].message);
}
