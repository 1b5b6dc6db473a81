/* A terrain ready to be drawn: its shape, its cover, and the light that reaches it other than
 * straight from the sun. Valid as C and as CUDA. */
#pragma once
#include "render/ground/waters.h"
#include "terrain/maps/material.h"

/* As the radiance of white ground. */
typedef struct __attribute__((aligned(16))) {
    Vec3 bounce;    /* from the slopes around */
    float openness; /* the share of the sky's light */
    Vec3 sunlight;  /* the luminance of white ground here, from the key light alone */
} Ambience;

/* Ambience is smooth, so it is kept on a grid of its own whose corners are the map's. */
typedef struct {
    Ambience *cells;
    Vec3 *floor;       /* one item: the radiance of a diorama's floor, in the open */
    int width, height; /* at least 2 */
} AmbientMap;

typedef struct {
    Heightfield field;
    const float *canopy; /* maxima as the field's, but of the tops of its trees */
    const CoverCell *cover;
    AmbientMap ambient;
    Palette palette;
    Waters waters;
    Vec3 viewer_m; /* no tree stands in its way */
    float unit_m;  /* of all that is finer than the grain: a metre, or on a tiny map a power of 2 */
    int has_woods;
    int is_diorama;
} Ground;

INLINE void ground_levels(const Ground *ground, Spot spot, float levels[COVER_COUNT]) {
    const Corners at = patch_corners(ground->field.grid, spot.x.patch, spot.y.patch);
    const uint8_t *nw = ground->cover[at.nw].levels;
    const uint8_t *ne = ground->cover[at.ne].levels;
    const uint8_t *sw = ground->cover[at.sw].levels;
    const uint8_t *se = ground->cover[at.se].levels;
    EACH_LANE
    for (int k = 0; k < COVER_COUNT; k++) {
        levels[k] = spot_blend(spot, nw[k], ne[k], sw[k], se[k]) * (1.0f / 255);
    }
}

INLINE float ground_level(const Ground *ground, Spot spot, int kind) {
    const Corners at = patch_corners(ground->field.grid, spot.x.patch, spot.y.patch);
    const CoverCell *cover = ground->cover;
    return spot_blend(spot, cover[at.nw].levels[kind], cover[at.ne].levels[kind],
                      cover[at.sw].levels[kind], cover[at.se].levels[kind]) *
           (1.0f / 255);
}

/* Whether a tree may stand on a patch, or lean over it. */
INLINE bool patch_is_wooded(const CoverCell *cover, Corners at) {
    const int least = 30;
    return maxi(maxi(cover[at.nw].levels[COVER_FOREST], cover[at.ne].levels[COVER_FOREST]),
                maxi(cover[at.sw].levels[COVER_FOREST], cover[at.se].levels[COVER_FOREST])) > least;
}

/* How far the sea's bed has fallen away beyond an island's map. */
INLINE float ground_shelf_m(const Ground *ground, Vec3 at_m) {
    const float shelf_slope = 0.1f;
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    const float beyond_m =
        length2(maxf(fabsf(at_m.x) + corner_m.x, 0), maxf(fabsf(at_m.y) - corner_m.y, 0));
    return ground->field.alone ? shelf_slope * beyond_m : 0;
}

/* `at_m` is on the ground or the bed. */
INLINE GroundPoint ground_point(const Ground *ground, Vec3 at_m, Spot spot, Lie lie,
                                float footprint_m) {
    const Corners at = patch_corners(ground->field.grid, spot.x.patch, spot.y.patch);
    const Among among = {at.nw, at.ne, at.sw, at.se, spot.x.within, spot.y.within};
    GroundPoint point;
    point.among = among;
    point.in_picture = true;
    point.at_m = at_m;
    point.rise_east = lie.rise_east;
    point.rise_north = lie.rise_north;
    point.footprint_m = footprint_m;
    ground_levels(ground, spot, point.levels);
    return point;
}

/* As the colour map has it. */
INLINE Material ground_material(const Ground *ground, Vec3 at_m, Spot spot, Lie lie,
                                float footprint_m) {
    GroundPoint point = ground_point(ground, at_m, spot, lie, footprint_m);
    point.in_picture = false;
    return material_at(&ground->palette, &point);
}

INLINE Fold ambient_fold(Fold fold, int patches, int size) {
    const float at = ((float)fold.patch + fold.within) * ((float)(size - 1) / (float)patches);
    fold.patch = mini((int)at, size - 2);
    fold.within = at - (float)fold.patch;
    return fold;
}

INLINE Ambience ground_ambience(const Ground *ground, Spot spot) {
    const AmbientMap map = ground->ambient;
    spot.x = ambient_fold(spot.x, ground->field.patches_x, map.width);
    spot.y = ambient_fold(spot.y, ground->field.patches_y, map.height);
    const int first = spot.y.patch * map.width + spot.x.patch;
    const Ambience nw = map.cells[first];
    const Ambience ne = map.cells[first + 1];
    const Ambience sw = map.cells[first + map.width];
    const Ambience se = map.cells[first + map.width + 1];
    Ambience ambience;
    ambience.bounce = vec3_mix(vec3_mix(nw.bounce, ne.bounce, spot.x.within),
                               vec3_mix(sw.bounce, se.bounce, spot.x.within), spot.y.within);
    ambience.sunlight = vec3_mix(vec3_mix(nw.sunlight, ne.sunlight, spot.x.within),
                                 vec3_mix(sw.sunlight, se.sunlight, spot.x.within), spot.y.within);
    ambience.openness = spot_blend(spot, nw.openness, ne.openness, sw.openness, se.openness);
    return ambience;
}
