#include "games/hop/rules/course.h"

#include "base/ease.h"
#include "games/hop/rules/motion.h"

enum { DRAWN_SAW_ROOM = 14 };

static void add_column(struct hop_course *course, struct hop_column column)
{
    course->columns[course->count++ % HOP_COLUMNS_KEPT] = column;
}

struct hop_course hop_course_from_text(const char *text)
{
    struct hop_course course = {0};
    struct hop_column column = {0};
    while (course.count < HOP_COLUMNS_KEPT) {
        column.saw = *text == 'v' ? column.level * HOP_TILE + HOP_GOPHER_SIZE + DRAWN_SAW_ROOM : 0;
        if (*text && !column.saw)
            column.level = *text - '0';
        add_column(&course, column);
        text += *text != '\0';
    }
    return course;
}

enum {
    STREAM = 1,
    START_LEVEL = 2,
    START_COLUMNS = HOP_START_X / HOP_TILE + 8,
    MAX_WOBBLE = 4,
    FLAT_EXCESS_MAX = 30,
};

static const float WOBBLE_CHANCE = 0.25f;

// Each pair goes from a scroll of 1 to one of `full_speed`, and stays there.
static const struct hop_difficulty {
    float headroom[2];    // between the top of a cliff and the saw past it, less the gopher
    float slack_ticks[2]; // on the ground between a landing and the next jump
    float saw_chance[2];
    float full_speed;
    int highest_cliff; // tiles
} DIFFICULTIES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {{56, 18}, {16, 6}, {0.45f, 0.8f}, 2.6f, 3},
    [DIFFICULTY_NORMAL] = {{34, 12}, {10, 4}, {0.65f, 0.85f}, 1.9f, 4},
    [DIFFICULTY_HARD] = {{18, 10}, {5, 2}, {0.85f, 0.95f}, 1.5f, 4},
};

static float at_speed(const struct hop_difficulty *params, const float pair[2], float speed)
{
    return lerp(pair[0], pair[1], ease_progress(speed, 1, params->full_speed - 1));
}

// The first cliff has no saws, so that a newcomer can find out how high a jump goes.
static bool hangs_saw(struct hop_generator *generator, float speed, float share)
{
    const struct hop_difficulty *params = &DIFFICULTIES[generator->difficulty];
    return generator->stretch.start > START_COLUMNS &&
           rng_chance(&generator->rng, at_speed(params, params->saw_chance, speed) * share);
}

static int columns_for(float units)
{
    return (int)ceilf(units / HOP_TILE);
}

struct hop_generator hop_generator_make(enum difficulty difficulty, uint64_t seed)
{
    return (struct hop_generator){
        .difficulty = difficulty,
        .rng = rng_seeded(seed, STREAM),
        .stretch = {.level = START_LEVEL, .end = START_COLUMNS},
        .next_level = START_LEVEL,
    };
}

// A drop takes less room than a climb, so ground that has been too flat gets several small drops.
static int choose_level(struct hop_generator *generator, int level, bool climbed)
{
    const bool too_flat = generator->flat_excess > 0;
    const float down_chance = climbed ? (too_flat ? 0.9f : 0.65f) : (too_flat ? 0.8f : 0.3f);
    if (level == HOP_HIGHEST_LEVEL || (level > 1 && rng_chance(&generator->rng, down_chance)))
        return level - (too_flat ? 1 : rng_int(&generator->rng, 1, MIN(level - 1, 3)));
    const int most =
        MIN(DIFFICULTIES[generator->difficulty].highest_cliff, HOP_HIGHEST_LEVEL - level);
    return level + rng_int(&generator->rng, generator->flat_excess > 8 ? MIN(most, 3) : 1, most);
}

// Plans the jump at the end of the stretch: low under a saw, or else high for crystals.
static struct hop_arc plan_arc(struct hop_generator *generator, float speed)
{
    const struct hop_difficulty *params = &DIFFICULTIES[generator->difficulty];
    const int base = generator->stretch.level * HOP_TILE, top = generator->next_level * HOP_TILE;
    struct hop_arc arc = {.base = base, .speed = speed};
    int over = rng_int(&generator->rng, 24, 60);
    if (hangs_saw(generator, speed, 1)) {
        const int headroom = (int)at_speed(params, params->headroom, speed);
        arc.saw = top + HOP_GOPHER_SIZE + headroom;
        over = headroom / 2 - MAX_WOBBLE;
    }
    arc.hold = hop_jump_hold((top - base + over) * HOP_TENTHS);
    return arc;
}

// Returns the length of a stretch that ends in a cliff, having planned what is on it.
static int plan_run_up(struct hop_generator *generator, bool climbed, float speed)
{
    const struct hop_difficulty *params = &DIFFICULTIES[generator->difficulty];
    struct hop_stretch *stretch = &generator->stretch;
    const int ground = stretch->level * HOP_TILE;

    // How far the gopher's nose is into the stretch: a drop begins only when its tail is.
    float nose = speed * hop_fall_ticks((generator->airborne + MAX_WOBBLE - ground) * HOP_TENTHS) +
                 (climbed ? 0 : HOP_GOPHER_SIZE);
    if (!stretch->saw && generator->flat_excess < FLAT_EXCESS_MAX / 2 &&
        hangs_saw(generator, speed, 0.7f)) {
        stretch->saw_column = stretch->start + columns_for(nose);
        stretch->saw = ground + HOP_GOPHER_SIZE + rng_int(&generator->rng, 10, 22);
    }
    if (stretch->saw)
        nose = fmaxf(nose, (stretch->saw_column - stretch->start + 1) * HOP_TILE + HOP_GOPHER_SIZE);

    struct hop_arc arc = plan_arc(generator, speed);
    const float ticks = at_speed(params, params->slack_ticks, speed) + arc.hold + HOP_LEAD_TICKS;
    const int length = columns_for(nose + speed * ticks);
    arc.cliff = stretch->start + length;
    generator->arcs[0] = generator->arcs[1];
    generator->arcs[1] = arc;
    generator->airborne = ground + hop_jump_height(arc.hold, arc.hold) / HOP_TENTHS;
    return length;
}

static void plan_stretch(struct hop_generator *generator, float speed)
{
    const int level = generator->next_level, start = generator->stretch.end;
    const bool climbed = level > generator->stretch.level, first = start == START_COLUMNS;
    struct hop_stretch *stretch = &generator->stretch;
    *stretch = (struct hop_stretch){.level = level, .start = start};
    if (climbed) {
        stretch->saw_column = start + 1;
        stretch->saw = generator->arcs[1].saw;
    }
    generator->next_level = first ? level + 1 : choose_level(generator, level, climbed);

    int length = climbed ? 3 : 2;
    if (generator->next_level > level)
        length = plan_run_up(generator, climbed, speed);
    else if (generator->flat_excess <= 0)
        length += rng_int(&generator->rng, 0, 4);
    stretch->end = start + length;
    generator->flat_excess =
        MIN(generator->flat_excess + length - HOP_COLUMNS_A_CHANGE, FLAT_EXCESS_MAX);
}

// Returns the height of the gopher's centre over a column on the arc, or 0 off it.
static int crystal_on(const struct hop_arc *arc, int number, int ground)
{
    if (!arc->cliff || (arc->speed > 2.4f && wrap(number - arc->cliff, 2)))
        return 0;
    const float nose = (number - arc->cliff + 0.5f) * HOP_TILE + HOP_GOPHER_SIZE / 2.0f;
    const int ticks = arc->hold + HOP_LEAD_TICKS + (int)floorf(nose / arc->speed);
    if (ticks <= 0 || ticks > 2 * HOP_FULL_HOLD)
        return 0;
    const int feet = arc->base + hop_jump_height(arc->hold, ticks) / HOP_TENTHS;
    return feet >= ground ? feet + HOP_GOPHER_SIZE / 2 : 0;
}

void hop_generator_extend(struct hop_generator *generator, struct hop_course *course, float speed)
{
    const int number = course->count;
    if (number == generator->stretch.end)
        plan_stretch(generator, speed);
    const struct hop_stretch *stretch = &generator->stretch;
    struct hop_column column = {.level = stretch->level};
    if (number == stretch->saw_column)
        column.saw = stretch->saw;
    if (number > MAX(stretch->start, START_COLUMNS) && number + 1 < stretch->end &&
        stretch->level < HOP_HIGHEST_LEVEL && rng_chance(&generator->rng, WOBBLE_CHANCE))
        column.wobble = rng_int(&generator->rng, 2, MAX_WOBBLE);

    // An arc's crystals end with the ledge that it lands on.
    for (int i = 0; i < COUNT_OF(generator->arcs) && !column.crystal; i++)
        if (generator->arcs[i].cliff >= stretch->start)
            column.crystal = crystal_on(&generator->arcs[i], number, stretch->level * HOP_TILE);
    add_column(course, column);
}
