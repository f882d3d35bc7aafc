#include "tools/synth/buffer.h"

#include <stdlib.h>

#include "tools/synth/filter.h"

#define ECHO_FEEDBACK 0.38f
#define INAUDIBLE 0.01f // of the peak: 40 dB down
#define KNEE 0.6f
#define CEILING 0.89f

// Keeps a dying feedback loop clear of subnormal numbers, which are slow.
#define FLOOR 1e-15f

enum { ROOM_PATHS = 8, ROOM_PATH_FRAMES = 4096, FADE_FRAMES = SOUND_RATE / 50 };

void buffer_init(struct synth_buffer *buffer, int length)
{
    *buffer = (struct synth_buffer){allocate(length, sizeof *buffer->frames), length};
}

void buffer_finish(struct synth_buffer *buffer)
{
    free(buffer->frames);
}

void buffer_add_echo(struct synth_buffer *buffer, const struct synth_buffer *sent, float seconds)
{
    const int delay = (int)(seconds * SOUND_RATE);
    float(*line)[2] = allocate(delay, sizeof *line);
    float damped[2] = {0};
    for (int i = 0; i < buffer->length; i++) {
        float *slot = line[i % delay];
        for (int side = 0; side < 2; side++) {
            damped[side] += 0.4f * (slot[side] + FLOOR - damped[side]);
            buffer->frames[i][side] += 0.8f * damped[side] + 0.2f * damped[1 - side];
        }
        slot[0] = (sent->frames[i][0] + sent->frames[i][1]) / 2 + ECHO_FEEDBACK * damped[1];
        slot[1] = ECHO_FEEDBACK * damped[0];
    }
    free(line);
}

// Spreads each value over all of them, keeping their energy (a Hadamard transform).
static void hadamard(float values[ROOM_PATHS])
{
    for (int span = 1; span < ROOM_PATHS; span *= 2) {
        for (int i = 0; i < ROOM_PATHS; i++) {
            if (i & span)
                continue;
            const float a = values[i], b = values[i + span];
            values[i] = (a + b) * (float)M_SQRT1_2;
            values[i + span] = (a - b) * (float)M_SQRT1_2;
        }
    }
}

// A feedback delay network. The lengths are primes, so that no pitch rings more than another.
void buffer_add_reverb(struct synth_buffer *buffer, const struct synth_buffer *sent, float seconds)
{
    static const int LENGTHS[ROOM_PATHS] = {601, 809, 1061, 1327, 1693, 2089, 2593, 3167};
    float(*paths)[ROOM_PATH_FRAMES] = allocate(ROOM_PATHS, sizeof *paths);
    float losses[ROOM_PATHS], damped[ROOM_PATHS] = {0};
    for (int path = 0; path < ROOM_PATHS; path++)
        losses[path] = powf(0.001f, (float)LENGTHS[path] / (seconds * SOUND_RATE));

    for (int i = 0; i < buffer->length; i++) {
        float heard[ROOM_PATHS];
        for (int path = 0; path < ROOM_PATHS; path++) {
            damped[path] += 0.6f * (paths[path][i % ROOM_PATH_FRAMES] + FLOOR - damped[path]);
            heard[path] = damped[path] * losses[path];
            buffer->frames[i][path % 2] += 0.35f * heard[path];
        }
        hadamard(heard);
        for (int path = 0; path < ROOM_PATHS; path++)
            paths[path][(i + LENGTHS[path]) % ROOM_PATH_FRAMES] =
                heard[path] + sent->frames[i][path / 2 % 2];
    }
    free(paths);
}

void buffer_remove_rumble(struct synth_buffer *buffer)
{
    for (int side = 0; side < 2; side++) {
        struct synth_filter filter = {0};
        filter_tune(&filter, 30, 0.7f);
        for (int i = 0; i < buffer->length; i++)
            buffer->frames[i][side] = filter_pass(&filter, buffer->frames[i][side] + FLOOR).high;
    }
}

void buffer_fold(struct synth_buffer *buffer, int length)
{
    for (int i = length; i < buffer->length; i++) {
        for (int side = 0; side < 2; side++)
            buffer->frames[i % length][side] += buffer->frames[i][side];
    }
    buffer->length = length;
}

static float size_at(const struct synth_buffer *buffer, int i)
{
    return MAX(fabsf(buffer->frames[i][0]), fabsf(buffer->frames[i][1]));
}

void buffer_trim(struct synth_buffer *buffer)
{
    float peak = 0;
    for (int i = 0; i < buffer->length; i++)
        peak = MAX(peak, size_at(buffer, i));
    int end = buffer->length;
    while (end > 1 && size_at(buffer, end - 1) <= peak * INAUDIBLE)
        end--;
    buffer->length = MIN(buffer->length, end + FADE_FRAMES);
    for (int i = end; i < buffer->length; i++) {
        for (int side = 0; side < 2; side++)
            buffer->frames[i][side] *= (float)(buffer->length - 1 - i) / FADE_FRAMES;
    }
}

float buffer_loudness(const struct synth_buffer *buffer, int window)
{
    // The weighting of ITU-R BS.1770: a shelf of 4 dB above 1.7 kHz, and a cut below 38 Hz.
    struct synth_filter shelves[2] = {0}, cuts[2] = {0};
    for (int side = 0; side < 2; side++) {
        filter_tune(&shelves[side], 1682, 0.707f);
        filter_tune(&cuts[side], 38, 0.5f);
    }
    float *powers = allocate(buffer->length, sizeof(float));
    double sum = 0, most = 0;
    for (int i = 0; i < buffer->length; i++) {
        for (int side = 0; side < 2; side++) {
            const struct filtered split =
                filter_pass(&shelves[side], buffer->frames[i][side] + FLOOR);
            const float shelved = split.low + 1.78f * split.band + 1.585f * split.high;
            const float weighted = filter_pass(&cuts[side], shelved).high;
            powers[i] += weighted * weighted;
        }
        sum += powers[i] - (i >= window ? powers[i - window] : 0);
        most = MAX(most, sum);
    }
    free(powers);
    return (float)(-0.691 + 10 * log10(MAX(most / window, 1e-20)));
}

static float soft_clip(float sample)
{
    const float over = fabsf(sample) - KNEE, room = CEILING - KNEE;
    return over > 0 ? copysignf(KNEE + room * tanhf(over / room), sample) : sample;
}

void buffer_level(struct synth_buffer *buffer, int window)
{
    // Soft clipping takes a little loudness from a sharp sound, which another pass puts back.
    for (int pass = 0; pass < 4; pass++) {
        const float shortfall = BUFFER_LOUDNESS - buffer_loudness(buffer, window);
        if (pass > 0 && shortfall < 0.3f)
            break;
        const float gain = powf(10, shortfall / 20);
        for (int i = 0; i < buffer->length; i++) {
            for (int side = 0; side < 2; side++)
                buffer->frames[i][side] = soft_clip(buffer->frames[i][side] * gain);
        }
    }
}
