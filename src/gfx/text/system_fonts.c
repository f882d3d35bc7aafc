#include "gfx/text/system_fonts.h"

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/thread.h"

// Unicode has no letters beyond its fourth plane.
enum { CHARACTERS = 0x40000 };

// Added to each stored answer, so that zeroed memory means FONT_UNASKED.
enum { ANSWER_BIAS = 3, FONT_UNASKED = -ANSWER_BIAS };

struct system_fonts {
    pthread_mutex_t searching; // guards the next three
    FcConfig *config;
    struct font_file files[SYSTEM_FONTS_MAX]; // written before `answers` refers to it
    int count;

    pthread_t search_thread;
    bool has_search_thread;
    sem_t requests;
    atomic_bool stopping;
    _Atomic uint8_t answers[CHARACTERS];
};

struct system_fonts *system_fonts_create(void)
{
    struct system_fonts *fonts = allocate(1, sizeof *fonts);
    pthread_mutex_init(&fonts->searching, NULL);
    sem_init(&fonts->requests, 0, 0);
    return fonts;
}

void system_fonts_destroy(struct system_fonts *fonts)
{
    if (fonts->has_search_thread) {
        fonts->stopping = true;
        sem_post(&fonts->requests);
        pthread_join(fonts->search_thread, NULL);
    }
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    for (int i = 0; i < fonts->count; i++)
        free(fonts->files[i].path);
    sem_destroy(&fonts->requests);
    pthread_mutex_destroy(&fonts->searching);
    free(fonts);
}

static const char *text_of(const FcPattern *font, const char *property)
{
    FcChar8 *text;
    return FcPatternGetString(font, property, 0, &text) == FcResultMatch ? (const char *)text : "";
}

static int number_of(const FcPattern *font, const char *property, int otherwise)
{
    int number;
    return FcPatternGetInteger(font, property, 0, &number) == FcResultMatch ? number : otherwise;
}

// Returns how unlike Dosis ExtraBold a font is. fontconfig's own matching puts the family before
// the weight, and knows no family for most scripts, so it would as soon give a thin serif.
static int style_distance(const FcPattern *font)
{
    const char *family = text_of(font, FC_FAMILY);
    const int style = strstr(family, "Noto Sans") ? 0 : strstr(family, "Sans") ? 30 : 60;
    const int spacing = number_of(font, FC_SPACING, FC_PROPORTIONAL) == FC_MONO ? 30 : 0;
    return style + spacing + number_of(font, FC_SLANT, FC_SLANT_ROMAN) +
           abs(number_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR) - FC_WEIGHT_EXTRABOLD) +
           abs(number_of(font, FC_WIDTH, FC_WIDTH_NORMAL) - FC_WIDTH_NORMAL) +
           (int)strlen(family); // "Noto Sans" before "Noto Sans Display"
}

// Ties are broken so that the choice does not depend on the order of files on the disk.
static bool is_better(const FcPattern *font, const FcPattern *other)
{
    int order = style_distance(font) - style_distance(other);
    if (!order)
        order = strcmp(text_of(font, FC_FILE), text_of(other, FC_FILE));
    if (!order)
        order = number_of(font, FC_INDEX, 0) - number_of(other, FC_INDEX, 0);
    return order < 0;
}

static int add_file(struct system_fonts *fonts, const char *path, int index)
{
    for (int i = 0; i < fonts->count; i++)
        if (fonts->files[i].index == index && strcmp(fonts->files[i].path, path) == 0)
            return i;
    const int file = fonts->count < SYSTEM_FONTS_MAX ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return FONT_NONE;
    // Start reading it now, so that the frame thread does not wait for the disk.
    posix_fadvise(file, 0, 0, POSIX_FADV_WILLNEED);
    close(file);
    fonts->files[fonts->count] = (struct font_file){allocate_text("%s", path), index};
    return fonts->count++;
}

static int search(struct system_fonts *fonts, uint32_t character)
{
    if (!fonts->config)
        fonts->config = FcInitLoadConfigAndFonts();
    const FcFontSet *all = fonts->config ? FcConfigGetFonts(fonts->config, FcSetSystem) : NULL;
    const FcPattern *best = NULL;
    for (int i = 0; all && i < all->nfont; i++) {
        const FcPattern *font = all->fonts[i];
        FcCharSet *characters;
        FcBool has_outlines = FcFalse, has_colour = FcFalse;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character))
            continue;
        FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
        FcPatternGetBool(font, FC_COLOR, 0, &has_colour);
        if (has_outlines && !has_colour && (!best || is_better(font, best)))
            best = font;
    }
    return best ? add_file(fonts, text_of(best, FC_FILE), number_of(best, FC_INDEX, 0)) : FONT_NONE;
}

static int answer_for(const struct system_fonts *fonts, uint32_t character)
{
    return character < CHARACTERS ? fonts->answers[character] - ANSWER_BIAS : FONT_NONE;
}

int system_fonts_find(struct system_fonts *fonts, uint32_t character)
{
    int answer = answer_for(fonts, character);
    if (answer == FONT_UNASKED || answer == FONT_PENDING) {
        pthread_mutex_lock(&fonts->searching);
        answer = search(fonts, character);
        pthread_mutex_unlock(&fonts->searching);
        fonts->answers[character] = (uint8_t)(answer + ANSWER_BIAS);
    }
    return answer;
}

static void *answer_requests(void *context)
{
    struct system_fonts *fonts = context;
    while (sem_wait(&fonts->requests) == 0 && !fonts->stopping)
        for (uint32_t character = 0; character < CHARACTERS; character++)
            if (answer_for(fonts, character) == FONT_PENDING)
                system_fonts_find(fonts, character);
    return NULL;
}

int system_fonts_request(struct system_fonts *fonts, uint32_t character)
{
    uint8_t unasked = FONT_UNASKED + ANSWER_BIAS;
    if (character >= CHARACTERS ||
        !atomic_compare_exchange_strong(&fonts->answers[character], &unasked,
                                        FONT_PENDING + ANSWER_BIAS))
        return answer_for(fonts, character);
    if (!fonts->has_search_thread)
        fonts->search_thread = thread_start("font finder", answer_requests, fonts);
    fonts->has_search_thread = true;
    sem_post(&fonts->requests);
    return FONT_PENDING;
}

struct font_file system_fonts_file(const struct system_fonts *fonts, int number)
{
    return fonts->files[number];
}
