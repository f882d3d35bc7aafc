// The power goes at each change to the disk in a migration, and at every few in other work.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/store/folder_image.h"

#define RELEASED "tests/unit/release/0.1.0/state"

// Runs `work` in a process that loses its power at that step. Returns false if it finished first.
static bool cut_at(int step, struct store_fixture *fixture, void (*work)(struct store_fixture *))
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        fake_disk.cut_in = step;
        work(fixture);
        fixture_stop(fixture);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) &&
                (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == FAKE_DISK_CUT));
    return WEXITSTATUS(status) == FAKE_DISK_CUT;
}

// A claim code is random until its first commit, so it is left out.
static char *without_codes(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        const size_t length = strcspn(from, "\n") + 1;
        const bool has_code =
            length > CLAIM_CODE_SIZE && from[length - 6] == '-' && from[length - 11] == ',';
        const size_t kept = length - 1 - (has_code ? CLAIM_CODE_SIZE - 1 : 0);
        memmove(to, from, kept);
        to[kept] = '\n';
        to += kept + 1;
        from += length;
    }
    *to = '\0';
    return text;
}

static void expect_same_after_each_cut(const struct folder_image *image,
                                       struct store_fixture *fixture, int stride, int most_faults)
{
    folder_image_put(image, fixture->folder.chars);
    char *before = without_codes(fixture_everything(fixture));
    int step = 1;
    for (; cut_at(step, fixture, fixture_restart); step += stride) {
        for (int started = 0; started < 2; started++) {
            if (started)
                fixture_restart(fixture);
            char *after = without_codes(fixture_everything(fixture));
            assert_string_equal(after, before);
            free(after);
        }
        assert_int_equal(fixture_condition(fixture), DISK_WELL);
        assert_int_equal(ledger_books(fixture->ledger)->restored, RESTORED_NEVER);
        assert_in_range(fixture_counter(fixture, "faults_database"), 0, most_faults);
        fixture_stop(fixture);
        folder_image_put(image, fixture->folder.chars);
    }
    print_message("%d cuts\n", (step - 1) / stride);
    assert_true(step > 20);
    free(before);
}

TEST(the_first_release_opens_whole_after_a_cut_at_any_moment_of_its_migration)
{
    struct store_fixture fixture = fixture_prepare();
    struct folder_image image = folder_image_take(RELEASED);
    folder_image_put(&image, fixture.folder.chars);
    char *all = fixture_everything(&fixture);
    assert_contains(all, "\nflap,2,ABI,3,");
    assert_contains(all, "\ncredits_left,3,3\n");
    assert_contains(all, "\nmenu:audio.volume=55\n");
    free(all);
    expect_same_after_each_cut(&image, &fixture, 1, 0);
    assert_int_equal(fixture_count_files(&fixture, "replays/*"), 6);
    folder_image_finish(&image);
}

TEST(a_first_start_can_be_cut_short)
{
    struct store_fixture fixture = fixture_prepare();
    expect_same_after_each_cut(&(struct folder_image){0}, &fixture, 4, 0);
}

TEST(a_recovery_can_be_cut_short)
{
    struct store_fixture fixture = fixture_open();
    fixture_play(&fixture, 5);
    fixture_coins(&fixture, 2);
    fixture_play(&fixture, 9);
    fixture_stop(&fixture);
    assert_int_equal(truncate(fixture_path(&fixture, "flapcade.db").chars, 5000), 0);
    struct folder_image image = folder_image_take(fixture.folder.chars);
    expect_same_after_each_cut(&image, &fixture, 3, 1);
    folder_image_finish(&image);
}

static struct shown_so_far {
    int coins, plays;
} * shown; // shared with the process that is cut

static void take_coins_play_and_collect(struct store_fixture *fixture)
{
    fixture_restart(fixture);
    fixture_coins(fixture, 2);
    fixture_sync(fixture);
    shown->coins += fixture_announced(fixture);
    ledger_start_play(fixture->ledger, "flap", 1, true);
    fixture_sync(fixture);
    fixture_end(fixture, 7);
    ledger_collect(fixture->ledger);
    for (const struct ledger_entry *entry; (entry = ledger_next_entry(fixture->ledger));)
        store_take(fixture->store, entry);
    const struct receipt receipt = store_save(fixture->store, fixture->calendar);
    ledger_receive(fixture->ledger, &receipt);
    shown->plays += ledger_is_settled(fixture->ledger);
    fixture_sync(fixture);
}

TEST(a_cut_in_play_or_in_a_backup_loses_nothing_shown_even_with_the_database_gone)
{
    shown = mmap(NULL, sizeof *shown, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct store_fixture fixture = fixture_open();
    fixture_stop(&fixture);
    struct folder_image image = folder_image_take(fixture.folder.chars);
    // Most steps are a page's write, so every third is enough.
    for (int step = 1; cut_at(step, &fixture, take_coins_play_and_collect); step += 3) {
        if (step % 2)
            unlink(fixture_path(&fixture, "flapcade.db").chars);
        fixture_restart(&fixture);
        const int scores = ledger_table(fixture.ledger, &flap_key, SPAN_ALL_TIME).count;
        assert_in_range(fixture_counter(&fixture, "coins"), shown->coins, 2);
        assert_in_range(scores, shown->plays, 1);
        assert_int_equal(fixture_credits(&fixture) + scores, fixture_counter(&fixture, "coins"));
        assert_int_equal(fixture_counter(&fixture, "faults_database"), step % 2);
        assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_NEVER);
        fixture_stop(&fixture);
        folder_image_put(&image, fixture.folder.chars);
        *shown = (struct shown_so_far){0};
    }
    assert_true(shown->coins == 2 && shown->plays == 1);
    folder_image_finish(&image);
}

RUN_TESTS(
    cmocka_unit_test(the_first_release_opens_whole_after_a_cut_at_any_moment_of_its_migration),
    cmocka_unit_test(a_first_start_can_be_cut_short), cmocka_unit_test(a_recovery_can_be_cut_short),
    cmocka_unit_test(a_cut_in_play_or_in_a_backup_loses_nothing_shown_even_with_the_database_gone))
