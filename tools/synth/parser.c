#include "tools/synth/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "tools/synth/song.h"

enum { SOURCE_MAX_BYTES = 1 << 18, SONG_MAX_SECONDS = 300 };

struct synth_parser {
    struct synth_score *score;
    struct song song;
    char *rest; // of the line
    struct error *error;
};

// Returns "" at the end of the line, or at a comment.
static const char *next_word(struct synth_parser *parser)
{
    const char *word = strtok_r(NULL, " \t", &parser->rest);
    if (word && *word == '#')
        parser->rest += strlen(parser->rest);
    return word && *word != '#' ? word : "";
}

static bool find_voice(struct synth_parser *parser, const char *name, int *index)
{
    *index = name_table_find(&parser->score->voice_names, name);
    return *index >= 0 || failure(parser->error, "there is no voice named \"%s\"", name);
}

// Perhaps a voice to start from, and then KEY=VALUE for each change.
static bool read_properties(struct synth_parser *parser, struct synth_voice *voice)
{
    *voice = voice_default();
    const char *word = next_word(parser);
    if (*word && !strchr(word, '=')) {
        int base;
        if (!find_voice(parser, word, &base))
            return false;
        *voice = parser->score->voices[base];
        word = next_word(parser);
    }
    for (; *word; word = next_word(parser)) {
        struct text key = text_format("%s", word);
        char *value = strchr(key.chars, '=');
        if (!value)
            return failure(parser->error, "\"%s\" is not of the form property=value", word);
        *value++ = '\0';
        if (!(text_equal(key.chars, "with") ? find_voice(parser, value, &voice->with)
                                            : voice_set(voice, key.chars, value, parser->error)))
            return false;
    }
    return true;
}

static bool read_voice(struct synth_parser *parser)
{
    struct synth_score *score = parser->score;
    const char *name = next_word(parser);
    struct synth_voice voice;
    if (!*name || strchr(name, '='))
        return failure(parser->error, "a voice needs a name");
    if (!read_properties(parser, &voice))
        return false;
    const int index = name_table_add(&score->voice_names, name);
    score->voices = reallocate(score->voices, score->voice_names.count, sizeof voice);
    for (int other = voice.with; other >= 0; other = score->voices[other].with) {
        if (other == index)
            return failure(parser->error, "%s would go with itself", name);
    }
    score->voices[index] = voice;
    return true;
}

static bool read_tone(struct synth_parser *parser)
{
    struct synth_voice voice;
    if (!read_properties(parser, &voice))
        return false;
    score_play(parser->score, &voice, 0, 0, 0, 1);
    return true;
}

static bool read_notes(struct synth_parser *parser, int voice)
{
    for (const char *word; *(word = next_word(parser));) {
        if (!song_write(&parser->song, voice, word, parser->error))
            return false;
    }
    return true;
}

static bool read_song(struct synth_parser *parser)
{
    for (const char *word; *(word = next_word(parser));) {
        if (!song_play(&parser->song, word, parser->score, parser->error))
            return false;
        parser->score->loop_seconds = song_seconds(&parser->song, parser->song.steps);
        if (parser->score->loop_seconds > SONG_MAX_SECONDS)
            return failure(parser->error, "a song lasts at most %d s", SONG_MAX_SECONDS);
    }
    return true;
}

static bool read_statement(struct synth_parser *parser, const char *keyword)
{
    const struct {
        const char *keyword;
        float *value;
        float low, high;
    } numbers[] = {
        {"tempo", &parser->song.tempo, 20, 1000},
        {"swing", &parser->song.swing, 0, 1},
        {"bar", &parser->song.bar_steps, 1, 64},
        {"loop", &parser->score->loop_seconds, 0.1f, 10},
        {"echo", &parser->score->echo_seconds, 0.01f, 1},
        {"room", &parser->score->room_seconds, 0.1f, 4},
    };
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (text_equal(keyword, numbers[i].keyword))
            return read_number(next_word(parser), numbers[i].low, numbers[i].high, numbers[i].value,
                               parser->error);
    }
    if (text_equal(keyword, "voice"))
        return read_voice(parser);
    if (text_equal(keyword, "tone"))
        return read_tone(parser);
    if (text_equal(keyword, "song"))
        return read_song(parser);
    if (text_equal(keyword, "part"))
        return song_add_part(&parser->song, next_word(parser), parser->error);
    int voice = CHORDS;
    return (text_equal(keyword, "chords") || find_voice(parser, keyword, &voice)) &&
           read_notes(parser, voice);
}

static bool read_line(struct synth_parser *parser, char *line)
{
    parser->rest = line;
    const char *keyword = next_word(parser);
    if (*keyword && !read_statement(parser, keyword))
        return false;
    const char *extra = next_word(parser);
    return !*extra || failure(parser->error, "\"%s\" is one word too many", extra);
}

static bool read_file(struct synth_parser *parser, const char *path)
{
    char *text = file_read_text(path, SOURCE_MAX_BYTES, parser->error);
    if (!text)
        return false;
    char *rest = text;
    bool good = true;
    for (int number = 1; good && *rest; number++) {
        good = read_line(parser, file_take_line(&rest)) ||
               failure(parser->error, "%s:%d: %s", path, number, parser->error->message);
    }
    free(text);
    return good;
}

bool parse_files(struct synth_score *score, const char *const *paths, int count,
                 struct error *error)
{
    *score = (struct synth_score){.echo_seconds = 0.11f, .room_seconds = 0.7f};
    struct synth_parser parser = {.score = score, .error = error};
    song_init(&parser.song);
    bool good = true;
    for (int i = 0; good && i < count; i++)
        good = read_file(&parser, paths[i]);
    if (good && name_table_find(&parser.song.part_names, "") >= 0)
        good = song_play(&parser.song, "", score, error) ||
               failure(error, "%s: %s", paths[count - 1], error->message);
    if (good && score->note_count == 0)
        good = failure(error, "%s: plays nothing", paths[count - 1]);
    song_finish(&parser.song);
    return good;
}
