/* Feels a sculpture through its distance alone, which may fall short of the true one. */
#include "volume/shapes/overgrowth/habitat.h"

#include "base/memory.h"
#include "volume/skin.h"

#include <stdlib.h>

enum { ENOUGH_CUBES = 3000, MOST_HALVINGS = 14, SETTLING_STEPS = 6, CASTING_STEPS = 96 };

static const float HALF_DIAGONAL = 0.8661f;
static const float SETTLED = 0.25f;    /* of the grain */
static const float LEAST_SLOPE = 0.2f; /* of a distance that still points to its surface */

float habitat_distance_m(const Habitat *habitat, Vec3 at_m) {
    return sculpture_distance_m(&habitat->solid, at_m);
}

/* Halves cubes, and keeps those that the surface may pass through, until there are enough. */
void habitat_survey(Habitat *habitat) {
    const Vec3 size_m = vec3_sub(habitat->bed.high, habitat->bed.low);
    habitat->cubes_m = memory_new(8 * (size_t)ENOUGH_CUBES, sizeof(Vec3));
    habitat->cubes_m[0] = vec3_mix(habitat->bed.low, habitat->bed.high, 0.5f);
    habitat->cube_count = !cuboid_is_empty(habitat->bed);
    habitat->cube_m = maxf(maxf(size_m.x, size_m.y), size_m.z);
    for (int n = 0; n < MOST_HALVINGS && habitat->cube_count && habitat->cube_count < ENOUGH_CUBES;
         n++) {
        Vec3 *halves_m = memory_new(8 * (size_t)ENOUGH_CUBES, sizeof(Vec3));
        const float half_m = 0.25f * habitat->cube_m;
        int count = 0;
        for (int k = 0; k < 8 * habitat->cube_count; k++) {
            const Vec3 corner = vec3(k & 1 ? 1 : -1, k & 2 ? 1 : -1, k & 4 ? 1 : -1);
            const Vec3 at_m = vec3_step(habitat->cubes_m[k / 8], corner, half_m);
            halves_m[count] = at_m;
            count += cuboids_meet(cuboid_around(at_m, vec3_all(half_m)), habitat->bed) &&
                     fabsf(habitat_distance_m(habitat, at_m)) <
                         2 * HALF_DIAGONAL * half_m * habitat->solid.steepness;
        }
        free(habitat->cubes_m);
        habitat->cubes_m = halves_m;
        habitat->cube_count = count;
        habitat->cube_m *= 0.5f;
    }
}

void habitat_free(Habitat *habitat) {
    free(habitat->cubes_m);
}

Vec3 habitat_up(const Habitat *habitat, Vec3 at_m) {
    const Vec3 outward = vec3_unit(vec3_sub(at_m, habitat->center_m));
    return habitat->up == GROW_OUTWARD && vec3_dot(outward, outward) > 0.5f ? outward
                                                                            : vec3(0, 0, 1);
}

bool habitat_is_open(const Habitat *habitat, Vec3 at_m, float radius_m) {
    return cuboid_gap_m(habitat->room, at_m) == 0 && habitat_distance_m(habitat, at_m) > radius_m;
}

static Vec3 slope_at(const Habitat *habitat, Vec3 at_m, float here_m) {
    const float step_m = SETTLED * habitat->grain_m;
    const Vec3 near_m = vec3(habitat_distance_m(habitat, vec3_add(at_m, vec3(step_m, 0, 0))),
                             habitat_distance_m(habitat, vec3_add(at_m, vec3(0, step_m, 0))),
                             habitat_distance_m(habitat, vec3_add(at_m, vec3(0, 0, step_m))));
    return vec3_scale(vec3_sub(near_m, vec3_all(here_m)), 1 / step_m);
}

/* By Newton's method. The normal is that at the start, which is rounded where an edge is not. */
bool habitat_settle(const Habitat *habitat, Vec3 near_m, float most_m, Foothold *spot) {
    Vec3 at_m = near_m;
    Vec3 normal = vec3_all(0);
    float distance_m = habitat_distance_m(habitat, at_m);
    for (int n = 0; n < SETTLING_STEPS && fabsf(distance_m) < most_m * habitat->solid.steepness;
         n++) {
        const Vec3 slope = slope_at(habitat, at_m, distance_m);
        const float steepness = vec3_length(slope);
        if (steepness < LEAST_SLOPE) {
            return false;
        }
        normal = n ? normal : vec3_unit(slope);
        at_m = vec3_step(at_m, slope, -distance_m / (steepness * steepness));
        distance_m = habitat_distance_m(habitat, at_m);
        if (fabsf(distance_m) < SETTLED * habitat->grain_m) {
            *spot = (Foothold){at_m, normal, habitat_up(habitat, at_m)};
            return vec3_length(vec3_sub(at_m, near_m)) <= most_m &&
                   cuboid_gap_m(habitat->room, at_m) == 0 &&
                   (!habitat->bare.count ||
                    sculpture_distance_m(&habitat->bare, at_m) < habitat->grain_m);
        }
    }
    return false;
}

bool habitat_take_root(const Habitat *habitat, Vec3 near_m, float most_m, Foothold *spot) {
    if (!habitat_settle(habitat, near_m, most_m, spot) ||
        cuboid_gap_m(habitat->bed, spot->at_m) > habitat->grain_m) {
        return false;
    }
    Vec3 normal = spot->normal;
    return sculpture_skin(&habitat->solid, spot->at_m, &normal, habitat->cube_m).water < 0.5f;
}

Vec3 habitat_cube_m(const Habitat *habitat, uint32_t luck) {
    return vec3_step(habitat->cubes_m[hash1(luck, -1) % (uint32_t)habitat->cube_count],
                     luck_vector(luck, -2), 0.5f * habitat->cube_m);
}

bool habitat_pick(const Habitat *habitat, uint32_t luck, Foothold *spot) {
    return habitat->cube_count &&
           habitat_take_root(habitat, habitat_cube_m(habitat, luck),
                             0.5f * habitat->cube_m + habitat->grain_m, spot);
}

float habitat_cast_m(const Habitat *habitat, Vec3 from_m, Vec3 direction, float most_m) {
    const float side = habitat_distance_m(habitat, from_m) < 0 ? -1 : 1;
    float gone_m = 0;
    for (int n = 0; n < CASTING_STEPS && gone_m < most_m; n++) {
        const float ahead_m =
            side * habitat_distance_m(habitat, vec3_step(from_m, direction, gone_m));
        if (ahead_m < 0) {
            return gone_m;
        }
        gone_m += maxf(ahead_m / habitat->solid.steepness, habitat->grain_m);
    }
    return most_m;
}
