// How fast each rover is: by the difficulty, by a rival's character, and from moment to moment.
#include "base/ease.h"
#include "games/race/rules/rules.h"

static const float SELF_STEERING_SPEED = 0.94f; // the price of never having to steer
static const float SLIPSTREAM_LENGTH = 420, SLIPSTREAM_GAIN = 0.05f;
static const float WAVE_PERIOD_SECONDS = 31, WAVE_AMPLITUDE = 0.06f;
static const float RUBBER_BAND_FROM = 600,
                   RUBBER_BAND_TO = 2600; // how far it is ahead of every player
static const float LAUNCH_SECONDS = 13, LAUNCH_LAG = 0.08f;

static const struct race_difficulty {
    float speed;            // of a player's rover, as a share of the standard
    float slowest, fastest; // the rivals, as shares of that
    float cornering;        // the share of a bend's speed that they dare
    float rubber_band;      // the most that a rival gives up when far ahead
} DIFFICULTIES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {0.88f, 0.7f, 0.9f, 0.8f, 0.3f},
    [DIFFICULTY_NORMAL] = {1, 0.84f, 1.02f, 0.88f, 0.16f},
    [DIFFICULTY_HARD] = {1.08f, 0.86f, 0.99f, 0.93f, 0.06f},
};

// The front of the grid gets away fastest, which strings the field out before the first
// bend. Then their own speeds tell, and the faster ones, further back, come through.
static void randomize_rival(struct race *race, struct racer *racer, int slot)
{
    static const int SPEED_RANKS[RACERS - 1] = {0, 4, 6, 3, 5, 2, 1};
    const struct race_difficulty params = DIFFICULTIES[race->setup.difficulty];
    const int rivals = RACERS - race->setup.players;
    const float rank = (SPEED_RANKS[slot] + rng_float(&race->rng, 0, 1)) / rivals;
    const float speed = lerp(params.slowest, params.fastest, rank), back = slot / (rivals - 1.0f);
    racer->own_top_speed *= speed;
    racer->launch = lerp(params.fastest, params.slowest - LAUNCH_LAG, back) / speed;
    racer->rover.acceleration *= lerp(1.15f, 0.82f, back) * rng_float(&race->rng, 0.97f, 1.03f);
    racer->autopilot.cornering =
        params.cornering * lerp(0.93f, 1.03f, rank) * rng_float(&race->rng, 0.98f, 1.02f);
    racer->wave_seconds = rng_float(&race->rng, 0, WAVE_PERIOD_SECONDS);
    racer->autopilot.preferred_lane = rng_float(&race->rng, -45, 45);
}

void race_set_speed(struct race *race, int index, int slot)
{
    struct racer *racer = &race->racers[index];
    racer->own_top_speed = ROVER_TOP_SPEED * DIFFICULTIES[race->setup.difficulty].speed;
    racer->rover.acceleration = ROVER_ACCELERATION;
    if (index >= race->setup.players)
        randomize_rival(race, racer, slot);
    else if (race->setup.styles[index] == STYLE_ONE_BUTTON)
        racer->own_top_speed *= SELF_STEERING_SPEED;
}

float race_pace(const struct race *race, int index)
{
    const struct racer *racer = &race->racers[index];
    const struct motion motion = racer->rover.motion;
    float pace = 1, lead = INFINITY;
    for (int other = 0; other < RACERS; other++) {
        const vec2 away =
            vec_turn(vec_sub(race->racers[other].rover.motion.at, motion.at), -motion.angle);
        if (away.x > 0 && away.x < SLIPSTREAM_LENGTH && fabsf(away.y) < ROVER_WIDTH)
            pace = 1 + SLIPSTREAM_GAIN;
        if (other < race->setup.players)
            lead = fminf(lead, race_progress(race, index) - race_progress(race, other));
    }
    if (index < race->setup.players)
        return pace;
    const float seconds = race->clock * TICK_SECONDS;
    const float far = ease_progress(lead * race->track->line.length, RUBBER_BAND_FROM,
                                    RUBBER_BAND_TO - RUBBER_BAND_FROM);
    const float wave =
        ease_wave(seconds + racer->wave_seconds, WAVE_PERIOD_SECONDS) * WAVE_AMPLITUDE;
    const float settled = ease_in(ease_progress(seconds, 0, LAUNCH_SECONDS));
    return lerp(racer->launch, pace + wave, settled) -
           far * DIFFICULTIES[race->setup.difficulty].rubber_band;
}
