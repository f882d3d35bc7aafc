// Keys, addresses, link.conf, the sections of an import, and the socket.
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/link_session.h"
#include "link/address.h"
#include "link/import.h"
#include "settings/config.h"
#include "tests/unit/support/test.h"

#define KEY "K7QM-2X9D-04TB-WH1E"

TEST(a_key_is_read_as_people_type_it)
{
    static const char *const typed[] = {KEY, "k7qm2x9do4tbwhle", " K7QM 2X9D O4TB WHIE ",
                                        "K7QM–2X9D‑04TB—WH1E"};
    char key[LINK_KEY_SIZE], other[LINK_KEY_SIZE];
    struct error error;
    for (int i = 0; i < COUNT_OF(typed); i++) {
        assert_true(link_key_parse(key, typed[i], &error));
        assert_string_equal(key, KEY);
    }
    assert_false(link_key_parse(key, KEY "A", &error));
    assert_contains(error.message, "not 17");
    assert_false(link_key_parse(key, "K7QM-2X9D-04TB-WH1é", &error));

    link_key_make(key);
    assert_true(link_key_parse(other, key, &error));
    assert_string_equal(other, key);
    link_key_make(other);
    assert_string_not_equal(other, key);
}

TEST(addresses)
{
    static const char *const cases[][2] = {
        {"", "0  18883   flapcade"},
        {"10.0.0.7", "0 10.0.0.7 18883   flapcade"},
        {"stand.local:99", "0 stand.local 99   flapcade"},
        {"fd00::1", "0 fd00::1 18883   flapcade"},
        {"[fd00::1]:99", "0 fd00::1 99   flapcade"},
        {"MQTTS://me:a@b/c:%23@example.org/hall/2/", "1 example.org 8883 me a@b/c:# hall/2"},
        {"mqtt://example.org/", "2 example.org 1883   flapcade"},
    };
    static const char *const wrong[] = {"a b",      "a:0",        "a:65536", "a:", "http://a",
                                        "mqtts://", "mqtt://a/#", "[::1]99", "a\n"};
    struct link_address read;
    struct error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(link_address_parse(&read, cases[i][0], &error));
        assert_string_equal(text_format("%d %s %d %s %s %s", read.transport, read.host.chars,
                                        read.port, read.user.chars, read.password.chars,
                                        read.prefix.chars)
                                .chars,
                            cases[i][1]);
    }
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(link_address_parse(&read, wrong[i], &error));
    assert_string_equal(link_address_shown("mqtts://me:a@b@example.org").chars,
                        "mqtts://example.org");
}

TEST(the_file_is_private_and_reads_back_whole)
{
    const struct text folder = test_path("saved");
    const struct path path = link_config_path(folder.chars);
    const struct link_config config = {LINK_ROLE_HUB, KEY, {"mqtts://me:a #;b@example.org"},
                                       {""},          0,   81};
    struct link_config read;
    struct error error;
    struct stat file;
    assert_true(link_config_save(&config, folder.chars, &error));
    assert_int_equal(stat(path.chars, &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    assert_true(link_config_load(&read, path.chars, &error));
    assert_string_equal(read.address.chars, config.address.chars);
    assert_int_equal(link_config_hash(&read), link_config_hash(&config));

    assert_true(link_config_save(&(struct link_config){0}, folder.chars, &error));
    assert_false(path_exists(path.chars));
    assert_false(
        link_config_load(&read, test_file("wrong.conf", "[link]\nrole = hub\n").chars, &error));
    assert_int_equal(read.role, LINK_ROLE_OFF);
}

static struct text refusal_after_writing(struct link_session *session, const char *text)
{
    const struct path path = link_config_path(session->state.chars);
    assert_true(path_write_atomically(path.chars, text, strlen(text), 0600));
    session->check_due = 0;
    struct link_update *update = link_session_step(session);
    assert_non_null(update);
    const struct text refusal = update->view.refusal;
    link_view_finish(&update->view);
    free(update);
    return refusal;
}

TEST(a_wrong_file_is_reported_until_it_is_mended)
{
    struct link_session session;
    link_session_init(&session, test_path("mended").chars, false);
    assert_contains(refusal_after_writing(&session, "role = of\n").chars, "link.role is");
    assert_string_equal(refusal_after_writing(&session, "role = off\n").chars, "");
    link_session_finish(&session);
}

// Returns the role after it.
static enum link_role import(const char *text, int faults)
{
    const struct text folder = test_path("imported");
    struct link_import link = {0};
    struct problems problems = {0};
    struct config *settings = allocate(1, sizeof *settings);
    struct link_config config;
    struct error error;
    config_load_with(settings, test_file("flapcade.conf", text).chars,
                     (struct config_extra){link_import_takes, link_import_read, &link}, &problems);
    free(settings);
    link_import_settle(&link, folder.chars, &problems);
    assert_int_equal(problems.count, faults);
    assert_true(link_import_write(&link, test_path("pending").chars));
    assert_true(link_import_apply(test_path("pending").chars, folder.chars, &error));
    assert_true(link_config_load(&config, link_config_path(folder.chars).chars, &error));
    return config.role;
}

TEST(an_import_joins_and_leaves_the_hub_a_hub)
{
    assert_int_equal(import("[link]\nkey = " KEY "\naddress = a b\n", 1), LINK_ROLE_OFF);
    assert_int_equal(import("[link]\naddress = 10.0.0.7\n", 1), LINK_ROLE_OFF);
    assert_int_equal(import("[Link]\r\nKey = \"" KEY "\" # the stand\r\n", 0), LINK_ROLE_CABINET);
    assert_int_equal(import("[game]\nlives = 2\n", 0), LINK_ROLE_CABINET);
    assert_int_equal(import("link.role = hub\nlink.key = " KEY "\n", 0), LINK_ROLE_HUB);
    assert_int_equal(import("[link]\nkey = " KEY "\naddress = 10.0.0.7\n", 0), LINK_ROLE_HUB);
    assert_int_equal(import("[link]\nrole = off\n[wifi]\npassword = short\n", 1), LINK_ROLE_OFF);
}

static void count_message(void *count, const char *topic, json_t *message)
{
    *(int *)count += text_equal(topic, "good") && json_is_object(message);
}

TEST(the_socket_takes_split_lines_and_drops_an_endless_one)
{
    int ends[2], count = 0;
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    struct channel channel = channel_of(ends[0]);
    for (const char *next = "good {}\ngood {\"a\":1}\n"; *next; next++) {
        assert_int_equal(write(ends[1], next, 1), 1);
        channel_exchange(&channel, count_message, &count);
    }
    assert_int_equal(count, 2);
    static const char block[4096];
    size_t written = 0;
    for (; channel.open && written <= 2 * CHANNEL_LINE_BYTES_MAX; written += sizeof block) {
        assert_int_equal(write(ends[1], block, sizeof block), sizeof block);
        channel_exchange(&channel, count_message, &count);
    }
    assert_int_equal(written, CHANNEL_LINE_BYTES_MAX + sizeof block);
    close(ends[1]);
}

RUN_TESTS(cmocka_unit_test(a_key_is_read_as_people_type_it), cmocka_unit_test(addresses),
          cmocka_unit_test(the_file_is_private_and_reads_back_whole),
          cmocka_unit_test(a_wrong_file_is_reported_until_it_is_mended),
          cmocka_unit_test(an_import_joins_and_leaves_the_hub_a_hub),
          cmocka_unit_test(the_socket_takes_split_lines_and_drops_an_endless_one))
