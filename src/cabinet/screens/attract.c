// Attract mode. Each game in turn shows its title, how to play, a demo and its best scores,
// and then comes one of the owner's slides.
#include "cabinet/enabled_games.h"
#include "cabinet/game_assets.h"
#include "cabinet/score_key.h"
#include "cabinet/screens/screens.h"
#include "cabinet/shared_scores.h"
#include "cabinet/ui/brand_sign.h"
#include "cabinet/ui/overlay.h"
#include "cabinet/ui/price_tags.h"
#include "cabinet/ui/score_table.h"
#include "cabinet/ui/widgets.h"
#include "cabinet/wall_clock.h"
#include "gfx/image/sprites.h"

enum attract_page { PAGE_TITLE, PAGE_HOW_TO, PAGE_DEMO, PAGE_SCORES, PAGE_SLIDE, PAGE_COUNT };

enum { AWAKE_TICKS = 60 * TICKS_PER_SECOND };

static const int PAGE_SECONDS[PAGE_COUNT] = {5, HOW_TO_SECONDS, 16, 6, 7};

struct attract {
    enum attract_page page;
    int loop;            // how many times attract mode has been through all the games
    struct score record; // whose replay the demo is, if it is one
    bool alone;          // a replay, with nothing before or after
    int awake_ticks;     // left before it may go dark for the night
    int best;
    const char *slide;
};

static struct game_setup featured_setup(const struct cabinet *cabinet, const struct scene *scene)
{
    const struct attract *attract = scene->state;
    const int levels = level_cache_level_count(cabinet->parts.level_cache, scene->game);
    return enabled_games_setup(cabinet, scene->game, attract->loop % levels);
}

// Returns the key of the first level that has scores to show, starting from this loop's.
static struct table_key featured_key(const struct cabinet *cabinet, const struct scene *scene,
                                     struct game_setup *setup)
{
    const int levels = level_cache_level_count(cabinet->parts.level_cache, scene->game);
    *setup = featured_setup(cabinet, scene);
    for (int tries = 1;; tries++) {
        const struct table_key key = score_key_for(cabinet, scene->game, setup);
        if (shared_scores_table(cabinet, &key, SPAN_ALL_TIME).count || tries >= levels)
            return key;
        setup->level = (setup->level + 1) % levels;
    }
}

static bool has_scores(const struct cabinet *cabinet, const struct scene *scene)
{
    const struct table_key key = featured_key(cabinet, scene, &(struct game_setup){0});
    return shared_scores_table(cabinet, &key, SPAN_ALL_TIME).count > 0;
}

// Every other demo is the record play. Asking for it a page early gives the disk time to answer.
static struct blob record_replay(struct cabinet *cabinet, const struct scene *scene)
{
    struct attract *attract = scene->state;
    const struct table_key key = featured_key(cabinet, scene, &(struct game_setup){0});
    const struct table table = ledger_table(cabinet->parts.ledger, &key, SPAN_ALL_TIME);
    if (attract->loop % 2 == 0 || table.count == 0)
        return (struct blob){0};
    attract->record = table.rows[0];
    return ledger_replay(cabinet->parts.ledger, &attract->record);
}

static void start_demo(struct cabinet *cabinet, struct scene *scene)
{
    struct attract *attract = scene->state;
    const struct blob replay = record_replay(cabinet, scene);
    struct error error;
    if (replay.size)
        scene->session =
            session_create_replay(cabinet->parts.level_cache, replay.bytes, replay.size, &error);
    if (!scene->session)
        scene->session = enabled_games_demo(cabinet, scene->game);
    attract->best = score_key_best(cabinet, scene->game, &scene->session->setup);
    scene_log(cabinet, (struct log_event){scene->session->replaying ? LOG_RECORD_DEMO : LOG_DEMO,
                                          .name = scene->game->name});
}

// Returns the index of this turn's slide among the theme's, or -1. Damaged ones have no turn,
// nor have those that the loader has yet to try.
static int slide_in_turn(const struct cabinet *cabinet)
{
    const struct theme_files slides = theme_files(cabinet->parts.theme, THEME_SLIDE);
    int whole[THEME_SLIDES_MAX], count = 0;
    for (int i = 0; i < slides.count; i++)
        if (sprites_is_loaded(cabinet->parts.sprites, slides.items[i].name))
            whole[count++] = i;
    return count ? whole[cabinet->attract_cycle % count] : -1;
}

static void begin_page(struct cabinet *cabinet, struct scene *scene, enum attract_page page,
                       int awake_ticks)
{
    const struct enabled_games enabled = enabled_games_list(cabinet);
    const int turn = cabinet->attract_cycle;
    scene->game = cabinet->handover.game = enabled.games[turn % enabled.count];
    struct attract *attract = scene->state;
    *attract =
        (struct attract){.page = page, .loop = turn / enabled.count, .awake_ticks = awake_ticks};
    if (page == PAGE_HOW_TO)
        record_replay(cabinet, scene);
    if (page == PAGE_DEMO)
        start_demo(cabinet, scene);
    if (page == PAGE_SLIDE) {
        const int slide = slide_in_turn(cabinet);
        attract->slide = theme_files(cabinet->parts.theme, THEME_SLIDE).items[slide].name;
        scene_log(cabinet, (struct log_event){LOG_SLIDE, .number = slide + 1});
    }
}

static void turn_page(struct cabinet *cabinet, const struct scene *scene)
{
    const struct attract *attract = scene->state;
    const bool playable = enabled_games_check(cabinet) &&
                          level_cache_level_count(cabinet->parts.level_cache, scene->game);
    enum attract_page page = playable ? attract->page + 1 : PAGE_COUNT;
    if (page == PAGE_SCORES && !has_scores(cabinet, scene))
        page++;
    if (page == PAGE_SLIDE && slide_in_turn(cabinet) < 0)
        page++;
    if (page == PAGE_COUNT) {
        page = PAGE_TITLE;
        cabinet->attract_cycle++;
    }
    begin_page(cabinet, scene_show(cabinet, &attract_screen), page, attract->awake_ticks);
}

static void enter(struct cabinet *cabinet, struct scene *scene)
{
    begin_page(cabinet, scene, PAGE_TITLE, AWAKE_TICKS);
    cabinet->roster = (struct roster){.open = true};
}

void attract_show_replay(struct scene *scene, struct session *replay)
{
    scene->game = replay->game;
    scene->session = replay;
    *(struct attract *)scene->state = (struct attract){.page = PAGE_DEMO, .alone = true};
}

bool attract_is_asleep(const struct cabinet *cabinet)
{
    if (cabinet->scene->screen != &attract_screen)
        return board_is_asleep(cabinet);
    const struct attract *attract = cabinet->scene->state;
    return !attract->alone && attract->awake_ticks == 0 &&
           wall_clock_is_within(cabinet, cabinet->settings.event.sleep_hours.chars);
}

// Seats whoever has just pressed or touched, if they can pay.
static bool welcome(struct cabinet *cabinet, const struct input_frame *input)
{
    vec2 at;
    const bool tapped = scene_tap(cabinet, input, &at);
    if (!(tapped || input_frame_any_pad(input).pressed) || !enabled_games_check(cabinet) ||
        !roster_admit(cabinet, NULL, input, tapped))
        return false;
    const struct enabled_games enabled = enabled_games_list(cabinet);
    cabinet->handover.game = enabled.count == 1 ? enabled.games[0] : cabinet->scene->game;
    cabinet->handover.level = 0;
    return true;
}

static bool has_sound(const struct cabinet *cabinet, const struct attract *attract)
{
    const struct settings *settings = &cabinet->settings;
    return attract->alone || settings->attract.sound == ATTRACT_SOUND_ALWAYS ||
           (settings->attract.sound == ATTRACT_SOUND_SOMETIMES &&
            attract->loop % settings->attract.sound_every == 0);
}

static enum next tick(struct cabinet *cabinet, struct scene *scene, const struct input_frame *input)
{
    struct attract *attract = scene->state;
    const bool active = scene->idle_ticks == 0 || cabinet->coin_tick == cabinet->ticks;
    if (cabinet->settings.cabinet.shows == SHOWS_BOARD && !attract->alone)
        return NEXT_ATTRACT;
    // The touch that wakes it was made blind, so it only begins attract mode afresh.
    if (attract_is_asleep(cabinet))
        return active ? NEXT_ATTRACT : NEXT_STAY;
    attract->awake_ticks = active ? AWAKE_TICKS : MAX(0, attract->awake_ticks - 1);
    if (welcome(cabinet, input))
        return NEXT_ON;

    struct cues unheard = {0};
    struct cues *cues = has_sound(cabinet, attract) ? &cabinet->requests.cues : &unheard;
    cues->music = game_music(cabinet, scene->game);
    if (scene->session)
        session_tick(scene->session, NULL, cues);
    const bool time_up = scene->ticks >= PAGE_SECONDS[attract->page] * TICKS_PER_SECOND;
    if (!attract->alone && (time_up || (scene->session && session_is_done(scene->session))))
        turn_page(cabinet, scene);
    return NEXT_STAY;
}

static void draw_demo(const struct cabinet *cabinet, const struct scene *scene,
                      const struct stage *stage)
{
    const struct attract *attract = scene->state;
    struct stage with_hud = *stage;
    with_hud.hud = true;
    with_hud.demo = !attract->alone;
    with_hud.best = attract->best;
    scene->game->draw(scene->session->state, &with_hud);
    if (attract->alone)
        return;

    const struct text words =
        scene->session->replaying
            ? text_fill(scene_word(cabinet, "cabinet/record-play"),
                        shared_scores_name(cabinet, attract->record.name), NULL)
            : text_format("%s", scene_word(cabinet, "cabinet/demo"));
    struct text_style style = skin_lettering(stage->theme, "kit/paper", 14);
    style.align = ALIGN_LEFT;
    style.max_width = 176;
    // It makes way for the logo: above it, or beside it where the prompt would be in the way.
    const struct rect sign = brand_sign_in_corner(cabinet, stage);
    vec2 at = vec(22, stage->view.bounds.height - 20);
    if (sign.width > 0 && view_is_portrait(&stage->view)) {
        at.x = sign.x + sign.width + 10;
        style.max_width = 270 - at.x;
    } else if (sign.width > 0) {
        at.y = sign.y - 16;
    }
    draw_text(&stage->view, words.chars, at, style);
    overlay_draw_low_prompt(cabinet, stage);
}

// Returns the largest rectangle of that shape in the middle of `room`.
static struct rect fitted(vec2 shape, struct rect room)
{
    const float scale = fminf(room.width / shape.x, room.height / shape.y);
    return rect_around(rect_centre(room), shape.x * scale, shape.y * scale);
}

// A slide made for this screen fills it. Any other is shown whole, on a board, above the prompt.
static struct rect slide_area(const struct view *view, const char *slide)
{
    const struct rect screen = view->bounds;
    const vec2 shape = draw_sprite_size(view, slide);
    const struct rect full = fitted(shape, screen);
    if (full.width * full.height > 0.98f * screen.width * screen.height)
        return screen;
    return fitted(shape, (struct rect){30, 40, screen.width - 60, screen.height - 150});
}

// Drawing it clipped away has it decoded in time for its page.
static void prepare_slide(const struct cabinet *cabinet, const struct view *view)
{
    const int index = slide_in_turn(cabinet);
    if (index < 0)
        return;
    const char *slide = theme_files(cabinet->parts.theme, THEME_SLIDE).items[index].name;
    const struct view hidden = view_clip(view, (struct rect){0});
    draw_sprite_over(&hidden, slide, slide_area(view, slide), (struct pose){0});
}

static void draw_slide(const struct cabinet *cabinet, const struct scene *scene,
                       const struct stage *stage)
{
    const struct attract *attract = scene->state;
    const struct rect area = slide_area(&stage->view, attract->slide);
    scene->game->draw_backdrop(stage);
    if (area.width == stage->view.bounds.width) {
        draw_sprite_over(&stage->view, attract->slide, area, (struct pose){0});
        overlay_draw_low_prompt(cabinet, stage);
        return;
    }
    const struct rect board = rect_grow(area, 10);
    hud_box(stage, (struct rect){board.x, board.y, board.width, board.height + 6}, "kit/paper");
    draw_sprite_over(&stage->view, attract->slide, area, (struct pose){0});
    overlay_draw_prompt(cabinet, stage, area.y + area.height + 50);
}

static void draw(const struct cabinet *cabinet, const struct scene *scene,
                 const struct stage *stage)
{
    const struct attract *attract = scene->state;
    struct game_setup setup;
    if (!attract->alone && (attract->page == PAGE_DEMO || attract->page == PAGE_SCORES))
        prepare_slide(cabinet, &stage->view);
    switch (attract->page) {
    case PAGE_TITLE:
        scene->game->draw_title(stage);
        brand_sign_on_title(cabinet, scene->game, stage);
        overlay_draw_prompt(cabinet, stage, stage->view.bounds.height * 0.8f);
        price_tags_draw(cabinet, scene->game, stage, stage->view.bounds.height * 0.8f + 42);
        break;
    case PAGE_HOW_TO:
        scene->game->draw_how_to(stage, roster_shown_style(cabinet, attract->loop));
        brand_sign_in_corner(cabinet, stage);
        break;
    case PAGE_DEMO:
        draw_demo(cabinet, scene, stage);
        break;
    case PAGE_SLIDE:
        draw_slide(cabinet, scene, stage);
        break;
    default:
        featured_key(cabinet, scene, &setup);
        scene->game->draw_backdrop(stage);
        score_table_draw(cabinet, scene->game, &setup, stage);
        brand_sign_in_corner(cabinet, stage);
        overlay_draw_low_prompt(cabinet, stage);
        break;
    }
}

const struct screen attract_screen = {
    .name = "attract",
    .state_size = sizeof(struct attract),
    .is_attract = true,
    .precedes_choice = true,
    .enter = enter,
    .tick = tick,
    .draw = draw,
};
