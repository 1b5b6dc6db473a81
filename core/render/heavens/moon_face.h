/* The near side of the moon: its colour and its relief. Valid as C and as CUDA.
 *
 * A point is a unit vector in the moon's own axes: x east, y north, and z through the middle of the
 * near side. The great maria and rayed craters are where the real ones are, and the rest is noise
 * on a stereographic chart, which keeps circles round and slopes true. Lengths are in radii. */
#pragma once
#include "math/noise.h"
#include "math/smooth.h"
#include "math/vector.h"

enum { MOON_MARIA = 32, MOON_RAYED = 10, MOON_OCTAVES = 8 };

typedef struct {
    Vec3 at;
    float radius;
    float extra; /* a mare's darkness, or the length of a crater's rays */
} MoonMark;

typedef struct {
    MoonMark maria[MOON_MARIA], rayed[MOON_RAYED];
} MoonMarks;

/* A point on the chart, and the sun as it stands there. */
typedef struct {
    float u, v;
    float blur;         /* the beam's width on the chart */
    float sun_u, sun_v; /* its bearing, of unit length */
    float sun_slope;    /* the tangent of its elevation */
} MoonSite;

typedef struct {
    Vec3 albedo; /* about 1 in the highlands */
    float height;
    float slope_u, slope_v;
    float unshaded;
} MoonGround;

/* How much of a feature of that size shows. */
INLINE float moon_detail(const MoonSite *site, float size) {
    return smoothstep(0.8f * site->blur, 2.5f * site->blur, size);
}

INLINE float moon_mottle(const MoonSite *site, uint32_t seed, float size, float gain) {
    float sum = 0;
    float u = site->u / size;
    float v = site->v / size;
    float weight = 1;
    for (int n = 0; n < MOON_OCTAVES && size > site->blur; n++) {
        sum += weight * moon_detail(site, 0.8f * size) * noise_perlin(hash1(seed, n), u, v);
        const float turned = 1.6f * u + 1.2f * v + 0.37f;
        v = 1.6f * v - 1.2f * u + 0.61f;
        u = turned;
        size *= 0.5f;
        weight *= gain;
    }
    return sum;
}

/* A flat floor, a wall, and an apron out to 1.6 radii. (x, y) is from its centre, in its radii.
 * The floor lies in the shadow of the rim if that stands higher than the sun. */
INLINE void moon_dig(MoonGround *ground, const MoonSite *site, float x, float y, float radius,
                     float depth) {
    const float q = maxf(length2(x, y), 1e-3f);
    const float rim = 0.35f * depth;
    const float floor_q = minf(12 * radius, 0.6f);
    const float wall = saturate((q - floor_q) / (1 - floor_q));
    const float apron = saturate((1.6f - q) / 0.6f);
    const float crest = saturate(fabsf(q - 1) * radius / (0.5f * site->blur + 0.06f * radius));
    const float height = q < 1 ? rim - depth * (1 - wall * wall) : rim * apron * apron;
    const float rise = crest * (q < 1 ? 2 * depth * wall / (1 - floor_q) : -2 * rim * apron / 0.6f);
    ground->height += height * radius;
    ground->slope_u += rise * x / q;
    ground->slope_v += rise * y / q;
    if (q < 1) {
        const float sunward = x * site->sun_u + y * site->sun_v;
        const float to_rim = sqrtf(sunward * sunward + 1 - q * q) - sunward;
        const float excess = (rim - height) / maxf(site->sun_slope, 0.01f) - to_rim;
        ground->unshaded *= 1 - saturate(excess * radius / (site->blur + 0.05f * radius));
    }
}

/* One crater at most in each cell of a lattice. Few that are large outlast the lava of a mare, and
 * the young ones are bright. Returns the brightening. */
INLINE float moon_craters(MoonGround *ground, const MoonSite *site, int octave, float cell,
                          float mare) {
    const float u = (0.8f * site->u + (octave & 1 ? 0.6f : -0.6f) * site->v) / cell;
    const float v = (0.8f * site->v - (octave & 1 ? 0.6f : -0.6f) * site->u) / cell;
    float bright = 0;
    for (int n = 0; n < 4; n++) {
        const int column = floor_to_int(u - 0.5f) + (n & 1);
        const int row = floor_to_int(v - 0.5f) + (n >> 1);
        const uint32_t place = hash2(hash1(7, octave), column, row);
        const uint32_t kind = hash_mix(place);
        const float size = 0.15f + 0.16f * hash_unit(kind << 16);
        const float du = (u - (float)column - hash_unit(place)) / size;
        const float dv = (v - (float)row - hash_unit(place << 16)) / size;
        const float q2 = du * du + dv * dv;
        const float youth = hash_unit(kind);
        if (q2 > 1.6f * 1.6f || youth < 0.2f) {
            continue;
        }
        const float radius = size * cell;
        const float left = youth > 0.93f && radius < 0.02f ? 1 : 1 - mare;
        const float shown = left * moon_detail(site, 2 * radius);
        const float x = 0.8f * du - (octave & 1 ? 0.6f : -0.6f) * dv;
        const float y = 0.8f * dv + (octave & 1 ? 0.6f : -0.6f) * du;
        moon_dig(ground, site, x, y, radius,
                 shown * youth * (0.4f + youth) * 0.24f / (1 + 30 * radius));
        const float splash = 1 - q2 / (1.6f * 1.6f);
        const float ring = maxf(1 - 3 * fabsf(q2 - 0.8f), 0);
        bright += shown * (youth > 0.96f && radius < 0.02f
                               ? 20 * (youth - 0.96f) * splash * splash * splash
                               : 0.14f * youth * youth * (ring - 0.13f));
    }
    return bright;
}

/* The brightening by a young crater's halo and rays. */
INLINE float moon_rays(MoonGround *ground, const MoonSite *site, const MoonMark *crater, Vec3 at,
                       uint32_t seed) {
    const float away = vec3_length(vec3_sub(at, crater->at));
    if (away >= crater->extra) {
        return 0;
    }
    const float q = away / crater->radius;
    const float scale = 2 / (1 + crater->at.z);
    if (q < 1.8f) {
        const float radius = scale * crater->radius;
        moon_dig(ground, site, (site->u - scale * crater->at.x) / radius,
                 (site->v - scale * crater->at.y) / radius, radius,
                 0.15f * moon_detail(site, 2 * radius));
    }
    const Vec3 east = vec3_unit(vec3(crater->at.z, 0, -crater->at.x));
    const float turn =
        math_atan2(vec3_dot(at, vec3_cross(crater->at, east)), vec3_dot(at, east)) / (2 * MATH_PI) +
        1;
    const float out = away / crater->extra;
    const float streaks = noise_periodic(seed, 23 * turn, 0.3f + 0.7f * out, 23, 8) +
                          0.7f * noise_periodic(~seed, 61 * turn, 0.6f + 2 * out, 61, 8);
    const float rays =
        mix(0.2f, smoothstep(0.3f * out - 0.1f, 0.75f, streaks), moon_detail(site, 0.2f * away));
    const float spread = crater->radius + 0.5f * site->blur;
    const float bowl = smoothstep(1.4f * spread, 0.8f * spread, away) * crater->radius *
                       crater->radius / (spread * spread);
    const float fade = 1 - out;
    const float halo = fade * fade * fade;
    return 0.55f * bowl + smoothstep(1.2f, 3, q) * 0.46f * rays * fade + 0.3f * halo * halo;
}

INLINE MoonGround moon_ground(const MoonMarks *marks, const MoonSite *site, Vec3 at) {
    float inside = -1;
    float darkness = 0;
    float weights = 1e-6f;
    for (int n = 0; n < MOON_MARIA; n++) {
        const MoonMark *mare = &marks->maria[n];
        const float depth = mare->radius - vec3_length(vec3_sub(at, mare->at));
        const float weight = maxf(depth + 0.12f, 0) * maxf(depth + 0.12f, 0);
        inside = smooth_max(inside, depth, 0.06f);
        darkness += weight * mare->extra;
        weights += weight;
    }
    const float shore = inside + 0.004f + 0.06f * moon_mottle(site, 1, 0.17f, 0.72f);
    const float soft = 0.022f + 0.5f * site->blur;
    const float mare =
        0.55f * smoothstep(-soft, soft, shore) + 0.45f * smoothstep(-0.13f, 0.06f, shore);

    MoonGround ground = {{0, 0, 0}, 0, 0, 0, 1};
    const float flooded = smoothstep(-0.04f, 0.02f, shore);
    float bright = 0;
    float cell = 0.26f;
    for (int n = 0; n < MOON_OCTAVES && 0.8f * cell > site->blur; n++) {
        bright += moon_craters(&ground, site, n, cell, flooded);
        cell *= 0.58f;
    }
    const float mottle = moon_mottle(site, 2, 0.2f, 0.86f);
    for (int n = 0; n < MOON_RAYED; n++) {
        bright += (1 + 0.6f * mottle) * moon_rays(&ground, site, &marks->rayed[n], at, hash1(3, n));
    }
    const float hills = mix(0.075f, 0.012f, flooded);
    ground.slope_u += hills * moon_mottle(site, 4, 0.045f, 0.85f);
    ground.slope_v += hills * moon_mottle(site, 5, 0.045f, 0.85f);

    /* The darkest lava is rich in titanium, and a little blue. */
    const float dark = saturate(darkness / weights + 0.8f * moon_mottle(site, 6, 0.16f, 0.5f));
    const Vec3 lava = vec3_mix(vec3(0.55f, 0.51f, 0.46f), vec3(0.33f, 0.335f, 0.345f), dark);
    const Vec3 soil = vec3_mix(vec3(1.05f, 0.99f, 0.91f), lava, mare);
    ground.albedo = vec3_add(vec3_scale(soil, 1 + 0.2f * mottle), vec3_all(bright));
    return ground;
}
