/* The solid as plants feel it: where its surface is, which way is up, and where there is air. */
#pragma once
#include "volume/sculpture.h"

typedef enum { GROW_ALONG_Z, GROW_OUTWARD } UpRule;

typedef struct {
    Sculpture solid;
    Sculpture bare; /* without the vines that sway; with no pieces if there are none */
    Cuboid bed;     /* plants take root within this */
    Cuboid room;    /* and their strands stay within this */
    UpRule up;
    Vec3 center_m; /* that outward is away from */
    float grain_m; /* the surface is felt at this scale */
    /* Cubes that the surface passes through, which habitat_survey finds. */
    Vec3 *cubes_m;
    int cube_count;
    float cube_m;
} Habitat;

/* A point of the surface. Both directions are unit. */
typedef struct {
    Vec3 at_m, normal, up;
} Foothold;

void habitat_survey(Habitat *habitat);
void habitat_free(Habitat *habitat);

float habitat_distance_m(const Habitat *habitat, Vec3 at_m);
Vec3 habitat_up(const Habitat *habitat, Vec3 at_m);

/* Whether a ball is in the air, and its centre within the room. */
bool habitat_is_open(const Habitat *habitat, Vec3 at_m, float radius_m);

/* The surface near a point. False if there is none within `most_m`, or it is outside the room, or
 * it is that of a vine which would sway from under what grew on it. */
bool habitat_settle(const Habitat *habitat, Vec3 near_m, float most_m, Foothold *spot);

/* The same, within the bed and not on water. */
bool habitat_take_root(const Habitat *habitat, Vec3 near_m, float most_m, Foothold *spot);

/* Such a spot by chance, evenly by area. It fails now and then. */
bool habitat_pick(const Habitat *habitat, uint32_t luck, Foothold *spot);

/* Roughly where that luck would pick, for next to no work. There must be a cube. */
Vec3 habitat_cube_m(const Habitat *habitat, uint32_t luck);

/* How far a ray from the air goes before it meets the solid, or from the solid before it meets the
 * air; `most_m` if it does not. */
float habitat_cast_m(const Habitat *habitat, Vec3 from_m, Vec3 direction, float most_m);

/* Draw number `n` of some luck. None depends on another, nor so on an order of evaluation. */
static inline float luck_between(uint32_t luck, int n, float low, float high) {
    return low + (high - low) * hash_unit(hash1(luck, n));
}

/* In a cube from -1 to 1. */
static inline Vec3 luck_vector(uint32_t luck, int n) {
    const uint32_t own = hash1(luck, n);
    return vec3(luck_between(own, 0, -1, 1), luck_between(own, 1, -1, 1),
                luck_between(own, 2, -1, 1));
}

/* The unit vector at that angle round a unit axis. */
static inline Vec3 round_about(Vec3 axis, float angle) {
    const Axes axes = axes_facing(axis, vec3(0, 0, 1));
    return axes_out_of(&axes, vec3(math_cos(angle), math_sin(angle), 0));
}

/* The part of a vector that is square to a unit one. */
static inline Vec3 square_to(Vec3 v, Vec3 unit) {
    return vec3_step(v, unit, -vec3_dot(v, unit));
}
