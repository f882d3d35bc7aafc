// After each round: a bar for each entrant's score, and the points that it earns. Then the bars
// turn into the cup's points, and slide into the order of the standings. After the final, those are
// left for the podium to tell.
#include "base/ease.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/character.h"
#include "cabinet/ui/widgets.h"

enum {
    AWARD_TICKS = TICKS_FROM_MS(800),
    AWARD_GAP_TICKS = TICKS_FROM_MS(130), // from one row's points to the next's
    SORT_TICKS = TICKS_FROM_MS(3400),
    SORTED_TICKS = SORT_TICKS + TICKS_FROM_MS(800),
    FINAL_END_TICKS = TICKS_FROM_MS(3800),
    END_TICKS = TICKS_FROM_MS(6800),
};

static const float WIDEST_BOARD = 720, PADDING = 12, TALLEST_ROW = 72, GROW_SECONDS = 0.7f;
static const float PLACE_WIDTH = 38, POINTS_WIDTH = 62, SHORTEST_BAR = 140;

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
    if (scene->ticks > SORT_TICKS && scene->ticks < SORTED_TICKS && scene->ticks % 4 == 0)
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

static float share_of(int part, int most)
{
    return part > 0 ? (float)part / (float)most : 0;
}

// What a bar shows: a number, and its length as a share of the longest.
struct bar {
    float value, share;
};

static struct bar bar_of(const struct cup *cup, const struct cup_standings *standings, int entrant,
                         float seconds, float sorting)
{
    const int *scores = cup->schedule[standings->round].scores;
    const float grown = ease_out(ease_progress(seconds, 0.15f, GROW_SECONDS));
    const float share = grown * share_of(scores[entrant], scores[standings->before.order[0]]);
    if (sorting <= 0)
        return (struct bar){grown * scores[entrant], share};
    const int points = cup_points(cup, entrant);
    return (struct bar){
        points - (1 - sorting) * cup_round_points(cup, standings->round, entrant),
        lerp(share, share_of(points, cup_points(cup, standings->after.order[0])),
             ease_in_out(sorting)),
    };
}

static void draw_row(const struct cabinet *cabinet, const struct scene *scene,
                     const struct stage *stage, struct rect row, int entrant, float sorting)
{
    const struct cup_standings *standings = scene->state;
    const struct cup *cup = &cabinet->cup;
    const struct bar bar = bar_of(cup, standings, entrant, stage->seconds, sorting);
    const int place = (sorting > 0.5f ? &standings->after : &standings->before)->places[entrant];
    const float y = rect_centre(row).y - 2, figure = fminf(58, row.height + 2);
    const float longest = row.width - PLACE_WIDTH - 1.3f * figure - POINTS_WIDTH;
    const struct rect box = {row.x + PLACE_WIDTH, row.y,
                             roundf(lerp(SHORTEST_BAR, longest, bar.share)), row.height};
    const float end = box.x + box.width, size = row.height > 50 ? 20 : 16;
    hud_text(stage, text_format("%d", place).chars, vec(row.x + 17, y),
             place == 1 ? "kit/gold" : "kit/paper", 20, 0);
    skin_box(&stage->view, stage->theme, box, skin_player_colour(stage->theme, entrant));

    const struct text_style style = {.size = size + 4,
                                     .fill = theme_colour(stage->theme, "kit/ink"),
                                     .align = ALIGN_RIGHT,
                                     .max_width = 70};
    const struct text value = text_format("%ld", lrintf(bar.value));
    draw_text(&stage->view, value.chars, vec(end - 12, y), style);
    // The name is shrunk in steps, since text is rasterised once for each size.
    const float room = box.width - 34 - draw_text_width(&stage->view, value.chars, style);
    widget_label(stage, cup_name(cup, stage->theme, entrant), vec(box.x + 12, y), size, "kit/ink",
                 ALIGN_LEFT, quantize(room - 6, 12));
    character_draw_jumping(stage, scene->game, entrant,
                           vec(end + 0.7f * figure, y + 2 + figure / 2), figure,
                           place == 1 ? fmodf(stage->seconds, 0.9f) : -1);

    const float awarded =
        stage->seconds - award_tick(standings, row_of(&standings->before, entrant)) * TICK_SECONDS;
    const int gained = cup_round_points(cup, standings->round, entrant);
    if (awarded > 0)
        hud_text(
            stage, text_fill_number(scene_word(cabinet, "kit/points"), gained).chars,
            vec(row.x + row.width - POINTS_WIDTH / 2, y - 14 * (1 - ease_bounce(awarded / 0.35f))),
            gained ? "kit/mint" : "kit/dim", 19, POINTS_WIDTH - 10);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct cup_standings *standings = scene->state;
    const struct rect screen = stage->view.bounds;
    const int count = standings->before.count;
    const float pitch = fminf(TALLEST_ROW, floorf((screen.height - 136) / count));
    const struct rect board =
        rect_around(vec(screen.width / 2, screen.height / 2 + 8),
                    fminf(WIDEST_BOARD, screen.width - 16), count * pitch + 2 * PADDING + 18);
    const struct rect rows = {board.x + PADDING, board.y + PADDING + 12, board.width - 2 * PADDING,
                              pitch - 4};
    const float sorting = standings->is_final
                              ? 0
                              : ease_progress(stage->seconds * TICKS_PER_SECOND, SORT_TICKS,
                                              SORTED_TICKS - SORT_TICKS);
    scene->game->draw_backdrop(stage);
    hud_box(stage, board, "kit/board");
    for (int i = 0; i < count; i++)
        draw_round_rect(&stage->view, rect_shift(rows, vec(0, i * pitch)), 10,
                        theme_colour(stage->theme, "kit/row"));
    widget_ribbon(stage, scene->game,
                  sorting > 0
                      ? scene_word(cabinet, "cup/standings")
                      : cup_round_title(&cabinet->cup, stage->theme, standings->round).chars,
                  vec(screen.width / 2, board.y - 14), 22, screen.width - 8);
    for (int i = count - 1; i >= 0; i--) {
        const int entrant = standings->after.order[i];
        const float row = lerp(row_of(&standings->before, entrant), i, ease_in_out(sorting));
        draw_row(cabinet, scene, stage, rect_shift(rows, vec(0, row * pitch)), entrant, sorting);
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
