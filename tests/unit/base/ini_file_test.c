#include "base/ini_file.h"

#include <stdlib.h>
#include <string.h>

#include "tests/unit/support/test.h"

static bool collect(void *context, const struct ini_entry *entry, struct error *error)
{
    struct text *seen = context;
    if (text_equal(entry->key, "bad"))
        return failure(error, "refused");
    *seen = text_format("%s%s.%s=%s|", seen->chars, entry->section, entry->key, entry->value);
    return true;
}

static struct text read_text(const char *content, struct problems *problems)
{
    struct text seen = {0};
    ini_file_read(test_file("a.ini", content).chars, collect, &seen, problems);
    return seen;
}

TEST(files_read_alike_however_they_were_saved)
{
    static const char *const forms[] = {
        "[a]\nx = #ff8800\ny = two words\n",
        "\xef\xbb\xbf[a]\r\nx = #ff8800\r\ny = two words",
        "[a]\rx = #ff8800\ry = two words\r",
        "  [ A ] ; first\n\tX=#ff8800 # orange\n    Y : two words\t; two\n",
        "# note\n[a]\nx = \"#ff8800\" # orange\n\ny = 'two words'\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct problems problems = {0};
        assert_string_equal(read_text(forms[i], &problems).chars, "a.x=#ff8800|a.y=two words|");
        assert_int_equal(problems.count, 0);
    }
}

TEST(every_wrong_line_is_named_and_the_rest_is_read)
{
    struct problems problems = {0};
    assert_string_equal(read_text("what\r\n[a\r\nbad = 1\r\nx = ; none", &problems).chars, ".x=|");
    assert_int_equal(problems.count, 3);
    assert_contains(problems.first[0].message, "a.ini:1: expected");
    assert_contains(problems.first[1].message, "a.ini:2: expected");
    assert_contains(problems.first[2].message, "a.ini:3: refused");
}

TEST(an_entry_on_its_headings_line_is_reported)
{
    struct problems problems = {0};
    read_text("[a] x = 1\n[b] ; y = 2\n[c\n[d", &problems);
    assert_int_equal(problems.count, 3);
    assert_contains(problems.first[0].message, "a.ini:1: expected");
    assert_contains(problems.first[2].message, "a.ini:4: expected");
}

static bool keep_sentence(void *context, const struct ini_entry *entry, struct error *error)
{
    (void)error;
    *(char **)context = allocate_text("%s", ini_entry_sentence(entry));
    return true;
}

static void assert_sentence(const char *typed, const char *expected)
{
    char *line = allocate_text("x = %s", typed), *sentence = NULL;
    ini_file_read(test_file("a.ini", line).chars, keep_sentence, &sentence, &(struct problems){0});
    assert_string_equal(sentence, expected);
    free(sentence);
    free(line);
}

TEST(a_sentence_keeps_its_hashtags_and_loses_its_comment)
{
    static const char *const sentences[] = {
        "SHARE #EXPO2030", "#MYEXPO", "#2030",   "#{1} TODAY", "A  #one #Zwölf #Über #万博",
        "READY; GO",       "FUN ;)",  "A ;-) B", "C#",         "\"A\" B",
    };
    static const char *const comments[] = {
        "", " # note", " ; note", " ;note", " #", " ## note", "\t#note", "    #a note", " ; #TAG",
    };
    for (int i = 0; i < COUNT_OF(sentences); i++)
        for (int j = 0; j < COUNT_OF(comments); j++)
            assert_sentence(text_format("%s%s", sentences[i], comments[j]).chars, sentences[i]);
    assert_sentence("# note", "");
    assert_sentence("'PRÊT ; # 1' ; note", "PRÊT ; # 1");
}

TEST(a_long_line_is_read_whole)
{
    char *line = allocate_text("%0100000d", 1);
    assert_sentence(line, line);
    free(line);
}

TEST(text_that_is_too_long_is_cut_between_characters)
{
    for (int shift = 0; shift < 4; shift++) {
        char *wide = allocate_text("%*s🎉🎉 and more", 248 + shift, "");
        char copy[sizeof(struct text)];
        TEXT_COPY(copy, wide);
        assert_int_equal(strlen(copy), 252 + shift);
        assert_string_equal(text_format("%s", wide).chars, copy);
        assert_string_equal(text_fill(wide, NULL, NULL).chars, copy);
        assert_string_equal(text_fill("{1}!", wide, NULL).chars, copy);
        free(wide);
    }
}

RUN_TESTS(cmocka_unit_test(an_entry_on_its_headings_line_is_reported),
          cmocka_unit_test(a_sentence_keeps_its_hashtags_and_loses_its_comment),
          cmocka_unit_test(a_long_line_is_read_whole),
          cmocka_unit_test(text_that_is_too_long_is_cut_between_characters),
          cmocka_unit_test(files_read_alike_however_they_were_saved),
          cmocka_unit_test(every_wrong_line_is_named_and_the_rest_is_read))
