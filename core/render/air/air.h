/* A spherical atmosphere of gas, haze and ozone, and the tables that hold what does not depend on
 * the view (Bruneton and Neyret 2008; Hillaire 2020). Heights are above the datum, and a `rise` is
 * the cosine of an angle from the zenith. Valid as C and as CUDA.
 *
 * The tables hold eighth roots. Between their entries that is nearly geometric interpolation, which
 * twilight needs, and three squarings undo it. */
#pragma once
#include "render/globe.h"

enum { AIR_CLEAR_COLUMNS = 128, AIR_CLEAR_ROWS = 48 };
enum { AIR_DIFFUSE_COLUMNS = 48, AIR_DIFFUSE_ROWS = 12 };

/* Below the lowest rise, no air in sight is lit. Columns crowd round the knee. */
#define AIR_LOWEST_RISE (-0.42f)
#define AIR_KNEE_RISE (-0.08f)
#define AIR_KNEE_WIDTH 0.2f

/* Coefficients are per metre at the floor, and ozone's at its peak. */
typedef struct {
    float radius_m;         /* of the floor */
    float floor_m, depth_m; /* the height of the floor, and from there to the top; 0 for no air */
    Vec3 gas;               /* Rayleigh scattering */
    float gas_height_m;
    Vec3 haze, haze_albedo; /* Mie extinction, and the share of it that is scattering */
    float haze_height_m;
    Vec3 halo_g; /* haze scatters in two Henyey-Greenstein lobes: a narrow halo, and a wide one */
    float halo_share, wide_g;
    Vec3 ozone;
    float ozone_peak_m, ozone_reach_m; /* a tent, above the floor */
    Vec3 ground_albedo;
} AirModel;

/* The mean luminance of the sky that a level surface sees, and an upright one that faces towards
 * the light or away from it. */
typedef struct {
    Vec3 level, toward, away;
} Skylight;

/* Luminances are for one lux above the air. */
typedef struct {
    AirModel model;
    Vec3 *clear;        /* transmittance to the top */
    Vec3 *diffuse;      /* the mean luminance of light that has been scattered before */
    Skylight *skylight; /* laid out as `diffuse` is */
} Air;

/* Per metre, at one point. */
typedef struct {
    Vec3 gas, haze; /* scattering */
    Vec3 extinction;
} Medium;

typedef struct {
    int first;
    float across, up;
} TableSpot;

INLINE Medium air_medium(const AirModel *model, float altitude_m) {
    altitude_m = maxf(altitude_m, 0);
    const Vec3 haze =
        vec3_scale(model->haze, math_exp(-minf(altitude_m / model->haze_height_m, 50)));
    const float ozone = 1 - fabsf(altitude_m - model->ozone_peak_m) / model->ozone_reach_m;
    Medium medium;
    medium.gas = vec3_scale(model->gas, math_exp(-minf(altitude_m / model->gas_height_m, 50)));
    medium.haze = vec3_mul(haze, model->haze_albedo);
    medium.extinction = vec3_step(vec3_add(medium.gas, haze), model->ozone, maxf(ozone, 0));
    return medium;
}

/* Phase functions, per steradian, of the cosine of the angle turned through. */
INLINE float phase_rayleigh(float cosine) {
    return (3 / (16 * MATH_PI)) * (1 + cosine * cosine);
}

INLINE float phase_lobe(float g, float cosine) {
    const float spread = maxf(1 + g * g - 2 * g * cosine, 1e-6f);
    return (1 / (4 * MATH_PI)) * (1 - g * g) / (spread * sqrtf(spread));
}

INLINE Vec3 phase_haze(const AirModel *model, float cosine) {
    const Vec3 g = model->halo_g;
    return vec3_mix(vec3_all(phase_lobe(model->wide_g, cosine)),
                    vec3(phase_lobe(g.x, cosine), phase_lobe(g.y, cosine), phase_lobe(g.z, cosine)),
                    model->halo_share);
}

INLINE Vec3 table_root(Vec3 value) {
    return vec3(sqrtf(sqrtf(sqrtf(value.x))), sqrtf(sqrtf(sqrtf(value.y))),
                sqrtf(sqrtf(sqrtf(value.z))));
}

/* Roots are kept from being so small that their power is a denormal. */
INLINE Vec3 table_power(Vec3 root) {
    const float least = 0.004f;
    Vec3 value =
        vec3(root.x > least ? root.x : 0, root.y > least ? root.y : 0, root.z > least ? root.z : 0);
    value = vec3_mul(value, value);
    value = vec3_mul(value, value);
    return vec3_mul(value, value);
}

/* Both coordinates run from 0 to 1. */
INLINE TableSpot table_spot(float x, float y, int columns, int rows) {
    x = saturate(x) * ((float)columns - 1.0001f);
    y = saturate(y) * ((float)rows - 1.0001f);
    const TableSpot spot = {(int)y * columns + (int)x, x - (float)(int)x, y - (float)(int)y};
    return spot;
}

INLINE Vec3 table_blend(TableSpot spot, Vec3 a, Vec3 b, Vec3 above_a, Vec3 above_b) {
    return vec3_mix(vec3_mix(a, b, spot.across), vec3_mix(above_a, above_b, spot.across), spot.up);
}

INLINE Vec3 table_read(const Vec3 *table, TableSpot spot, int columns) {
    const Vec3 *row = table + spot.first;
    return table_power(table_blend(spot, row[0], row[1], row[columns], row[columns + 1]));
}

/* The distance from an altitude to its horizon. */
INLINE float air_horizon_m(const AirModel *model, float altitude_m) {
    return sqrtf(altitude_m * (2 * model->radius_m + altitude_m));
}

/* The transmittance to space. A ray under the horizon is as one that grazes it. */
INLINE Vec3 air_clear(const Air *air, float height_m, float rise) {
    const AirModel *model = &air->model;
    if (model->depth_m <= 0) {
        return vec3_all(1);
    }
    Chord chord = {model->radius_m, maxf(height_m - model->floor_m, 0), rise};
    const Stretch within = chord_under(chord, model->depth_m);
    if (within.far_m <= maxf(within.near_m, 0)) {
        return vec3_all(1);
    }
    const float altitude_m = minf(chord.height_m, model->depth_m);
    const float horizon_m = air_horizon_m(model, altitude_m);
    const float longest_m = air_horizon_m(model, model->depth_m);
    const float shortest_m = model->depth_m - altitude_m;
    const float length_m = within.far_m - maxf(within.near_m, 0);
    return table_read(air->clear,
                      table_spot((length_m - shortest_m) / (horizon_m + longest_m - shortest_m),
                                 horizon_m / longest_m, AIR_CLEAR_COLUMNS, AIR_CLEAR_ROWS),
                      AIR_CLEAR_COLUMNS);
}

/* The share of a light of that angular radius that the air and the planet let through. */
INLINE Vec3 air_sunlight(const Air *air, float height_m, float rise, float radius) {
    const float altitude_m = maxf(height_m - air->model.floor_m, 0);
    const float dip = air_horizon_m(&air->model, altitude_m) / (air->model.radius_m + altitude_m);
    const float edge = maxf(radius, 1e-4f);
    const float risen = smoothstep(-edge, edge, rise + dip);
    return risen > 0 ? vec3_scale(air_clear(air, height_m, rise), risen) : vec3_all(0);
}

INLINE float air_knee(float rise) {
    return (rise - AIR_KNEE_RISE) / (fabsf(rise - AIR_KNEE_RISE) + AIR_KNEE_WIDTH);
}

INLINE TableSpot air_diffuse_spot(const AirModel *model, float height_m, float rise) {
    const float first = air_knee(AIR_LOWEST_RISE);
    return table_spot((air_knee(rise) - first) / (air_knee(1) - first),
                      sqrtf(maxf(height_m - model->floor_m, 0) / model->depth_m),
                      AIR_DIFFUSE_COLUMNS, AIR_DIFFUSE_ROWS);
}

INLINE Vec3 air_diffuse(const Air *air, float height_m, float rise) {
    return table_read(air->diffuse, air_diffuse_spot(&air->model, height_m, rise),
                      AIR_DIFFUSE_COLUMNS);
}

INLINE Vec3 skylight_facing(const Skylight *sky, float level, float toward) {
    return vec3_mix(vec3_mix(sky->away, sky->toward, toward), sky->level, level);
}

/* For a normal with these parts upward, and level towards the light. */
INLINE Vec3 air_skylight(const Air *air, float height_m, float rise, float upward, float sunward) {
    if (air->model.depth_m <= 0) {
        return vec3_all(0);
    }
    const TableSpot spot = air_diffuse_spot(&air->model, height_m, rise);
    const float level = 0.999f * maxf(upward, 0) * upward;
    const float toward = saturate(0.5f + 0.5f * sunward / sqrtf(1 - minf(level, 0.999f)));
    const Skylight *row = air->skylight + spot.first;
    return table_power(table_blend(spot, skylight_facing(row, level, toward),
                                   skylight_facing(row + 1, level, toward),
                                   skylight_facing(row + AIR_DIFFUSE_COLUMNS, level, toward),
                                   skylight_facing(row + AIR_DIFFUSE_COLUMNS + 1, level, toward)));
}
