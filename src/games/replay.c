#include "games/replay.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char MAGIC[] = "flapcade replay\n";

enum { FORMAT_VERSION = 2, MAGIC_BYTES = sizeof MAGIC - 1, CRC_BYTES = 4 };
enum { FORMAT_1_HEADER_BYTES = 132, HEADER_BYTES = 133 };
enum { MAX_LIVES = 99, MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND };

// A change is three bytes: the ticks since the one before, a place in the frame and its new value.
enum { CHANGE_GAP, CHANGE_PLACE, CHANGE_VALUE, CHANGE_BYTES };

// Each layout is written once, for both directions: a `wire` either stores values or loads them.
struct wire {
    uint8_t *next;
    bool loading;
};

// Carries the low `bytes` of a value, least significant first, and returns what is on the wire.
static uint64_t carry(struct wire *wire, uint64_t value, int bytes)
{
    uint64_t carried = 0;
    for (int i = 0; i < bytes; i++, wire->next++) {
        if (!wire->loading)
            *wire->next = (uint8_t)(value >> 8 * i);
        carried |= (uint64_t)*wire->next << 8 * i;
    }
    return carried;
}

#define CARRY(wire, field, bytes) \
    ((field) = (__typeof__(field))carry(wire, (uint64_t)(field), bytes))

static void carry_name(struct wire *wire, char *name, size_t size)
{
    for (size_t i = 0; i < size; i++)
        CARRY(wire, name[i], 1);
    name[size - 1] = '\0';
}

static void carry_header(struct wire *wire, struct replay_header *header, int version)
{
    carry_name(wire, header->game, sizeof header->game);
    CARRY(wire, header->rules_version, 2);
    CARRY(wire, header->setup.seed, 8);
    CARRY(wire, header->setup.players, 1);
    for (int i = 0; i < MAX_PLAYERS; i++)
        CARRY(wire, header->setup.styles[i], 1);
    CARRY(wire, header->setup.difficulty, 1);
    CARRY(wire, header->setup.lives, 1);
    CARRY(wire, header->setup.variant, 1);
    carry_name(wire, header->level, sizeof header->level);
    CARRY(wire, header->level_hash, 8);
    CARRY(wire, header->ticks, 4);
    if (version >= 2)
        CARRY(wire, header->setup.map_reading, 1);
    else
        header->setup.map_reading = MAP_AS_IN_0_1;
}

static void carry_frame(struct wire *wire, struct game_input *input, uint32_t *check)
{
    for (int i = 0; i < MAX_PLAYERS; i++) {
        struct player_input *player = &input->players[i];
        CARRY(wire, player->pad.held, 1);
        CARRY(wire, player->pad.pressed, 1);
        CARRY(wire, player->pad.released, 1);
        CARRY(wire, player->pad.x, 1);
        CARRY(wire, player->pad.y, 1);
        CARRY(wire, player->x, 2);
        CARRY(wire, player->y, 2);
    }
    CARRY(wire, *check, 4);
}

void replay_finish(struct replay *replay)
{
    free(replay->changes);
}

static void add_change(struct replay *replay, int place, uint8_t value)
{
    replay->too_long |= HEADER_BYTES + replay->size + CHANGE_BYTES + CRC_BYTES > REPLAY_MAX_BYTES;
    if (replay->too_long)
        return;
    if (replay->size + CHANGE_BYTES > replay->room) {
        replay->room = MAX(4096, 2 * replay->room);
        replay->changes = reallocate(replay->changes, replay->room, 1);
    }
    uint8_t *change = replay->changes + replay->size;
    change[CHANGE_GAP] = (uint8_t)replay->ticks_since_change;
    change[CHANGE_PLACE] = (uint8_t)place;
    change[CHANGE_VALUE] = replay->frame[place] = value;
    replay->size += CHANGE_BYTES;
    replay->ticks_since_change = 0;
}

void replay_write(struct replay *replay, const struct game_input *input, uint32_t check)
{
    uint8_t frame[REPLAY_FRAME_BYTES];
    struct game_input copy = *input;
    carry_frame(&(struct wire){.next = frame}, &copy, &check);
    for (int place = 0; place < REPLAY_FRAME_BYTES; place++)
        if (frame[place] != replay->frame[place] || replay->ticks_since_change == UINT8_MAX)
            add_change(replay, place, frame[place]);
    replay->ticks_since_change++;
    replay->header.ticks++;
}

void replay_read(struct replay *replay, struct game_input *input, uint32_t *check)
{
    for (; replay->offset < replay->size; replay->offset += CHANGE_BYTES) {
        const uint8_t *change = replay->changes + replay->offset;
        if (change[CHANGE_GAP] != replay->ticks_since_change)
            break;
        replay->frame[change[CHANGE_PLACE]] = change[CHANGE_VALUE];
        replay->ticks_since_change = 0;
    }
    replay->ticks_since_change++;
    *input = (struct game_input){0};
    *check = 0;
    carry_frame(&(struct wire){replay->frame, .loading = true}, input, check);
}

uint8_t *replay_encode(const struct replay *replay, size_t *size)
{
    if (replay->too_long)
        return NULL;
    *size = HEADER_BYTES + replay->size + CRC_BYTES;
    uint8_t *bytes = allocate(*size, 1);
    struct wire wire = {.next = mempcpy(bytes, MAGIC, MAGIC_BYTES)};
    struct replay_header header = replay->header;
    carry(&wire, FORMAT_VERSION, 2);
    carry(&wire, *size, 4);
    carry_header(&wire, &header, FORMAT_VERSION);
    assert(wire.next == bytes + HEADER_BYTES);
    if (replay->size)
        wire.next = mempcpy(wire.next, replay->changes, replay->size);
    carry(&wire, crc32_z(0, bytes, *size - CRC_BYTES), CRC_BYTES);
    return bytes;
}

static bool makes_sense(const struct replay *replay)
{
    const struct game_setup *setup = &replay->header.setup;
    bool sound = setup->players >= 1 && setup->players <= MAX_PLAYERS &&
                 setup->difficulty < DIFFICULTY_COUNT && setup->lives >= 1 &&
                 setup->lives <= MAX_LIVES && (unsigned)replay->header.ticks <= MAX_TICKS &&
                 setup->map_reading < MAP_READING_COUNT && replay->size % CHANGE_BYTES == 0;
    for (int i = 0; i < MAX_PLAYERS; i++)
        sound &= setup->styles[i] < STYLE_COUNT;
    for (size_t i = CHANGE_PLACE; i < replay->size; i += CHANGE_BYTES)
        sound &= replay->changes[i] < REPLAY_FRAME_BYTES;
    return sound;
}

// Reads the whole file, which is in `changes`, and leaves only the changes there.
static bool unpack(struct replay *replay, size_t size, struct error *error)
{
    uint8_t *bytes = replay->changes;
    struct wire wire = {bytes + MAGIC_BYTES, .loading = true};
    const int version = (int)carry(&wire, 0, 2);
    if (version > FORMAT_VERSION)
        return failure(error, "its format is version %d, from a newer flapcade", version);
    const size_t whole = (size_t)carry(&wire, 0, 4);
    if (size != whole)
        return failure(error, "it is damaged: %zu bytes long instead of %zu", size, whole);
    carry_header(&wire, &replay->header, version);
    const size_t header_size = wire.next - bytes;
    if (size < header_size + CRC_BYTES)
        return failure(error, "it is damaged: cut short after %zu bytes", size);

    wire.next = bytes + size - CRC_BYTES;
    if (carry(&wire, 0, CRC_BYTES) != crc32_z(0, bytes, size - CRC_BYTES))
        return failure(error, "it is damaged: the checksum is wrong");
    replay->size = size - header_size - CRC_BYTES;
    memmove(bytes, bytes + header_size, replay->size);
    return makes_sense(replay) || failure(error, "it is damaged: no game starts that way");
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
