// A play by people: others join, it is booked and paid for, the game runs, and its scores are
// saved.
#include <stdlib.h>
#include <string.h>

#include "cabinet/course.h"
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/game_assets.h"
#include "cabinet/record_ghost.h"
#include "cabinet/score_key.h"
#include "cabinet/score_to_beat.h"
#include "cabinet/screens/continue_offer.h"
#include "cabinet/screens/joining.h"
#include "cabinet/screens/pause.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/play_clock.h"
#include "cabinet/ui/ticket_display.h"
#include "games/kit/hud.h"

enum { RESUME_TICKS = 3 * TICKS_PER_SECOND };

struct play_screen {
    enum { JOINING, AWAITING_COIN, BOOKED, OFFERING, ENDED, IN_CUP } phase;
    struct joining joining;
    struct continue_offer offer;
    unsigned dropped_out; // the players who have let a continue pass, as bits
    struct pause_menu pause;
    int resume_ticks, resume_length; // of the "get ready" after the game has stood still
    int time_up_ticks;               // since the time limit was reached
    bool paused;                     // the game did not move at the last tick
    struct score_to_beat target;
    struct record_ghost ghost;
    int first_character;
    struct payout payouts[MAX_PLAYERS];
    bool acted[MAX_PLAYERS]; // by player

    // What has been pressed on this screen. Anything else that is down is stuck, or leant on.
    uint8_t buttons_used[MAX_PLAYERS];
    bool fingers_used[MAX_FINGERS];
};

static void create_session(struct cabinet *cabinet, struct scene *scene, int level, uint64_t seed)
{
    const struct roster *roster = &cabinet->roster;
    struct game_setup setup = enabled_games_setup(cabinet, scene->game, level);
    setup.seed = course_of(&setup) ? setup.seed : seed;
    setup.players = roster_count(roster);
    for (int i = 0; i < setup.players; i++)
        setup.styles[i] = roster->seats[roster_seat_of(roster, i)].style;
    if (cabinet->cup.in_heat)
        cup_adapt_setup(&cabinet->cup, &setup);
    session_destroy(scene->session);
    scene->session = session_create(cabinet->parts.level_cache, scene->game, &setup);
}

static bool book(struct cabinet *cabinet, const struct scene *scene, int price)
{
    const int players = scene->session->setup.players;
    if (!ledger_start_play(cabinet->parts.ledger, scene->game->name, players, price))
        return false;
    ((struct play_screen *)scene->state)->phase = BOOKED;
    cabinet->roster.open = false;
    scene_log(cabinet, (struct log_event){LOG_START, scene->game->name, .number = players});
    return true;
}

// Keeps only those buttons, and centres a stick that is held by any other.
static struct pad pad_masked(struct pad pad, unsigned buttons)
{
    const unsigned hidden = pad.held & ~buttons;
    return (struct pad){
        .held = pad.held & buttons,
        .pressed = pad.pressed,
        .released = pad.released & buttons,
        .x = (int8_t)(hidden & (BUTTON_LEFT | BUTTON_RIGHT) ? 0 : pad.x),
        .y = (int8_t)(hidden & (BUTTON_UP | BUTTON_DOWN) ? 0 : pad.y),
    };
}

static struct game_input read_input(const struct cabinet *cabinet, const struct scene *scene,
                                    struct play_screen *playing, const struct input_frame *input)
{
    const struct session *session = scene->session;
    struct game_input game_input = {0};
    for (int i = 0; i < session->setup.players; i++) {
        const int seat = roster_seat_of(&cabinet->roster, i);
        playing->buttons_used[seat] |= input->pads[seat].pressed;
        game_input.players[i].pad = pad_masked(input->pads[seat], playing->buttons_used[seat]);
    }
    struct finger fingers[MAX_FINGERS] = {0};
    for (int i = 0; i < MAX_FINGERS; i++) {
        playing->fingers_used[i] |= input->fingers[i].pressed;
        if (playing->fingers_used[i])
            fingers[i] = input->fingers[i];
    }
    const struct view screen = scene_screen(cabinet);
    session->game->touch(session->state, &screen, fingers, &session->input, &game_input);
    return game_input;
}

// Returns zero if there is no bonus: a fixed course can be learnt by heart. The cabinet's own
// record must be beaten too, so that a shared table can withhold tickets but never pay them.
static int64_t record_for_bonus(const struct cabinet *cabinet, const struct scene *scene,
                                const struct table_key *key)
{
    const struct play_screen *playing = scene->state;
    const struct table own = ledger_table(cabinet->parts.ledger, key, SPAN_ALL_TIME);
    if (course_of(&scene->session->setup) || !own.count || own.rows[0].continued)
        return 0;
    return MAX(own.rows[0].points, playing->target.ever);
}

static void enter_scores(struct cabinet *cabinet, const struct scene *scene)
{
    struct play_screen *playing = scene->state;
    const struct session *session = scene->session;
    struct ledger *ledger = cabinet->parts.ledger;
    struct record *records = allocate(RECORDS_PER_PLAY, sizeof *records);
    struct play_result result = {
        .key = score_key_for(cabinet, session->game, &session->setup),
        .players = session->setup.players,
        .ticks = session->ticks,
        .records = {records},
        .pays_tickets = payout_applies(&cabinet->settings),
    };
    memcpy(result.continues, session->continues, sizeof result.continues);
    // What a game gives to someone who pressed nothing makes no table.
    for (int i = 0; i < result.players; i++)
        result.points[i] = playing->acted[i] ? session->status.scores[i] : 0;
    if (session->game->new_records && memchr(playing->acted, true, sizeof playing->acted))
        result.records.count =
            session->game->new_records(session->state, ledger_records(ledger), records);
    uint8_t *replay = replay_encode(&session->replay, &result.replay.size);
    result.replay.bytes = replay;
    const int64_t record = record_for_bonus(cabinet, scene, &result.key);
    payout_for_play(&cabinet->settings, session->game, &result, record, playing->payouts);
    for (int i = 0; i < result.players; i++)
        result.tickets[i] = playing->payouts[i].tickets;
    ledger_end_play(ledger, &result);
    dispensing_await_result(cabinet);
    free(replay);
    free(records);
}

static void end_or_offer_continue(struct cabinet *cabinet, struct scene *scene, unsigned players)
{
    struct play_screen *playing = scene->state;
    for (int i = 0; i < MAX_PLAYERS; i++)
        players &= ~((unsigned)!playing->acted[i] << i);
    playing->offer = continue_offer_make(cabinet, scene->session, players);
    scene->asks_for_credit = playing->offer.asked;
    playing->phase = playing->offer.asked ? OFFERING : ENDED;
    if (playing->phase == ENDED)
        enter_scores(cabinet, scene);
}

static void get_ready(struct play_screen *playing, int ticks)
{
    playing->resume_ticks = playing->resume_length = ticks;
}

static void follow_offer(struct cabinet *cabinet, struct scene *scene,
                         const struct input_frame *input)
{
    struct play_screen *playing = scene->state;
    if (continue_offer_tick(&playing->offer, cabinet, input))
        return;
    const unsigned taken = playing->offer.taken;
    const int count = __builtin_popcount(taken);
    if (!taken || !ledger_continue_play(cabinet->parts.ledger, count)) {
        end_or_offer_continue(cabinet, scene, 0);
        return;
    }
    session_continue(scene->session, taken);
    scene_log(cabinet, (struct log_event){LOG_CONTINUE, scene->game->name, .number = count});
    scene->asks_for_credit = false;
    playing->phase = BOOKED;
    playing->dropped_out = ~taken;
    get_ready(playing, RESUME_TICKS / 2);
}

static void hand_over_outcome(struct cabinet *cabinet, const struct scene *scene)
{
    const struct play_screen *playing = scene->state;
    const struct session *session = scene->session;
    for (int i = 0; i < session->setup.players; i++)
        scene_log(cabinet, (struct log_event){LOG_OVER, session->game->name, i,
                                              .number = session->status.scores[i]});
    const struct outcome outcome = outcome_of(cabinet, session, playing->target.ever);
    for (int i = 0; i < session->setup.players; i++)
        if (outcome.players[i].rank.all_time)
            scene_log(cabinet, (struct log_event){LOG_RANK, session->game->name, i,
                                                  .number = outcome.players[i].rank.all_time});
    cabinet->handover.outcome = outcome;
    for (int i = 0; i < session->setup.players; i++)
        cabinet->handover.outcome.players[i].payout = playing->payouts[i];
}

static void tick_game(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct play_screen *playing = scene->state;
    struct session *session = scene->session;
    if (session->timed_out) {
        playing->time_up_ticks++;
        return;
    }
    const struct game_input game_input = read_input(cabinet, scene, playing, input);
    session_tick(session, &game_input, &cabinet->requests.cues);
    for (int i = 0; i < session->setup.players; i++)
        playing->acted[i] |= session->input.players[i].pad.pressed != 0;
    play_clock_sound(cabinet, session);
    record_ghost_tick(&playing->ghost, cabinet, session);
    score_to_beat_tick(&playing->target, cabinet, session);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct play_screen *playing = scene->state;
    playing->resume_ticks = MAX(0, playing->resume_ticks - 1);
    if (!cabinet->status.has_picture)
        get_ready(playing, RESUME_TICKS);
    playing->paused = true;
    const enum pause_result pause =
        scene->session->status.over ? PAUSE_CLOSED : pause_tick(&playing->pause, cabinet, input);
    if (pause == PAUSE_LEFT)
        return NEXT_BACK;
    if (pause == PAUSE_RESUMED)
        get_ready(playing, RESUME_TICKS / 2);
    if (pause == PAUSE_OPEN || playing->resume_ticks)
        return NEXT_STAY;

    cabinet->requests.cues.music = game_music(cabinet, scene->game);
    if (playing->phase == OFFERING) {
        follow_offer(cabinet, scene, input);
        return NEXT_STAY;
    }
    playing->paused = playing->phase == JOINING && joining_tick(&playing->joining, cabinet, input);
    if (roster_count(&cabinet->roster) != scene->session->setup.players)
        create_session(cabinet, scene, scene->session->setup.level, scene->session->setup.seed);
    if (playing->paused)
        return NEXT_STAY;
    tick_game(cabinet, scene, input);

    if (playing->phase == JOINING && (memchr(playing->acted, true, sizeof playing->acted) ||
                                      joining_is_over(&playing->joining, cabinet)))
        playing->phase = AWAITING_COIN;
    // Booking ends the count towards a bonus, so it waits for the rest of a coin's pulses.
    if (playing->phase == AWAITING_COIN &&
        (!credits_coin_is_arriving(cabinet) || scene->session->status.over)) {
        if (!book(cabinet, scene, credits_game_price(cabinet, scene->game)))
            return NEXT_ATTRACT;
    }
    if (playing->phase == BOOKED && scene->session->status.over) {
        end_or_offer_continue(cabinet, scene, ~playing->dropped_out);
    } else if (playing->phase == ENDED && ledger_is_settled(cabinet->parts.ledger) &&
               (!scene->session->timed_out || playing->time_up_ticks >= TIME_UP_TICKS)) {
        hand_over_outcome(cabinet, scene);
        return NEXT_ON;
    } else if (playing->phase == IN_CUP && scene->session->status.over) {
        cup_end_heat(&cabinet->cup, &scene->session->status);
        return NEXT_CUP;
    }
    return NEXT_STAY;
}

// While others may join, a press is not always meant for the game.
static bool predict(const struct cabinet *cabinet, struct scene *scene,
                    const struct input_frame *input)
{
    struct play_screen playing = *(const struct play_screen *)scene->state;
    if (playing.paused || playing.phase == JOINING)
        return false;
    const struct game_input game_input = read_input(cabinet, scene, &playing, input);
    return session_predict(scene->session, &game_input);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct play_screen *playing = scene->state;
    struct stage with_hud = *stage;
    with_hud.first_character = playing->first_character;
    with_hud.hud = playing->phase != OFFERING;
    with_hud.ghost = record_ghost_on_stage(&playing->ghost, scene->session);
    if (playing->paused)
        with_hud.blend = 1;
    score_to_beat_show(&playing->target, scene->session, &with_hud);
    scene->game->draw(cabinet->predicting ? scene->session->predicted : scene->session->state,
                      &with_hud);
    brand_sign_in_play(cabinet, scene->session, stage);
    if (playing->phase == BOOKED)
        ticket_display_play(cabinet, scene->session, stage);
    play_clock_draw(scene->session, &with_hud, (float)playing->time_up_ticks * TICK_SECONDS);
    if (!playing->pause.open)
        pause_draw_button(cabinet, stage, scene->session);

    if (playing->pause.open)
        pause_draw(&playing->pause, cabinet, scene, stage);
    else if (playing->resume_ticks)
        hud_banner(&with_hud, scene_word(cabinet, "kit/get-ready"), "kit/gold",
                   (playing->resume_length - playing->resume_ticks) * TICK_SECONDS,
                   playing->resume_length * TICK_SECONDS);
    else if (playing->phase == JOINING && scene == cabinet->scene)
        joining_draw(&playing->joining, cabinet, stage);
    else if (playing->phase == OFFERING)
        continue_offer_draw(&playing->offer, cabinet, scene, stage);
}

static void leave(struct cabinet *cabinet, struct scene *scene)
{
    const struct play_screen *playing = scene->state;
    if (playing->phase == BOOKED)
        ledger_abandon_play(cabinet->parts.ledger);
    else if (playing->phase == OFFERING)
        enter_scores(cabinet, scene);
    cabinet->cup.in_heat = false;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    struct play_screen *playing = scene->state;
    roster_fit(&cabinet->roster, scene->game);
    cabinet->roster.open = !cabinet->cup.in_heat;
    create_session(cabinet, scene, cabinet->handover.level, rng_next(&cabinet->play_seeds));
    playing->joining.first_players = scene->session->setup.players;
    // Nobody joins a cup's heat, and it is neither booked nor entered in a table.
    if (cabinet->cup.in_heat) {
        playing->phase = IN_CUP;
        playing->first_character = cabinet->cup.first;
        playing->target.ever = cup_score_to_beat(&cabinet->cup);
    } else {
        playing->target = score_to_beat_for(cabinet, scene->session);
        playing->ghost = record_ghost_for(cabinet, scene->session);
    }
}

static void finish(struct scene *scene)
{
    record_ghost_finish(&((struct play_screen *)scene->state)->ghost);
}

void play_start_bot(struct cabinet *cabinet)
{
    session_add_bots(cabinet->scene->session, SKILL_EXPERT);
    book(cabinet, cabinet->scene, 0);
}

const struct screen play_screen = {
    .name = "play",
    .state_size = sizeof(struct play_screen),
    .is_game = true,
    .is_busy = true,
    .enter = enter,
    .tick = tick,
    .predict = predict,
    .draw = draw,
    .leave = leave,
    .finish = finish,
};
