// What must hold for any game in the list.
#include <stdlib.h>
#include <string.h>

#include "app/assets.h"
#include "games/list.h"
#include "games/session.h"
#include "gfx/draw.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { LONGEST_PLAY_TICKS = 15 * 60 * TICKS_PER_SECOND };

static struct assets open_assets(void)
{
    struct assets assets;
    struct problems problems = {0};
    assert_true(assets_init(&assets, test_share(), "", NULL, &problems));
    assert_int_equal(problems.count + level_cache_load_all(assets.level_cache)->count, 0);
    return assets;
}

static struct session *start_session(const struct assets *assets, const struct game *game, int seed)
{
    struct game_setup setup = {
        .seed = (uint64_t)seed,
        .players = seed % 2 ? game->max_players : 1,
        .difficulty = seed % DIFFICULTY_COUNT,
        .lives = 1 + seed % 3,
        .level = seed % level_cache_level_count(assets->level_cache, game),
    };
    for (int i = 0; i < setup.players; i++)
        setup.styles[i] = (seed + i) % STYLE_COUNT;
    return session_create(assets->level_cache, game, &setup);
}

// Sends random input for ten seconds, and then none until the game ends.
static void play_randomly(const struct assets *assets, struct session *session)
{
    struct rng rng = rng_seeded(session->setup.seed, 9);
    const struct view screen = view_of_screen(NULL, 800, 480);
    struct input_frame frame = {0};
    while (!session->status.over) {
        input_frame_clear_edges(&frame);
        if (session->ticks < 10 * TICKS_PER_SECOND)
            crowd_fidget(&rng, &frame, 0.3f);
        else
            crowd_leave(&frame);
        struct game_input input = {0};
        for (int i = 0; i < session->setup.players; i++)
            input.players[i].pad = frame.pads[i];
        session->game->touch(session->state, &screen, frame.fingers, &session->input, &input);
        struct cues cues = {0};
        session_tick(session, &input, &cues);
        mixer_submit(assets->mixer, &cues);
        assert_true(session->ticks < LONGEST_PLAY_TICKS);
    }
}

TEST(any_play_ends_and_its_replay_repeats_it)
{
    struct assets assets = open_assets();
    for (int i = 0; i < games_count() * 3; i++) {
        const struct game *game = games_at(i / 3);
        struct session *session = start_session(&assets, game, i);
        play_randomly(&assets, session);

        struct session *again = test_replay(assets.level_cache, session);
        assert_false(again->desynced);
        assert_int_equal(again->ticks, session->ticks);
        assert_int_equal(game->hash(again->state), game->hash(session->state));
        assert_memory_equal(again->status.scores, session->status.scores,
                            sizeof session->status.scores);
        session_destroy(again);
        session_destroy(session);
    }
    assert_int_equal(mixer_unknown_names(assets.mixer), 0);
    assets_finish(&assets);
}

static void expect_refusal(const struct assets *assets, const struct replay *replay,
                           const char *cause)
{
    size_t size;
    struct error error;
    uint8_t *bytes = replay_encode(replay, &size);
    assert_null(session_create_replay(assets->level_cache, bytes, size, &error));
    assert_contains(error.message, cause);
    free(bytes);
}

TEST(a_replay_that_is_damaged_or_from_other_rules_is_refused)
{
    struct assets assets = open_assets();
    struct session *session = start_session(&assets, games_find("sling"), 0);
    session_add_bots(session, SKILL_EXPERT);
    for (int i = 0; i < 200; i++)
        session_tick(session, NULL, &(struct cues){0});

    size_t size;
    struct error error;
    uint8_t *bytes = replay_encode(&session->replay, &size);
    for (size_t at = 0; at < size; at++) {
        assert_null(session_create_replay(assets.level_cache, bytes, at, &error));
        bytes[at] ^= 0x10;
        assert_null(session_create_replay(assets.level_cache, bytes, size, &error));
        bytes[at] ^= 0x10;
    }
    free(bytes);

    struct replay changed = session->replay;
    changed.header.level_hash++;
    expect_refusal(&assets, &changed, "has changed since it was recorded");
    TEXT_COPY(changed.header.level, "elsewhere");
    expect_refusal(&assets, &changed, "the map \"elsewhere\", which is not here");
    changed.header.rules_version++;
    expect_refusal(&assets, &changed, "of sling's rules");
    session_destroy(session);
    assets_finish(&assets);
}

TEST(a_replay_notices_a_desync)
{
    struct assets assets = open_assets();
    struct session *session = start_session(&assets, games_find("flap"), 2);
    play_randomly(&assets, session);
    session->replay.header.setup.seed++;
    struct session *again = test_replay(assets.level_cache, session);
    assert_true(again->desynced);
    session_destroy(again);
    session_destroy(session);
    assets_finish(&assets);
}

static void draw_everything(const struct game *game, struct stage stage)
{
    static const char *const sprites[] = {"logo", "medal-silver", "medal-gold"};
    for (int i = 0; i < COUNT_OF(sprites); i++)
        assert_true(
            draw_sprite_size(&stage.view, text_format("%s/%s", game->name, sprites[i]).chars).x >
            0);
    for (int second = 0; second < HOW_TO_SECONDS; second++) {
        stage.seconds = second + 0.5f;
        game->draw_backdrop(&stage);
        game->draw_title(&stage);
        for (enum control_style style = 0; style < STYLE_COUNT; style++)
            game->draw_how_to(&stage, style);
    }
}

TEST(every_pack_has_all_that_is_drawn_from_it)
{
    struct assets assets = open_assets();
    for (int i = 0; i < games_count() * 2; i++) {
        const struct game *game = games_at(i / 2);
        const int width = i % 2 ? 180 : 420, height = i % 2 ? 320 : 180;
        struct stage stage = {.theme = assets.theme, .blend = 0.5f, .hud = true};
        stage.view = renderer_begin(assets.renderer, width, height, ROTATION_0);
        draw_everything(game, stage);

        struct session *session = start_session(&assets, game, i);
        session_add_bots(session, SKILL_NOVICE);
        while (!session->status.over && session->ticks < 40 * TICKS_PER_SECOND) {
            session_tick(session, NULL, &(struct cues){0});
            if (session->ticks % 97 == 0) {
                stage.view = renderer_begin(assets.renderer, width, height, ROTATION_0);
                game->draw(session->state, &stage);
            }
        }
        session_destroy(session);
    }
    assert_int_equal(renderer_missing_sprites(assets.renderer), 0);
    assets_finish(&assets);
}

RUN_TESTS(cmocka_unit_test(any_play_ends_and_its_replay_repeats_it),
          cmocka_unit_test(a_replay_that_is_damaged_or_from_other_rules_is_refused),
          cmocka_unit_test(a_replay_notices_a_desync),
          cmocka_unit_test(every_pack_has_all_that_is_drawn_from_it))
