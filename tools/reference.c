// Writes the commented settings file or the reference page from the table of settings.
#include <stdio.h>
#include <string.h>

#include "settings/settings.h"

static int section_length(const struct setting *setting)
{
    return (int)strcspn(setting->name, ".");
}

static bool begins_section(int index)
{
    const struct setting *setting = settings_at(index);
    return index == 0 ||
           strncmp(setting->name, settings_at(index - 1)->name, section_length(setting) + 1) != 0;
}

static void write_file(void)
{
    puts("# flapcade's settings. Each line shows its default: to change one, take the # off its\n"
         "# front, run \"flapcade check\", and restart the cabinet. A value that was changed in "
         "the\n"
         "# service menu holds until you change it here.");
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        if (begins_section(i))
            printf("\n[%.*s]\n", section_length(setting), setting->name);
        printf("\n# %s\n", setting_file_help(setting).chars);
        if (setting->type != SETTING_TEXT)
            printf("# It takes %s.\n", setting_range(setting).chars);
        printf("#%s =%s%s\n", setting->name + section_length(setting) + 1,
               *setting->fallback ? " " : "", setting->fallback);
    }
}

static void write_page(void)
{
    puts("# Every setting\n\n"
         "[Settings](settings.md) says where these are set. `make reference` writes this page.\n\n"
         "| setting | takes | default | meaning |\n|---|---|---|---|");
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        printf("| `%s` | %s | %s | %s |\n", setting->name, setting_range(setting).chars,
               *setting->fallback ? setting->fallback : "none", setting_file_help(setting).chars);
    }
}

int main(int argc, char **argv)
{
    if (argc == 2 && text_equal(argv[1], "page"))
        write_page();
    else
        write_file();
    return 0;
}
