#include "games/kit/hud.h"
#include "base/ease.h"
#include "games/kit/skin.h"
#include "games/race/ghost.h"
#include "games/race/view/view.h"

static const float MARGIN = 10;
static const vec2 PLACE_PLATE = {104, 80}, MINIMAP_PLATE = {112, 96};
static const float CLOCK_WIDTH = 136, STANDINGS_APART = 27;
static const float NOTICE_SECONDS = 1.8f, POWER_SECONDS = 0.8f;

struct race_hud {
    const struct race_state *state;
    const struct race *race;
    const struct racer *racer;
    const struct stage *stage;
    int player;
};

static float seconds_since(const struct race_hud *hud, int tick)
{
    return tick ? (hud->race->clock - tick + hud->stage->blend) * TICK_SECONDS : INFINITY;
}

static const char *word(const struct race_hud *hud, const char *name)
{
    return theme_word(hud->stage->theme, name);
}

// Writes across the pane, that far down it.
static void write_tag(const struct race_hud *hud, const char *text, float y, const char *fill,
                      float size)
{
    const float width = hud->stage->view.bounds.width;
    hud_tag(hud->stage, text, vec(width / 2, y), fill, size, width - 2 * PLACE_PLATE.x);
}

static struct text place_text(const struct race_hud *hud)
{
    return text_format("%s", word(hud, text_format("race/place-%d", hud->racer->place).chars));
}

static void draw_standings(const struct race_hud *hud, vec2 top)
{
    const struct view *view = &hud->stage->view;
    draw_line(view, top, vec(top.x, top.y + STANDINGS_APART * (RACERS - 1)), 32,
              theme_colour(hud->stage->theme, "kit/ink"));
    for (int place = RACERS - 1; place >= 0; place--) {
        const int racer = hud->race->order[place];
        const int driver = race_driver(hud->stage, racer);
        const bool own = racer == hud->player;
        const vec2 at = vec(top.x + (own ? 6 : 0), top.y + STANDINGS_APART * place);
        if (own)
            draw_disc(view, at, 19, theme_colour(hud->stage->theme, "kit/paper"));
        draw_disc(view, at, own ? 16 : 12.5f, race_colour(hud->stage->theme, driver));
        draw_sprite_posed(view, race_driver_sprite(driver), at,
                          (struct pose){.scale = pose_scale(own ? 0.38f : 0.3f)});
    }
}

static void draw_place(const struct race_hud *hud)
{
    const struct rect plate = {MARGIN, MARGIN, PLACE_PLATE.x, PLACE_PLATE.y};
    const float since = seconds_since(hud, hud->state->effects.place_ticks[hud->player]);
    const float hop = 8 * (1 - ease_bounce(since / 0.4f));
    hud_box(hud->stage, plate, "kit/board");
    hud_text(hud->stage, place_text(hud).chars,
             vec_sub(rect_point(plate, 0.5f, 0.32f), vec(0, hop)),
             hud->racer->place == 1 ? "kit/gold" : "kit/paper", 28, plate.width - 18);

    const struct text lap =
        text_format("%d", MIN(hud->racer->progress.laps + 1, race_laps(hud->race)));
    hud_text(
        hud->stage,
        text_fill(word(hud, "race/lap"), lap.chars, text_format("%d", race_laps(hud->race)).chars)
            .chars,
        rect_point(plate, 0.5f, 0.71f), "kit/gold", 12, plate.width - 18);
    if (hud->race->setup.players > 1)
        skin_player_badge(&hud->stage->view, hud->stage->theme,
                          race_driver(hud->stage, hud->player),
                          vec(plate.x + plate.width + 24, plate.y + 22), 22);
    if (hud->race->setup.players <= 2)
        draw_standings(hud, vec(MARGIN + 16, plate.y + plate.height + 22));
}

// Each character has a fixed place, so that a running clock neither jitters nor needs new text
// rasterised on every frame.
static void draw_clock(const struct race_hud *hud, int ticks, vec2 centre, float size)
{
    const struct text time = race_time_text(ticks);
    float width = 0;
    for (int pass = 0; pass < 2; pass++) {
        float x = centre.x - width / 2;
        for (const char *c = time.chars; *c; c++) {
            const float advance = size * (*c == '.' || *c == ':' ? 0.46f : 0.9f);
            if (pass == 0)
                width += advance;
            else
                hud_text(hud->stage, (char[]){*c, '\0'}, vec(x + advance / 2, centre.y),
                         "kit/paper", size, 0);
            x += advance;
        }
    }
}

static int record_lap(const struct race_hud *hud)
{
    const struct record *lap =
        ghost_find(hud->stage->records, hud->state->level, hud->race->setup.difficulty);
    return lap ? lap->value : 0;
}

static void draw_times(const struct race_hud *hud)
{
    const struct racer *racer = hud->racer;
    const float middle = hud->stage->view.bounds.width / 2;
    const int record = record_lap(hud);
    const int best =
        racer->best_lap && (!record || racer->best_lap < record) ? racer->best_lap : record;
    hud_box(hud->stage,
            (struct rect){middle - CLOCK_WIDTH / 2, MARGIN, CLOCK_WIDTH, best ? 66 : 46},
            "kit/board");
    draw_clock(hud, racer->finish_tick ? racer->finish_tick : hud->race->clock,
               vec(middle, MARGIN + 19), 18);
    if (best)
        hud_text(hud->stage,
                 text_fill(word(hud, "race/lap-record"), race_time_text(best).chars, NULL).chars,
                 vec(middle, MARGIN + 44), best == record ? "kit/gold" : "kit/mint", 11,
                 CLOCK_WIDTH - 18);
}

// Much of a score comes at the finish, so until then a lone player sees only the one to beat.
static void draw_target(const struct race_hud *hud)
{
    const struct rect pane = hud->stage->view.bounds;
    const int finish_tick = hud->racer->finish_tick;
    const int left = (hud->race->closing_tick - hud->race->clock) / TICKS_PER_SECOND + 1;
    const int score = race_status(hud->race).scores[hud->player];
    if (!finish_tick && left <= RACE_CLOSING_TICKS / TICKS_PER_SECOND)
        write_tag(hud, text_fill_number(word(hud, "race/closing"), left).chars, 94, "kit/red", 13);
    else if (hud->race->setup.players == 1 && finish_tick)
        hud_score(hud->stage, rect_point(pane, 0.5f, 0.66f), score,
                  seconds_since(hud, finish_tick));
    else if (hud->race->setup.players == 1)
        hud_score_to_beat(hud->stage, vec(pane.width / 2, 94), score);
}

static void draw_countdown(const struct race_hud *hud)
{
    enum { LIGHTS = 3 };
    const struct race *race = hud->race;
    const struct stage *stage = hud->stage;
    const int ticks =
        race->phase == RACE_COUNTDOWN ? race->phase_ticks - RACE_COUNTDOWN_TICKS : race->clock;
    const float seconds = (ticks + stage->blend) * TICK_SECONDS;
    if (seconds > 1)
        return;
    const float shown = ease_pop((seconds + RACE_COUNTDOWN_TICKS * TICK_SECONDS) / 0.4f) -
                        ease_in(ease_progress(seconds, 0.7f, 0.3f));
    vec2 at = rect_point(stage->view.bounds, 0.5f, 0);
    at.y += lerp(-130, 43, shown);
    hud_box(stage, rect_around(vec(at.x, at.y + 3), 180, 72), "kit/board");
    for (int i = 0; i < LIGHTS; i++) {
        const vec2 light = vec(at.x + (i - 1) * 54, at.y);
        const char *fill =
            seconds >= 0 ? "race/go" : (seconds >= i - LIGHTS ? "kit/red" : "kit/row");
        draw_disc(&stage->view, light, 23, theme_colour(stage->theme, "kit/ink"));
        draw_disc(&stage->view, light, 19, theme_colour(stage->theme, fill));
        const float lit = seconds + LIGHTS - i;
        if (seconds < 0 && lit >= 0)
            hud_text(hud->stage, text_format("%d", LIGHTS - i).chars,
                     vec(light.x, light.y - 2 - 12 * (1 - ease_pop(lit / 0.25f))), "kit/paper", 22,
                     0);
    }
    if (seconds >= 0)
        hud_text(hud->stage, word(hud, "race/go"), vec(at.x, at.y + 78 * ease_pop(seconds / 0.25f)),
                 "race/go", 44, hud->stage->view.bounds.width - 60);
}

static void draw_lap_notice(const struct race_hud *hud)
{
    const struct racer *racer = hud->racer;
    const struct race_notice notice = hud->state->effects.lap_notices[hud->player];
    const float seconds = seconds_since(hud, notice.tick);
    if (notice.kind == RACE_EVENT_FINISH) {
        const struct text text = text_fill(word(hud, "race/finished"), place_text(hud).chars, NULL);
        hud_banner(hud->stage, racer->place == 1 ? word(hud, "race/winner") : text.chars,
                   "kit/gold", seconds, RACE_CLOSING_TICKS);
    } else if (notice.kind == RACE_EVENT_SHORT_CUT) {
        hud_banner(hud->stage, word(hud, "race/short-cut"), "kit/red", seconds, NOTICE_SECONDS);
    } else if (seconds < NOTICE_SECONDS) {
        // Small and high, since the player is still driving.
        const int record = record_lap(hud);
        const bool beaten = racer->last_lap == racer->best_lap && racer->last_lap < record;
        const bool last = racer->progress.laps == race_laps(hud->race) - 1;
        const float y = 124 - 20 * (1 - ease_pop(seconds / 0.3f));
        const struct text time = text_fill(word(hud, beaten ? "race/new-record" : "race/lap-time"),
                                           race_time_text(racer->last_lap).chars, NULL);
        write_tag(hud, time.chars, y, beaten ? "kit/mint" : "kit/paper", 14);
        if (last)
            write_tag(hud, word(hud, "race/final-lap"), y + 38, "kit/gold", 20);
    }
}

static const char *warning_for(const struct race_hud *hud)
{
    const struct racer *racer = hud->racer;
    if (racer->finish_tick)
        return NULL;
    if (racer->progress.short_cut)
        return "race/short-cut";
    if (racer->progress.wrong_way)
        return "race/wrong-way";
    if (racer->one_button.in_bend)
        return racer->one_button.scrubbing ? "race/let-go" : NULL;
    if (racer->one_button.charge_ticks >= ONE_BUTTON_CHARGED_TICKS)
        return "race/press";
    return hud->race->idle_ticks > 2 * TICKS_PER_SECOND ? "race/hold" : NULL;
}

static void draw_warning(const struct race_hud *hud)
{
    static const char *const POWERS[] = {"race/boost", "race/shield", "race/oil", "race/turbo"};
    const struct race_notice notice = hud->state->effects.power_notices[hud->player];
    const float seconds = seconds_since(hud, notice.tick);
    const char *warning = warning_for(hud);
    const vec2 at = vec_sub(rect_point(hud->stage->view.bounds, 0.5f, 1), vec(0, 156));
    if (warning)
        hud_text(hud->stage, word(hud, warning), at,
                 text_equal(warning, "race/press") ? "race/go" : "kit/red", 28,
                 hud->stage->view.bounds.width - 60);
    else if (seconds < POWER_SECONDS)
        hud_text(hud->stage, word(hud, POWERS[notice.kind - RACE_EVENT_BOOST]),
                 vec(at.x, at.y + 20 * (1 - ease_pop(seconds / 0.3f))), "race/power", 20,
                 hud->stage->view.bounds.width - 60);
}

void race_draw_hud(const struct race_state *state, const struct stage *pane, int player)
{
    const struct race *race = &state->race;
    const struct race_hud hud = {state, race, &race->racers[player], pane, player};
    const vec2 corner = rect_point(pane->view.bounds, 1, 0);
    // Quarters of the screen share a map: in the spare one, or in the top right corner.
    if (race->setup.players <= 2 || (race->setup.players == 4 && player == 1))
        race_draw_minimap(race, pane,
                          (struct rect){corner.x - MARGIN - MINIMAP_PLATE.x, MARGIN,
                                        MINIMAP_PLATE.x, MINIMAP_PLATE.y},
                          player);
    draw_place(&hud);
    draw_times(&hud);
    draw_target(&hud);
    draw_countdown(&hud);
    draw_lap_notice(&hud);
    draw_warning(&hud);
    for (int i = 0; i < RACE_BUTTONS && race->setup.styles[player] == STYLE_TOUCH; i++) {
        const struct race_button button = race_button(&pane->view, i);
        race_draw_button(&pane->view, pane->theme, button, state->held[player] & button.button);
    }
}
