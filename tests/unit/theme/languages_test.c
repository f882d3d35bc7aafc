// Our translations, and how a language meets themes, levels and dates.
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "app/theme_words.h"
#include "cabinet/dates.h"
#include "cabinet/live_settings.h"
#include "games/list.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"
#include "types/language.h"

static const char *const CODES[] = {LANGUAGE_CODES};

static bool names_a_language(const char *word)
{
    for (int language = 0; language < LANGUAGE_COUNT; language++)
        if (text_equal(word, text_format("service/choice-%s", CODES[language]).chars))
            return true;
    return false;
}

TEST(no_translation_lacks_a_word_or_a_letter)
{
    struct problems problems = {0};
    struct theme *theme = theme_create(test_share(), "", &problems);
    theme_words_add_settings(theme);
    struct level_cache *level_cache = level_cache_create(theme);
    const struct name_table *names = theme_word_names(theme);
    for (int language = LANGUAGE_ENGLISH + 1; language < LANGUAGE_COUNT; language++) {
        for (int i = 0; i < names->count; i++) {
            const char *name = names->by_index[i];
            theme_set_language(theme, LANGUAGE_ENGLISH, &problems);
            const char *english = theme_word(theme, name);
            theme_set_language(theme, language, &problems);
            if (theme_word(theme, name) == english && !names_a_language(name))
                problems_add(&problems, "languages/%s.ini lacks %s", CODES[language], name);
        }
        // With no installed font to fall back on.
        theme_words_check_letters(theme, level_cache, NULL, &problems);
    }
    level_cache_destroy(level_cache);
    theme_destroy(theme);
    assert_int_equal(problems.count, 0);
}

TEST(a_translation_is_read_once_and_not_before_it_is_asked_for)
{
    enum { GERMAN = LANGUAGE_ENGLISH + 1, FRENCH };
    struct problems problems = {0};
    test_file("ours/kit/colours.ini", "ink = #000000\n");
    test_file("ours/kit/words.ini", "best = BEST\n");
    struct theme *theme = theme_create(test_path("ours").chars, "", &problems);
    for (int language = GERMAN; language < LANGUAGE_COUNT; language++)
        test_file(text_format("ours/languages/%s.ini", CODES[language]).chars,
                  text_format("[kit]\nbest = %s\n", CODES[language]).chars);
    theme_set_language(theme, GERMAN, &problems);
    const char *german = theme_word(theme, "kit/best");
    assert_string_equal(german, "de");

    assert_int_equal(unlink(test_path("ours/languages/de.ini").chars), 0);
    test_file("ours/languages/fr.ini", "[kit]\nbest = later\n");
    theme_set_language(theme, FRENCH, &problems);
    assert_string_equal(theme_word(theme, "kit/best"), "later");
    theme_set_language(theme, GERMAN, &problems);
    assert_ptr_equal(theme_word(theme, "kit/best"), german);
    assert_int_equal(problems.count, 0);
    theme_destroy(theme);
}

static const char *first_track(const struct test_cabinet *cab)
{
    return level_cache_level(cab->app->assets.level_cache, games_find("race"), 0).title;
}

TEST(a_language_chosen_in_the_menu_shows_at_once_and_after_a_restart)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", test_path("chosen").chars);
    test_cabinet_run(cab, 2);
    assert_string_not_equal(first_track(cab), "RAKETENRING");
    live_settings_set(cab->cabinet, SETTING(cabinet.language), "de");
    test_cabinet_run(cab, 1);
    assert_string_equal(first_track(cab), "RAKETENRING");
    test_cabinet_restart(cab, false);
    test_cabinet_run(cab, 2);
    assert_string_equal(first_track(cab), "RAKETENRING");
    test_cabinet_destroy(cab);
}

TEST(the_theme_deutsch_is_german)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "theme.dir=deutsch", "");
    assert_string_equal(first_track(cab), "RAKETENRING");
    test_cabinet_destroy(cab);
}

TEST(an_owners_words_stay_in_any_language)
{
    test_file("own/words.ini", "[race]\ntagline = WIN A BICYCLE\n");
    const struct text settings =
        text_format("cabinet.language=de theme.dir=%s", test_path("own").chars);
    struct test_cabinet *cab = test_cabinet_create(NULL, settings.chars, "");
    assert_string_equal(theme_word(cab->app->assets.theme, "race/tagline"), "WIN A BICYCLE");
    assert_string_equal(first_track(cab), "RAKETENRING");
    test_cabinet_destroy(cab);
}

TEST(dates_are_written_as_the_language_expects)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", "");
    setenv("TZ", "CET-1", true);
    tzset();
    struct theme *theme = cab->app->assets.theme;
    const int64_t after_midnight = 1801438200; // 2027-01-31 23:30 UTC
    assert_string_equal(dates_moment(theme, after_midnight).chars, "2027-02-01 00:30");
    assert_string_equal(dates_moment(theme, 0).chars, theme_word(theme, "service/undated"));
    theme_set_language(theme, LANGUAGE_ENGLISH + 1, &(struct problems){0});
    assert_string_equal(dates_moment(theme, after_midnight).chars, "01.02.2027 00:30");
    assert_string_equal(dates_day(theme, 20270309).chars, "09.03.2027");
    test_cabinet_destroy(cab);
}

TEST(a_date_may_name_a_part_twice)
{
    test_file("twice/cabinet/words.ini", "date = {day}/{month} ({year}-{month})\n");
    struct theme *theme =
        theme_create(test_share(), test_path("twice").chars, &(struct problems){0});
    assert_string_equal(dates_day(theme, 20270309).chars, "09/03 (2027-03)");
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(a_translation_is_read_once_and_not_before_it_is_asked_for),
          cmocka_unit_test(a_date_may_name_a_part_twice),
          cmocka_unit_test(no_translation_lacks_a_word_or_a_letter),
          cmocka_unit_test(a_language_chosen_in_the_menu_shows_at_once_and_after_a_restart),
          cmocka_unit_test(the_theme_deutsch_is_german),
          cmocka_unit_test(an_owners_words_stay_in_any_language),
          cmocka_unit_test(dates_are_written_as_the_language_expects))
