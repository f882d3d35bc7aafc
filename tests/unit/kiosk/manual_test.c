// The man page, the completion and docs/commands.md are written by hand. This checks them against
// --help.

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/commands.h"
#include "base/file.h"
#include "tests/unit/support/test.h"

// Returns all the parts of a file that match a basic regular expression, less roff's escapes.
static char *grep(const char *path, const char *pattern)
{
    regex_t regex;
    assert_int_equal(regcomp(&regex, pattern, REG_NEWLINE), 0);
    char *text = file_read(path, 1 << 20, NULL, &(struct error){0});
    assert_non_null(text);
    char *found = allocate(strlen(text) + 1, 1), *end = found;
    regmatch_t match;
    for (const char *at = text; regexec(&regex, at, 1, &match, 0) == 0; at += match.rm_eo)
        for (int i = match.rm_so; i < match.rm_eo; i++)
            if (strncmp(at + i, "\\fP", 3) == 0)
                i += 2;
            else if (at[i] != '\\')
                *end++ = at[i];
    regfree(&regex);
    free(text);
    return found;
}

static bool has_word(const char *text, const char *word)
{
    char *copy = allocate_text("%s", text), *rest = copy;
    bool found = false;
    for (const char *next; !found && (next = strtok_r(rest, " \n\"'`[]", &rest));)
        found = text_equal(next, word);
    free(copy);
    return found;
}

static char *read_help(void)
{
    char *help, program[] = "flapcade", option[] = "--help";
    size_t size;
    FILE *const output = stdout;
    stdout = open_memstream(&help, &size);
    commands_main(2, (char *[]){program, option, NULL}, NULL);
    fclose(stdout);
    stdout = output;
    return help;
}

// Only the parts that match the pattern count, since "pin" or "check" may turn up in any sentence.
static void assert_lists_all(const char *path, const char *pattern)
{
    char *text = grep(path, pattern), *help = read_help();
    int names = 0;
    for (char *rest = help; *rest;) {
        const char *line = file_take_line(&rest);
        for (const char *name = line[0] == ' ' ? line + 2 : NULL; name && *name != ' '; names++) {
            const struct text word = text_format("%.*s", (int)strcspn(name, " ,:;]"), name);
            if (!has_word(text, word.chars))
                fail_msg("%s has no entry for %s", path, word.chars);
            name = strstr(name + 2, "--");
        }
    }
    assert_in_range(names, 20, 100);
    free(text);
    free(help);
}

TEST(the_man_page_has_an_entry_for_every_command_and_option)
{
    assert_lists_all("docs/flapcade.1", "^\\.TP\n.*\n");
}

TEST(the_completion_offers_every_command_and_option)
{
    assert_lists_all("config/completion.bash", "\\(commands\\|options\\|outputs\\)+\\?=.*\n");
}

TEST(the_command_reference_has_a_row_for_every_command_and_option)
{
    assert_lists_all("docs/commands.md", "^| `.*` |");
}

TEST(the_package_has_the_programs_version)
{
    char *changelog = grep("debian/changelog", "^flapcade .*\n"), *rest = changelog;
    assert_contains(file_take_line(&rest), "(" FLAPCADE_VERSION ")");
    free(changelog);
}

RUN_TESTS(cmocka_unit_test(the_man_page_has_an_entry_for_every_command_and_option),
          cmocka_unit_test(the_completion_offers_every_command_and_option),
          cmocka_unit_test(the_command_reference_has_a_row_for_every_command_and_option),
          cmocka_unit_test(the_package_has_the_programs_version))
