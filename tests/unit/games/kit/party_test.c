#include "games/kit/party.h"

#include "tests/unit/support/test.h"

static struct party party_of(int players, int lives)
{
    return party_make(&(struct game_setup){.players = players, .lives = lives});
}

static void pass(struct party *party, int ticks)
{
    while (ticks-- > 0)
        party_tick(party, &(struct game_input){0});
}

static struct game_input touch(const struct party *party, struct finger first, struct finger second)
{
    const struct finger fingers[MAX_FINGERS] = {first, second};
    struct game_input input = {0};
    party_touch(party, NULL, fingers, NULL, &input);
    return input;
}

TEST(ready_lasts_five_seconds)
{
    struct party party = party_of(1, 3);
    pass(&party, 299);
    assert_false(party.started_at);
    pass(&party, 1);
    assert_true(party.started_at);
}

TEST(any_button_of_anyone_who_plays_starts)
{
    static const enum button BUTTONS[] = {BUTTON_START, BUTTON_A, BUTTON_B, BUTTON_UP};
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        struct party party = party_of(2, 3);
        party_tick(&party, &(struct game_input){.players[2].pad.pressed = BUTTONS[i]});
        assert_false(party.started_at);
        party_tick(&party, &(struct game_input){.players[1].pad.pressed = BUTTONS[i]});
        assert_int_equal(party.started_at, 2);
    }
}

TEST(a_player_respawns_after_one_and_a_half_seconds_and_is_safe_for_two)
{
    struct party party = party_of(1, 3);
    party_lose_life(&party, 0);
    pass(&party, 89);
    assert_false(party_is_alive(&party, 0));
    pass(&party, 1);
    assert_true(party_is_alive(&party, 0) && party_has_respawned(&party, 0));
    pass(&party, 119);
    assert_true(party.members[0].safe_ticks > 0 && !party_has_respawned(&party, 0));
    pass(&party, 1);
    assert_int_equal(party.members[0].safe_ticks, 0);
}

TEST(the_score_carries_on_but_a_medal_needs_one_life)
{
    struct party party = party_of(1, 3);
    for (int life = 0; life < 3; life++) {
        assert_false(party_status(&party, 10, 50).over);
        party_score(&party, 0, 9);
        party_lose_life(&party, 0);
        pass(&party, PARTY_RESPAWN_TICKS);
    }
    const struct game_status status = party_status(&party, 10, 50);
    assert_true(status.over);
    assert_int_equal(status.scores[0], 27);
    assert_int_equal(status.medals[0], MEDAL_NONE);
    assert_int_equal(party_status(&party, 9, 10).medals[0], MEDAL_SILVER);
    assert_int_equal(party_status(&party, 5, 9).medals[0], MEDAL_GOLD);
}

TEST(a_play_goes_on_until_its_last_player_is_out)
{
    struct party party = party_of(2, 1);
    for (int i = 0; i < 2; i++) {
        assert_false(party_status(&party, 1, 2).over);
        party_lose_life(&party, i);
        pass(&party, PARTY_RESPAWN_TICKS);
    }
    assert_true(party_status(&party, 1, 2).over);
}

TEST(a_lone_player_has_the_whole_screen_and_a_brief_tap_counts)
{
    const struct party party = party_of(1, 3);
    const struct finger brief = {{0.9f, 0.1f}, .pressed = true, .released = true};
    const struct pad pad = touch(&party, brief, (struct finger){0}).players[0].pad;
    assert_int_equal(pad.pressed, BUTTON_A);
    assert_int_equal(pad.held, 0);
}

TEST(two_by_touch_have_a_half_each_beside_players_with_buttons)
{
    const struct party party = party_make(&(struct game_setup){
        .players = 3, .lives = 1, .styles = {STYLE_STICK, STYLE_TOUCH, STYLE_TOUCH}});
    const struct game_input input = touch(&party, (struct finger){{0.49f, 0.5f}, .held = true},
                                          (struct finger){{0.51f, 0.5f}, .pressed = true});
    assert_false(input.players[0].pad.held || input.players[0].pad.pressed);
    assert_true(input.players[1].pad.held && !input.players[1].pad.pressed);
    assert_true(input.players[2].pad.pressed && !input.players[2].pad.held);
}

TEST(a_touch_is_nobodys_when_all_have_buttons)
{
    const struct party party = party_of(2, 3);
    assert_int_equal(party_player_at(&party, 0.2f), -1);
    assert_int_equal(party_player_at(&party, 0.8f), -1);
}

TEST(any_number_by_touch_have_equal_lanes_from_the_left)
{
    for (int players = 2; players <= MAX_PLAYERS; players++) {
        struct party party = party_of(players, 3);
        for (int i = 0; i < players; i++)
            party.members[i].style = STYLE_TOUCH;
        for (int i = 0; i < players; i++) {
            assert_int_equal(party_player_at(&party, (i + 0.01f) / players), i);
            assert_int_equal(party_player_at(&party, (i + 0.99f) / players), i);
        }
        assert_int_equal(party_player_at(&party, 1), players - 1);
    }
}

TEST(a_player_who_is_out_cheers_at_most_three_times_a_second_and_changes_nothing)
{
    struct party party = party_of(2, 1);
    pass(&party, PARTY_READY_TICKS);
    party_lose_life(&party, 1);
    pass(&party, PARTY_RESPAWN_TICKS);
    struct party quiet = party;
    int cheers = 0;
    for (int i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        party_tick(&party,
                   &(struct game_input){{{.pad.pressed = BUTTON_A}, {.pad.pressed = BUTTON_A}}});
        cheers += party.members[1].cheered_at[0] == party.tick;
    }
    pass(&quiet, 2 * TICKS_PER_SECOND);
    assert_in_range(cheers, 2, 6);
    assert_int_equal(party.members[0].cheered_at[0], 0);
    assert_int_equal(party_hash(&party), party_hash(&quiet));
}

TEST(a_tie_goes_to_more_lives_and_then_to_the_best_life)
{
    static const int LIVES[3][2] = {{5, 5}, {9, 1}, {10}};
    struct party party = party_of(3, 3);
    for (int life = 0; life < 2; life++) {
        for (int i = 0; i < COUNT_OF(LIVES); i++) {
            party_score(&party, i, LIVES[i][life]);
            if (LIVES[i][life])
                party_lose_life(&party, i);
        }
        pass(&party, PARTY_RESPAWN_TICKS);
    }
    const struct game_status status = party_status(&party, 10, 50);
    assert_true(status.tiebreaks[0] < status.tiebreaks[1] &&
                status.tiebreaks[1] < status.tiebreaks[2]);
}

RUN_TESTS(
    cmocka_unit_test(any_number_by_touch_have_equal_lanes_from_the_left),
    cmocka_unit_test(a_player_who_is_out_cheers_at_most_three_times_a_second_and_changes_nothing),
    cmocka_unit_test(a_tie_goes_to_more_lives_and_then_to_the_best_life),
    cmocka_unit_test(ready_lasts_five_seconds),
    cmocka_unit_test(any_button_of_anyone_who_plays_starts),
    cmocka_unit_test(a_player_respawns_after_one_and_a_half_seconds_and_is_safe_for_two),
    cmocka_unit_test(the_score_carries_on_but_a_medal_needs_one_life),
    cmocka_unit_test(a_play_goes_on_until_its_last_player_is_out),
    cmocka_unit_test(a_lone_player_has_the_whole_screen_and_a_brief_tap_counts),
    cmocka_unit_test(two_by_touch_have_a_half_each_beside_players_with_buttons),
    cmocka_unit_test(a_touch_is_nobodys_when_all_have_buttons))
