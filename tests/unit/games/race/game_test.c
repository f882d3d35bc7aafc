// Race through its table of functions, as the cabinet uses it.
#include "games/race/ghost.h"
#include "games/race/view/view.h"
#include "tests/unit/support/race_tracks.h"

// A race on a touchscreen.
struct touch_race {
    struct race_state *game;
    struct view screen;
    struct input_frame input;
    struct game_input before;
};

static struct touch_race touch_race_create(int players, int width, int height)
{
    struct game_setup setup = test_race_setup(TRACK_MEADOW, STYLE_TOUCH);
    setup.players = players;
    return (struct touch_race){.game = race_game.create(&setup, test_race_levels()),
                               .screen = view_of_screen(NULL, width, height)};
}

static vec2 button_place(const struct touch_race *fixture, int player, int index)
{
    const struct view pane = race_pane(&fixture->screen, player, fixture->game->race.setup.players);
    const vec2 at = view_convert(&pane, race_button(&pane, index).centre, &fixture->screen);
    return vec(at.x / fixture->screen.bounds.width, at.y / fixture->screen.bounds.height);
}

// Ticks once, and returns the first player's controls.
static struct rover_controls touch(struct touch_race *fixture, int finger, vec2 at, bool down)
{
    struct game_input input = {0};
    finger_set(&fixture->input.fingers[finger], at, down);
    race_game.touch(fixture->game, &fixture->screen, fixture->input.fingers, &fixture->before,
                    &input);
    race_game.tick(fixture->game, &input, &(struct cues){0});
    input_frame_clear_edges(&fixture->input);
    fixture->before = input;
    return fixture->game->race.racers[0].controls;
}

enum { LEFT, RIGHT, BRAKE, THROTTLE };

TEST(two_fingers_steer_and_drive_whatever_a_palm_rests_on)
{
    struct touch_race fixture = touch_race_create(1, 1920, 1080);
    touch(&fixture, 0, vec(0.5f, 0.6f), true);
    touch(&fixture, 1, button_place(&fixture, 0, LEFT), true);
    assert_true(touch(&fixture, 2, button_place(&fixture, 0, BRAKE), true).brake);
    touch(&fixture, 3, button_place(&fixture, 0, THROTTLE), true);
    struct rover_controls controls = touch(&fixture, 4, button_place(&fixture, 0, RIGHT), true);
    assert_true(controls.throttle && !controls.brake);
    assert_float_equal(controls.steer, 1, 0);
    controls = touch(&fixture, 4, button_place(&fixture, 0, LEFT), true);
    assert_float_equal(controls.steer, -1, 0);
    race_game.destroy(fixture.game);
}

TEST(each_player_of_a_split_screen_has_buttons_of_their_own)
{
    static const int SIZES[][2] = {
        {1920, 1080}, {720, 1280}, {800, 480}, {2520, 1080}, {1024, 768}};
    for (int size = 0; size < COUNT_OF(SIZES); size++) {
        struct touch_race fixture = touch_race_create(2, SIZES[size][0], SIZES[size][1]);
        for (int i = 0; i < 2 * RACE_BUTTONS; i++) {
            const int player = i / RACE_BUTTONS, index = i % RACE_BUTTONS;
            touch(&fixture, 0, button_place(&fixture, player, index), true);
            assert_int_equal(fixture.before.players[player].pad.held,
                             race_button(&fixture.screen, index).button);
            assert_int_equal(fixture.before.players[1 - player].pad.held, 0);
        }
        race_game.destroy(fixture.game);
    }
}

TEST(an_analogue_stick_steers_by_degrees)
{
    struct touch_race fixture = touch_race_create(1, 800, 480);
    float last = 0;
    for (int x = 7; x <= STICK_MAX; x += 20) {
        race_tick(&fixture.game->race, &(struct game_input){.players[0].pad.x = (int8_t)x});
        const float steer = fixture.game->race.racers[0].controls.steer;
        assert_true(steer > last);
        last = steer;
    }
    assert_float_equal(last, 1, 0.001);
    race_game.destroy(fixture.game);
}

enum { PATH_TICKS = 120 * TICKS_PER_SECOND };

// Plays to the end with two bots, noting their places on each tick.
static struct race_state *play_out(uint64_t *hash, vec2 paths[2][PATH_TICKS])
{
    struct game_setup setup = test_race_setup(TRACK_DOCK, STYLE_STICK);
    setup.players = 2;
    struct race_state *game = race_game.create(&setup, test_race_levels());
    struct race_bot bots[2];
    race_bot_init(&bots[0], SKILL_EXPERT, 1);
    race_bot_init(&bots[1], SKILL_NOVICE, 2);
    while (!race_game.status(game).over) {
        struct game_input input = {0};
        for (int i = 0; i < 2; i++)
            input.players[i] = race_game.bot.play(&bots[i], game, i);
        race_game.tick(game, &input, &(struct cues){0});
        *hash = *hash * 31 + race_game.hash(game);
        for (int i = 0; i < 2; i++)
            paths[i][game->race.clock] = game->race.racers[i].rover.motion.at;
    }
    return game;
}

// Returns how far a ghost strays from the path, if its lap began at that tick.
static float ghost_error(const struct record *lap, const vec2 *path, int start)
{
    float error = 0;
    struct motion motion;
    for (int tick = 0; ghost_motion(lap, test_track(TRACK_DOCK), tick, &motion); tick++)
        error = fmaxf(error, vec_distance(motion.at, path[start + tick]));
    return error;
}

TEST(a_race_repeats_exactly_and_leaves_a_record_whose_ghost_drives_the_lap)
{
    static vec2 paths[2][PATH_TICKS];
    static struct record out[RECORDS_PER_PLAY];
    uint64_t hashes[2] = {0};
    race_game.destroy(play_out(&hashes[0], paths));
    struct race_state *game = play_out(&hashes[1], paths);
    assert_true(hashes[0] == hashes[1]);

    assert_int_equal(race_game.new_records(game, (struct records){0}, out), 1);
    assert_string_equal(out[0].name, "race/4-dock/normal");
    // The novice may have the luck of the power-ups.
    const int faster = game->race.racers[1].best_lap < game->race.racers[0].best_lap;
    const vec2 *path = paths[faster];
    assert_int_equal(out[0].value, game->race.racers[faster].best_lap);
    float least = INFINITY;
    for (int start = 0; start + out[0].value < game->race.clock; start++)
        if (vec_distance(path[start], game->race.track->line.waypoints[0].at) < 200)
            least = fminf(least, ghost_error(&out[0], path, start));
    assert_true(least < 6);

    struct record old = out[0];
    assert_int_equal(race_game.new_records(game, (struct records){&old, 1}, out), 0);
    assert_null(ghost_find((struct records){&old, 1}, game->level, DIFFICULTY_HARD));
    game->level.hash++;
    assert_int_equal(race_game.new_records(game, (struct records){&old, 1}, out), 1);
    race_game.destroy(game);
}

TEST(a_lap_of_ten_minutes_still_fits_a_record)
{
    const struct track *track = test_track(TRACK_MEADOW);
    struct record lap;
    ghost_begin(&lap, (struct level_info){.name = "long"}, DIFFICULTY_EASY);
    for (int tick = 0; tick < 600 * TICKS_PER_SECOND; tick++)
        ghost_add(&lap, track, tick, (struct motion){.at = {tick, -500}, .angle = -1});
    assert_true(lap.size <= RECORD_DATA_MAX);
    struct motion motion;
    assert_true(ghost_motion(&lap, track, 35000.5f, &motion));
    assert_float_equal(vec_distance(motion.at, vec(35000.5f, -500)), 0, 0.1);
    assert_float_equal(angle_wrap(motion.angle), -1, 0.02);
}

TEST(the_engine_note_follows_the_speed)
{
    struct touch_race fixture = touch_race_create(1, 800, 480);
    struct cues idle = {0}, quick = {0};
    for (int tick = 0; tick < RACE_COUNTDOWN_TICKS; tick++)
        race_game.tick(fixture.game, &fixture.before, &idle);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++)
        race_game.tick(fixture.game, &(struct game_input){.players[0].pad.held = BUTTON_A}, &quick);
    assert_string_equal(quick.loops[0].name, "race/engine");
    assert_true(quick.loops[0].pitch > 2 * idle.loops[0].pitch);
    race_game.destroy(fixture.game);
}

RUN_TESTS(cmocka_unit_test(two_fingers_steer_and_drive_whatever_a_palm_rests_on),
          cmocka_unit_test(each_player_of_a_split_screen_has_buttons_of_their_own),
          cmocka_unit_test(an_analogue_stick_steers_by_degrees),
          cmocka_unit_test(a_race_repeats_exactly_and_leaves_a_record_whose_ghost_drives_the_lap),
          cmocka_unit_test(a_lap_of_ten_minutes_still_fits_a_record),
          cmocka_unit_test(the_engine_note_follows_the_speed))
