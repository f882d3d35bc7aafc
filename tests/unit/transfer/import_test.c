#include "app/transfer/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/imported.h"
#include "app/transfer/offer.h"
#include "app/transfer/present.h"
#include "base/file.h"
#include "base/rng.h"
#include "base/tree.h"
#include "tests/unit/support/test.h"
#include "tests/unit/transfer/sticks.h"

static struct text folder, config, share;
static struct options options;
static struct import_preview preview;
static struct transfer_error error;

static void new_cabinet(void)
{
    static int cabinets;
    folder = test_path(text_format("state-%d", ++cabinets).chars);
    config = (struct text){""};
    share = text_format("%s", test_share());
    options = (struct options){.state = folder.chars, .config = config.chars, .share = share.chars};
    sticks_new();
}

static bool run(enum import_kind kind)
{
    const bool from_stick = kind == IMPORT_FOLDER || kind == IMPORT_PREVIEW;
    struct import *import =
        import_prepare(&options, kind, from_stick ? sticks_path("").chars : NULL, &error);
    if (import)
        preview = *import_preview(import);
    const bool done = import && (kind == IMPORT_PREVIEW || import_commit(import, &error));
    import_destroy(import);
    return done;
}

static void import_cleanly(void)
{
    if (!run(IMPORT_FOLDER) || preview.faults.count)
        fail_msg("%s%s", error.detail.message, preview.faults.first[0].message);
    sticks_new();
}

static struct settings in_force(void)
{
    struct present present;
    assert_true(present_init(&present, &options, &error));
    present_finish(&present);
    return present.settings;
}

// Returns the names in one of the folders of imports.
static struct text listing(const char *name)
{
    struct name_table names = {0};
    tree_list(path_format("%s/imported/%s", folder.chars, name).chars, &names);
    struct text all = {""};
    for (int i = 0; i < names.count; i++)
        all = text_format("%s%s%s", all.chars, i ? " " : "", names.by_index[i]);
    name_table_finish(&names);
    return all;
}

static struct path all_faults(void)
{
    struct path all = {""};
    for (int i = 0; i < MIN(preview.faults.count, PROBLEMS_KEPT); i++)
        all = path_format("%s%s\n", all.chars, preview.faults.first[i].message);
    return all;
}

static void sparse_file(const char *name, off_t megabytes)
{
    assert_int_equal(truncate(sticks_file(name, "").chars, megabytes << 20), 0);
}

static void add_link(const char *name, const char *target)
{
    assert_int_equal(unlink(sticks_file(name, "").chars), 0);
    assert_int_equal(symlink(target, sticks_path(name).chars), 0);
}

TEST(a_preview_writes_nothing)
{
    new_cabinet();
    sticks_file("flapcade.conf", "[coins]\nmode = paid\nper_credit = 1\n");
    sticks_picture("logo.png", 1);
    assert_true(run(IMPORT_PREVIEW));
    assert_int_equal(preview.change_count, 2);
    assert_int_equal(preview.after.coins.mode, COINS_PAID);
    assert_int_equal(preview.files[0].item, ITEM_LOGO);
    assert_false(path_exists(folder.chars));
}

TEST(a_logo_and_slides_are_enough_whatever_else_is_on_the_stick)
{
    static const char *const LITTER[] = {
        "._logo.png",
        ".Trashes/501/logo.png",
        "System Volume Information/words.ini",
        "$RECYCLE.BIN/x",
        "__MACOSX/slides/._1.png",
        "Slides/._1.png",
        "Slides/.DS_Store",
        "Slides/Thumbs.db",
        "Slides/desktop.ini",
        "Slides/Icon\r",
        "Slides/readme.txt",
        "Holiday/beach.jpg",
        "Race/results.xlsx",
        "invoice.pdf",
        "logo.ai",
    };
    new_cabinet();
    for (int i = 0; i < COUNT_OF(LITTER); i++)
        sticks_file(LITTER[i], "litter");
    sticks_picture("LOGO.PNG", 1);
    sticks_picture("Slides/1.png", 2);
    sticks_picture("Slides/Über uns.PNG", 3);
    import_cleanly();
    assert_string_equal(listing("brand").chars, "logo.png slides");
    assert_string_equal(listing("brand/slides").chars, "1.png Über uns.PNG");
    assert_string_equal(listing("themes").chars, "");
}

TEST(each_item_replaces_only_its_own_and_undo_brings_it_back)
{
    new_cabinet();
    sticks_picture("logo.png", 1);
    sticks_picture("slides/a.png", 2);
    sticks_file("flapcade.conf", "audio.volume = 30\ngame.lives = 5");
    import_cleanly();
    sticks_picture("logo.jpg", 4);
    sticks_file("Winter/flap/words.ini", "title = SNOW\n");
    sticks_file("flapcade.conf.txt", "\xef\xbb\xbf[Audio]\r\nVolume = 55\r\n");
    import_cleanly();
    assert_int_equal(preview.change_count, 4);
    assert_string_equal(listing("brand").chars, "logo.jpg slides");
    assert_string_equal(in_force().theme.dir.chars, "winter");
    assert_int_equal(in_force().audio.volume, 55);
    assert_int_equal(in_force().game.lives, 5);

    // The same again is no change, and does not use up the undo.
    sticks_picture("logo.jpg", 4);
    import_cleanly();
    assert_int_equal(preview.change_count, 0);

    assert_true(run(IMPORT_UNDO));
    assert_string_equal(listing("brand").chars, "logo.png slides");
    assert_string_equal(listing("themes").chars, "");
    assert_string_equal(in_force().theme.dir.chars, "");
    assert_int_equal(in_force().audio.volume, 30);
    assert_int_equal(in_force().game.lives, 5);
    assert_false(run(IMPORT_UNDO));
    assert_int_equal(error.result, TRANSFER_EMPTY);
}

TEST(removal_takes_the_files_away_and_can_be_undone)
{
    new_cabinet();
    sticks_picture("logo.png", 1);
    sticks_file("themes/winter/words.ini", "flap/title = SNOW\n");
    sticks_file("themes/summer/words.ini", "flap/title = SUN\n");
    sticks_file("flapcade.conf", "theme.dir = sweets, Winter\naudio.volume = 5");
    import_cleanly();
    assert_string_equal(in_force().theme.dir.chars, "sweets, Winter");
    assert_true(run(IMPORT_REMOVAL));
    assert_false(import_has_files(folder.chars));
    assert_string_equal(in_force().theme.dir.chars, "sweets");
    assert_int_equal(in_force().audio.volume, 5);
    assert_true(run(IMPORT_UNDO));
    assert_string_equal(listing("themes").chars, "summer winter");
    assert_string_equal(in_force().theme.dir.chars, "sweets, Winter");
}

TEST(what_is_at_fault_is_named_and_replaces_nothing)
{
    new_cabinet();
    sticks_picture("logo.png", 1);
    sticks_picture("slides/a.png", 2);
    import_cleanly();
    sticks_file("logo.jpg", "not a picture");
    sticks_file("slides/talk.pptx", "PK");
    sticks_file("level.tmx", "<map/>");
    sticks_file("mine/words.ini", "kit/bets = X\n");
    sticks_file("flapcade.conf", "audio.volume = 300\ngame.lives = 2\n");
    assert_true(run(IMPORT_FOLDER));
    assert_int_equal(preview.faults.count, 5);
    assert_contains(all_faults().chars, "\nlogo.jpg: ");
    assert_contains(all_faults().chars, "\nslides/talk.pptx: ");
    assert_contains(all_faults().chars, "\nflapcade.conf:1: audio.volume cannot be");
    assert_contains(all_faults().chars, "\nmine/words.ini:1: there is no word");
    assert_string_equal(listing("brand").chars, "logo.png slides");
    assert_string_equal(listing("brand/slides").chars, "a.png");
    assert_int_equal(in_force().audio.volume, 80);
    assert_int_equal(in_force().game.lives, 2);
}

TEST(links_and_pipes_are_left_out)
{
    new_cabinet();
    const struct text outside = sticks_picture("../outside/slides/private.png", 1);
    add_link("logo.png", outside.chars);
    add_link("flapcade.conf", test_file("outside.conf", "game.lives = 9").chars);
    sticks_picture("slides/good.png", 2);
    add_link("slides/link.png", outside.chars);
    assert_int_equal(mkfifo(sticks_path("slides/pipe.png").chars, 0600), 0);
    sticks_file("mine/words.ini", "");
    add_link("mine/slides", sticks_path("../outside/slides").chars);
    add_link("other", test_path("outside").chars);
    assert_true(run(IMPORT_FOLDER));
    assert_int_equal(preview.faults.count, 5);
    assert_string_equal(listing("brand").chars, "slides");
    assert_string_equal(listing("brand/slides").chars, "good.png");
    assert_string_equal(listing("themes/mine").chars, "words.ini");
    assert_int_equal(in_force().game.lives, 3);
}

TEST(no_setting_or_map_leads_out_of_the_folder)
{
    new_cabinet();
    sticks_picture("../beside.png", 1);
    sticks_file("flapcade.conf", "theme.dir = ../outside\nbrand.logo = ../beside.png\n"
                                 "lamps.start1 = ../../other\naudio.device = file:out.raw\n");
    sticks_file("sling/maps/far.tmj", "{\"tilesets\": [{\"source\": \"../../../far.tsj\"}]}");
    sticks_file("sling/maps/root.tmx", "<map><tileset firstgid=\"1\" source=\"/far.tsx\"/></map>");
    assert_true(run(IMPORT_FOLDER));
    assert_int_equal(preview.faults.count, 6);
    assert_contains(all_faults().chars, "root.tmx: is left out; it needs \"far.tsx\"");
    assert_string_equal(listing("brand/sling/maps").chars, "");
    assert_string_equal(listing("brand").chars, "sling");
    for (int i = 0; i < settings_count(); i++)
        assert_false(preview_changes_setting(&preview, settings_at(i)));
}

TEST(a_level_that_uses_our_tileset_and_a_logo_of_any_name_are_taken)
{
    new_cabinet();
    char *map = file_read("assets/sling/maps/03-dominoes.tmj", 1 << 20, NULL, &(struct error){0});
    sticks_file("sling/maps/99-mine.tmj", map);
    free(map);
    sticks_picture("art/acme.png", 1);
    sticks_file("flapcade.conf", "brand.logo = art/acme.png\n");
    import_cleanly();
    assert_string_equal(listing("brand").chars, "logo.png sling");
    assert_int_equal(preview.files[1].item, ITEM_LEVELS);
    assert_string_equal(in_force().brand.logo.chars, "auto");
}

TEST(sizes_are_limited)
{
    new_cabinet();
    sticks_picture("slides/good.png", 1);
    sparse_file("slides/film.mp4", 3000);
    assert_true(run(IMPORT_FOLDER));
    assert_contains(all_faults().chars,
                    "slides/film.mp4: is left out; it is larger than the limit");

    for (int i = 0; i < 5; i++)
        sparse_file(text_format("slides/%d.png", i).chars, 60);
    assert_false(run(IMPORT_FOLDER));
    assert_int_equal(error.result, TRANSFER_TOO_LARGE);
    assert_string_equal(listing("brand/slides").chars, "good.png");

    sticks_new();
    for (int i = 1; i <= 22; i++)
        sticks_picture(text_format("slides/%d.png", i).chars, i);
    assert_true(run(IMPORT_FOLDER));
    assert_string_equal(all_faults().chars, "slides/21.png: is left out; there can be 20 slides\n"
                                            "slides/22.png: is left out; there can be 20 slides\n");
}

TEST(a_folder_with_nothing_is_refused_and_exports_in_it_are_listed)
{
    new_cabinet();
    sticks_file("left/flapcade.conf", "");
    sticks_file("right/flapcade.conf", "");
    sticks_file("photos/a.jpg", "");
    assert_false(run(IMPORT_FOLDER));
    assert_int_equal(error.result, TRANSFER_EMPTY);
    struct name_table places = {0};
    assert_true(offer_list_places(sticks_path("").chars, share.chars, &places, &error));
    assert_int_equal(places.count, 2);
    assert_string_equal(places.by_index[1], "right");
    name_table_finish(&places);
}

TEST(only_one_import_is_prepared_at_a_time)
{
    new_cabinet();
    sticks_file("flapcade.conf", "game.lives = 2");
    struct import *first = import_prepare(&options, IMPORT_FOLDER, sticks_path("").chars, &error);
    assert_false(run(IMPORT_FOLDER));
    assert_contains(error.detail.message, "under way");
    assert_true(import_commit(first, &error));
    import_destroy(first);
    assert_int_equal(in_force().game.lives, 2);
}

static struct text random_text(struct rng *rng)
{
    static const char *const PIECES[] = {"a", " ", "#", ";", "\"", "é", "=", "[x]", "#fff", "\\"};
    struct text text = {""};
    for (int i = rng_int(rng, 0, 6); i > 0; i--)
        text = text_format("%s%s", text.chars, PIECES[rng_int(rng, 0, COUNT_OF(PIECES) - 1)]);
    return text;
}

TEST(any_settings_that_are_written_are_read_back_the_same)
{
    struct rng rng = rng_seeded(19, 0);
    for (int round = 0; round < 100; round++) {
        struct settings settings = settings_defaults();
        for (int i = 0; i < settings_count(); i++) {
            const struct setting *setting = settings_at(i);
            const struct text value = setting->type == SETTING_TEXT
                                          ? random_text(&rng)
                                          : setting_step(setting, &settings, rng_int(&rng, -1, 1));
            setting_parse(setting, value.chars, &settings, &error.detail);
        }
        const struct text path = test_path(text_format("round-%d.conf", round).chars);
        assert_true(present_write_settings(path.chars, &settings, NULL, &error));
        struct config read;
        struct problems problems = {0};
        config_load(&read, path.chars, &problems);
        assert_int_equal(problems.count, 0);
        for (int i = 0; i < settings_count(); i++)
            assert_string_equal(setting_format(settings_at(i), &read.file).chars,
                                setting_format(settings_at(i), &settings).chars);
    }
}

static struct link_config link_in_force(void)
{
    struct link_config link;
    assert_true(link_config_load(&link, link_config_path(folder.chars).chars, &(struct error){0}));
    return link;
}

TEST(undo_puts_the_link_and_its_key_back)
{
    new_cabinet();
    for (int undo = 1; undo >= 0; undo--) {
        sticks_file("flapcade.conf", "[link]\nrole = hub\nkey = K7QM-2X9D-04TB-WH3E\n");
        import_cleanly();
        assert_true(!undo || run(IMPORT_UNDO));
        assert_int_equal(link_in_force().role, undo ? LINK_ROLE_OFF : LINK_ROLE_HUB);
    }
    const struct link_config hub = link_in_force();
    sticks_file("flapcade.conf", "[link]\nkey = 2X9D-K7QM-04TB-WH3E\n");
    import_cleanly();
    assert_int_equal(link_in_force().role, LINK_ROLE_CABINET);
    assert_true(run(IMPORT_UNDO));
    assert_int_equal(link_in_force().role, LINK_ROLE_HUB);
    assert_string_equal(link_in_force().key, hub.key);

    sticks_file("flapcade.conf", "game.lives = 5");
    import_cleanly();
    assert_true(run(IMPORT_UNDO));
    assert_string_equal(link_in_force().key, hub.key);
}

TEST(settings_that_notepad_saved_as_unicode_are_read)
{
    static const uint_least16_t TEXT[] = u"\ufeff[cabinet]\r\nname = Café €😀\r\n";
    for (int big = 0; big < 2; big++) {
        new_cabinet();
        uint8_t bytes[sizeof TEXT - 2];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(TEXT[i / 2] >> 8 * ((i + big) % 2));
        assert_true(tree_write(sticks_path("flapcade.conf").chars, bytes, sizeof bytes));
        import_cleanly();
        assert_string_equal(in_force().cabinet.name.chars, "Café €😀");
    }
}

RUN_TESTS(cmocka_unit_test(undo_puts_the_link_and_its_key_back),
          cmocka_unit_test(settings_that_notepad_saved_as_unicode_are_read),
          cmocka_unit_test(a_preview_writes_nothing),
          cmocka_unit_test(a_logo_and_slides_are_enough_whatever_else_is_on_the_stick),
          cmocka_unit_test(each_item_replaces_only_its_own_and_undo_brings_it_back),
          cmocka_unit_test(removal_takes_the_files_away_and_can_be_undone),
          cmocka_unit_test(what_is_at_fault_is_named_and_replaces_nothing),
          cmocka_unit_test(links_and_pipes_are_left_out),
          cmocka_unit_test(no_setting_or_map_leads_out_of_the_folder),
          cmocka_unit_test(a_level_that_uses_our_tileset_and_a_logo_of_any_name_are_taken),
          cmocka_unit_test(sizes_are_limited),
          cmocka_unit_test(a_folder_with_nothing_is_refused_and_exports_in_it_are_listed),
          cmocka_unit_test(only_one_import_is_prepared_at_a_time),
          cmocka_unit_test(any_settings_that_are_written_are_read_back_the_same))
