#include "settings/settings_file.h"

#include <string.h>

#include "settings/config.h"

// Quotes keep what would otherwise be read as a comment or be trimmed.
static const char *quote_for(const char *value)
{
    const size_t length = strlen(value);
    const bool is_plain = !length || (!strpbrk(value, "#;") && !strchr(" \t\"'", value[0]) &&
                                      !strchr(" \t", value[length - 1]));
    return is_plain ? "" : !strchr(value, '"') ? "\"" : !strchr(value, '\'') ? "'" : "";
}

static int section_length(const struct setting *setting)
{
    return (int)strcspn(setting->name, ".");
}

static void write_setting(FILE *out, const struct setting *setting, const struct settings *settings)
{
    const struct text value = setting_format(setting, settings);
    const char *quote = quote_for(value.chars);
    fprintf(out, "\n# %s\n", setting_file_help(setting).chars);
    if (setting->type != SETTING_TEXT)
        fprintf(out, "# It takes %s.\n", setting_range(setting).chars);
    fprintf(out, "%s =%s%s%s%s\n", setting->name + section_length(setting) + 1,
            value.chars[0] ? " " : "", quote, value.chars, quote);
}

// A section's settings need not be together in the table, and other programs refuse a heading
// twice.
void settings_file_write(FILE *out, const struct settings *settings, const bool *wanted)
{
    bool written[SETTINGS_MAX] = {0};
    for (int first = 0; first < settings_count(); first++) {
        if (!wanted[first] || written[first])
            continue;
        const char *section = settings_at(first)->name;
        const int length = section_length(settings_at(first));
        fprintf(out, "\n[%.*s]\n", length, section);
        for (int i = first; i < settings_count(); i++) {
            if (wanted[i] && strncmp(settings_at(i)->name, section, length + 1) == 0) {
                write_setting(out, settings_at(i), settings);
                written[i] = true;
            }
        }
    }
}
