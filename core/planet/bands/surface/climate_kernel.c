/* Humidity q, as a share of the sea air's, is carried along the wind until it is steady:
 *
 *   q = min(kept × (mean of q upwind) + gained, e^(-height / H))
 *
 * The sea moistens the air, the land dries it, and a range wrings out all that cold air cannot
 * hold, which leaves its lee dry. Rain is the zone's, times a power of q, times the lift up the
 * slope. */
#include "planet/bands/surface/climate_kernel.h"

#include "device/dialect.h"
#include "planet/solid_noise.h"

#define STEP_CELLS 1.5
#define VAPOUR_HEIGHT_M 4400.0f
#define SEA_FETCH_M 500e3f
#define LIFT_M 260.0f /* the climb in one step that doubles the rain */

/* A bell that is 1 at `middle`, and half of that `width` away. */
INLINE float zone_bell(float latitude_deg, float middle, float width) {
    const float away = (fabsf(latitude_deg) - middle) / width;
    return math_exp2(-away * away);
}

/* On a level coast, over the planet's mean: air rises at the equator and along the storm tracks. */
INLINE float zone_rain(float latitude_deg) {
    return 0.22f + 2.1f * zone_bell(latitude_deg, 0, 11) + 0.5f * zone_bell(latitude_deg, 24, 14) +
           0.85f * zone_bell(latitude_deg, 48, 16);
}

INLINE Vec3d cell_direction(int side, int cell) {
    const int row = cell / side;
    return cube_direction(row / side, (2.0 * (cell % side) + 1) / side - 1,
                          (2.0 * (row % side) + 1) / side - 1);
}

INLINE int cell_under(int side, Vec3d point) {
    const int face = cube_face_of(point);
    const Vec3d parts = cube_into(face, point);
    const double pace = 0.5 * side / parts.z;
    return (face * side + mini((int)fmad(parts.y, pace, 0.5 * side), side - 1)) * side +
           mini((int)fmad(parts.x, pace, 0.5 * side), side - 1);
}

/* Trade winds and polar winds blow from the east, and the westerlies between them. The sources fan
 * out round that, and the last two lie towards the equator, whence come the summer's monsoons. */
SCATTER_KERNEL(climate_winds, 250) {
    const Airflow *air = &a->air;
    const Vec3d up = cell_direction(air->side, i);
    const Solid meanders = solid_new(a->seed, 1.9);
    const float meander = (float)solid_noise(&meanders, up);
    const float zone_deg = math_asin((float)up.z) / RADIANS_PER_DEGREE + 11 * meander;
    const float westerly =
        smoothstep(24, 38, fabsf(zone_deg)) * smoothstep(80, 64, fabsf(zone_deg));
    const Vec3d east = vec3d_unit(vec3d(-up.y * (double)a->spin, up.x * (double)a->spin, 0));
    const Vec3d north = vec3d_unit(vec3d_step(vec3d(0, 0, 1), up, -up.z));
    const Vec3d equatorward = vec3d_scale(north, zone_deg > 0 ? -1 : 1);
    for (int n = 0; n < CLIMATE_SOURCES; n++) {
        const float luck = hash_unit(hash2(a->seed, i, n));
        const float turn = hash_unit(hash2(a->seed + 1, i, n));
        const float share = ((float)n + luck) / (CLIMATE_SOURCES - 2);
        const float side = turn < westerly ? -1.0f : 1.0f;
        const float angle = share < 1 ? 1.7f * (share - 0.5f) : 0.6f + 4.5f * (share - 1);
        const Vec3d upwind = vec3d_step(vec3d_scale(east, (double)(side * math_cos(angle))),
                                        equatorward, (double)math_sin(angle));
        air->sources[n * air->count + i] =
            cell_under(air->side, vec3d_step(up, upwind, STEP_CELLS * 2 / air->side));
    }
    const float height_m = air->ground_m[i];
    const bool is_sea = a->water_m[i] > height_m;
    const float sinking = zone_bell(zone_deg, 24, 7);
    const float drying = 0.3f + 2.4f * sinking + 0.4f * zone_bell(zone_deg, 38, 12);
    const float kept = math_exp(-air->step_m * (is_sea ? 1 / SEA_FETCH_M : drying / a->inland_m));
    air->ground_m[i] = is_sea ? 0 : maxf(height_m, 0);
    air->zone_deg[i] = zone_deg;
    air->kept[i] = kept;
    air->gained[i] =
        (1 - kept) * (is_sea ? 1 - 0.12f * sinking : 0.1f + 1.1f * zone_bell(zone_deg, 0, 9));
    air->most[i] = math_exp(-air->ground_m[i] * (1 / VAPOUR_HEIGHT_M));
}

KERNEL_INLINE float upwind_mean(const Airflow *air, const float *values, int i) {
    float sum = 0;
    UNROLL
    for (int n = 0; n < CLIMATE_SOURCES; n++) {
        sum += values[air->sources[n * air->count + i]];
    }
    return sum * (1.0f / CLIMATE_SOURCES);
}

SCATTER_KERNEL(climate_carry, 6) {
    const Airflow *air = &a->air;
    a->after[i] =
        minf(fmaf(air->kept[i], upwind_mean(air, a->before, i), air->gained[i]), air->most[i]);
}

SCATTER_KERNEL(climate_fall, 40) {
    const Airflow *air = &a->air;
    const float humidity = upwind_mean(air, a->humidity, i);
    const float climb = (air->ground_m[i] - upwind_mean(air, air->ground_m, i)) * (1 / LIFT_M);
    const float lift = climb > 0 ? 1 + climb / (1 + 0.3f * climb) : 1 / (1 - 0.7f * climb);
    a->rain_m[i] = a->scale_m * zone_rain(air->zone_deg[i]) * math_pow(humidity, 1.7f) * lift;
}

/* Averages each cell with its four neighbours, over the faces' edges too. */
SCATTER_KERNEL(climate_spread, 30) {
    const int side = a->side;
    const int row = i / side;
    float sum = a->before[i];
    UNROLL
    for (int n = 0; n < 4; n++) {
        const int step = n & 1 ? 2 : -2;
        const Vec3d parts = vec3d(2 * (i % side) + 1 - side + (n < 2 ? step : 0),
                                  2 * (row % side) + 1 - side + (n < 2 ? 0 : step), side);
        sum += a->before[cell_under(side, cube_out_of(row / side, parts))];
    }
    a->after[i] = 0.2f * sum;
}

SCATTER_KERNEL(band_climate, 35) {
    const Sites *sites = &a->sites;
    sites->cover[SITE_TEMPERATURE][i] = site_warmth_k(sites, i, a->warmth);
    sites->cover[SITE_RAIN][i] =
        a->rain_m.values ? (float)cube_field_at(a->rain_m, site_direction(sites, i), false).value
                         : 0;
}
