#include "theme/theme.h"

#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rng.h"
#include "tests/unit/support/test.h"

static struct problems problems;

// Returns our theme under an owner's that has just this one file.
static struct theme *with_file(const char *name, const char *content)
{
    static int count;
    const struct text folder = text_format("theme-%d", count++);
    test_file(text_format("%s/%s", folder.chars, name).chars, content);
    problems = (struct problems){0};
    return theme_create(test_share(), test_path(folder.chars).chars, &problems);
}

static bool uses(const struct theme *theme, enum theme_kind kind, const char *name)
{
    const struct theme_files files = theme_files(theme, kind);
    for (int i = 0; i < files.count; i++)
        if (text_equal(files.items[i].name, name) && strstr(files.items[i].path, "/theme-"))
            return true;
    return false;
}

TEST(words_are_read_as_people_write_them)
{
    static const struct {
        const char *file, *content, *word;
    } cases[] = {
        {"flap/words.ini", "\xef\xbb\xbfTitle=Flügel\r\n", "Flügel"},
        {"FLAP/Words.INI", "title = A ; a note", "A"},
        {"flap/words.ini", "[words]\ntitle = A", "A"},
        {"hop/words.ini", "[Flap]\ntitle = A", "A"},
        {"words.ini", "[hop]\ntitle = B\n[flap]\ntitle = A", "A"},
        {"words.ini", "flap/title = A", "A"},
        {"flap/words.ini", "title = WE ARE #1", "WE ARE #1"},
        {"flap/words.ini", "title = \" A ; B\" #1", " A ; B"},
        {"flap/words.ini", "title = A # a note", "A"},
        {"flap/words.ini", "title\u00a0=\u00a0X\u00a0Y", "X Y"},
        {"flap/words.ini", "title =", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct theme *theme = with_file(cases[i].file, cases[i].content);
        assert_int_equal(problems.count, 0);
        assert_string_equal(theme_word(theme, "flap/title"), cases[i].word);
        theme_destroy(theme);
    }
    struct theme *theme = with_file("kit/words.ini", "best = #{1}");
    assert_string_equal(theme_word(theme, "kit/best"), "#{1}");
    theme_destroy(theme);
}

TEST(the_first_releases_words_that_are_no_longer_shown_are_no_mistake)
{
    theme_destroy(with_file("service/words.ini", "delete-help = A\nin-the-file = B\n"
                                                 "section-flap = C\nsection-theme = D\n"));
    assert_int_equal(problems.count, 0);
}

TEST(colours_are_read_as_in_css)
{
    struct theme *theme =
        with_file("kit/colors.ini", "ink = #f80\npaper = #f808\ngold = 12AB56\nred = #12345678");
    assert_int_equal(problems.count, 0);
    assert_int_equal(theme_colour(theme, "kit/ink"), 0xffff8800);
    assert_int_equal(theme_colour(theme, "kit/paper"), 0x88ff8800);
    assert_int_equal(theme_colour(theme, "kit/gold"), 0xff12ab56);
    assert_int_equal(theme_colour(theme, "kit/red"), 0x78123456);
    theme_destroy(theme);
}

TEST(each_mistake_is_named_and_ours_stays)
{
    static const struct {
        const char *file, *content, *message;
    } cases[] = {
        {"kit/words.ini", "\nbets = {1}",
         ":2: there is no word \"kit/bets\"; did you mean kit/best?"},
        {"flap/words.ini", "get-ready = GO", "did you mean kit/get-ready?"},
        {"words.ini", "best = {1}", "under no pack's heading; did you mean kit/best?"},
        {"kit/words.ini", "best = TOP", "best: it lacks {1}; ours is \"BEST {1}\""},
        {"kit/words.ini", "best = {1} {2}", "nothing fills in {2}"},
        {"kit/words.ini", "best = TOP {1", "it lacks {1}"},
        {"kit/words.ini", "best = H\xd6HE {1}", ":1: best: not UTF-8 text"},
        {"kit/colours.ini", "glod = #fff", "did you mean kit/gold?"},
        {"kit/colours.ini", "gold = yellow", "\"yellow\" is not a colour such as #ff8800"},
        {"kit/colours.ini", "gold = #12345", "is not a colour"},
        {"flap/art/lgo.png", "", "there is no picture \"flap/lgo\"; did you mean flap/logo?"},
        {"flap/music/them.ogg", "", "did you mean flap/theme?"},
        {"flap/art/logo.psd", "", "logo.psd: is not used; save it as PNG"},
        {"flap/music/theme.m4a", "", "save it as WAV, MP3"},
        {"sling/maps/mine.lua", "", "save it as a Tiled map"},
        {"cabinet/slides/trip/1.png", "", "trip: is not used; move its files"},
        {"race/art/hut.png", "", "there is no picture \"race/hut\""},
        {"flap/maps/mine.tmj", "", "flap has no maps"},
        {"cabinet/slides/1.png", "", "1.png: is empty"},
        {"flpa/words.ini", "", "did you mean flap?"},
        {"flap/sound/a.wav", "", "did you mean sounds?"},
        {"flap/words.ini.txt", "", "did you mean words.ini?"},
        {"kit/Lobster.ttf", "", "a font is read from font.ttf"},
        {"bird.png", "", "it belongs in a folder such as flap/art"},
        {"flap", "", "cannot be read as a theme's folder: Not a directory"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct theme *theme = with_file(cases[i].file, cases[i].content);
        assert_int_equal(problems.count, 1);
        assert_contains(problems.first[0].message, cases[i].message);
        assert_string_equal(theme_word(theme, "kit/best"), "BEST {1}");
        assert_int_equal(theme_files(theme, THEME_SLIDE).count, 0);
        theme_destroy(theme);
    }
}

TEST(a_missing_folder_is_named)
{
    problems = (struct problems){0};
    theme_destroy(theme_create(test_share(), test_path("gone").chars, &problems));
    assert_int_equal(problems.count, 1);
    assert_contains(problems.first[0].message, "gone: cannot be read as a theme's folder: No such");
}

TEST(a_folder_that_may_not_be_read_is_named_and_ours_stays)
{
    enum { NOBODY = 65534 };
    test_file("private/kit/words.ini", "best = TOP {1}");
    const struct text folder = test_path("private");
    problems = (struct problems){0};
    struct theme *theme = theme_create(test_share(), "", &problems);
    assert_int_equal(chmod(folder.chars, 0), 0);
    setfsuid(NOBODY); // root may read anything
    theme_override(theme, folder.chars, &problems);
    setfsuid(geteuid());
    assert_int_equal(chmod(folder.chars, S_IRWXU), 0);

    assert_int_equal(problems.count, 1);
    assert_contains(problems.first[0].message, "private: cannot be read as a theme's folder");
    assert_contains(problems.first[0].message,
                    "Permission denied; the cabinet's user must be able");
    assert_string_equal(theme_word(theme, "kit/best"), "BEST {1}");
    theme_destroy(theme);
}

TEST(readmes_and_hidden_files_are_no_problem)
{
    static const char *const files[] = {
        "Flap/ART/Logo.PNG",       "Flap/ART/logo.xcf", "Flap/ART/._logo.png", "Flap/ART/Thumbs.db",
        "__MACOSX/flap/words.ini", "README.txt",        "originals/a.png",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        test_file(text_format("theme-x/%s", files[i]).chars, "");
    problems = (struct problems){0};
    struct theme *theme = theme_create(test_share(), test_path("theme-x").chars, &problems);
    assert_int_equal(problems.count, 0);
    assert_true(uses(theme, THEME_ART, "flap/logo"));
    assert_int_equal(theme_notes(theme)->count, COUNT_OF(files) - 1);
    theme_destroy(theme);
}

static void assert_located(const char *setting, const char *from, const char *expected)
{
    char *folders = theme_locate(setting, from, test_share());
    assert_string_equal(folders, expected);
    free(folders);
}

TEST(a_setting_names_folders_near_it_or_ours)
{
    setenv("HOME", "/home/pi", true);
    assert_located("", "/etc", "");
    assert_located("mine/", ".", "mine\n");
    assert_located("/a b , mine, ~/c", "/nowhere", "/a b\n/nowhere/mine\n/home/pi/c\n");
    assert_located("Deutsch", "/nowhere", text_format("%s/themes/deutsch\n", test_share()).chars);
    assert_located("./deutsch", "/nowhere", "/nowhere/./deutsch\n");
    test_file("near/deutsch/words.ini", "");
    assert_located("deutsch", test_path("near").chars, test_path("near/deutsch\n").chars);
}

TEST(the_last_folder_is_the_strongest)
{
    test_file("a/kit/words.ini", "best =\nget-ready = A");
    test_file("b/kit/words.ini", "best = B {1}");
    struct theme *theme = theme_create(
        test_share(), text_format("%s\n%s\n", test_path("a").chars, test_path("b").chars).chars,
        &problems);
    assert_string_equal(theme_word(theme, "kit/best"), "B {1}");
    assert_string_equal(theme_word(theme, "kit/get-ready"), "A");
    theme_destroy(theme);
}

TEST(every_character_reads_back_and_no_lone_high_byte_does)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 1000; i++) {
        const uint32_t character = rng_int(&rng, 0x800, 0xd7ff);
        const char bytes[] = {(char)(0xe0 | character >> 12), (char)(0x80 | (character >> 6 & 63)),
                              (char)(0x80 | (character & 63)), '\0'};
        const char *next = bytes;
        assert_int_equal(text_next_character(&next), character);
        assert_int_equal(*next, '\0');
    }
    for (int byte = 0x80; byte <= 0xff; byte++)
        assert_false(text_is_utf8((const char[]){(char)byte, 'A', '\0'}));
}

RUN_TESTS(cmocka_unit_test(words_are_read_as_people_write_them),
          cmocka_unit_test(the_first_releases_words_that_are_no_longer_shown_are_no_mistake),
          cmocka_unit_test(colours_are_read_as_in_css),
          cmocka_unit_test(each_mistake_is_named_and_ours_stays),
          cmocka_unit_test(a_missing_folder_is_named),
          cmocka_unit_test(a_folder_that_may_not_be_read_is_named_and_ours_stays),
          cmocka_unit_test(readmes_and_hidden_files_are_no_problem),
          cmocka_unit_test(a_setting_names_folders_near_it_or_ours),
          cmocka_unit_test(the_last_folder_is_the_strongest),
          cmocka_unit_test(every_character_reads_back_and_no_lone_high_byte_does))
