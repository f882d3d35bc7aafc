// Putting initials or a name to a score, on a keyboard that touch, a stick or one button can work.
#include <string.h>

#include "base/ease.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/nav.h"
#include "cabinet/ui/widgets.h"

enum { KEY_DELETE = 26, KEY_DONE, KEY_COUNT, KEY_COLUMNS = 7 };
enum { INITIALS_LETTERS = 3, SECONDS_PER_EXTRA_LETTER = 15 };
enum { IGNORE_INPUT_TICKS = TICKS_FROM_MS(400), REFUSAL_TICKS = 2 * TICKS_PER_SECOND };

struct initials {
    struct outcome outcome;
    int player;
    int letters; // the most that a name may have
    char name[NAME_LETTERS_MAX + 1];
    bool typed;     // the name is no longer the one that was offered from the last play
    bool entered;   // the name is final, and waits to reach the disk
    int idle_ticks; // of this player alone
    int cursor;
    struct nav nav;
    int refusal_ticks; // left for which a blocked name is being refused
};

static struct seat *seat_of(struct cabinet *cabinet, int player)
{
    return &cabinet->roster.seats[roster_seat_of(&cabinet->roster, player)];
}

// A short word blocks only the name that it is, since many good names hold one. A longer word
// blocks any name that it is part of.
static bool is_blocked(const struct cabinet *cabinet, const char *name)
{
    const char *list = scene_word(cabinet, "cabinet/blocked-names");
    while (*list) {
        const size_t length = strcspn(list, " ,");
        const struct text word = text_format("%.*s", (int)length, list);
        if (length > INITIALS_LETTERS ? strcasestr(name, word.chars) != NULL
                                      : length && strcasecmp(name, word.chars) == 0)
            return true;
        list += length + strspn(list + length, " ,");
    }
    return false;
}

static void store_name(struct cabinet *cabinet, struct initials *initials)
{
    struct standing *standing = &initials->outcome.players[initials->player];
    initials->entered = true;
    standing->wants_name = false;
    if (!*initials->name)
        return;
    ledger_name_score(cabinet->parts.ledger, initials->player, initials->name);
    TEXT_COPY(standing->name, initials->name);
    TEXT_COPY(seat_of(cabinet, initials->player)->name, initials->name);
}

// Someone who walks away keeps what they had typed.
static void give_up(struct cabinet *cabinet, struct initials *initials)
{
    if (!initials->typed || is_blocked(cabinet, initials->name))
        initials->name[0] = '\0';
    store_name(cabinet, initials);
}

static void press(struct cabinet *cabinet, struct initials *initials, int key)
{
    const int length = (int)strlen(initials->name);
    if (key == KEY_DELETE) {
        initials->name[length ? length - 1 : 0] = '\0';
        initials->typed = true;
        scene_sound(cabinet, "cabinet/back");
    } else if (key != KEY_DONE) {
        // One letter too many begins initials again, but only replaces the end of a long name.
        const int again_at = initials->letters > INITIALS_LETTERS ? initials->letters - 1 : 0;
        const int at = !initials->typed ? 0 : length < initials->letters ? length : again_at;
        initials->typed = true;
        initials->name[at] = (char)('A' + key);
        initials->name[at + 1] = '\0';
        initials->cursor = at + 1 == initials->letters ? KEY_DONE : key;
        scene_sound(cabinet, "cabinet/letter");
    } else if (is_blocked(cabinet, initials->name)) {
        initials->name[0] = '\0';
        initials->cursor = 0;
        initials->refusal_ticks = REFUSAL_TICKS;
        scene_sound(cabinet, "cabinet/denied");
    } else {
        store_name(cabinet, initials);
        scene_sound(cabinet, "cabinet/choose");
    }
}

static struct rect board_of(struct rect screen)
{
    return rect_around(vec(screen.width / 2, screen.height / 2 + 10), 460, 372);
}

static struct grid keys_of(struct rect board)
{
    return (struct grid){
        .area = {board.x, board.y + 104, board.width, 226},
        .count = KEY_COUNT,
        .columns = KEY_COLUMNS,
        .cell = {54, 49},
        .gap = 7,
    };
}

static enum next move_on(struct cabinet *cabinet, const struct initials *initials)
{
    struct log_event event = {LOG_NAMED, .player = initials->player};
    TEXT_COPY(event.initials, initials->name);
    if (*initials->name)
        scene_log(cabinet, event);
    cabinet->handover.outcome = initials->outcome;
    return outcome_next_to_name(&initials->outcome) >= 0 ? NEXT_NAME : NEXT_ON;
}

static enum next time_up(struct cabinet *cabinet, struct scene *scene)
{
    struct initials *initials = scene->state;
    if (!initials->entered)
        give_up(cabinet, initials);
    return outcome_next_to_name(&initials->outcome) >= 0 ? move_on(cabinet, initials)
                                                         : NEXT_ATTRACT;
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct initials *initials = scene->state;
    const struct input_frame meant = outcome_filter(&initials->outcome, input);
    session_tick(scene->session, NULL, &(struct cues){0});
    cabinet->requests.cues.music = "cabinet/theme";
    initials->refusal_ticks = MAX(0, initials->refusal_ticks - 1);
    if (initials->entered && ledger_is_settled(cabinet->parts.ledger))
        return move_on(cabinet, initials);
    if (initials->entered || scene->ticks < IGNORE_INPUT_TICKS)
        return NEXT_STAY;

    const struct grid keys = keys_of(board_of(scene_screen(cabinet).bounds));
    const struct pad *pad = &meant.pads[roster_seat_of(&cabinet->roster, initials->player)];
    const struct nav_action choice = nav_tick(&initials->nav, pad, roster_pad_style(cabinet));
    vec2 at;
    const bool tapped = scene_tap(cabinet, &meant, &at);
    nav_move(cabinet, choice, &initials->cursor, KEY_COUNT, KEY_COLUMNS);
    if (tapped && grid_find(&keys, at) >= 0)
        press(cabinet, initials, grid_find(&keys, at));
    else if (choice.choose || choice.back)
        press(cabinet, initials, choice.back ? KEY_DELETE : initials->cursor);

    // The others' fidgeting must not keep the turn of a player who has gone.
    initials->idle_ticks = tapped || pad->pressed ? 0 : initials->idle_ticks + 1;
    scene->idle_ticks = initials->idle_ticks;
    return NEXT_STAY;
}

static void draw_caret(const struct scene *scene, const struct stage *stage, vec2 at, float width)
{
    if (scene->ticks % 48 < 32)
        draw_round_rect(&stage->view, rect_around(at, width, 6), 3,
                        theme_colour(stage->theme, "kit/gold"));
}

static void draw_slots(const struct scene *scene, const struct stage *stage, vec2 middle)
{
    const struct initials *initials = scene->state;
    const int length = (int)strlen(initials->name);
    for (int i = 0; i < INITIALS_LETTERS; i++) {
        const vec2 centre = vec(middle.x + (i - 1) * 68, middle.y);
        const struct rect slot = rect_around(centre, 60, 76);
        draw_round_rect(&stage->view, slot, 10, theme_colour(stage->theme, "kit/row"));
        if (i < length)
            hud_text(stage, text_format("%c", initials->name[i]).chars, vec(centre.x, centre.y - 3),
                     "kit/gold", 40, slot.width);
        else if (i == length)
            draw_caret(scene, stage, vec(centre.x, centre.y + 24), 36);
    }
}

// A longer name is one line, above a dot for each letter that it may have.
static void draw_field(const struct scene *scene, const struct stage *stage, struct rect field)
{
    const struct initials *initials = scene->state;
    const int length = (int)strlen(initials->name);
    const vec2 middle = rect_centre(field);
    draw_round_rect(&stage->view, field, 10, theme_colour(stage->theme, "kit/row"));
    hud_text(stage, initials->name, vec(middle.x, middle.y - 10), "kit/gold", 30, field.width - 24);
    for (int i = 0; i < initials->letters; i++) {
        const vec2 at = vec(middle.x + (i - (initials->letters - 1) / 2.0f) * 18, middle.y + 26);
        if (i == length)
            draw_caret(scene, stage, at, 14);
        else
            draw_disc(&stage->view, at, 3.5f,
                      theme_colour(stage->theme, i < length ? "kit/gold" : "kit/dim"));
    }
}

static void draw_name(const struct cabinet *cabinet, const struct scene *scene,
                      const struct stage *stage, struct rect board)
{
    const struct initials *initials = scene->state;
    const bool is_long = initials->letters > INITIALS_LETTERS;
    const float y = board.y + 55;
    if (is_long)
        draw_field(scene, stage, (struct rect){board.x + 82, y - 38, board.width - 208, 76});
    else
        draw_slots(scene, stage, vec(rect_centre(board).x, y));
    const struct rank rank = initials->outcome.players[initials->player].rank;
    const float left = board.x + (is_long ? 46 : 68), right = board.x + board.width - 68;
    skin_player_badge(&stage->view, stage->theme, initials->player, vec(left, y), 27);
    hud_text(stage, text_format("%d", scene->session->status.scores[initials->player]).chars,
             vec(right, y - 12), "kit/paper", 24, 102);
    widget_label(stage, outcome_rank_words(cabinet, rank).chars, vec(right, y + 22), 11, "kit/dim",
                 ALIGN_CENTRE, 104);
}

static void draw_keys(const struct cabinet *cabinet, const struct initials *initials,
                      const struct stage *stage, struct rect board)
{
    const struct grid keys = keys_of(board);
    for (int key = 0; key < KEY_DELETE; key++)
        widget_button(stage, grid_cell(&keys, key), text_format("%c", 'A' + key).chars,
                      key == initials->cursor ? "kit/gold" : "kit/cream");
    widget_delete(stage, grid_cell(&keys, KEY_DELETE),
                  initials->cursor == KEY_DELETE ? "kit/gold" : "kit/red");
    widget_button(stage, grid_cell(&keys, KEY_DONE), scene_word(cabinet, "cabinet/done"),
                  initials->cursor == KEY_DONE ? "kit/gold" : "kit/mint");
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct initials *initials = scene->state;
    const struct roster *roster = &cabinet->roster;
    const int seat = roster_seat_of(roster, initials->player);
    const enum control_style style = roster->seats[seat].style;
    const struct rect place = board_of(stage->view.bounds);
    struct rect board = place;
    board.y = lerp(stage->view.bounds.height, place.y, ease_out(stage->seconds / 0.3f));
    const struct grid keys = keys_of(board);

    scene->game->draw(scene->session->state, stage);
    hud_box(stage, board, "kit/board");
    const char *heading = !outcome_has_paused(&initials->outcome, roster, seat)
                              ? "cabinet/hands-off"
                          : initials->refusal_ticks              ? "cabinet/name-refused"
                          : initials->letters > INITIALS_LETTERS ? "cabinet/enter-long-name"
                                                                 : "cabinet/enter-name";
    widget_ribbon(stage, scene->game, scene_word(cabinet, heading),
                  vec(rect_centre(board).x, board.y - 21), 24, board.width);
    brand_sign_by_board(cabinet, stage, board);
    draw_name(cabinet, scene, stage, board);
    if (style != STYLE_TOUCH)
        widget_cursor(stage, grid_cell(&keys, initials->cursor), nav_hold(&initials->nav));
    draw_keys(cabinet, initials, stage, board);
    widget_label(stage, nav_hint(cabinet, style),
                 vec(rect_centre(board).x, board.y + board.height - 27), 12, "kit/cream",
                 ALIGN_CENTRE, board.width - 40);
}

static void leave(struct cabinet *cabinet, struct scene *scene)
{
    struct initials *initials = scene->state;
    if (!initials->entered)
        give_up(cabinet, initials);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct initials *initials = scene->state;
    initials->outcome = cabinet->handover.outcome;
    initials->outcome.counted = true;
    initials->player = outcome_next_to_name(&initials->outcome);
    initials->letters = cabinet->settings.scores.name_length;
    scene->age_limit_seconds += (initials->letters - INITIALS_LETTERS) * SECONDS_PER_EXTRA_LETTER;
    TEXT_COPY(initials->name, seat_of(cabinet, initials->player)->name);
    initials->cursor = *initials->name ? KEY_DONE : 0;
}

const struct screen initials_screen = {
    .name = "initials",
    .state_size = sizeof(struct initials),
    .idle_limit_seconds = 20,
    .age_limit_seconds = 90,
    .is_busy = true,
    .inherits_session = true,
    .time_up = time_up,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .leave = leave,
};
