// The part of a level that is typed into its map's properties.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "games/sling/rules/sim.h"

const char *sling_sky_name(enum sling_sky sky)
{
    static const char *const NAMES[SKY_COUNT] = {"day", "dusk", "night"};
    return NAMES[sky];
}

const char *sling_solution_property(int index)
{
    static const char *const NAMES[SLING_SOLUTIONS] = {"solution", "other-solution"};
    return NAMES[index];
}

static bool read_birds(struct sling_level *level, const char *list, struct error *error)
{
    struct text words = text_format("%s", list);
    for (char *rest = words.chars, *word; (word = strtok_r(rest, " ,;\t\r\n", &rest));) {
        enum sling_bird bird = 0;
        while (bird < BIRD_COUNT && strcasecmp(word, sling_bird_piece(bird)->name) != 0)
            bird++;
        if (bird == BIRD_COUNT)
            return failure(error, "property \"birds\": \"%s\" is not plain, dasher or bomb", word);
        if (level->bird_count == SLING_BIRDS_MAX)
            return failure(error, "property \"birds\": there are more than %d", SLING_BIRDS_MAX);
        level->birds[level->bird_count++] = bird;
    }
    return level->bird_count > 0 || failure(error, "property \"birds\": there are none");
}

static bool read_shot(struct sling_shot *shot, const char *text)
{
    long numbers[3] = {0};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = strtol(text, &end, 10);
        text = end;
    }
    *shot = (struct sling_shot){{(int)numbers[0], (int)numbers[1]}, (int)numbers[2]};
    return text[strspn(text, " \t\r")] == '\0' && numbers[0] >= 0 &&
           numbers[0] <= SLING_SWEEP_ANGLE_MAX && numbers[1] >= SLING_POWER_MIN &&
           numbers[1] <= SLING_POWER_MAX && numbers[2] >= 0 && numbers[2] <= SLING_SHOT_TICKS_MAX;
}

static bool read_solution(struct sling_level *level, int index,
                          struct tilemap_properties properties, struct error *error)
{
    const char *name = sling_solution_property(index);
    struct sling_solution *solution = &level->solutions[index];
    struct text shots = text_format("%s", tilemap_text_property(properties, name, ""));
    for (char *rest = shots.chars, *shot; (shot = strtok_r(rest, ",;\n", &rest));) {
        shot += strspn(shot, " \t\r");
        if (*shot == '\0')
            continue;
        if (solution->count == level->bird_count)
            return failure(error, "property \"%s\": there are more shots than birds", name);
        if (!read_shot(&solution->shots[solution->count++], shot))
            return failure(error,
                           "property \"%s\": \"%s\" is not an angle from 0 to %d, a power "
                           "from %d to %d and perhaps a tick to dash at",
                           name, shot, SLING_SWEEP_ANGLE_MAX, SLING_POWER_MIN, SLING_POWER_MAX);
    }
    return true;
}

static bool read_sky(struct sling_level *level, const char *text, struct error *error)
{
    char word[16] = "day";
    sscanf(text, "%15s", word);
    for (level->sky = 0; level->sky < SKY_COUNT; level->sky++)
        if (strcasecmp(word, sling_sky_name(level->sky)) == 0)
            return true;
    return failure(error, "property \"sky\": \"%s\" is not day, dusk or night", text);
}

bool sling_level_read_properties(struct sling_level *level, struct tilemap_properties properties,
                                 struct error *error)
{
    if (!read_birds(level, tilemap_text_property(properties, "birds", "plain plain plain"), error))
        return false;
    float par = MAX(level->bird_count - 2, 1);
    if (!tilemap_number_property(properties, "par", 1, level->bird_count, &par, error))
        return false;
    level->par = (int)par;
    if (level->par != par)
        return failure(error, "property \"par\": %g is not a whole number of birds", par);
    for (int i = 0; i < SLING_SOLUTIONS; i++)
        if (!read_solution(level, i, properties, error))
            return false;
    return read_sky(level, tilemap_text_property(properties, "sky", ""), error);
}
