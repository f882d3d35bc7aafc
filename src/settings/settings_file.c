#include "settings/settings_file.h"

#include <string.h>

// Quotes keep what would otherwise be read as a comment or be trimmed.
static const char *quote_for(const char *value)
{
    const size_t length = strlen(value);
    const bool is_plain = !length || (!strpbrk(value, "#;") && !strchr(" \t\"'", value[0]) &&
                                      !strchr(" \t", value[length - 1]));
    return is_plain ? "" : !strchr(value, '"') ? "\"" : !strchr(value, '\'') ? "'" : "";
}

void settings_file_write(FILE *out, const struct settings *settings, const bool *wanted)
{
    const char *last = "";
    for (int i = 0; i < settings_count(); i++) {
        if (!wanted[i])
            continue;
        const struct setting *setting = settings_at(i);
        const int section = (int)strcspn(setting->name, ".");
        if (strncmp(last, setting->name, section + 1) != 0)
            fprintf(out, "\n[%.*s]\n", section, setting->name);
        last = setting->name;

        const struct text value = setting_format(setting, settings);
        const char *quote = quote_for(value.chars);
        fprintf(out, "\n# %s\n", setting_file_help(setting).chars);
        if (setting->type != SETTING_TEXT)
            fprintf(out, "# It takes %s.\n", setting_range(setting).chars);
        fprintf(out, "%s =%s%s%s%s\n", setting->name + section + 1, value.chars[0] ? " " : "",
                quote, value.chars, quote);
    }
}
