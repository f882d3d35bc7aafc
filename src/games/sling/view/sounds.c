#include "games/sling/view/sounds.h"

#include <stdlib.h>

enum { BUMP_COOLDOWN_TICKS = 5, CREAK_EVERY = 7 };

static const float QUIETEST_BUMP_SPEED = 140, LOUDEST_BUMP_SPEED = 900;

static const struct {
    const char *bump, *broken;
} MATERIAL_SOUNDS[MATERIAL_COUNT] = {
    [MATERIAL_WOOD] = {"sling/knock", "sling/splinter"},
    [MATERIAL_GLASS] = {"sling/clink", "sling/shatter"},
    [MATERIAL_STONE] = {"sling/thud", "sling/crumble"},
    [MATERIAL_FUEL] = {"sling/clank", "sling/clank"},
    [MATERIAL_ROBOT] = {"sling/clank", "sling/scrapped"},
    [MATERIAL_BIRD] = {"sling/oof", "sling/poof"},
};

// The same sound twice in a tick would only be louder.
static void add_sound(struct cues *cues, const char *name, float volume, float pitch, float x)
{
    for (int i = 0; i < cues->shot_count; i++)
        if (cues->shots[i].name == name)
            return;
    const float pan = (x - rect_centre(SLING_FIELD).x) / SLING_FIELD.width;
    cues_add(cues, (struct cue){name, volume, pitch, CLAMP(pan, -0.5f, 0.5f)});
}

static void hear_event(struct sling_sounds *sounds, const struct sling_sim *sim,
                       const struct sling_event *event, struct cues *cues)
{
    const struct sling_entity *entity = &sim->entities[event->entity];
    const enum sling_material material = entity->piece->material;
    const float pitch = 1.2f - entity->size.x / 640; // longer is deeper
    const float x = event->at.x;
    if (event->type == SLING_BREAK) {
        add_sound(cues, MATERIAL_SOUNDS[material].broken, 0.85f, pitch, x);
    } else if (event->type == SLING_BLAST) {
        add_sound(cues, "sling/blast", 1, event->entity == ENTITY_BIRD ? 1 : 1.15f, x);
    } else if (event->type == SLING_DASH) {
        add_sound(cues, "sling/dash", 0.9f, 1, x);
    } else if (event->type == SLING_BUMP && event->speed > QUIETEST_BUMP_SPEED &&
               sounds->cooldown_ticks[material] == 0) {
        sounds->cooldown_ticks[material] = BUMP_COOLDOWN_TICKS;
        add_sound(cues, MATERIAL_SOUNDS[material].bump,
                  0.8f * fminf(1, event->speed / LOUDEST_BUMP_SPEED), pitch, x);
    }
}

static void hear_aiming(struct sling_sounds *sounds, const struct sling_aiming *aiming,
                        struct cues *cues)
{
    const struct sling_aim aim = aiming->aim;
    if (aiming->mode == AIM_POWER && sounds->mode == AIM_ANGLE)
        add_sound(cues, "sling/tick", 0.7f, 1.3f, 0);
    sounds->mode = aiming->mode;
    if (aiming->mode == AIM_NONE || aiming->mode == AIM_ANGLE)
        return;
    if (abs(aim.power - sounds->aim.power) + abs(aim.angle - sounds->aim.angle) / 2 >=
        CREAK_EVERY) {
        add_sound(cues, "sling/creak", 0.3f, 0.7f + aim.power / 120.0f, 0);
        sounds->aim = aim;
    }
}

static void hear_phase(const struct sling_rules *rules, struct cues *cues)
{
    static const char *const CRIES[BIRD_COUNT] = {"sling/hoot", "sling/trill", "sling/honk"};
    const float middle = rect_centre(SLING_FIELD).x;
    const int star = rules->phase_ticks / SLING_STAR_EVERY_TICKS;
    if (rules->phase == PHASE_WON && rules->phase_ticks % SLING_STAR_EVERY_TICKS == 0 &&
        star <= rules->stars)
        add_sound(cues, star ? "sling/star" : "sling/cleared", 0.8f, powf(1.26f, MAX(star - 1, 0)),
                  middle);
    if (rules->phase_ticks > 0)
        return;
    if (rules->phase == PHASE_FLIGHT) {
        add_sound(cues, "sling/twang", 0.9f, 0.8f + rules->last_aim.power / 300.0f, 0);
        add_sound(cues, CRIES[rules->sim.bird], 0.6f, 1, 0);
    } else if (rules->phase == PHASE_LOST) {
        add_sound(cues, "sling/giggle", 0.8f, 1, middle);
    }
}

void sling_sounds_tick(struct sling_sounds *sounds, const struct sling_rules *rules,
                       struct cues *cues)
{
    const struct sling_sim *sim = &rules->sim;
    if (rules->phase == PHASE_OVER)
        return;
    for (int i = 0; i < MATERIAL_COUNT; i++)
        sounds->cooldown_ticks[i] = MAX(sounds->cooldown_ticks[i] - 1, 0);
    hear_phase(rules, cues);
    if (rules->phase == PHASE_AIM)
        hear_aiming(sounds, &rules->aimings[rules->turn], cues);
    for (int i = 0; i < sim->event_count; i++)
        hear_event(sounds, sim, &sim->events[i], cues);

    const int beep_every = sim->fuse_ticks > SLING_FUSE_TICKS / 2 ? 20 : 10;
    if (sim->fuse_ticks > 0 && sim->fuse_ticks % beep_every == 0)
        add_sound(cues, "sling/beep", 0.45f, 1.5f - 0.5f * sim->fuse_ticks / SLING_FUSE_TICKS,
                  sim->entities[ENTITY_BIRD].motion.at.x);
    if (rules->bonus_awarded)
        add_sound(cues, "sling/bonus", 0.6f, 1, 0);
    const int left = SLING_PLAY_TICKS - rules->ticks;
    if (left <= SLING_HURRY_TICKS && left % TICKS_PER_SECOND == 0)
        add_sound(cues, "sling/tick", 0.7f, 1, rect_centre(SLING_FIELD).x);
}
