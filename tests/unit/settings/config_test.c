#include "settings/config.h"

#include "base/name_table.h"
#include "base/rng.h"
#include "settings/formats.h"
#include "tests/unit/support/test.h"

struct fake_storage {
    struct name_table keys;
    struct text values[2 * SETTINGS_MAX];
    bool is_set[2 * SETTINGS_MAX];
};

static const char *get_value(void *context, const char *key)
{
    const struct fake_storage *fake = context;
    const int index = name_table_find(&fake->keys, key);
    return index >= 0 && fake->is_set[index] ? fake->values[index].chars : NULL;
}

static void set_value(void *context, const char *key, const char *value)
{
    struct fake_storage *fake = context;
    const int index = name_table_add(&fake->keys, key);
    fake->is_set[index] = value != NULL;
    fake->values[index] = text_format("%s", value ? value : "");
}

static struct settings boot(const char *file, const struct config_storage *storage,
                            struct problems *problems)
{
    struct config config;
    *problems = (struct problems){0};
    config_load(&config, test_file("flapcade.conf", file).chars, problems);
    if (storage)
        config_store_file_values(&config, storage);
    return config_resolve(&config, storage);
}

TEST(the_defaults_are_those_promised)
{
    const struct settings settings = settings_defaults();
    assert_int_equal(settings.coins.mode, COINS_FREE);
    assert_int_equal(settings.coins.per_credit, 1);
    assert_int_equal(settings.game.lives, 3);
    assert_int_equal(settings.display.frame_delay, FRAME_DELAY_AUTO);
}

TEST(each_wrong_line_is_named_with_its_cause)
{
    struct problems problems;
    const struct settings settings =
        boot("[audio]\nvolume = 300\nvolme = 5\n[Coins]\nMode = \"PAID\"\n"
             "rotation = 90\n[display]\nmode = big\n[WiFi]\nnetwork = Bar\n",
             NULL, &problems);
    assert_int_equal(problems.count, 5);
    assert_contains(problems.first[0].message,
                    "conf:2: audio.volume cannot be \"300\"; it takes 0 to 100");
    assert_contains(problems.first[1].message,
                    "conf:3: there is no setting \"audio.volme\"; did you mean audio.volume?");
    assert_contains(problems.first[2].message, "did you mean display.rotation?");
    assert_contains(problems.first[3].message, "conf:8: display.mode: \"big\" is not a size");
    assert_contains(problems.first[4].message, "network works only in a file that is imported");
    assert_int_equal(settings.coins.mode, COINS_PAID);
    assert_int_equal(settings.audio.volume, 80);
}

TEST(a_typo_never_turns_a_paid_cabinet_free)
{
    static const char *const typos[] = {"[coins]\nmode = payed", "[coins]\nmod = paid",
                                        "[coin]\nmode = paid", "[coins]\nmode paid"};
    struct fake_storage fake = {0};
    const struct config_storage storage = {&fake, get_value, set_value};
    struct problems problems;
    boot("[coins]\nmode = paid", &storage, &problems);
    for (int i = 0; i < COUNT_OF(typos); i++) {
        assert_int_equal(boot(typos[i], &storage, &problems).coins.mode, COINS_PAID);
        assert_int_equal(problems.count, 1);
    }
    assert_int_equal(boot("", &storage, &problems).coins.mode, COINS_FREE);
    name_table_finish(&fake.keys);
}

TEST(the_menu_holds_until_the_file_changes_and_set_beats_both)
{
    struct fake_storage fake = {0};
    const struct config_storage storage = {&fake, get_value, set_value};
    struct problems problems;
    struct error error;
    const struct setting *volume = settings_find("audio.volume", &error);
    boot("audio.volume = 50", &storage, &problems);
    config_store_menu_value(volume, "20", &storage);
    assert_int_equal(boot("audio.volume = 50 # louder", &storage, &problems).audio.volume, 20);
    assert_int_equal(boot("audio.volume = loud", &storage, &problems).audio.volume, 20);

    struct config config;
    config_load(&config, test_file("flapcade.conf", "audio.volume=50").chars, &problems);
    assert_int_equal(config_resolve_without_menu(&config, &storage).audio.volume, 50);
    assert_true(config_override(&config, "Audio.Volume = 7", &error));
    assert_int_equal(config_resolve(&config, &storage).audio.volume, 7);

    assert_int_equal(boot("audio.volume = 60", &storage, &problems).audio.volume, 60);
    assert_int_equal(boot("audio.volume = 50", &storage, &problems).audio.volume, 50);
    name_table_finish(&fake.keys);
}

TEST(stepping_stays_in_range_and_reads_back)
{
    struct rng rng = rng_seeded(1, 0);
    struct settings settings = settings_defaults();
    for (int i = 0; i < 5000; i++) {
        const struct setting *setting = settings_at(rng_int(&rng, 0, settings_count() - 1));
        const struct text value = setting_step(setting, &settings, rng_int(&rng, -3, 3));
        struct error error;
        assert_true(setting_parse(setting, value.chars, &settings, &error));
        assert_string_equal(setting_format(setting, &settings).chars, value.chars);
    }
}

TEST(hours_and_modes_read_as_people_type_them)
{
    static const char *const nights[] = {"22:00-08:30", "22 - 8.30", "10PM to 8:30 am"};
    static const char *const wrong[] = {"22", "25-8", "22:60-8", "13pm-8", "-8", "22-8 daily"};
    struct daily_hours hours;
    struct picture_mode mode;
    struct error error;
    for (int i = 0; i < COUNT_OF(nights); i++) {
        assert_true(form_parse_hours(nights[i], &hours, &error));
        assert_int_equal(hours.from, 22 * 60);
        assert_int_equal(hours.until, 8 * 60 + 30);
    }
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(form_hours(wrong[i], &error));
    assert_true(form_parse_mode("1280 × 720 @ 59.94 Hz", &mode, &error));
    assert_int_equal(mode.width * mode.height, 1280 * 720);
    assert_false(form_mode("99999x720", &error));
    assert_false(form_url("https://example.org/{player}", &error));
    assert_contains(error.message, "{player}");
}

TEST(theme_lines_add_up_and_any_other_last_line_wins)
{
    static const struct {
        const char *file, *themes;
    } cases[] = {
        {"[theme]\ndir = deutsch\n[audio]\ntheme.dir = mine", "deutsch, mine"},
        {"[theme]\ndir = mine,sweets\ndir = mine\ndir = mine", "sweets, mine"},
        {"[theme]\ndir = deutsch\ndir = deutsch, mine", "deutsch, mine"},
        {"[theme]\ndir = deutsch\ndir =\ndir = mine", "mine"},
    };
    struct problems problems;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(boot(cases[i].file, NULL, &problems).theme.dir.chars, cases[i].themes);
        assert_int_equal(problems.count, 0);
    }
    assert_int_equal(boot("audio.volume = 5\naudio.volume = 6", NULL, &problems).audio.volume, 6);
    assert_int_equal(problems.count, 0);
}

TEST(only_a_message_in_an_address_keeps_a_hashtag)
{
    struct problems problems;
    struct settings settings =
        boot("share.url = https://a.example/#top #ours\naudio.volume = 5 #low", NULL, &problems);
    assert_string_equal(settings.share.url.chars, "https://a.example/#top");
    assert_int_equal(settings.audio.volume, 5);
    settings = boot("share.url = https://a.example?t=I won #EXPO # ours", NULL, &problems);
    assert_string_equal(settings.share.url.chars, "https://a.example?t=I won #EXPO");
}

RUN_TESTS(cmocka_unit_test(theme_lines_add_up_and_any_other_last_line_wins),
          cmocka_unit_test(only_a_message_in_an_address_keeps_a_hashtag),
          cmocka_unit_test(the_defaults_are_those_promised),
          cmocka_unit_test(each_wrong_line_is_named_with_its_cause),
          cmocka_unit_test(a_typo_never_turns_a_paid_cabinet_free),
          cmocka_unit_test(the_menu_holds_until_the_file_changes_and_set_beats_both),
          cmocka_unit_test(stepping_stays_in_range_and_reads_back),
          cmocka_unit_test(hours_and_modes_read_as_people_type_them))
