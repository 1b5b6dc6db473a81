/* weather = belts(latitude) + dampness + noise(where the air came from). The air is traced back
 * through each storm's whirl and through eddies that neither gather nor spread it (Bridson 2007),
 * which draws the noise out into fronts and spirals. Finer octaves are traced less far, since small
 * clouds do not live so long. The weights are chosen by eye. */
#include "render/clouds/systems_kernel.h"

#include "planet/bands/points.h"
#include "render/clouds/systems.h"

enum { EDDY_STEPS = 4, OCTAVES = 7 };

#define USUAL_RAIN_M 0.5f

LIST_KERNEL(systems_dampen) {
    const float dryness = USUAL_RAIN_M / fmaf(2, a->rain_m[i], USUAL_RAIN_M);
    const float on_land = fmaf(-0.85f, dryness, 0.08f);
    a->dampness[i] = a->water_m[i] > a->height_m[i] ? 0.05f : on_land;
}

KERNEL_INLINE void storm_unwind(const Storm *storm, Points *air, double weather[PACK]) {
    double within[PACK];
    EACH_IN_PACK (k) {
        within[k] = maxd(1 - vec3d_chord2(point_at(air, k), storm->centre) * storm->per_reach2, 0);
    }
    if (!pack_any(within)) {
        return;
    }
    EACH_IN_PACK (k) {
        const Vec3d at = point_at(air, k);
        const double broad = within[k] * within[k];
        const double core = broad * broad * broad * broad;
        const double angle = -storm->twist * broad * fmad(0.7, core, 0.3);
        const Vec3d side = vec3d_cross(storm->centre, at);
        const Vec3d turned =
            vec3d_step(vec3d_step(at, side, (double)math_sin((float)angle)),
                       vec3d_cross(storm->centre, side), 1 - (double)math_cos((float)angle));
        point_put(air, k, turned);
        weather[k] = fmad(storm->heap, broad * within[k], weather[k]);
    }
}

/* Cloudy at the equator and in the storm tracks, and clear in the subtropics. */
KERNEL_INLINE double belts_at(double rise) {
    const double out = fabs(rise);
    return 0.5 * smoothstepd(0.17, 0.02, fabs(rise - 0.07)) - 0.27 +
           0.5 * smoothstepd(0.42, 0.78, out) - 0.25 * smoothstepd(0.88, 0.98, out);
}

PACK_KERNEL(systems_draw, 250) {
    Points here;
    Points air;
    double weather[PACK];
    for (int k = 0; k < PACK; k++) {
        const int i = mini(first + k, SYSTEMS_SAMPLES - 1);
        const int row = i / SYSTEMS_SIDE;
        const Vec3d at =
            cube_direction(row / SYSTEMS_SIDE, (2.0 * (i % SYSTEMS_SIDE)) / SYSTEMS_CELLS - 1,
                           (2.0 * (row % SYSTEMS_SIDE)) / SYSTEMS_CELLS - 1);
        point_put(&here, k, at);
        point_put(&air, k, at);
        weather[k] = cube_field_at(a->dampness, at, false).value;
    }
    for (int n = 0; n < SYSTEMS_STORMS; n++) {
        storm_unwind(&a->storms[n], &air, weather);
    }
    for (int n = 0; n < EDDY_STEPS; n++) {
        const Solid eddies = solid_new(hash2(a->seed, 1, n / 2), n < 2 ? 12 : 3.3);
        const double pace = n < 2 ? 0.004 : 0.034;
        EACH_IN_PACK (k) {
            const Vec3d at = point_at(&air, k);
            const Vec3d wind = vec3d_cross(at, solid_swell(&eddies, at).slope);
            point_put(&air, k, vec3d_step(at, wind, pace));
        }
    }
    EACH_IN_PACK (k) {
        weather[k] += belts_at(mixd(here.z[k], air.z[k], 0.7));
    }
    double cells = 3.2;
    double height = 0.8;
    double drawn = 1;
    for (int n = 0; n < OCTAVES; n++) {
        const Solid solid = solid_new(hash2(a->seed, 2, n), cells);
        EACH_IN_PACK (k) {
            const Vec3d at = point_at(&here, k);
            Vec3d from = vec3d_step(at, vec3d_sub(point_at(&air, k), at), drawn);
            /* Fronts lie along the parallels, and trail to the west towards the equator. */
            const double trail = 1.3 * drawn * from.z * from.z;
            from = vec3d(fmad(trail, from.y, from.x), fmad(-trail, from.x, from.y),
                         from.z * fmad(0.7, drawn, 1));
            weather[k] = fmad(height, solid_noise(&solid, from), weather[k]);
        }
        cells *= 2.05;
        height *= n < 1 ? 0.85 : 0.82;
        drawn *= n < 1 ? 1 : 0.66;
    }
    for (int k = 0; k < PACK && first + k < SYSTEMS_SAMPLES; k++) {
        a->samples[first + k] =
            (uint8_t)(int)clampf(fmaf((float)weather[k], 128 / SYSTEMS_RANGE, 128.5f), 0, 255);
    }
}
