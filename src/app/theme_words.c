#include "app/theme_words.h"

#include "games/list.h"
#include "gfx/text/shaping.h"
#include "settings/settings.h"

// A whole translation may lack its font, and would crowd out every other problem.
enum { MISSING_LETTERS_NAMED = 3 };

enum { FIRST_EMOJI = 0x1f1e6, LAST_EMOJI = 0x1faff };

void theme_words_add_settings(struct theme *theme)
{
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        theme_define_word(theme, text_format("service/label-%s", setting->name).chars,
                          setting->label);
        theme_define_word(theme, text_format("service/help-%s", setting->name).chars,
                          setting->help);
    }
}

void theme_words_print_settings(FILE *file)
{
    fputs("\n; Each setting's label and help.\n", file);
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        fprintf(file, "#label-%s = %s\n", setting->name, setting->label);
        fprintf(file, "#help-%s = %s\n", setting->name, setting->help);
    }
}

struct letter_check {
    struct font_stack *font_stack;
    struct problems *problems;
    int failed;
};

static void check_text(struct letter_check *check, const char *name, const char *text)
{
    const char *letter = shaping_find_missing(check->font_stack, text), *end = letter;
    if (!letter || check->failed++ >= MISSING_LETTERS_NAMED)
        return;
    const uint32_t character = text_next_character(&end);
    const bool is_emoji = character >= FIRST_EMOJI && character <= LAST_EMOJI;
    problems_add(check->problems,
                 "%s: no font has \"%.*s\" (U+%04X); %s, or add a kit/font.ttf that has it", name,
                 (int)(end - letter), letter, character,
                 is_emoji ? "emoji in colour are not drawn, so remove it"
                          : "install fonts-noto-core or fonts-noto-cjk");
}

static bool is_drawn(const char *name)
{
    return !text_equal(name, "cabinet/share-text") && !text_equal(name, "cabinet/share-today") &&
           !text_equal(name, "cabinet/blocked-names");
}

static void check_titles(struct letter_check *check, struct level_cache *level_cache,
                         const struct game *game)
{
    for (int i = 0; i < level_cache_level_count(level_cache, game); i++) {
        const struct level_info level = level_cache_level(level_cache, game, i);
        check_text(check, text_format("the title of %s/maps/%s", game->name, level.name).chars,
                   level.title);
    }
}

void theme_words_check_letters(const struct theme *theme, struct level_cache *level_cache,
                               struct system_fonts *installed, struct problems *problems)
{
    struct letter_check check = {font_stack_create(), .problems = problems};
    const struct theme_files fonts = theme_files(theme, THEME_FONT);
    struct error reported_by_the_renderer;
    for (int i = 0; i < fonts.count; i++)
        font_stack_add(check.font_stack, fonts.items[i].path, &reported_by_the_renderer);
    font_stack_set_fallback(check.font_stack, installed);

    for (int i = 0; i < games_count(); i++)
        check_titles(&check, level_cache, games_at(i));
    const struct name_table *names = theme_word_names(theme);
    for (int i = 0; i < names->count; i++)
        if (is_drawn(names->by_index[i]))
            check_text(&check, names->by_index[i], theme_word(theme, names->by_index[i]));
    if (check.failed > MISSING_LETTERS_NAMED)
        problems_add(problems, "in all, %d words and titles have a letter that no font has",
                     check.failed);
    font_stack_destroy(check.font_stack);
}
