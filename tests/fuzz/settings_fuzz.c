// The input is a settings file. Its first line is also a --set, and the value of every setting.
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "games/list.h"
#include "settings/config.h"

static void check_reads_back(const struct setting *setting, const struct settings *settings)
{
    const struct text written = setting_format(setting, settings);
    struct settings again = *settings;
    struct error error;
    if (!setting_parse(setting, written.chars, &again, &error) ||
        !text_equal(setting_format(setting, &again).chars, written.chars))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct config config;
    struct error error;
    config_load(&config, fuzz_file("flapcade.conf", bytes, size), &(struct problems){0});
    char *line = fuzz_text(bytes, size);
    line[strcspn(line, "\n")] = '\0';
    config_override(&config, line, &error);
    games_parse_set(line, &(unsigned){0}, &error);

    struct settings settings = config_resolve(&config, NULL);
    for (int i = 0; i < settings_count(); i++) {
        check_reads_back(settings_at(i), &settings);
        setting_parse(settings_at(i), line, &settings, &error);
        check_reads_back(settings_at(i), &settings);
    }
    free(line);
    return 0;
}
