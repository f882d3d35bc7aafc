#include "cabinet/cup/cup.h"

#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"

enum { LIVES = 3, FINAL_FACTOR = 2 };

static const int PLACE_POINTS[MAX_PLAYERS] = {10, 8, 6, 5, 4, 3, 2, 1};

static int seats_in(const struct cabinet *cabinet, const struct game *game)
{
    return roster_cabinet_has_touch(cabinet) ? game->max_touch_players : game->max_players;
}

int cup_capacity(const struct cabinet *cabinet)
{
    const struct enabled_games enabled = enabled_games_list(cabinet);
    int most = 0;
    for (int i = 0; i < enabled.count; i++)
        most = MAX(most, seats_in(cabinet, enabled.games[i]));
    return cabinet->settings.game.cup && !credits_are_needed(cabinet) && most >= CUP_FEWEST_ENTRANTS
               ? most
               : 0;
}

void cup_start(struct cup *cup, struct cabinet *cabinet)
{
    struct rng *rng = &cabinet->play_seeds;
    const struct enabled_games enabled = enabled_games_list(cabinet);
    const struct game *shuffled[MAX_GAMES] = {0};
    int count = 0;
    for (int i = 0; i < enabled.count; i++) {
        if (seats_in(cabinet, enabled.games[i]) < cup->entrants)
            continue;
        const int place = rng_int(rng, 0, count);
        shuffled[count++] = shuffled[place];
        shuffled[place] = enabled.games[i];
    }
    assert(count > 0);
    for (int i = 0; i < cup->rounds; i++) {
        const struct game *game = shuffled[i % count];
        const int levels = level_cache_level_count(cabinet->parts.level_cache, game);
        cup->schedule[i] = (struct cup_round){.game = game, .level = rng_int(rng, 0, levels - 1)};
        cup->schedule[i].seed = rng_next(rng);
    }
    cup->roster = cabinet->roster;
    cup->round = cup->first = 0;
}

int cup_seat_of(const struct cup *cup, int entrant)
{
    return roster_seat_of(&cup->roster, entrant % roster_count(&cup->roster));
}

// Players who share one go of a game would not have the same chances, so each has a heat alone.
int cup_heat_size(const struct cup *cup)
{
    return cup->schedule[cup->round].game->takes_turns
               ? 1
               : MIN(roster_count(&cup->roster), cup->entrants - cup->first);
}

void cup_begin_heat(struct cup *cup, struct cabinet *cabinet)
{
    cabinet->roster = (struct roster){0};
    for (int i = 0; i < cup_heat_size(cup); i++) {
        const int seat = cup_seat_of(cup, cup->first + i);
        cabinet->roster.seats[seat] = cup->roster.seats[seat];
    }
    cup->in_heat = true;
}

void cup_adapt_setup(const struct cup *cup, struct game_setup *setup)
{
    setup->seed = cup->schedule[cup->round].seed;
    setup->level = cup->schedule[cup->round].level;
    setup->lives = LIVES;
    setup->short_form = true;
    setup->time_limit = 0;
}

int cup_score_to_beat(const struct cup *cup)
{
    int best = 0;
    for (int i = 0; i < cup->first; i++)
        best = MAX(best, cup->schedule[cup->round].scores[i]);
    return best;
}

void cup_end_heat(struct cup *cup, const struct game_status *status)
{
    struct cup_round *round = &cup->schedule[cup->round];
    const int size = cup_heat_size(cup);
    for (int i = 0; i < size; i++) {
        round->scores[cup->first + i] = status->scores[i];
        round->tiebreaks[cup->first + i] = status->tiebreaks[i];
    }
    cup->first = (cup->first + size) % cup->entrants;
    cup->round += cup->first == 0;
}

struct placing cup_round_placing(const struct cup *cup, int round)
{
    return placing_make(cup->entrants, cup->schedule[round].scores, cup->schedule[round].tiebreaks);
}

int cup_round_points(const struct cup *cup, int round, int entrant)
{
    if (cup->schedule[round].scores[entrant] <= 0)
        return 0;
    return PLACE_POINTS[cup_round_placing(cup, round).places[entrant] - 1] *
           (round == cup->rounds - 1 ? FINAL_FACTOR : 1);
}

int cup_points(const struct cup *cup, int entrant)
{
    int points = 0;
    for (int round = 0; round < cup->round; round++)
        points += cup_round_points(cup, round, entrant);
    return points;
}

struct placing cup_standings(const struct cup *cup)
{
    int points[MAX_PLAYERS] = {0}, tiebreaks[MAX_PLAYERS] = {0};
    for (int i = 0; i < cup->entrants; i++) {
        int wins = 0, place = 0;
        for (int round = 0; round < cup->round; round++) {
            place = cup_round_placing(cup, round).places[i];
            wins += place == 1;
        }
        points[i] = cup_points(cup, i);
        tiebreaks[i] = wins * MAX_PLAYERS - place;
    }
    return placing_make(cup->entrants, points, tiebreaks);
}

const char *cup_name(const struct cup *cup, const struct theme *theme, int entrant)
{
    return *cup->names[entrant].letters
               ? cup->names[entrant].letters
               : theme_word(theme, text_format("cup/character-%d", entrant + 1).chars);
}

struct text cup_round_title(const struct cup *cup, const struct theme *theme, int round)
{
    if (round == cup->rounds - 1)
        return text_format("%s", theme_word(theme, "cup/final"));
    return text_fill(theme_word(theme, "cup/round"), text_format("%d", round + 1).chars,
                     text_format("%d", cup->rounds).chars);
}
