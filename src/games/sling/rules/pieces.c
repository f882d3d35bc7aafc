#include "games/sling/rules/pieces.h"

#include "base/text.h"

// Without it, a round thing would roll for longer than a shot lasts.
static const float ROLLING_DRAG = 3.5f;

static const struct material_properties {
    float density; // mass for each thousand square units
    float friction, bounce;
    float toughness; // the sum of jolts, as changes of speed, that breaks it; zero for none
    int points;      // for breaking it
} MATERIALS[MATERIAL_COUNT] = {
    [MATERIAL_WOOD] =
        {.density = 0.9f, .friction = 0.8f, .bounce = 0.2f, .toughness = 560, .points = 50},
    [MATERIAL_GLASS] =
        {.density = 0.8f, .friction = 0.6f, .bounce = 0.1f, .toughness = 250, .points = 30},
    [MATERIAL_STONE] =
        {.density = 2.8f, .friction = 0.9f, .bounce = 0.1f, .toughness = 850, .points = 80},
    [MATERIAL_FUEL] =
        {.density = 1, .friction = 0.8f, .bounce = 0.1f, .toughness = 170, .points = 100},
    [MATERIAL_ROBOT] =
        {.density = 0.7f, .friction = 0.8f, .bounce = 0.4f, .toughness = 210, .points = 500},
    [MATERIAL_BIRD] = {.density = 2.2f, .friction = 0.8f, .bounce = 0.6f},
    [MATERIAL_LEDGE] = {.friction = 1, .bounce = 0.5f},
};

// clang-format off
#define BLOCKS(properties, material) \
    {properties "-brick",  "brick",  material, SHAPE_BOX,    {64, 32},  1}, \
    {properties "-plank",  "plank",  material, SHAPE_BOX,    {128, 32}, 1}, \
    {properties "-beam",   "beam",   material, SHAPE_BOX,    {192, 32}, 1}, \
    {properties "-girder", "girder", material, SHAPE_BOX,    {256, 32}, 1}, \
    {properties "-cube",   "cube",   material, SHAPE_BOX,    {64, 64},  1}, \
    {properties "-roof",   "roof",   material, SHAPE_ROOF,   {128, 64}, 1}, \
    {properties "-wheel",  "wheel",  material, SHAPE_CIRCLE, {64, 64},  1}
// clang-format on

static const struct sling_piece PIECES[] = {
    BLOCKS("wood", MATERIAL_WOOD),
    BLOCKS("glass", MATERIAL_GLASS),
    BLOCKS("stone", MATERIAL_STONE),
    {"fuel", "cube", MATERIAL_FUEL, SHAPE_BOX, {64, 64}, 1},
    {"robot", "wheel", MATERIAL_ROBOT, SHAPE_CIRCLE, {80, 80}, 1},
    {"boss", "wheel", MATERIAL_ROBOT, SHAPE_CIRCLE, {128, 128}, 2},
    {"ledge", "ledge", MATERIAL_LEDGE, SHAPE_BOX, {0, 0}, 1},
};

static const struct sling_piece BIRDS[BIRD_COUNT] = {
    [BIRD_PLAIN] = {"plain", "wheel", MATERIAL_BIRD, SHAPE_CIRCLE, {76, 76}, 1},
    [BIRD_DASHER] = {"dasher", "wheel", MATERIAL_BIRD, SHAPE_CIRCLE, {64, 64}, 1},
    [BIRD_BOMB] = {"bomb", "wheel", MATERIAL_BIRD, SHAPE_CIRCLE, {84, 84}, 1},
};

const struct sling_piece *sling_piece_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(PIECES); i++)
        if (text_equal(PIECES[i].name, name))
            return &PIECES[i];
    return NULL;
}

const struct sling_piece *sling_bird_piece(enum sling_bird bird)
{
    return &BIRDS[bird];
}

float sling_piece_toughness(const struct sling_piece *piece)
{
    return MATERIALS[piece->material].toughness * piece->rank;
}

int sling_piece_points(const struct sling_piece *piece)
{
    return MATERIALS[piece->material].points * (int)piece->rank;
}

struct body_spec sling_piece_body(const struct sling_piece *piece, vec2 size)
{
    const struct material_properties *properties = &MATERIALS[piece->material];
    struct body_spec spec = {
        .hull = hull_box(size.x, size.y),
        .mass = properties->density * size.x * size.y / 1000,
        .friction = properties->friction,
        .bounce = properties->bounce,
    };
    if (piece->shape == SHAPE_CIRCLE) {
        spec.hull = hull_circle(size.x / 2);
        spec.mass *= TAU / 8;
        spec.spin_drag = ROLLING_DRAG;
    } else if (piece->shape == SHAPE_ROOF) {
        const vec2 half = vec_scale(size, 0.5f);
        const vec2 corners[] = {{-half.x, half.y}, {0, -half.y}, half};
        spec.hull = hull_polygon(corners, COUNT_OF(corners));
        spec.mass /= 2;
    }
    return spec;
}
