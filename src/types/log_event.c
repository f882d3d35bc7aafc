#include "types/log_event.h"

static struct text format_display(const struct log_event *event)
{
    if (!event->name)
        return text_format("display mode=none");
    return text_format("display mode=%s connector=%s canvas=%dx%d driver=%s screen=%s", event->name,
                       event->display.connector, event->display.width, event->display.height,
                       event->display.driver, event->display.screen_id);
}

static struct text format_frames(const struct log_event *event)
{
    return text_format("frames seconds=%.3f flips=%d missed=%d frame_ms=%.2f "
                       "read_to_vblank_ms=%.2f presses=%d press_to_vblank_ms=%.2f",
                       event->frames.seconds, event->frames.flips, event->frames.missed,
                       event->frames.frame_ms, event->frames.read_to_vblank_ms,
                       event->frames.presses, event->frames.press_to_vblank_ms);
}

struct text log_event_format(const struct log_event *event)
{
    const char *name = event->name;
    const int player = event->player + 1, number = event->number;
    switch (event->kind) {
    case LOG_SCREEN:
        return text_format("screen name=%s", name);
    case LOG_DEMO:
    case LOG_RECORD_DEMO:
        return text_format("demo game=%s%s", name, event->kind == LOG_DEMO ? "" : " record=yes");
    case LOG_LEVELS:
        return text_format("levels game=%s", name);
    case LOG_START:
        return text_format("start game=%s players=%d", name, number);
    case LOG_CONTINUE:
        return text_format("continue game=%s players=%d", name, number);
    case LOG_PASSED_TODAY:
    case LOG_PASSED_EVER:
        return text_format("passed game=%s best=%s score=%d", name,
                           event->kind == LOG_PASSED_TODAY ? "today" : "ever", number);
    case LOG_PAUSE:
        return text_format("pause state=%s", name);
    case LOG_VOLUME:
        return text_format("volume level=%d", number);
    case LOG_OVER:
        return text_format("over game=%s player=%d score=%d", name, player, number);
    case LOG_RECORD:
        return text_format("record game=%s score=%d", name, number);
    case LOG_RANK:
        return text_format("rank game=%s player=%d rank=%d", name, player, number);
    case LOG_WINNER:
        return text_format("winner game=%s player=%d", name, player);
    case LOG_NAMED:
        return text_format("named player=%d name=%s", player, event->initials);
    case LOG_SLIDE:
        return text_format("slide number=%d", number);
    case LOG_COIN:
        return text_format("coin credits=%d", number);
    case LOG_SERVICE_CREDIT:
        return text_format("service-credit credits=%d", number);
    case LOG_TICKETS:
        return text_format("tickets paid=%d owed=%d", event->tickets.paid, event->tickets.owed);
    case LOG_RIGHT_PIN:
    case LOG_WRONG_PIN:
        return text_format("pin right=%s", event->kind == LOG_RIGHT_PIN ? "yes" : "no");
    case LOG_SET_UP:
        return text_format("set-up");
    case LOG_RELOAD:
        return text_format("reload");
    case LOG_TARGET:
        return text_format("target x=%.3f y=%.3f label=%s", event->target.x, event->target.y, name);
    case LOG_MENU:
        return text_format("menu presses=%d targets=%d selected=%d rotation=%d secret=%s page=%s",
                           event->menu.presses, event->menu.targets, event->menu.selected,
                           event->menu.rotation, event->menu.secret ? "yes" : "no", name);
    case LOG_STICK:
        return text_format("stick job=%s result=%s", name, event->result);
    case LOG_BOUND:
        return text_format("bound what=%s", name);
    case LOG_DISK:
        return text_format("disk condition=%s", name);
    case LOG_FAULT:
        return text_format("fault part=%s", name);
    case LOG_DISPLAY:
        return format_display(event);
    case LOG_FRAMES:
        break;
    }
    return format_frames(event);
}
