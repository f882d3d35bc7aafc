#include "app/loops/script.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "controls/action.h"

enum { MAX_WORDS = 6 };

struct script_event {
    int64_t tick;
    int line;
    enum action action; // ACTION_NONE for a touch
    int finger;
    vec2 at;
    enum { MOTION_UP, MOTION_DOWN, MOTION_MOVE } motion;
};

static bool is(const char *word, const char *name)
{
    return strcasecmp(word, name) == 0;
}

static bool read_action(const char *word, enum action *action, struct error *error)
{
    if (action_parse(word, action) && (*action == ACTION_SERVICE || action_is_for_home(*action) ||
                                       action_chute(*action) >= 0 || action_player(*action) >= 0))
        return true;
    return failure(error,
                   "there is no action \"%s\"; there are touch, coin1, coin2, service, pause, "
                   "volume-up, volume-down, mute, and "
                   "p1 to p8 with .start .a .b .up .down .left .right",
                   word);
}

static bool read_fraction(const char *word, float *value, struct error *error)
{
    char *end;
    *value = strtof(word, &end);
    return (!*end && *value >= 0 && *value <= 1) ||
           failure(error, "\"%s\" is not a place from 0 to 1", word);
}

static bool read_touch(char *const words[3], struct script_event *event, struct error *error)
{
    event->finger = words[0][0] - '0';
    if (words[0][1] || event->finger < 0 || event->finger >= MAX_FINGERS)
        return failure(error, "\"%s\" is not a finger from 0 to %d", words[0], MAX_FINGERS - 1);
    return read_fraction(words[1], &event->at.x, error) &&
           read_fraction(words[2], &event->at.y, error);
}

static bool read_event(char *const words[], int count, struct script_event *event,
                       struct error *error)
{
    const bool touch = count > 1 && is(words[1], "touch");
    if (count != (touch ? MAX_WORDS : 3))
        return failure(error, "expected \"TICK ACTION down|up\" or "
                              "\"TICK touch FINGER X Y down|move|up\"");
    char *end;
    errno = 0;
    event->tick = strtoll(words[0], &end, 10);
    if (*end || errno || event->tick < 0 || event->tick > INT32_MAX)
        return failure(error, "\"%s\" is not a tick", words[0]);

    const char *motion = words[count - 1];
    event->motion = is(motion, "down") ? MOTION_DOWN : is(motion, "up") ? MOTION_UP : MOTION_MOVE;
    if (event->motion == MOTION_MOVE && !(touch && is(motion, "move")))
        return failure(error, "\"%s\" is not %s", motion,
                       touch ? "down, move or up" : "down or up");
    return touch ? read_touch(words + 2, event, error)
                 : read_action(words[1], &event->action, error);
}

static bool read_line(struct script *script, char *line, int number, struct error *error)
{
    line[strcspn(line, "#;")] = '\0';
    char *words[MAX_WORDS + 1];
    int count = 0;
    while (count < COUNT_OF(words) && (words[count] = strtok_r(line, " \t", &line)))
        count++;
    if (count == 0)
        return true;

    struct script_event event = {.line = number};
    if (!read_event(words, count, &event, error))
        return false;
    script->events = allocate_one_more(script->events, script->count, sizeof event);
    script->events[script->count++] = event;
    script->last_tick = MAX(script->last_tick, event.tick);
    return true;
}

static int compare_events(const void *left, const void *right)
{
    const struct script_event *a = left, *b = right;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : a->line - b->line;
}

bool script_load(struct script *script, const char *path, struct error *error)
{
    *script = (struct script){0};
    char *text = file_read_text(path, SCRIPT_MAX_BYTES, error);
    bool good = text != NULL;
    char *rest = text;
    for (int number = 1; good && *rest; number++)
        good = read_line(script, file_take_line(&rest), number, error) ||
               failure(error, "%s:%d: %s", path, number, error->message);
    free(text);
    if (script->count)
        qsort(script->events, script->count, sizeof *script->events, compare_events);
    return good;
}

void script_finish(struct script *script)
{
    free(script->events);
}

static void apply_event(struct script *script, const struct script_event *event,
                        struct input_frame *input)
{
    const bool down = event->motion == MOTION_DOWN;
    const int player = action_player(event->action), chute = action_chute(event->action);
    if (player >= 0) {
        pad_set(&input->pads[player], action_button(event->action), down);
    } else if (chute >= 0) {
        input->coin_pulses[chute] += down && !script->coin_lines[chute];
        script->coin_lines[chute] = down;
    } else if (event->action == ACTION_SERVICE) {
        input->service |= down;
    } else if (action_is_for_home(event->action)) {
        action_press_for_home(down ? event->action : ACTION_NONE, input);
    } else {
        struct finger *finger = &input->fingers[event->finger];
        finger_set(finger, event->at, event->motion == MOTION_MOVE ? finger->held : down);
    }
}

void script_apply(struct script *script, int64_t tick, struct input_frame *input)
{
    for (; script->next < script->count && script->events[script->next].tick <= tick;
         script->next++)
        apply_event(script, &script->events[script->next], input);
}
