// A play by people. It opens on the game's own "get ready", during which others may still join; it
// is booked, and paid for, once that moment has passed.
#include <stdlib.h>

#include "cabinet/offer.h"
#include "cabinet/screens.h"
#include "cabinet/seats.h"
#include "cabinet/till.h"
#include "games/kit/hud.h"

enum { RESUME_TICKS = 3 * TICKS_PER_SECOND };

struct playing {
    enum { JOINING, BOOKED, ENDED } phase;
    int held_ticks; // left before it resumes, after the picture was lost
    int best;
};

static const struct screen playing_screen;

// A narrow screen has no room for the seats between a game's own buttons.
static float seats_y(const struct play *play, struct rect screen)
{
    const bool crowded = screen.width < 700 && play->setup.styles[0] == STYLE_TOUCH;
    return screen.height - 34 - (crowded ? play->game->buttons_height : 0);
}

static void deal(struct cabinet *cabinet, struct scene *scene, int level, uint64_t seed)
{
    const struct roster *roster = &cabinet->roster;
    struct game_setup setup = offer_setup(cabinet, scene->game, level);
    setup.seed = seed;
    setup.players = roster_count(roster);
    for (int i = 0; i < setup.players; i++)
        setup.styles[i] = roster->seats[roster_seat_of(roster, i)].style;
    play_destroy(scene->play);
    scene->play = play_create(cabinet->parts.shelf, scene->game, &setup);
}

static bool book(struct cabinet *cabinet, const struct scene *scene, bool paid)
{
    const int players = scene->play->setup.players;
    if (!ledger_start_play(cabinet->parts.ledger, scene->game->name, players, paid))
        return false;
    ((struct playing *)scene->state)->phase = BOOKED;
    cabinet->roster.open = false;
    scene_log(cabinet, "start game=%s players=%d", scene->game->name, players);
    return true;
}

static struct game_input read_input(const struct cabinet *cabinet, const struct play *play,
                                    const struct panel *panel)
{
    const struct view screen = scene_screen(cabinet);
    struct game_input input = {0};
    for (int i = 0; i < play->setup.players; i++)
        input.players[i].pad = panel->pads[roster_seat_of(&cabinet->roster, i)];
    play->game->touch(play->state, &screen, panel->fingers, &play->input, &input);
    return input;
}

static bool joining_is_over(const struct cabinet *cabinet, const struct play *play)
{
    bool acted = false;
    for (int i = 0; i < play->setup.players; i++)
        acted |= play->input.players[i].pad.pressed != 0;
    return !cabinet->gate.holding &&
           (acted || play->ticks >= JOINING_TICKS || !seats_are_free(cabinet, play->game));
}

static void enter_scores(struct cabinet *cabinet, const struct play *play)
{
    struct ledger *ledger = cabinet->parts.ledger;
    struct record *records = allocate(RECORDS_PER_PLAY, sizeof *records);
    struct play_result result = {
        .key = offer_table(cabinet, play->game, &play->setup),
        .players = play->setup.players,
        .ticks = play->ticks,
        .records = {records},
    };
    for (int i = 0; i < result.players; i++)
        result.points[i] = play->status.scores[i];
    if (play->game->new_records)
        result.records.count =
            play->game->new_records(play->state, ledger_records(ledger), records);
    uint8_t *replay = replay_encode(&play->replay, &result.replay.size);
    result.replay.bytes = replay;
    ledger_end_play(ledger, &result);
    free(replay);
    free(records);
}

static void show_result(struct cabinet *cabinet, const struct scene *scene)
{
    const struct playing *playing = scene->state;
    const struct play *play = scene->play;
    for (int i = 0; i < play->setup.players; i++)
        scene_log(cabinet, "over game=%s player=%d score=%d", play->game->name, i + 1,
                  play->status.scores[i]);
    const struct outcome outcome = outcome_of(cabinet, play, playing->best);
    for (int i = 0; i < play->setup.players; i++)
        if (outcome.players[i].rank.all_time)
            scene_log(cabinet, "rank game=%s player=%d rank=%d", play->game->name, i + 1,
                      outcome.players[i].rank.all_time);
    result_show(cabinet, &outcome);
}

static void tick(struct cabinet *cabinet, struct scene *scene, const struct panel *panel)
{
    struct playing *playing = scene->state;
    struct cues *cues = &cabinet->requests.cues;
    playing->held_ticks =
        cabinet->status.has_picture ? MAX(0, playing->held_ticks - 1) : RESUME_TICKS;
    if (playing->held_ticks)
        return;

    cues->music = offer_music(cabinet, scene->game);
    if (playing->phase == JOINING &&
        seats_tick(cabinet, scene->game, panel,
                   seats_y(scene->play, scene_screen(cabinet).bounds))) {
        if (roster_count(&cabinet->roster) != scene->play->setup.players)
            deal(cabinet, scene, scene->play->setup.level, scene->play->setup.seed);
        return;
    }
    const struct game_input input = read_input(cabinet, scene->play, panel);
    play_tick(scene->play, &input, cues);

    if (playing->phase == JOINING && joining_is_over(cabinet, scene->play)) {
        if (!book(cabinet, scene, till_is_paid(cabinet)))
            attract_show(cabinet);
    } else if (playing->phase == BOOKED && scene->play->status.over) {
        enter_scores(cabinet, scene->play);
        playing->phase = ENDED;
    } else if (playing->phase == ENDED && ledger_is_settled(cabinet->parts.ledger)) {
        show_result(cabinet, scene);
    }
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct playing *playing = scene->state;
    struct stage with_hud = *stage;
    with_hud.hud = true;
    with_hud.best = playing->best;
    if (playing->held_ticks)
        with_hud.blend = 1;
    scene->game->draw(scene->play->state, &with_hud);

    if (playing->held_ticks)
        hud_banner(&with_hud, scene_word(cabinet, "kit/get-ready"), "kit/gold",
                   (RESUME_TICKS - playing->held_ticks) * TICK_SECONDS,
                   RESUME_TICKS * TICK_SECONDS);
    else if (playing->phase == JOINING && seats_are_free(cabinet, scene->game))
        seats_draw(cabinet, scene->game, stage, seats_y(scene->play, stage->view.bounds));
}

static void leave(struct cabinet *cabinet, struct scene *scene)
{
    if (((const struct playing *)scene->state)->phase == BOOKED)
        ledger_abandon_play(cabinet->parts.ledger);
}

static const struct screen playing_screen = {
    .name = "play",
    .state_size = sizeof(struct playing),
    .tick = tick,
    .draw = draw,
    .leave = leave,
};

void playing_show(struct cabinet *cabinet, const struct game *game, int level)
{
    struct scene *scene = scene_show(cabinet, &playing_screen, game, TRANSITION_WIPE);
    cabinet->roster.open = true;
    deal(cabinet, scene, level, rng_next(&cabinet->play_seeds));
    ((struct playing *)scene->state)->best = offer_best(cabinet, game, &scene->play->setup);
}

void playing_show_bot(struct cabinet *cabinet, const struct game *game)
{
    cabinet->roster.seats[0] = (struct seat){.taken = true, .style = roster_pad_style(cabinet)};
    playing_show(cabinet, game, 0);
    play_seat_bots(cabinet->scene->play, SKILL_EXPERT);
    book(cabinet, cabinet->scene, false);
}
