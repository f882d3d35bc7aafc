#include "games/flap/view/effects.h"

#include "games/flap/view/scenery.h"

enum {
    BURST_A_TICK = 2,
    BURST_AT_ONCE = FLAP_BURST_PARTICLES - BURST_A_TICK * FLAP_BURST_TICKS,
    BURST_AMONG_OTHERS = 12,
    FALL_CUE_TICKS = 12,
    TRAIL_EVERY_TICKS = 4,
    SKY_STEP_TICKS = 15, // a change of tint repaints the whole screen
    NIGHT_SCORE = 45,
};

static const float SKY_STEP = 0.012f;
static const float TUMBLE_A_TICK = 15 * DEGREE;

static const struct particle_style TRAIL = {
    .sprite = "kit/puff",
    .life_seconds = {0.5f, 0.5f},
    .scale = {0.85f, 0.15f},
    .colour = {0xf0ffffff, 0xa0ffffff, 0x20ffffff},
};

static const struct particle_style BURST = {
    .sprite = "kit/spark",
    .additive = true,
    .life_seconds = {0.55f, 0.85f},
    .speed = {90, 300},
    .spread = TAU / 2,
    .scatter = 8,
    .gravity = 260,
    .drag = 0.7f,
    .swirl = {-3, 3},
    .spin = {-7, 7},
    .scale = {1.15f, 0.2f},
    .colour = {0xffffc23a, 0xf0ff6a14, 0x60ff2a50},
};

static const struct particle_style FEATHER = {
    .sprite = "flap/feather",
    .life_seconds = {0.9f, 1.4f},
    .speed = {80, 200},
    .spread = TAU / 2,
    .gravity = 170,
    .drag = 0.93f,
    .spin = {-6, 6},
    .scale = {1, 1},
    .colour = {0xffffffff, 0xffffffff, 0x00ffffff},
};

static const struct particle_style DUST = {
    .sprite = "kit/puff",
    .life_seconds = {0.35f, 0.6f},
    .speed = {60, 170},
    .spread = TAU / 4,
    .scatter = 8,
    .drag = 0.97f,
    .scale = {1.4f, 0.2f},
    .colour = {0xfffff1cf, 0xe0fff1cf, 0x60fff1cf},
};

static const struct particle_style GLITTER = {
    .sprite = "kit/spark",
    .life_seconds = {0.4f, 0.7f},
    .speed = {90, 220},
    .spread = TAU / 2,
    .drag = 0.95f,
    .scale = {0.9f, 0.1f},
    .colour = {0xffffffff, 0xffffe27a, 0xffffc53d},
};

static const struct particle_style HALO = {
    .sprite = "kit/ring",
    .life_seconds = {0.4f, 0.4f},
    .scale = {0.4f, 1.2f},
    .colour = {0xffffffff, 0xc0ffe27a, 0x00ffc53d},
};

void flap_effects_init(struct flap_effects *effects, const struct flap_rules *rules, uint64_t seed)
{
    *effects = (struct flap_effects){0};
    particles_init(&effects->trails, seed);
    particles_init(&effects->bursts, seed + 1);
    particles_init(&effects->debris, seed + 2);
    flap_effects_remember(effects, rules);
}

void flap_effects_remember(struct flap_effects *effects, const struct flap_rules *rules)
{
    effects->scroll_before = flap_rules_scroll(rules);
    for (int i = 0; i < rules->party.players; i++)
        effects->birds[i].before = rules->birds[i].motion.at;
}

static void celebrate(struct flap_effects *effects, const struct flap_rules *rules, int player,
                      struct cues *cues)
{
    const vec2 at = rules->birds[player].motion.at;
    const bool chime = rules->party.members[player].score % FLAP_CHIME_EVERY == 0;
    cues_play(cues, chime ? "flap/chime" : "flap/point");
    if (rules->party.players == 1)
        popups_add(&effects->popups, vec(at.x + 46, at.y - 26), 1, "kit/gold", 0);
    if (chime)
        particles_emit(&effects->debris, &HALO, 1, at, 0, vec(FLAP_SCROLL_SPEED, 0));
    particles_emit(&effects->debris, &GLITTER, chime ? 22 : 5, at, 0,
                   vec(FLAP_SCROLL_SPEED * 0.6f, 0));
}

static void follow_flight(struct flap_effects *effects, const struct flap_rules *rules, int player,
                          struct cues *cues)
{
    const struct flap_bird *bird = &rules->birds[player];
    struct flap_bird_effects *visuals = &effects->birds[player];
    const vec2 at = bird->motion.at;
    if (party_has_respawned(&rules->party, player)) {
        *visuals = (struct flap_bird_effects){.before = at};
        particles_emit(&effects->debris, &GLITTER, 14, at, 0, vec(FLAP_SCROLL_SPEED, 0));
    }
    visuals->angle = flap_tilt(bird->motion.speed);
    if (bird->events & FLAP_EVENT_TAP) {
        visuals->tapped_at = rules->party.tick;
        cues_add(cues, (struct cue){"flap/wing", .volume = 0.7f, .pitch = 1 + 0.12f * player});
    }
    if (rules->party.tick % TRAIL_EVERY_TICKS == 0)
        particles_emit(&effects->trails, &TRAIL, 1, vec(at.x - 14, at.y + 4), 0, vec(0, 0));
}

static void follow_crash(struct flap_effects *effects, const struct flap_rules *rules, int player,
                         struct cues *cues)
{
    const struct flap_bird *bird = &rules->birds[player];
    struct flap_bird_effects *visuals = &effects->birds[player];
    const vec2 at = bird->motion.at, still = {0, 0};
    const int age = rules->party.tick - rules->party.members[player].since;
    // A full burst would hide the tower from the birds behind.
    const bool alone = party_count_alive(&rules->party) == 0;
    if (bird->events & FLAP_EVENT_CRASH) {
        visuals->crashed_at = at;
        visuals->angle = 0;
        cues_play(cues, "flap/hit");
        particles_emit(&effects->bursts, &BURST, alone ? BURST_AT_ONCE : BURST_AMONG_OTHERS, at, 0,
                       still);
        particles_emit(&effects->debris, &FEATHER, alone ? 9 : 4, at, 0, vec(-30, -60));
    }
    if (alone && age < FLAP_BURST_TICKS)
        particles_emit(&effects->bursts, &BURST, BURST_A_TICK, at, 0, still);
    if (bird->events & FLAP_EVENT_LANDING) {
        visuals->landed_at = rules->party.tick;
        cues_play(cues, "flap/boom");
        particles_emit(&effects->debris, &DUST, 16, vec(at.x, at.y + 12), -TAU / 4, still);
    }
    if (bird->state == FLAP_DOWN) {
        visuals->angle +=
            TUMBLE_A_TICK * roundf(angle_wrap(TAU / 2 - visuals->angle) / TUMBLE_A_TICK / 2.5f);
        return;
    }
    visuals->angle += TUMBLE_A_TICK;
    if (age == FALL_CUE_TICKS)
        cues_play(cues, "flap/fall");
}

void flap_effects_tick(struct flap_effects *effects, const struct flap_rules *rules,
                       struct cues *cues)
{
    const struct party *party = &rules->party;
    particles_tick(&effects->trails);
    particles_tick(&effects->bursts);
    particles_tick(&effects->debris);
    popups_tick(&effects->popups);
    party_cues(party, cues);
    if (party->tick == party->started_at)
        cues_play(cues, "flap/swoosh");

    for (int i = 0; i < party->players && party->started_at; i++) {
        if (rules->birds[i].events & FLAP_EVENT_POINT)
            celebrate(effects, rules, i, cues);
        if (party_is_alive(party, i))
            follow_flight(effects, rules, i, cues);
        else
            follow_crash(effects, rules, i, cues);
    }

    const float day = FLAP_NIGHT * fminf((float)party_top_score(party) / NIGHT_SCORE, 1);
    if (party->tick % SKY_STEP_TICKS == 0)
        effects->day = fminf(effects->day + SKY_STEP * FLAP_NIGHT, day);
}
