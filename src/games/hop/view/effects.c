#include "games/hop/view/effects.h"

#include "games/hop/view/gopher.h"

enum { DUST_EVERY_TICKS = 6, ROW_TICKS = 40, TUMBLE_CUE_TICKS = 6 };

static const float UP = -TAU / 4;

static const struct particle_style DUST = {
    .sprite = "kit/puff",
    .life_seconds = {0.4f, 0.7f},
    .speed = {10, 46},
    .spread = TAU / 4,
    .scatter = 3,
    .drag = 0.9f,
    .scale = {1, 0.2f},
    .colour = {0xffffffff, 0xd0ece6ff, 0x40ece6ff},
};

static const struct particle_style EXHAUST = {
    .sprite = "kit/puff",
    .life_seconds = {0.25f, 0.45f},
    .speed = {40, 80},
    .spread = 0.3f,
    .scale = {0.9f, 0.3f},
    .colour = {0xfffff1a8, 0xe0ff8a2b, 0x30ff5a5f},
};

static const struct particle_style SHARD = {
    .sprite = "kit/spark",
    .life_seconds = {0.3f, 0.55f},
    .speed = {40, 110},
    .spread = TAU / 2,
    .drag = 0.92f,
    .scale = {1, 0.15f},
    .colour = {0xffffffff, 0xffffb0dc, 0xffff6fb5},
};

static const struct particle_style SPARK = {
    .sprite = "kit/spark",
    .additive = true,
    .life_seconds = {0.4f, 0.9f},
    .speed = {60, 200},
    .spread = TAU / 2,
    .gravity = 160,
    .scale = {1.1f, 0.2f},
    .colour = {0xffffe27a, 0xffffa02b, 0x80ff5a2b},
};

static float scroll_of(const struct hop_rules *rules)
{
    return (float)((double)rules->scroll / HOP_THOUSANDTHS);
}

static void place(struct hop_gopher_effects *visuals, const struct hop_gopher *gopher)
{
    visuals->y.before = visuals->y.now = hop_gopher_centre(&gopher->motion).y;
}

void hop_effects_init(struct hop_effects *effects, const struct hop_rules *rules, uint64_t seed)
{
    *effects = (struct hop_effects){.scroll = {scroll_of(rules), scroll_of(rules)}};
    particles_init(&effects->particles, seed);
    for (int i = 0; i < rules->party.players; i++)
        place(&effects->gophers[i], &rules->gophers[i]);
}

// The crystals of one jump climb a pentatonic scale.
static void take_crystal(struct hop_effects *effects, const struct hop_rules *rules, int player,
                         struct cues *cues)
{
    static const float SCALE[] = {1, 9.0f / 8, 5.0f / 4, 3.0f / 2, 5.0f / 3, 2};
    struct hop_gopher_effects *visuals = &effects->gophers[player];
    const int number = rules->gophers[player].crystal_column;
    const vec2 at =
        vec((number + 0.5f) * HOP_TILE, -hop_course_column(&rules->course, number)->crystal);
    const bool in_a_row = rules->party.tick - visuals->crystal_at < ROW_TICKS;
    visuals->crystals_in_a_row =
        in_a_row ? MIN(visuals->crystals_in_a_row + 1, COUNT_OF(SCALE) - 1) : 0;
    visuals->crystal_at = rules->party.tick;
    cues_add(cues, (struct cue){"hop/crystal", 0.7f, .pitch = SCALE[visuals->crystals_in_a_row]});
    particles_emit(&effects->particles, &SHARD, 7, at, 0, vec(30, 0));
    if (rules->party.players == 1)
        popups_add(&effects->popups, vec(at.x, at.y - 24), HOP_CRYSTAL_POINTS, "hop/crystal",
                   3 * HOP_TILE);
}

static void follow_run(struct hop_effects *effects, const struct hop_rules *rules, int player,
                       struct cues *cues)
{
    const struct hop_gopher *gopher = &rules->gophers[player];
    const vec2 centre = hop_gopher_centre(&gopher->motion), still = {0, 0};
    const vec2 heel = vec(centre.x - 6, centre.y + 14);
    const float pitch = 1 + 0.1f * player;
    if (gopher->events & HOP_EVENT_JUMP)
        cues_add(cues, (struct cue){"hop/jump", 0.8f, .pitch = pitch});
    if (gopher->events & HOP_EVENT_FLAP)
        cues_add(cues, (struct cue){"hop/jet", 0.8f, .pitch = pitch});
    if (gopher->events & HOP_EVENT_LANDING) {
        cues_add(cues, (struct cue){"hop/land", 0.45f, .pitch = pitch});
        effects->gophers[player].landed_at = rules->party.tick;
    }
    if (gopher->events & HOP_EVENT_CRYSTAL)
        take_crystal(effects, rules, player, cues);

    if (gopher->events & (HOP_EVENT_JUMP | HOP_EVENT_LANDING))
        particles_emit(&effects->particles, &DUST, 7, heel, UP, still);
    else if (!gopher->motion.in_air && rules->party.tick % DUST_EVERY_TICKS == 0)
        particles_emit(&effects->particles, &DUST, 1, heel, UP, still);
    if (hop_gopher_pose(player, &gopher->motion, centre).jet)
        particles_emit(&effects->particles, &EXHAUST, 1, vec(heel.x - 7, heel.y + 4), -UP, still);
}

static void follow_crash(struct hop_effects *effects, const struct hop_rules *rules, int player,
                         struct cues *cues)
{
    const struct hop_gopher *gopher = &rules->gophers[player];
    if (gopher->events & HOP_EVENTS_DEADLY) {
        const bool sawn = gopher->events & HOP_EVENT_SAW;
        const vec2 at =
            vec_add(hop_gopher_centre(&gopher->motion), sawn ? vec(6, -14) : vec(16, 0));
        effects->gophers[player].crashed_at = at;
        cues_play(cues, sawn ? "hop/saw" : "hop/bump");
        particles_emit(&effects->particles, &SPARK, 36, at, 0, vec(0, -30));
        particles_emit(&effects->particles, &DUST, 10, at, UP, vec(-20, 0));
    }
    if (rules->party.tick - rules->party.members[player].since == TUMBLE_CUE_TICKS)
        cues_add(cues, (struct cue){"hop/tumble", 0.6f, .pitch = 1});
}

void hop_effects_tick(struct hop_effects *effects, const struct hop_rules *rules, struct cues *cues)
{
    const struct party *party = &rules->party;
    effects->scroll = (struct hop_tween){effects->scroll.now, scroll_of(rules)};
    particles_tick(&effects->particles);
    popups_tick(&effects->popups);
    party_cues(party, cues);

    for (int i = 0; i < party->players && party->started_at; i++) {
        const struct hop_gopher *gopher = &rules->gophers[i];
        struct hop_gopher_effects *visuals = &effects->gophers[i];
        const bool on_foot = party_is_alive(party, i) && !gopher->motion.in_air &&
                             !(gopher->events & HOP_EVENT_LANDING);
        const float y = hop_gopher_centre(&gopher->motion).y;
        visuals->y =
            (struct hop_tween){visuals->y.now, on_foot ? lerp(visuals->y.now, y, 0.4f) : y};
        if (party_has_respawned(party, i))
            place(visuals, gopher);
        if (party_is_alive(party, i))
            follow_run(effects, rules, i, cues);
        else
            follow_crash(effects, rules, i, cues);
    }
}
