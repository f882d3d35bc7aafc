// The podium, over the end of a play by several players.
#include "cabinet/ui/podium.h"
#include "base/ease.h"
#include "cabinet/screens/screens.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/widgets.h"

enum { PODIUM_TICKS = TICKS_FROM_MS(4600) };

static const float FADE_SECONDS = 0.3f;

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    (void)input;
    session_tick(scene->session, NULL, &(struct cues){0});
    podium_tick(scene->state, cabinet, scene->game->name);
    return scene->ticks < PODIUM_TICKS ? NEXT_STAY : NEXT_ON;
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    struct podium podium = {.placing = *(const struct placing *)scene->state, .game = scene->game};
    for (int i = 0; i < podium.placing.count; i++)
        podium.scores[i] = scene->session->status.scores[i];
    const char *words = placing_count_within(&podium.placing, 1) > 1 ? "cup/shared-win"
                        : podium_is_on_tiebreak(&podium)             ? "cup/player-wins-tie"
                                                                     : "cup/player-wins";
    const struct text verdict =
        text_fill_number(scene_word(cabinet, words), podium.placing.order[0] + 1);

    const float gone = ease_in(1 - (PODIUM_TICKS * TICK_SECONDS - stage->seconds) / FADE_SECONDS);
    struct stage leaving = *stage;
    leaving.view = view_shift(&stage->view, vec(0, gone * stage->view.bounds.height));
    scene->game->draw(scene->session->state, stage);
    widget_dim(stage, ease_progress(stage->seconds, 0, FADE_SECONDS) - gone);
    podium_draw(&podium, &leaving, verdict.chars);
    brand_sign_in_corner(cabinet, stage);
}

static bool is_skipped(const struct cabinet *cabinet)
{
    return cabinet->scene->session->setup.players == 1;
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    (void)cabinet;
    *(struct placing *)scene->state = placing_of(scene->session);
}

const struct screen podium_screen = {
    .name = "podium",
    .state_size = sizeof(struct placing),
    .is_busy = true,
    .inherits_session = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
    .is_skipped = is_skipped,
};
