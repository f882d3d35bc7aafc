// "Game over" and the board, over the end of the play. A good score leads on to initials and back.
#include "base/ease.h"
#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/game_assets.h"
#include "cabinet/screens/screens.h"
#include "cabinet/share.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/nav.h"
#include "cabinet/ui/place_table.h"
#include "cabinet/ui/result_board.h"
#include "cabinet/ui/widgets.h"

enum {
    DROP_TICKS = TICKS_FROM_MS(600),
    IGNORE_INPUT_TICKS = TICKS_PER_SECOND, // the player is still tapping from the game
    COUNTED_TICKS = DROP_TICKS + TICKS_FROM_MS(800),
    SLIDE_TICKS = TICKS_FROM_MS(400), // of the player's row into the table
    TO_INITIALS_TICKS = TICKS_FROM_MS(3500),
    QR_TURN_SECONDS = 5, // several players' QR codes take turns, so that a phone sees only one
};

static const float CODE_SIDE = 176, TABLE_WIDTH_MIN = 168, TABLE_WIDTH_MAX = 220, GAP = 14;

struct result {
    struct outcome outcome;
    struct player_qr {
        int player;
        struct qr_code *code;
    } qrs[MAX_PLAYERS]; // the winner's first
    int qr_count;
    struct place_table table; // around the winner
    struct nav navs[MAX_PLAYERS];
};

struct result_layout {
    struct rect board, table, code, games; // the table and the code have no width if there is none
    vec2 prompt;
    float prompt_width;
};

// On a wide screen the table and the code flank the board. A narrower one has them in one column.
static struct result_layout lay_out_beside(const struct result *result, struct rect screen,
                                           float board)
{
    const bool has_table = result->table.count, has_code = result->qr_count;
    const float card = has_code ? CODE_SIDE + QR_CAPTION_HEIGHT : 0;
    const float flank = screen.width - BOARD_WIDTH - CODE_SIDE - 2 * GAP - 12;
    const bool flanked = has_table && has_code && flank >= TABLE_WIDTH_MIN;
    const bool stacked = has_table && has_code && !flanked;
    const float table =
        !has_table ? 0
        : stacked  ? CODE_SIDE
                   : fminf(TABLE_WIDTH_MAX, flanked ? fmaxf(TABLE_WIDTH_MIN, flank - 20)
                                                    : screen.width - BOARD_WIDTH - 2 * GAP);
    const float before = flanked ? table + GAP : 0;
    const float after = has_code ? GAP + CODE_SIDE : has_table ? GAP + table : 0;
    const float height = fmaxf(board, card);
    const float top = (screen.height - height) / 2 - 20;
    const float left = (screen.width - before - BOARD_WIDTH - after) / 2 + before;
    const float right = left + BOARD_WIDTH + GAP, table_top = stacked ? top + card + 8 : top;
    return (struct result_layout){
        .board = {left, top, BOARD_WIDTH, board},
        .table = {flanked ? left - before : right, table_top, table,
                  place_table_height(stacked ? screen.height - 34 - table_top : board)},
        .code = {right, top, has_code ? CODE_SIDE : 0, CODE_SIDE},
        .prompt = {stacked || flanked ? left + BOARD_WIDTH / 2 : screen.width / 2,
                   top + height + (screen.height - height > 240 ? 42 : 32)},
        .prompt_width = stacked ? BOARD_WIDTH : screen.width - 60,
    };
}

static struct result_layout lay_out_below(const struct result *result, struct rect screen,
                                          float board)
{
    const bool has_table = result->table.count, has_code = result->qr_count;
    const float card = has_table || has_code
                           ? fminf(CODE_SIDE + QR_CAPTION_HEIGHT, screen.height - board - 200 - GAP)
                           : 0;
    const float side = has_code ? fmaxf(0, card - QR_CAPTION_HEIGHT) : 0;
    const float top = (screen.height - board - card - GAP) / 2 - 20, under = top + board + GAP;
    const float left = (screen.width - BOARD_WIDTH) / 2;
    const float table = !has_table ? 0 : side > 0 ? BOARD_WIDTH - side - GAP : 0.7f * BOARD_WIDTH;
    return (struct result_layout){
        .board = {left, top, BOARD_WIDTH, board},
        .table = {side > 0 ? left : (screen.width - table) / 2, under, table,
                  place_table_height(card)},
        .code = {has_table ? left + BOARD_WIDTH - side : (screen.width - side) / 2, under, side,
                 side},
        .prompt = {screen.width / 2, under + card + 36},
        .prompt_width = screen.width - 60,
    };
}

static struct result_layout lay_out(const struct scene *scene, struct rect screen)
{
    const struct result *result = scene->state;
    const float board = result_board_height(scene->session, &result->outcome);
    struct result_layout layout = screen.width >= BOARD_WIDTH + CODE_SIDE + 40
                                      ? lay_out_beside(result, screen, board)
                                      : lay_out_below(result, screen, board);
    layout.games =
        rect_around(vec(layout.prompt.x, fminf(layout.prompt.y + 58, screen.height - 27)), 170, 42);
    return layout;
}

static void sound_the_count(struct cabinet *cabinet, const struct scene *scene)
{
    const struct result *result = scene->state;
    const int winner = outcome_winner(scene->session);
    const int top = scene->session->status.scores[winner];
    const int counting = scene->ticks - DROP_TICKS;
    if (result->outcome.counted || top == 0)
        return;
    if (counting > 0 && scene->ticks < COUNTED_TICKS && counting % 4 == 0)
        cues_add(&cabinet->requests.cues,
                 (struct cue){.name = "cabinet/count", .volume = 1, .pitch = 1 + counting * 0.01f});
    if (scene->ticks == COUNTED_TICKS && outcome_new_best(&result->outcome, scene->session))
        scene_sound(cabinet, "cabinet/record");
    else if (scene->ticks == COUNTED_TICKS && scene->session->status.medals[winner])
        scene_sound(cabinet, "cabinet/medal");
}

static bool offers_other_games(const struct cabinet *cabinet)
{
    return !credits_are_needed(cabinet) && enabled_games_list(cabinet).count > 1;
}

// Who pressed to leave the result, and whether for another game.
struct result_choice {
    bool made, other_games;
    int seat;
    enum control_style style;
};

static struct result_choice read_choice(struct cabinet *cabinet, const struct scene *scene,
                                        const struct input_frame *input)
{
    struct result *result = scene->state;
    const enum control_style style = roster_pad_style(cabinet);
    vec2 at;
    if (scene_tap(cabinet, input, &at)) {
        const struct rect games = lay_out(scene, scene_screen(cabinet).bounds).games;
        return (struct result_choice){true, rect_contains(games, at), 0, STYLE_TOUCH};
    }
    // A tap can be told from a hold only at its end, so that wait is made only where it matters.
    const bool may_hold = style == STYLE_ONE_BUTTON && offers_other_games(cabinet);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        const struct pad *pad = &input->pads[seat];
        const struct nav_action choice = nav_tick(&result->navs[seat], pad, style);
        if (may_hold ? choice.next || choice.choose : pad->pressed & BUTTONS_PUSH)
            return (struct result_choice){true, may_hold ? choice.choose : choice.back, seat,
                                          style};
    }
    return (struct result_choice){0};
}

// Only the one who asked is seated. The others may have left, and can join again. That is slow
// for a crowd on a touchscreen, so they all stay.
static enum next play_again(struct cabinet *cabinet, struct result_choice chosen)
{
    if (chosen.style != STYLE_TOUCH || roster_count_touching(&cabinet->roster) <= 2)
        roster_keep_one(&cabinet->roster, chosen.seat, chosen.style);
    scene_sound(cabinet, "cabinet/start");
    return chosen.other_games && offers_other_games(cabinet) ? NEXT_BACK : NEXT_ON;
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct result *result = scene->state;
    session_tick(scene->session, NULL, &cabinet->requests.cues);
    cabinet->requests.cues.music = game_music(cabinet, scene->game);
    sound_the_count(cabinet, scene);
    result->table = place_table_around(cabinet, scene->session, outcome_winner(scene->session));
    const struct input_frame meant = outcome_filter(&result->outcome, input);
    if (scene->ticks <= IGNORE_INPUT_TICKS)
        return NEXT_STAY;

    // Tapping on from the game may begin another free one, but must not skip a name or lead on to
    // spending a credit, or take the result away from the other players.
    const bool naming = outcome_next_to_name(&result->outcome) >= 0;
    const bool again = !naming && !credits_are_needed(cabinet);
    const struct result_choice chosen =
        read_choice(cabinet, scene, again && scene->session->setup.players == 1 ? input : &meant);
    cabinet->handover.outcome = result->outcome;
    if (naming)
        return chosen.made || scene->ticks >= TO_INITIALS_TICKS ? NEXT_NAME : NEXT_STAY;
    if (!chosen.made)
        return NEXT_STAY;
    return again ? play_again(cabinet, chosen) : NEXT_ATTRACT;
}

static void draw_prompt(const struct cabinet *cabinet, const struct scene *scene,
                        const struct stage *stage, const struct result_layout *layout)
{
    const struct result *result = scene->state;
    const struct roster *roster = &cabinet->roster;
    const enum control_style style = roster->seats[roster_seat_of(roster, 0)].style;
    const bool naming = outcome_next_to_name(&result->outcome) >= 0;
    const char *words = naming                        ? "cabinet/made-the-table"
                        : credits_are_needed(cabinet) ? "cabinet/thanks"
                        : style == STYLE_TOUCH        ? "cabinet/again-touch"
                                                      : "cabinet/again-button";
    hud_tag(stage, scene_word(cabinet, words),
            vec(layout->prompt.x, layout->prompt.y + 3 * ease_wave(stage->seconds, 1.2f)),
            "kit/gold", 20, layout->prompt_width);
    if (naming || !offers_other_games(cabinet))
        return;
    if (roster_cabinet_has_touch(cabinet))
        widget_button(stage, layout->games, scene_word(cabinet, "cabinet/games-touch"),
                      "kit/cream");
    else
        hud_tag(stage,
                scene_word(cabinet,
                           style == STYLE_STICK ? "cabinet/games-button" : "cabinet/games-hold"),
                vec_add(layout->prompt, vec(0, 44)), "kit/cream", 13, layout->prompt_width);
}

static void draw_code(const struct cabinet *cabinet, const struct scene *scene,
                      const struct stage *stage, struct rect card)
{
    const struct result *result = scene->state;
    const struct player_qr *qr =
        &result->qrs[scene->ticks / (QR_TURN_SECONDS * TICKS_PER_SECOND) % result->qr_count];
    const bool whose = scene->session->setup.players > 1;
    qr_code_draw_captioned(qr->code, stage, card, scene_word(cabinet, "cabinet/share"),
                           whose ? 28 : 0);
    if (whose)
        skin_player_badge(&stage->view, stage->theme, qr->player,
                          vec_add(rect_point(card, 0, 1), vec(21, 10)), 15);
}

static void draw_heading(const struct cabinet *cabinet, const struct scene *scene,
                         const struct stage *stage, const struct result_layout *layout)
{
    const struct rect board = layout->board;
    const float before = layout->table.width > 0 ? fmaxf(0, board.x - layout->table.x) : 0;
    const struct rect boards = {board.x - before, board.y, board.width + before, board.height};
    const float above = fminf(board.y - 6, 90);
    const struct rect ribbon = {board.x, board.y - 3 - above, board.width, above};
    if (brand_sign_replaces_ribbon(cabinet, stage, boards, ribbon)) {
        brand_sign_draw(cabinet, stage, &ribbon, 1);
        return;
    }
    widget_ribbon(
        stage, scene->game,
        scene_word(cabinet, scene->session->timed_out ? "cabinet/time-up" : "cabinet/game-over"),
        vec(rect_centre(board).x, board.y - 27), 36, BOARD_WIDTH);
    brand_sign_by_board(cabinet, stage, boards);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct result *result = scene->state;
    const struct result_layout layout = lay_out(scene, stage->view.bounds);
    const float ticks = stage->seconds * TICKS_PER_SECOND;
    const float count_ticks = result->outcome.counted ? ticks + 2 * COUNTED_TICKS : ticks;
    scene->game->draw(scene->session->state, stage);

    struct stage falling = *stage;
    const float fall = layout.prompt.y * (1 - ease_bounce(ticks / DROP_TICKS));
    falling.view = view_shift(&stage->view, vec(0, -fall));
    result_board_draw(cabinet, scene->session, &result->outcome, &falling, layout.board,
                      ease_progress(count_ticks, DROP_TICKS, COUNTED_TICKS - DROP_TICKS),
                      (count_ticks - COUNTED_TICKS) * TICK_SECONDS);
    draw_heading(cabinet, scene, &falling, &layout);
    if (layout.table.width > 0)
        place_table_draw(&result->table, &falling, layout.table,
                         ease_progress(count_ticks, COUNTED_TICKS, SLIDE_TICKS));
    if (layout.code.width > 0)
        draw_code(cabinet, scene, &falling, layout.code);
    if (scene->ticks > IGNORE_INPUT_TICKS)
        draw_prompt(cabinet, scene, stage, &layout);
}

static void finish(struct scene *scene)
{
    const struct result *result = scene->state;
    for (int i = 0; i < result->qr_count; i++)
        qr_code_destroy(result->qrs[i].code);
}

static void add_qr(const struct cabinet *cabinet, const struct scene *scene, int player)
{
    struct result *result = scene->state;
    const struct standing *standing = &result->outcome.players[player];
    const struct share_fields fields = {
        .game = scene->game->name,
        .title = scene_word(cabinet, game_asset(scene->game, "title").chars),
        .name = *standing->name ? standing->name : UNNAMED,
        .score = scene->session->status.scores[player],
        .rank = standing->rank.all_time,
        .rank_today = standing->rank.today,
        .today = scene_word(cabinet, "cabinet/share-today"),
        .code = standing->code,
    };
    struct qr_code *code =
        *fields.code || fields.rank || fields.rank_today ? share_create(cabinet, &fields) : NULL;
    if (code)
        result->qrs[result->qr_count++] = (struct player_qr){player, code};
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    const struct outcome *outcome = &cabinet->handover.outcome;
    struct result *result = scene->state;
    result->outcome = *outcome;
    result->table = place_table_around(cabinet, scene->session, outcome_winner(scene->session));
    scene->is_busy = outcome_next_to_name(outcome) >= 0;
    scene_sound(cabinet, "cabinet/wipe");

    const int players = scene->session->setup.players;
    for (int i = 0; i < players && outcome_next_to_name(outcome) < 0; i++)
        add_qr(cabinet, scene, (outcome_winner(scene->session) + i) % players);
    const int extra_seconds = MAX(0, result->qr_count - 1) * QR_TURN_SECONDS;
    scene->idle_limit_seconds += extra_seconds;
    scene->age_limit_seconds += extra_seconds;
}

const struct screen result_screen = {
    .name = "result",
    .state_size = sizeof(struct result),
    .idle_limit_seconds = 15,
    .age_limit_seconds = 20,
    .inherits_session = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .finish = finish,
};
