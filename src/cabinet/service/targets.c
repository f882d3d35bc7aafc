#include "cabinet/service/targets.h"

#include "base/hash.h"
#include "cabinet/service/menu_layout.h"

void targets_add(struct targets *targets, const char *label, struct rect area, bool selected)
{
    assert(targets->count < TARGETS_MAX);
    if (selected)
        targets->selected = targets->count;
    struct target *target = &targets->items[targets->count++];
    TEXT_COPY(target->label, label);
    target->area = area;
}

void targets_add_menu(struct targets *targets, const struct menu *menu, struct rect screen)
{
    const struct dialog *dialog = &menu->dialog;
    for (int side = 0; dialog->open && side < 2; side++)
        targets_add(targets, side == dialog->confirm_side ? "[confirm]" : "[cancel]",
                    dialog_button_area(screen, side), side == dialog->cursor);
    if (dialog->open)
        return;

    const struct menu_layout layout = menu_lay_out(menu, screen);
    targets_add(targets, "[back]", layout.header.back, menu->cursor == CURSOR_BACK);
    if (menu->first > 0)
        targets_add(targets, "[up]", layout.scrolls[0], false);
    if (menu->first + layout.room < menu->count)
        targets_add(targets, "[down]", layout.scrolls[1], false);
    for (int shown = 0; shown < layout.shown; shown++) {
        const struct row *row = &menu->rows[shown];
        targets_add(targets, row->label.chars, layout.rows[shown],
                    menu->first + shown == menu->cursor);
        for (int step = -1; step <= 1 && row->kind == ROW_STEPPER; step += 2)
            targets_add(targets,
                        text_format("[%s] %s", step < 0 ? "less" : "more", row->label.chars).chars,
                        menu_step_area(layout.rows[shown], step), false);
    }
}

// On a secret page even a change of the keys, as by Shift, would give something away.
static uint64_t hash_of(const struct targets *targets, const char *title)
{
    uint64_t hash = hash_text(targets->secret, title);
    for (int i = 0; i < targets->count && !targets->secret; i++) {
        const struct target *target = &targets->items[i];
        hash =
            hash_float(hash_float(hash_text(hash, target->label), target->area.x), target->area.y);
    }
    return hash;
}

void targets_log(struct targets_log *log, struct cabinet *cabinet, const struct targets *targets,
                 const char *title, bool pressed)
{
    const struct machine_status *status = &cabinet->status;
    const struct rect screen = scene_screen(cabinet).bounds;
    const int degrees = status->rotation * 90;
    const uint64_t hash = hash_float(hash_add(hash_of(targets, title), (uint64_t)degrees),
                                     screen.width / screen.height);
    const bool changed = hash != log->hash;
    const bool moved = !targets->secret && (pressed || targets->selected != log->targets.selected);
    log->targets = *targets;
    log->title = text_format("%s", title);
    log->presses += pressed && (changed || moved);
    // A new rotation moves every target, but only with the next frame.
    if (status->on_kms && status->rotation != cabinet->settings.display.rotation)
        return;
    log->hash = hash;
    for (int i = 0; changed && i < targets->count; i++) {
        const struct target *target = &log->targets.items[i];
        const vec2 centre = rect_centre(target->area);
        scene_log(cabinet, (struct log_event){
                               LOG_TARGET, .name = target->label,
                               .target = {centre.x / screen.width, centre.y / screen.height}});
    }
    if (changed || moved)
        scene_log(cabinet,
                  (struct log_event){LOG_MENU, .name = log->title.chars,
                                     .menu = {log->presses, targets->count, targets->selected,
                                              degrees, targets->secret}});
}
