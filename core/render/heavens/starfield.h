/* The stars as beams see them. Valid as C and as CUDA. Directions are galactic.
 *
 * Stars are found by the cells of a cube round the eye, in tiers of brightness. The bright tiers
 * are lists, sorted by cell. The faint ones are hashed, with at most one star in a cell, and each
 * has four times the stars of the last; one that is too dense for the film is drawn as its mean. */
#pragma once
#include "render/heavens/galaxy.h"
#include "render/heavens/spot.h"
#include "render/light.h"

enum { STARS_LISTED_TIERS = 3, STARS_HASHED_TIERS = 6, STARS_FEW = 32, SKY_FACES = 6 };

#define STAR_ZERO_LUX 2.54e-6f /* of visual magnitude 0, above the air */

/* The hashed tiers begin at this magnitude, and with this many stars on this many cells a side. */
#define HASHED_FIRST_MAGNITUDE 6.5f
#define HASHED_MAGNITUDES 1.4f
#define HASHED_FIRST_STARS 26850.0f
enum { HASHED_FIRST_SIDE = 147 };

/* The widest step at which stars are drawn, and the furthest that one reaches; in radians. */
#define STARS_WIDEST_STEP 0.1f
#define STARS_WIDEST_REACH 0.25f

typedef struct {
    Vec3 toward;
    float lux;
    float kelvin;
} Star;

typedef struct {
    int side;       /* cells along an edge of the cube */
    int first_cell; /* in `starts` */
    float halo;     /* how far its stars' light reaches, in steps */
    float gain;     /* 0 if it is not to be drawn */
} StarTier;

typedef struct {
    const Star *stars;
    const int *starts; /* of each cell's stars, and one more */
    StarTier listed[STARS_LISTED_TIERS];
    Axes galactic; /* in world space */
    uint32_t seed;
    float hashed_gains[STARS_HASHED_TIERS];
    float galaxy_gain;
    /* By day only the brightest few can show, and these are in world space. If more can, their
     * count is STARS_FEW. */
    Vec3 few[STARS_FEW];
    int few_count;
} Starfield;

typedef struct {
    int left, right, low, high; /* inclusive */
} CellRange;

INLINE float star_lux(float magnitude) {
    return STAR_ZERO_LUX * math_exp2(-1.3287712f * magnitude);
}

/* Planck's law at 610, 550 and 465 nm, with the Sun white and a luminance of 1. */
INLINE Vec3 star_color(float kelvin) {
    const Vec3 warmth = vec3(23587, 26160, 30941);
    const Vec3 own = vec3_exp(vec3_scale(warmth, 1 / maxf(kelvin, 1500)));
    const Vec3 color = vec3(58.53f / (own.x - 1), 91.97f / (own.y - 1), 211.9f / (own.z - 1));
    return vec3_scale(color, 1 / luminance_of(color));
}

/* Most stars that can be seen are white A stars or orange giants. */
INLINE float star_kelvin(float chance) {
    return chance < 0.55f ? 1 / mix(1 / 16000.0f, 1 / 5800.0f, chance / 0.55f)
                          : mix(5200, 3500, (chance - 0.55f) / 0.45f);
}

/* A direction as (u, v, w), with w along the axis of a face, and back. */
INLINE Vec3 sky_face_into(int face, Vec3 d) {
    const Vec3 on = face < 2 ? vec3(d.y, d.z, d.x) : face < 4 ? vec3(d.z, d.x, d.y) : d;
    return vec3(on.x, on.y, face & 1 ? -on.z : on.z);
}

INLINE Vec3 sky_face_out_of(int face, Vec3 on) {
    const float w = face & 1 ? -on.z : on.z;
    return face < 2 ? vec3(w, on.x, on.y) : face < 4 ? vec3(on.y, w, on.x) : vec3(on.x, on.y, w);
}

INLINE int cube_line(float along, int side) {
    return (int)(clampf(0.5f + 0.5f * along, 0, 0.9999999f) * (float)side);
}

/* Whether any of a face lies within `reach` of a direction. */
INLINE bool cube_is_near(Vec3 on, float reach) {
    return on.z + 1.42f * reach >= maxf(fabsf(on.x), fabsf(on.y));
}

INLINE CellRange cube_cells_near(Vec3 on, float reach, int side) {
    const float depth = 1 / on.z;
    const float u = on.x * depth;
    const float v = on.y * depth;
    const float half = reach / maxf(on.z - reach, 0.05f);
    const float half_u = half * (1 + 0.5f * u * u);
    const float half_v = half * (1 + 0.5f * v * v);
    const CellRange range = {cube_line(u - half_u, side), cube_line(u + half_u, side),
                             cube_line(v - half_v, side), cube_line(v + half_v, side)};
    return range;
}

/* A lens spreads some of a star's light in wings that fall as r^-4, which makes a bright one look
 * larger and shows its colour. These end at `reach`, and add up to 1 over the lattice. */
INLINE float star_wings(float steps2, float reach) {
    const float core2 = 1.7f;
    const float last = 1 / (1 + reach * reach / core2);
    const float wing = maxf(1 / (1 + steps2 / core2) - last, 0);
    return wing * wing / (MATH_PI * core2 * (1 - last * last + 2 * last * math_log(last)));
}

/* Both kinds of tier give lux for each square step. */
INLINE Vec3 stars_listed(const Starfield *field, const StarTier *tier, const Gaze *gaze, int face,
                         Vec3 on, float halo) {
    const float reach = halo * gaze->step;
    const float in_wings = halo > SPOT_REACH ? 0.3f : 0;
    const CellRange range = cube_cells_near(on, reach, tier->side);
    Vec3 sum = vec3_all(0);
    for (int row = range.low; row <= range.high; row++) {
        const int *starts =
            field->starts + tier->first_cell + (face * tier->side + row) * tier->side;
        for (int n = starts[range.left]; n < starts[range.right + 1]; n++) {
            const Star *star = &field->stars[n];
            const Vec3 offset = vec3_sub(star->toward, gaze->direction);
            const float x = vec3_dot(offset, gaze->across);
            const float y = vec3_dot(offset, gaze->down);
            if (x * x + y * y < halo * halo) {
                const float share =
                    mix(spot_spline(x) * spot_spline(y), star_wings(x * x + y * y, halo), in_wings);
                sum = vec3_step(sum, star_color(star->kelvin), star->lux * share);
            }
        }
    }
    return sum;
}

INLINE Vec3 stars_hashed(uint32_t seed, int tier, const Gaze *gaze, int face, Vec3 on) {
    const int side = HASHED_FIRST_SIDE << tier;
    const float cell = 2 / (float)side;
    const CellRange range = cube_cells_near(on, SPOT_REACH * gaze->step, side);
    seed = hash1(seed, tier * SKY_FACES + face);
    /* A cell's solid angle goes as the cube of its nearness. Most cells are empty by a margin. */
    const float likeliest = 1.2f * on.z * on.z * on.z * galaxy_crowding(gaze->direction.z);
    Vec3 sum = vec3_all(0);
    for (int row = range.low; row <= range.high; row++) {
        for (int column = range.left; column <= range.right; column++) {
            const uint32_t kind = hash2(seed, column, row);
            if (hash_unit(kind) > likeliest) {
                continue;
            }
            const uint32_t place = hash_mix(kind);
            const Vec3 on_cube = vec3(((float)column + hash_unit(place)) * cell - 1,
                                      ((float)row + hash_unit(place << 16)) * cell - 1, 1);
            const float near = math_rsqrt(vec3_dot(on_cube, on_cube));
            const Vec3 toward = sky_face_out_of(face, vec3_scale(on_cube, near));
            const Vec3 offset = vec3_sub(toward, gaze->direction);
            const float share = spot_spline(vec3_dot(offset, gaze->across)) *
                                spot_spline(vec3_dot(offset, gaze->down));

            if (share > 0 && hash_unit(kind) < near * near * near * galaxy_crowding(toward.z)) {
                const float within = 0.5f * math_log2(1 + 3 * hash_unit(kind << 16));
                const float magnitude =
                    HASHED_FIRST_MAGNITUDE + HASHED_MAGNITUDES * ((float)tier + within);
                sum = vec3_step(sum, star_color(star_kelvin(hash_unit(hash_mix(place)))),
                                share * star_lux(magnitude));
            }
        }
    }
    return sum;
}

/* The luminance of a hashed tier, as a mean over the whole sky. */
INLINE float stars_hashed_mean(int tier) {
    const float mean_of_brightest = 0.485f;
    return HASHED_FIRST_STARS * (float)(1 << 2 * tier) * mean_of_brightest / (4 * MATH_PI) *
           star_lux(HASHED_FIRST_MAGNITUDE + HASHED_MAGNITUDES * (float)tier);
}

/* The share of a hashed tier that is drawn star by star. */
INLINE float stars_resolved(int tier, float step) {
    return smoothstep(0.55f, 0.22f, 0.5f * step * (float)(HASHED_FIRST_SIDE << tier));
}

INLINE bool starfield_may_show(const Starfield *field, Vec3 direction, float step) {
    const float reach = field->listed[0].halo * step;
    bool may = field->few_count == STARS_FEW;
    for (int n = 0; n < field->few_count && !may; n++) {
        const Vec3 offset = vec3_sub(field->few[n], direction);
        may = vec3_dot(offset, offset) < reach * reach;
    }
    return may;
}

/* In cd/m². Stars keep their sum over the film's pixels anywhere in the picture, and so are as
 * bright at its edge as in its middle. Beams that are off its lattice leave out the wings, and the
 * tiers that would cost them many cells. */
INLINE Vec3 starfield_luminance(const Starfield *field, Gaze world, bool is_cone) {
    const Gaze gaze = gaze_into(&field->galactic, world);
    const float widest = STARS_WIDEST_REACH / gaze.step;
    const float drawn = smoothstep(STARS_WIDEST_STEP, 0.5f * STARS_WIDEST_STEP, gaze.step);
    const float nearest = minf(field->listed[0].halo * gaze.step, STARS_WIDEST_REACH);
    Vec3 bright = vec3_all(0);
    Vec3 faint = vec3_all(0);
    for (int face = 0; face < SKY_FACES && drawn > 0; face++) {
        const Vec3 on = sky_face_into(face, gaze.direction);
        if (!cube_is_near(on, nearest)) {
            continue;
        }
        for (int n = 0; n < STARS_LISTED_TIERS; n++) {
            const StarTier *tier = &field->listed[n];
            const float halo = is_cone ? SPOT_REACH : minf(tier->halo, widest);
            const float gain =
                tier->gain * (is_cone ? smoothstep(1, 0.5f, gaze.step * (float)tier->side) : drawn);
            if (gain > 0 && cube_is_near(on, halo * gaze.step)) {
                bright = vec3_step(bright, stars_listed(field, tier, &gaze, face, on, halo), gain);
            }
        }
        for (int n = 0; n < STARS_HASHED_TIERS && cube_is_near(on, SPOT_REACH * gaze.step); n++) {
            const float resolved = stars_resolved(n, gaze.step);
            if (resolved <= 0) {
                break;
            }
            if (field->hashed_gains[n] > 0) {
                faint = vec3_step(faint, stars_hashed(field->seed, n, &gaze, face, on),
                                  field->hashed_gains[n] * resolved);
            }
        }
    }
    float merged = 0;
    UNROLL
    for (int n = 0; n < STARS_HASHED_TIERS; n++) {
        if (field->hashed_gains[n] > 0) {
            merged +=
                field->hashed_gains[n] * (1 - stars_resolved(n, gaze.step)) * stars_hashed_mean(n);
        }
    }
    faint = vec3_step(vec3_all(merged * galaxy_crowding(gaze.direction.z) / GALAXY_CROWD), faint,
                      gaze.density);
    bright = vec3_scale(bright, gaze.density);
    if (field->galaxy_gain <= 0) {
        return vec3_add(bright, faint);
    }
    const GalaxyLight galaxy = galaxy_light(gaze.direction, gaze.step);
    return vec3_step(vec3_step(bright, faint, mix(1, galaxy.clear, minf(field->galaxy_gain, 1))),
                     galaxy.luminance, field->galaxy_gain);
}
