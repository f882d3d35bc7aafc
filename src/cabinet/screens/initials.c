// Putting initials or a name to a score.
#include "base/ease.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/name_entry.h"
#include "cabinet/ui/widgets.h"

enum { SECONDS_PER_EXTRA_LETTER = 15, IGNORE_INPUT_TICKS = TICKS_FROM_MS(400) };

struct initials {
    struct outcome outcome;
    int player;
    struct name_entry entry;
    bool entered;   // the name is final, and waits to reach the disk
    int idle_ticks; // of this player alone
};

static struct seat *seat_of(struct cabinet *cabinet, int player)
{
    return &cabinet->roster.seats[roster_seat_of(&cabinet->roster, player)];
}

static void store_name(struct cabinet *cabinet, struct initials *initials, const char *name)
{
    struct standing *standing = &initials->outcome.players[initials->player];
    initials->entered = true;
    standing->wants_name = false;
    if (!*name)
        return;
    ledger_name_score(cabinet->parts.ledger, initials->player, name);
    TEXT_COPY(standing->name, name);
    TEXT_COPY(seat_of(cabinet, initials->player)->name, name);
}

static void give_up(struct cabinet *cabinet, struct initials *initials)
{
    store_name(cabinet, initials, name_entry_so_far(&initials->entry, cabinet));
}

static enum next move_on(struct cabinet *cabinet, const struct initials *initials)
{
    struct log_event event = {LOG_NAMED, .player = initials->player};
    TEXT_COPY(event.initials, initials->outcome.players[initials->player].name);
    if (*event.initials)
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
    if (initials->entered && ledger_is_settled(cabinet->parts.ledger))
        return move_on(cabinet, initials);
    if (initials->entered || scene->ticks < IGNORE_INPUT_TICKS)
        return NEXT_STAY;

    const struct pad *pad = &meant.pads[roster_seat_of(&cabinet->roster, initials->player)];
    if (name_entry_tick_keyboard(&initials->entry, cabinet, pad, &meant))
        store_name(cabinet, initials, initials->entry.name);

    // The others' fidgeting must not keep the turn of a player who has gone.
    initials->idle_ticks =
        input_frame_new_finger(&meant) || pad->pressed ? 0 : initials->idle_ticks + 1;
    scene->idle_ticks = initials->idle_ticks;
    return NEXT_STAY;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct initials *initials = scene->state;
    const struct roster *roster = &cabinet->roster;
    const int seat = roster_seat_of(roster, initials->player);
    const enum control_style style = roster->seats[seat].style;
    const struct rect place = name_entry_board(stage->view.bounds);
    struct rect board = place;
    board.y = lerp(stage->view.bounds.height, place.y, ease_out(stage->seconds / 0.3f));

    scene->game->draw(scene->session->state, stage);
    name_entry_draw_keyboard(&initials->entry, cabinet, stage, board, initials->player, style);
    widget_ribbon(stage, scene->game,
                  outcome_has_paused(&initials->outcome, roster, seat)
                      ? name_entry_heading(&initials->entry, cabinet)
                      : scene_word(cabinet, "cabinet/hands-off"),
                  vec(rect_centre(board).x, board.y - 21), 24, board.width);
    const struct rank rank = initials->outcome.players[initials->player].rank;
    const vec2 corner = vec(board.x + board.width - 68, board.y + 55);
    hud_text(stage, text_format("%d", scene->session->status.scores[initials->player]).chars,
             vec(corner.x, corner.y - 12), "kit/paper", 24, 102);
    widget_label(stage, outcome_rank_words(cabinet, rank).chars, vec(corner.x, corner.y + 22), 11,
                 "kit/dim", ALIGN_CENTRE, 104);
    brand_sign_by_board(cabinet, stage, board);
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
    initials->entry = name_entry_make(cabinet, seat_of(cabinet, initials->player)->name);
    scene->age_limit_seconds +=
        (initials->entry.letters - INITIALS_LETTERS) * SECONDS_PER_EXTRA_LETTER;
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
