#include "tests/bench/take.h"

#include <stdlib.h>
#include <string.h>

#include "cabinet/cabinet.h"
#include "games/list.h"

enum {
    CALM_TICK = 6 * TICKS_PER_SECOND,
    PRESS_TICK = 3 * TICKS_PER_SECOND,
    SEARCHED_TICKS = 60 * TICKS_PER_SECOND,
    TICKS_PER_LOOK = 10,
};

bool name_starts_with(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

static int select_index(void)
{
    return 2 * games_count();
}

int take_count(void)
{
    return select_index() + 2;
}

struct text take_name(int index)
{
    if (index >= select_index())
        return text_format(index == select_index() ? "select" : "transition");
    return text_format("%s-%s", games_at(index / 2)->name, index % 2 ? "busy" : "calm");
}

// Moves the cast to its stretch with the most layers, and returns how many that is.
static int find_busiest(struct cast *cast)
{
    enum { LOOKS = CAPTURE_FRAMES / TICKS_PER_LOOK };
    struct take take;
    take_init(&take, *cast, (struct panel_size){640, 360, ROTATION_0});
    int recent[LOOKS] = {0}, sum = 0, most = 0;
    while (take.tick < SEARCHED_TICKS && !play_is_done(take.play)) {
        take_tick(&take);
        if (take.tick % TICKS_PER_LOOK)
            continue;
        take_draw(&take);
        int *oldest = &recent[take.tick / TICKS_PER_LOOK % LOOKS];
        sum -= *oldest;
        sum += *oldest = renderer_frame(take.media->renderer)->count;
        if (sum > most) {
            most = sum;
            cast->first_tick = MAX(take.tick - CAPTURE_FRAMES, 0);
        }
    }
    take_finish(&take);
    return most;
}

struct cast take_cast(int index, uint64_t seed)
{
    if (index > select_index())
        return (struct cast){index, seed, .first_tick = PRESS_TICK, .ticks = WIPE_TICKS};
    struct cast expert = {index, seed, SKILL_EXPERT, CALM_TICK, .ticks = CAPTURE_FRAMES};
    struct cast novice = expert;
    novice.skill = SKILL_NOVICE;
    return index % 2 && find_busiest(&novice) > find_busiest(&expert) ? novice : expert;
}

void take_init(struct take *take, struct cast cast, struct panel_size size)
{
    *take = (struct take){.cast = cast, .size = size};
    char name[] = "flapcade", config[] = "--config=/dev/null";
    struct error error;
    if (!options_parse(&take->options, 2, (char *[]){name, config, NULL}, &error))
        abort();
    take->options.seed = cast.seed;
    take->options.game = cast.only_game;
    take->arcade = arcade_create(&take->options, ARCADE_OFFLINE);
    if (!take->arcade)
        exit(EXIT_FAILURE);
    take->media = arcade_media(take->arcade);
    sprites_decode_all(take->media->sprites, &(struct problems){0});
    if (cast.only_game || cast.index >= select_index())
        return;
    const struct game *game = games_at(cast.index / 2);
    const bool busy = cast.index % 2;
    take->play = exhibit_create(take->media, game, busy ? game->max_players : 1, cast.skill,
                                busy ? -1 : (int)(cast.seed % 1000), cast.seed);
}

void take_finish(struct take *take)
{
    play_destroy(take->play);
    arcade_destroy(take->arcade);
    options_finish(&take->options);
}

void take_tick(struct take *take)
{
    take->tick++;
    if (take->play) {
        exhibit_tick(take->play);
        return;
    }
    const bool turned = rotation_swaps_axes(take->size.rotation);
    const struct machine_status status = {
        .now = take->tick * TICK_NANOS,
        .has_picture = true,
        .width = turned ? take->size.height : take->size.width,
        .height = turned ? take->size.width : take->size.height,
        .styles = 1 << STYLE_STICK,
        .pads = 1,
    };
    const bool goes_on = take->cast.index > select_index();
    if (!take->cast.only_game)
        pad_set(&take->panel.pads[0], BUTTON_START,
                goes_on ? take->tick % PRESS_TICK == 0 : take->tick == PRESS_TICK);
    arcade_tick(take->arcade, &take->panel, &status);
    panel_next_tick(&take->panel);
}

void take_skip_to(struct take *take, int tick)
{
    while (take->tick < tick)
        take_tick(take);
}

void take_draw(struct take *take)
{
    const struct panel_size size = take->size;
    if (take->play)
        exhibit_draw(take->play, take->media, size.width, size.height, size.rotation);
    else
        arcade_draw(take->arcade, size.width, size.height, size.rotation, 1);
}

void take_record(struct capture *capture, struct cast cast, struct panel_size size)
{
    struct take take;
    take_init(&take, cast, size);
    capture_init(capture, rotation_swaps_axes(size.rotation));
    take_skip_to(&take, cast.first_tick);
    while (capture->count < cast.ticks) {
        take_tick(&take);
        take_draw(&take);
        capture_add(capture, renderer_frame(take.media->renderer));
    }
    take_finish(&take);
}
