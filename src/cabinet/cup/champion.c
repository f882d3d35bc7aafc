// The cup's podium. A press then leads back to the lobby, with the same entrants.
#include "cabinet/screens/screens.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/podium.h"
#include "cabinet/ui/widgets.h"

enum {
    MUSIC_TICKS = PODIUM_WINNER_TICKS + TICKS_FROM_MS(2200),
    PROMPT_TICKS = 7 * TICKS_PER_SECOND
};

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    podium_tick(scene->state, cabinet, "cup");
    if (scene->ticks >= MUSIC_TICKS)
        cabinet->requests.cues.music = "cabinet/theme";
    if (scene->ticks < PROMPT_TICKS ||
        !(input_frame_any_pad(input).pressed & BUTTONS_PUSH || input_frame_new_finger(input)))
        return NEXT_STAY;
    scene_sound(cabinet, "cabinet/start");
    return NEXT_ON;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct cup *cup = &cabinet->cup;
    struct podium podium = {.placing = *(const struct placing *)scene->state,
                            .prize = "cup/trophy"};
    for (int i = 0; i < podium.placing.count; i++) {
        podium.scores[i] = cup_points(cup, i);
        podium.names[i] = cup_name(cup, stage->theme, i);
    }
    const bool shared = placing_count_within(&podium.placing, 1) > 1;
    const bool by_touch = cup->roster.seats[cup_seat_of(cup, 0)].style == STYLE_TOUCH;
    // The prompt takes turns with the verdict, since the podium leaves it no room of its own.
    const bool prompts = scene->ticks >= PROMPT_TICKS &&
                         (scene->ticks - PROMPT_TICKS) / (3 * TICKS_PER_SECOND) % 2 == 0;
    const char *words = prompts  ? (by_touch ? "cup/again-touch" : "cup/again-button")
                        : shared ? "cup/shared-cup"
                        : podium_is_on_tiebreak(&podium) ? "cup/champion-tie"
                                                         : "cup/champion";
    scene->game->draw_backdrop(stage);
    widget_dim(stage, 0.5f);
    podium_draw(
        &podium, stage,
        text_fill(scene_word(cabinet, words), podium.names[podium.placing.order[0]], NULL).chars);
    brand_sign_in_corner(cabinet, stage);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    const struct cup *cup = &cabinet->cup;
    *(struct placing *)scene->state = cup_standings(cup);
    cabinet->roster = cup->roster;
    cabinet->roster.open = false;
    // A name is offered again for the score tables.
    for (int i = 0; i < roster_count(&cup->roster); i++)
        TEXT_COPY(cabinet->roster.seats[cup_seat_of(cup, i)].name, cup->names[i].letters);
}

const struct screen cup_champion_screen = {
    .name = "cup-champion",
    .state_size = sizeof(struct placing),
    .idle_limit_seconds = 30,
    .age_limit_seconds = 40,
    .enter = enter,
    .tick = tick,
    .draw = draw,
};
