/* Feels a sculpture through its distance alone, which may fall short of the true one. */
#include "volume/shapes/overgrowth/plot.h"

#include "base/memory.h"
#include "volume/skin.h"

#include <stdlib.h>

enum { ENOUGH_CUBES = 3000, MOST_HALVINGS = 14, SETTLING_STEPS = 6, CASTING_STEPS = 96 };

static const float HALF_DIAGONAL = 0.8661f;
static const float SETTLED = 0.25f;    /* of the grain */
static const float LEAST_SLOPE = 0.2f; /* of a distance that still points to its surface */

float plot_distance_m(const Plot *plot, Vec3 at_m) {
    return sculpture_distance_m(&plot->solid, at_m);
}

/* Halves cubes, and keeps those that the surface may pass through, until there are enough. */
void plot_survey(Plot *plot) {
    const Vec3 size_m = vec3_sub(plot->bed.high, plot->bed.low);
    plot->cubes_m = memory_new(8 * (size_t)ENOUGH_CUBES, sizeof(Vec3));
    plot->cubes_m[0] = vec3_mix(plot->bed.low, plot->bed.high, 0.5f);
    plot->cube_count = !cuboid_is_empty(plot->bed);
    plot->cube_m = maxf(maxf(size_m.x, size_m.y), size_m.z);
    for (int n = 0; n < MOST_HALVINGS && plot->cube_count && plot->cube_count < ENOUGH_CUBES; n++) {
        Vec3 *halves_m = memory_new(8 * (size_t)ENOUGH_CUBES, sizeof(Vec3));
        const float half_m = 0.25f * plot->cube_m;
        int count = 0;
        for (int k = 0; k < 8 * plot->cube_count; k++) {
            const Vec3 corner = vec3(k & 1 ? 1 : -1, k & 2 ? 1 : -1, k & 4 ? 1 : -1);
            const Vec3 at_m = vec3_step(plot->cubes_m[k / 8], corner, half_m);
            halves_m[count] = at_m;
            count += cuboids_meet(cuboid_around(at_m, vec3_all(half_m)), plot->bed) &&
                     fabsf(plot_distance_m(plot, at_m)) <
                         2 * HALF_DIAGONAL * half_m * plot->solid.steepness;
        }
        free(plot->cubes_m);
        plot->cubes_m = halves_m;
        plot->cube_count = count;
        plot->cube_m *= 0.5f;
    }
}

void plot_free(Plot *plot) {
    free(plot->cubes_m);
}

Vec3 plot_up(const Plot *plot, Vec3 at_m) {
    const Vec3 outward = vec3_unit(vec3_sub(at_m, plot->center_m));
    return plot->up == GROW_OUTWARD && vec3_dot(outward, outward) > 0.5f ? outward : vec3(0, 0, 1);
}

bool plot_is_open(const Plot *plot, Vec3 at_m, float radius_m) {
    return cuboid_gap_m(plot->room, at_m) == 0 && plot_distance_m(plot, at_m) > radius_m;
}

static Vec3 slope_at(const Plot *plot, Vec3 at_m, float here_m) {
    const float step_m = SETTLED * plot->grain_m;
    const Vec3 near_m = vec3(plot_distance_m(plot, vec3_add(at_m, vec3(step_m, 0, 0))),
                             plot_distance_m(plot, vec3_add(at_m, vec3(0, step_m, 0))),
                             plot_distance_m(plot, vec3_add(at_m, vec3(0, 0, step_m))));
    return vec3_scale(vec3_sub(near_m, vec3_all(here_m)), 1 / step_m);
}

/* By Newton's method. The normal is that at the start, which is rounded where an edge is not. */
bool plot_settle(const Plot *plot, Vec3 near_m, float most_m, Spot *spot) {
    Vec3 at_m = near_m;
    Vec3 normal = vec3_all(0);
    float distance_m = plot_distance_m(plot, at_m);
    for (int n = 0; n < SETTLING_STEPS && fabsf(distance_m) < most_m * plot->solid.steepness; n++) {
        const Vec3 slope = slope_at(plot, at_m, distance_m);
        const float steepness = vec3_length(slope);
        if (steepness < LEAST_SLOPE) {
            return false;
        }
        normal = n ? normal : vec3_unit(slope);
        at_m = vec3_step(at_m, slope, -distance_m / (steepness * steepness));
        distance_m = plot_distance_m(plot, at_m);
        if (fabsf(distance_m) < SETTLED * plot->grain_m) {
            *spot = (Spot){at_m, normal, plot_up(plot, at_m)};
            return vec3_length(vec3_sub(at_m, near_m)) <= most_m &&
                   cuboid_gap_m(plot->room, at_m) == 0 &&
                   (!plot->bare.count || sculpture_distance_m(&plot->bare, at_m) < plot->grain_m);
        }
    }
    return false;
}

bool plot_take_root(const Plot *plot, Vec3 near_m, float most_m, Spot *spot) {
    if (!plot_settle(plot, near_m, most_m, spot) ||
        cuboid_gap_m(plot->bed, spot->at_m) > plot->grain_m) {
        return false;
    }
    Vec3 normal = spot->normal;
    return sculpture_skin(&plot->solid, spot->at_m, &normal, plot->cube_m).water < 0.5f;
}

Vec3 plot_cube_m(const Plot *plot, uint32_t luck) {
    return vec3_step(plot->cubes_m[hash1(luck, -1) % (uint32_t)plot->cube_count],
                     luck_vector(luck, -2), 0.5f * plot->cube_m);
}

bool plot_pick(const Plot *plot, uint32_t luck, Spot *spot) {
    return plot->cube_count &&
           plot_take_root(plot, plot_cube_m(plot, luck), 0.5f * plot->cube_m + plot->grain_m, spot);
}

float plot_cast_m(const Plot *plot, Vec3 from_m, Vec3 direction, float most_m) {
    const float side = plot_distance_m(plot, from_m) < 0 ? -1 : 1;
    float gone_m = 0;
    for (int n = 0; n < CASTING_STEPS && gone_m < most_m; n++) {
        const float ahead_m = side * plot_distance_m(plot, vec3_step(from_m, direction, gone_m));
        if (ahead_m < 0) {
            return gone_m;
        }
        gone_m += maxf(ahead_m / plot->solid.steepness, plot->grain_m);
    }
    return most_m;
}
