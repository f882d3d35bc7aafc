// After each round: its scores and the points that they earn, and then the rows slide into the
// order of the standings. After the final, those are left for the podium to tell.
#include "base/ease.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/widgets.h"

enum {
    AWARD_TICKS = TICKS_FROM_MS(800),
    AWARD_GAP_TICKS = TICKS_FROM_MS(130), // from one row's points to the next's
    ADD_TICKS = TICKS_FROM_MS(2900),
    SORT_TICKS = TICKS_FROM_MS(3500),
    FINAL_END_TICKS = TICKS_FROM_MS(3800),
    END_TICKS = TICKS_FROM_MS(6800),
};

static const float BOARD_WIDTH = 456, PADDING = 12, TALLEST_ROW = 66, SORT_SECONDS = 0.6f;

struct cup_standings {
    int round;
    bool is_final;
    struct placing before, after; // in the round, and in the cup
};

// The last row's points come first.
static int award_tick(const struct cup_standings *standings, int row)
{
    return AWARD_TICKS + (standings->before.count - 1 - row) * AWARD_GAP_TICKS;
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    (void)input;
    const struct cup_standings *standings = scene->state;
    struct cues *cues = &cabinet->requests.cues;
    cues->music = "cabinet/theme";
    for (int row = 0; row < standings->before.count; row++)
        if (scene->ticks == award_tick(standings, row))
            cues_add(cues, character_chirp(MAX_PLAYERS - 1 - row));
    if (standings->is_final)
        return scene->ticks < FINAL_END_TICKS ? NEXT_STAY : NEXT_CUP;
    if (scene->ticks >= ADD_TICKS && scene->ticks < SORT_TICKS && scene->ticks % 4 == 0)
        scene_sound(cabinet, "cabinet/count");
    if (scene->ticks == SORT_TICKS)
        scene_sound(cabinet, "cabinet/wipe");
    return scene->ticks < END_TICKS ? NEXT_STAY : NEXT_CUP;
}

static int row_of(const struct placing *placing, int entrant)
{
    int row = 0;
    while (placing->order[row] != entrant)
        row++;
    return row;
}

static void draw_row(const struct cabinet *cabinet, const struct scene *scene,
                     const struct stage *stage, struct rect row, int entrant, bool sorted)
{
    const struct cup_standings *standings = scene->state;
    const struct cup *cup = &cabinet->cup;
    const int place = (sorted ? &standings->after : &standings->before)->places[entrant];
    const int gained = cup_round_points(cup, standings->round, entrant);
    const float awarded =
        stage->seconds - award_tick(standings, row_of(&standings->before, entrant)) * TICK_SECONDS;
    const float added = ease_progress(scene->ticks, ADD_TICKS, SORT_TICKS - ADD_TICKS);
    const float y = rect_centre(row).y, right = row.x + row.width;
    draw_round_rect(&stage->view, row, 10,
                    colour_mix(theme_colour(stage->theme, "kit/row"),
                               skin_player_colour(stage->theme, entrant), place == 1 ? 0.35f : 0));
    hud_text(stage, text_format("%d", place).chars, vec(row.x + 22, y - 1),
             place == 1 ? "kit/gold" : "kit/paper", 20, 0);
    character_draw_jumping(stage, scene->game, entrant, vec(row.x + 72, row.y + row.height - 3),
                           floorf(row.height * 0.88f),
                           place == 1 ? fmodf(stage->seconds, 0.9f) : -1);
    widget_label(stage, cup_name(cup, stage->theme, entrant), vec(row.x + 110, y), 16,
                 text_format("kit/player-%d", entrant + 1).chars, ALIGN_LEFT, 116);
    widget_label(stage, text_format("%d", cup->schedule[standings->round].scores[entrant]).chars,
                 vec(right - 136, y), 14, sorted ? "kit/dim" : "kit/paper", ALIGN_RIGHT, 64);
    if (awarded > 0)
        hud_text(stage, text_fill_number(scene_word(cabinet, "kit/points"), gained).chars,
                 vec(right - 98, y - 1 - 14 * (1 - ease_bounce(awarded / 0.35f))), "kit/mint", 17,
                 54);
    const int total = cup_points(cup, entrant) - (int)lrintf(gained * (1 - added));
    hud_text(stage, standings->is_final ? "?" : text_format("%d", total).chars,
             vec(right - 34, y - 1), "kit/gold", 22, 56);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct cup_standings *standings = scene->state;
    const struct rect screen = stage->view.bounds;
    const int count = standings->before.count;
    const float pitch = fminf(TALLEST_ROW, floorf((screen.height - 128) / count));
    const struct rect board = rect_around(vec(screen.width / 2, screen.height / 2 + 16),
                                          BOARD_WIDTH, count * pitch + 2 * PADDING + 14);
    const float sorting =
        standings->is_final ? 0 : (stage->seconds - SORT_TICKS * TICK_SECONDS) / SORT_SECONDS;
    scene->game->draw_backdrop(stage);
    hud_box(stage, board, "kit/board");
    widget_ribbon(stage, scene->game,
                  sorting > 0
                      ? scene_word(cabinet, "cup/standings")
                      : cup_round_title(&cabinet->cup, stage->theme, standings->round).chars,
                  vec(screen.width / 2, board.y - 16), 22, screen.width - 8);
    for (int i = count - 1; i >= 0; i--) {
        const int entrant = standings->after.order[i];
        const float row = lerp(row_of(&standings->before, entrant), i, ease_in_out(sorting));
        draw_row(cabinet, scene, stage,
                 (struct rect){board.x + PADDING, board.y + PADDING + 10 + row * pitch,
                               board.width - 2 * PADDING, pitch - 4},
                 entrant, sorting > 0);
    }
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return cabinet->cup.first > 0;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    const struct cup *cup = &cabinet->cup;
    *(struct cup_standings *)scene->state = (struct cup_standings){
        .round = cup->round - 1,
        .is_final = cup->round == cup->rounds,
        .before = cup_round_placing(cup, cup->round - 1),
        .after = cup_standings(cup),
    };
}

const struct screen cup_standings_screen = {
    .name = "cup-standings",
    .state_size = sizeof(struct cup_standings),
    .is_busy = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
};
