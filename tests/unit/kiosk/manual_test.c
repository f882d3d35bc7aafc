// The man page and the completion are written by hand, so this holds them to --help.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/commands.h"
#include "base/file.h"
#include "tests/unit/support/test.h"

// Roff writes each hyphen with a backslash.
static char *read_without_backslashes(const char *path)
{
    struct error error;
    char *text = file_read(path, 1 << 20, NULL, &error), *end = text;
    assert_non_null(text);
    for (const char *next = text; (*end = *next); next++)
        end += *next != '\\';
    return text;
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

static void assert_names_all(const char *path)
{
    char *text = read_without_backslashes(path), *help = read_help();
    int names = 0;
    for (char *rest = help; *rest;) {
        const char *line = file_take_line(&rest);
        for (const char *name = line[0] == ' ' ? line + 2 : NULL; name && *name != ' '; names++) {
            assert_contains(text, text_format("%.*s", (int)strcspn(name, " ,:]"), name).chars);
            name = strstr(name + 2, "--");
        }
    }
    assert_in_range(names, 20, 100);
    free(text);
    free(help);
}

TEST(the_man_page_names_every_command_and_option)
{
    assert_names_all("docs/flapcade.1");
}

TEST(so_does_the_completion)
{
    assert_names_all("config/completion.bash");
}

TEST(the_package_has_the_programs_version)
{
    char *changelog = read_without_backslashes("debian/changelog"), *rest = changelog;
    assert_contains(file_take_line(&rest), "(" FLAPCADE_VERSION ")");
    free(changelog);
}

RUN_TESTS(cmocka_unit_test(the_man_page_names_every_command_and_option),
          cmocka_unit_test(so_does_the_completion),
          cmocka_unit_test(the_package_has_the_programs_version))
