#include "games/race/ghost.h"

#include <endian.h>
#include <string.h>

#include "base/text.h"
#include "games/kit/level_set.h"

enum { STRIDE_AT = 8, FIRST_STRIDE_TICKS = 2, ANGLE_STEPS = 256 };

// Positions are measured from this far outside the track's corner, so that they fit in a uint16_t.
static const float MARGIN = 8192;

const struct record *ghost_find(struct records records, struct level_info level,
                                enum difficulty difficulty)
{
    const struct record *lap =
        records_find(records, level_set_record_name("race", level, difficulty).chars);
    const uint64_t hash = htole64(level.hash);
    const bool fits = lap && lap->size >= GHOST_HEADER_BYTES && lap->data[STRIDE_AT] > 0 &&
                      memcmp(lap->data, &hash, sizeof hash) == 0;
    return fits ? lap : NULL;
}

void ghost_begin(struct record *lap, struct level_info level, enum difficulty difficulty)
{
    *lap = (struct record){.size = GHOST_HEADER_BYTES, .data[STRIDE_AT] = FIRST_STRIDE_TICKS};
    TEXT_COPY(lap->name, level_set_record_name("race", level, difficulty).chars);
    const uint64_t hash = htole64(level.hash);
    memcpy(lap->data, &hash, sizeof hash);
}

static int pose_count(const struct record *lap)
{
    return (int)(lap->size - GHOST_HEADER_BYTES) / GHOST_POSE_BYTES;
}

static int pose_offset(int index)
{
    return GHOST_HEADER_BYTES + index * GHOST_POSE_BYTES;
}

// Keeps every other pose. Within a race's time limit the stride stays far below 256.
static void thin(struct record *lap)
{
    const int kept = (pose_count(lap) + 1) / 2;
    for (int i = 1; i < kept; i++)
        memcpy(&lap->data[pose_offset(i)], &lap->data[pose_offset(2 * i)], GHOST_POSE_BYTES);
    lap->size = pose_offset(kept);
    lap->data[STRIDE_AT] *= 2;
}

void ghost_add(struct record *lap, const struct track *track, int tick, struct motion motion)
{
    if (pose_count(lap) == GHOST_POSES_MAX)
        thin(lap);
    if (tick != pose_count(lap) * lap->data[STRIDE_AT])
        return;
    const long x = lroundf(CLAMP(motion.at.x - track->area.x + MARGIN, 0, UINT16_MAX));
    const long y = lroundf(CLAMP(motion.at.y - track->area.y + MARGIN, 0, UINT16_MAX));
    const uint8_t pose[GHOST_POSE_BYTES] = {x & 0xff, x >> 8, y & 0xff, y >> 8,
                                            lroundf(motion.angle / TAU * ANGLE_STEPS) & 0xff};
    memcpy(&lap->data[lap->size], pose, sizeof pose);
    lap->size += sizeof pose;
}

static struct motion read_pose(const struct record *lap, const struct track *track, int index)
{
    const uint8_t *pose = &lap->data[pose_offset(index)];
    return (struct motion){
        .at = vec((pose[0] | pose[1] << 8) + track->area.x - MARGIN,
                  (pose[2] | pose[3] << 8) + track->area.y - MARGIN),
        .angle = pose[4] * TAU / ANGLE_STEPS,
    };
}

bool ghost_motion(const struct record *lap, const struct track *track, float tick,
                  struct motion *motion)
{
    const float place = tick / lap->data[STRIDE_AT];
    const int index = (int)place;
    if (place < 0 || index + 1 >= pose_count(lap))
        return false;
    *motion =
        rover_blend(read_pose(lap, track, index), read_pose(lap, track, index + 1), place - index);
    return true;
}
