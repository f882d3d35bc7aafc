#include "games/replay.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char MAGIC[] = "flapcade replay\n";

enum { FORMAT_VERSION = 2, MAGIC_BYTES = sizeof MAGIC - 1, CRC_BYTES = 4 };
enum { FORMAT_1_HEADER_BYTES = 132, HEADER_BYTES = 139 };
enum { FORMAT_1_PLAYERS = 4 }; // the others' bytes come last, so that format 1 is a prefix
enum { MAX_LIVES = 99, MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND };

// A change is three bytes: ticks since the previous change, an offset in the frame, and its value.
enum { CHANGE_GAP, CHANGE_OFFSET, CHANGE_VALUE, CHANGE_BYTES };

// Each layout is written once for both directions: a stream either stores values or loads them.
struct byte_stream {
    uint8_t *next;
    bool loading;
};

// Stores or loads the low `bytes` of a value, little-endian, and returns the value in the stream.
static uint64_t serialize(struct byte_stream *stream, uint64_t value, int bytes)
{
    uint64_t carried = 0;
    for (int i = 0; i < bytes; i++, stream->next++) {
        if (!stream->loading)
            *stream->next = (uint8_t)(value >> 8 * i);
        carried |= (uint64_t)*stream->next << 8 * i;
    }
    return carried;
}

#define SERIALIZE(stream, field, bytes) \
    ((field) = (__typeof__(field))serialize(stream, (uint64_t)(field), bytes))

static void serialize_name(struct byte_stream *stream, char *name, size_t size)
{
    for (size_t i = 0; i < size; i++)
        SERIALIZE(stream, name[i], 1);
    name[size - 1] = '\0';
}

static void serialize_modes(struct byte_stream *stream, struct game_setup *setup, int version)
{
    enum { MAPS_AS_IN_0_1 = 1, PORTABLE_TRIG = 2, SHORT_FORM = 4, FREE_CORNERING = 8 };
    int modes = (setup->tilemap_mode == TILEMAP_AS_IN_0_1 ? MAPS_AS_IN_0_1 : 0) |
                (setup->trig == TRIG_PORTABLE ? PORTABLE_TRIG : 0) |
                (setup->short_form ? SHORT_FORM : 0) | (setup->free_cornering ? FREE_CORNERING : 0);
    if (version >= 2)
        SERIALIZE(stream, modes, 1);
    else
        modes = MAPS_AS_IN_0_1 | FREE_CORNERING;
    setup->trig = modes & PORTABLE_TRIG ? TRIG_PORTABLE : TRIG_LIBM;
    setup->short_form = modes & SHORT_FORM;
    setup->free_cornering = modes & FREE_CORNERING;
    // An unknown bit makes a mode that `is_valid` refuses.
    setup->tilemap_mode = modes & ~(PORTABLE_TRIG | SHORT_FORM | FREE_CORNERING);
}

static void serialize_header(struct byte_stream *stream, struct replay_header *header, int version)
{
    serialize_name(stream, header->game, sizeof header->game);
    SERIALIZE(stream, header->rules_version, 2);
    SERIALIZE(stream, header->setup.seed, 8);
    SERIALIZE(stream, header->setup.players, 1);
    for (int i = 0; i < FORMAT_1_PLAYERS; i++)
        SERIALIZE(stream, header->setup.styles[i], 1);
    SERIALIZE(stream, header->setup.difficulty, 1);
    SERIALIZE(stream, header->setup.lives, 1);
    SERIALIZE(stream, header->setup.variant, 1);
    serialize_name(stream, header->level, sizeof header->level);
    SERIALIZE(stream, header->level_hash, 8);
    SERIALIZE(stream, header->ticks, 4);
    serialize_modes(stream, &header->setup, version);
    for (int i = FORMAT_1_PLAYERS; version >= 2 && i < MAX_PLAYERS; i++)
        SERIALIZE(stream, header->setup.styles[i], 1);
    if (version >= 2)
        SERIALIZE(stream, header->setup.time_limit, 2);
}

static void serialize_frame(struct byte_stream *stream, struct game_input *input, uint32_t *check)
{
    for (int i = 0; i < MAX_PLAYERS; i++) {
        struct player_input *player = &input->players[i];
        if (i == FORMAT_1_PLAYERS)
            SERIALIZE(stream, *check, 4);
        SERIALIZE(stream, player->pad.held, 1);
        SERIALIZE(stream, player->pad.pressed, 1);
        SERIALIZE(stream, player->pad.released, 1);
        SERIALIZE(stream, player->pad.x, 1);
        SERIALIZE(stream, player->pad.y, 1);
        SERIALIZE(stream, player->x, 2);
        SERIALIZE(stream, player->y, 2);
    }
}

void replay_finish(struct replay *replay)
{
    free(replay->changes);
}

static void add_change(struct replay *replay, int offset, uint8_t value)
{
    replay->too_long |= HEADER_BYTES + replay->size + CHANGE_BYTES + CRC_BYTES > REPLAY_MAX_BYTES;
    if (replay->too_long)
        return;
    if (replay->size + CHANGE_BYTES > replay->capacity) {
        replay->capacity = MAX(4096, 2 * replay->capacity);
        replay->changes = reallocate(replay->changes, replay->capacity, 1);
    }
    uint8_t *change = replay->changes + replay->size;
    change[CHANGE_GAP] = (uint8_t)replay->ticks_since_change;
    change[CHANGE_OFFSET] = (uint8_t)offset;
    change[CHANGE_VALUE] = replay->frame[offset] = value;
    replay->size += CHANGE_BYTES;
    replay->ticks_since_change = 0;
}

void replay_write(struct replay *replay, const struct game_input *input, uint32_t check)
{
    uint8_t frame[REPLAY_FRAME_BYTES];
    struct game_input copy = *input;
    serialize_frame(&(struct byte_stream){.next = frame}, &copy, &check);
    for (int offset = 0; offset < REPLAY_FRAME_BYTES; offset++)
        if (frame[offset] != replay->frame[offset] || replay->ticks_since_change == UINT8_MAX)
            add_change(replay, offset, frame[offset]);
    replay->ticks_since_change++;
    replay->header.ticks++;
}

void replay_read(struct replay *replay, struct game_input *input, uint32_t *check)
{
    for (; replay->offset < replay->size; replay->offset += CHANGE_BYTES) {
        const uint8_t *change = replay->changes + replay->offset;
        if (change[CHANGE_GAP] != replay->ticks_since_change)
            break;
        replay->frame[change[CHANGE_OFFSET]] = change[CHANGE_VALUE];
        replay->ticks_since_change = 0;
    }
    replay->ticks_since_change++;
    *input = (struct game_input){0};
    *check = 0;
    serialize_frame(&(struct byte_stream){replay->frame, .loading = true}, input, check);
}

uint8_t *replay_encode(const struct replay *replay, size_t *size)
{
    if (replay->too_long)
        return NULL;
    *size = HEADER_BYTES + replay->size + CRC_BYTES;
    uint8_t *bytes = allocate(*size, 1);
    struct byte_stream stream = {.next = mempcpy(bytes, MAGIC, MAGIC_BYTES)};
    struct replay_header header = replay->header;
    serialize(&stream, FORMAT_VERSION, 2);
    serialize(&stream, *size, 4);
    serialize_header(&stream, &header, FORMAT_VERSION);
    assert(stream.next == bytes + HEADER_BYTES);
    if (replay->size)
        stream.next = mempcpy(stream.next, replay->changes, replay->size);
    serialize(&stream, crc32_z(0, bytes, *size - CRC_BYTES), CRC_BYTES);
    return bytes;
}

static bool is_valid(const struct replay *replay)
{
    const struct game_setup *setup = &replay->header.setup;
    bool valid = setup->players >= 1 && setup->players <= MAX_PLAYERS &&
                 setup->difficulty < DIFFICULTY_COUNT && setup->lives >= 1 &&
                 setup->lives <= MAX_LIVES && (unsigned)replay->header.ticks <= MAX_TICKS &&
                 setup->tilemap_mode < TILEMAP_MODE_COUNT && replay->size % CHANGE_BYTES == 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        valid &= setup->styles[i] < STYLE_COUNT;
    for (size_t i = CHANGE_OFFSET; i < replay->size; i += CHANGE_BYTES)
        valid &= replay->changes[i] < REPLAY_FRAME_BYTES;
    return valid;
}

// Reads the whole file, which is in `changes`, and leaves only the changes there.
static bool unpack(struct replay *replay, size_t size, struct error *error)
{
    uint8_t *bytes = replay->changes;
    struct byte_stream stream = {bytes + MAGIC_BYTES, .loading = true};
    const int version = (int)serialize(&stream, 0, 2);
    if (version > FORMAT_VERSION)
        return failure(error, "its format is version %d, from a newer flapcade", version);
    const size_t whole = (size_t)serialize(&stream, 0, 4);
    if (size != whole)
        return failure(error, "it is damaged: %zu bytes long instead of %zu", size, whole);
    serialize_header(&stream, &replay->header, version);
    const size_t header_size = stream.next - bytes;
    if (size < header_size + CRC_BYTES)
        return failure(error, "it is damaged: cut short after %zu bytes", size);

    stream.next = bytes + size - CRC_BYTES;
    if (serialize(&stream, 0, CRC_BYTES) != crc32_z(0, bytes, size - CRC_BYTES))
        return failure(error, "it is damaged: the checksum is wrong");
    replay->size = size - header_size - CRC_BYTES;
    memmove(bytes, bytes + header_size, replay->size);
    return is_valid(replay) || failure(error, "it is damaged: no game starts that way");
}

bool replay_decode(struct replay *replay, const uint8_t *bytes, size_t size, struct error *error)
{
    *replay = (struct replay){0};
    if (size < MAGIC_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return failure(error, "it is not a flapcade replay");
    if (size < FORMAT_1_HEADER_BYTES + CRC_BYTES)
        return failure(error, "it is damaged: cut short after %zu bytes", size);
    replay->changes = memcpy(allocate(size, 1), bytes, size);
    if (unpack(replay, size, error))
        return true;
    replay_finish(replay);
    *replay = (struct replay){0};
    return false;
}
