// The default payouts, measured on each game's model of a novice. docs/tickets.md has the figures.
#include "cabinet/payout.h"
#include "games/list.h"
#include "tests/unit/support/test.h"

enum { PLAYS = 24 };

static double tickets_a_minute(struct level_cache *levels, const struct game *game)
{
    struct settings settings = settings_defaults();
    settings.tickets.enabled = settings.tickets.free_play = true;
    const bool picks_level = game->levels && game->levels->table_per_level;
    double tickets = 0, seconds = 0;
    for (int i = 0; i < PLAYS; i++) {
        struct session *session = session_create(
            levels, game,
            &(struct game_setup){.seed = 101 + i,
                                 .players = 1,
                                 .difficulty = DIFFICULTY_NORMAL,
                                 .lives = settings.game.lives,
                                 .level =
                                     picks_level ? i % level_cache_level_count(levels, game) : 0});
        session_add_bots(session, SKILL_NOVICE);
        while (!session->status.over)
            session_tick(session, NULL, &(struct cues){0});
        struct payout payouts[MAX_PLAYERS];
        payout_for_play(&settings, game,
                        &(struct play_result){.players = 1, .points = {session->status.scores[0]}},
                        0, payouts);
        tickets += payouts[0].tickets;
        seconds += session->ticks * TICK_SECONDS;
        session_destroy(session);
    }
    print_message("%s: %.0f s and %.0f tickets a play, %.1f a minute\n", game->name,
                  seconds / PLAYS, tickets / PLAYS, 60 * tickets / seconds);
    return 60 * tickets / seconds;
}

TEST(every_game_pays_the_novice_about_16_tickets_a_minute)
{
    struct theme *theme = theme_create(test_share(), "", &(struct problems){0});
    struct level_cache *levels = level_cache_create(theme);
    for (int i = 0; i < games_count(); i++)
        assert_float_equal(tickets_a_minute(levels, games_at(i)), 16, 3);
    level_cache_destroy(levels);
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(every_game_pays_the_novice_about_16_tickets_a_minute))
