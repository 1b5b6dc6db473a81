/* A terrain as a block on a floor. Its cut sides show soil, strata and any sea.
 * Valid as C and as CUDA. */
#pragma once
#include "render/ground/ground.h"
#include "render/ground/march.h"

#define DIORAMA_PLINTH 0.035f /* the block's depth under its lowest ground, in its longer sides */
#define DIORAMA_FLOOR_ALBEDO 0.3f

INLINE float diorama_floor_m(const Heightfield *field) {
    return field->low_m - DIORAMA_PLINTH * grid_extent_m(field->grid);
}

/* The distance to where a ray comes down to a height, 0 if it is under it, or MARCH_MISS. */
INLINE float level_hit(float radius_m, Ray ray, float height_m) {
    const Stretch under = chord_under(chord_of(radius_m, ray), height_m);
    return under.far_m > maxf(under.near_m, 0) ? maxf(under.near_m, 0) : MARCH_MISS;
}

/* The outward normal of the side nearest to a place. */
INLINE Vec3 diorama_outward(Grid grid, Vec3 at_m) {
    const Vec3 corner_m = grid_place(grid, 0, 0, 0);
    return fabsf(at_m.x) + corner_m.x > fabsf(at_m.y) - corner_m.y
               ? vec3(at_m.x < 0 ? -1.0f : 1.0f, 0, 0)
               : vec3(0, at_m.y < 0 ? -1.0f : 1.0f, 0);
}

/* The share of the sky that the floor sees past the block, as if that were a wall `tall_m` high. */
INLINE float diorama_floor_openness(Grid grid, Vec3 at_m, float tall_m) {
    const Vec3 corner_m = grid_place(grid, 0, 0, 0);
    const float past_x_m = fabsf(at_m.x) + corner_m.x;
    const float past_y_m = fabsf(at_m.y) - corner_m.y;
    const float away_m = length2(maxf(past_x_m, 0), maxf(past_y_m, 0));
    const float broadside = smoothstep(tall_m, -tall_m, minf(past_x_m, past_y_m));
    return 1 - 0.5f * (1 - away_m / length2(away_m, tall_m)) * broadside;
}

/* Beds fold up under high ground, less so with depth. Materials painted by height are cut too. */
INLINE Vec3 diorama_strata(const Ground *ground, Vec3 at_m, Spot spot, float top_m, float width_m) {
    const Palette *palette = &ground->palette;
    const float extent_m = grid_extent_m(ground->field.grid);
    const float floor_m = diorama_floor_m(&ground->field);
    const Vec3 at = vec3_scale(at_m, 1 / extent_m);
    const float fold = 0.02f * noise_perlin(31, 4 * at.x + 9 * at.z, 4 * at.y) +
                       0.003f * noise_perlin(32, 23 * at.x, 23 * at.y + 30 * at.z);
    const float depth =
        at.z + fold -
        0.2f * (top_m - floor_m) / extent_m * saturate((at_m.z - floor_m) / (top_m - floor_m));
    float lighter = 0;
    float warmer = 0;
    float beds = 70;
    for (int octave = 0; octave < 4; octave++) {
        const float fade =
            saturate(1.5f - 2 * beds * width_m / extent_m) / (1 + 0.4f * (float)octave);
        lighter += fade * grain_beds(clampf(beds * depth, -1e6f, 1e6f));
        warmer += fade * grain_beds(clampf(beds * depth, -1e6f, 1e6f) + 101);
        beds *= 2.7f;
    }
    Vec3 albedo = material_tint(vec3_mix(palette->rock, palette->scree, 0.5f), 0.7f * lighter,
                                0.16f + 0.2f * warmer);
    const Corners corners = patch_corners(ground->field.grid, spot.x.patch, spot.y.patch);
    const Dab dab = {among_one(corners.nw), at_m, palette->period_m, width_m, 1, 0};
    for (int k = 0; k < palette->coats.count; k++) {
        const Coat *coat = &palette->coats.list[k];
        if (coat->sums && !coat->values) {
            albedo = vec3_mix(albedo,
                              material_tint(coat_color(coat, &dab), 0.4f * lighter, 0.05f * warmer),
                              coat->opacity);
        }
    }
    const float soil_m = 0.002f * extent_m;
    return vec3_mix(albedo, material_tint(albedo, -0.6f, 0.15f),
                    smoothstep(1.5f * soil_m + width_m, 0.5f * soil_m, top_m - at_m.z));
}

/* Of a point on a side, in map space. */
INLINE Vec3 diorama_side(const Ground *ground, Vec3 at_m, float width_m) {
    const Palette *palette = &ground->palette;
    const Spot spot = heightfield_spot(&ground->field, at_m.x, at_m.y);
    const float top_m = heightfield_height(&ground->field, spot);
    const Vec3 rock = diorama_strata(ground, at_m, spot, top_m, width_m);
    if (top_m >= palette->sea_m) {
        return rock;
    }
    const float deep = saturate((palette->sea_m - at_m.z) / (palette->sea_m - ground->field.low_m));
    const Vec3 water = vec3_mix(palette->shallows, palette->sea, deep * (2 - deep));
    return vec3_mix(rock, water, saturate(0.5f + (at_m.z - top_m) / width_m));
}
