/* How high a subject's shadow reaches into the air, over the whole plane. A coordinate x lies at
 * x / (|x| + scale) across the map, so its cells are finest in the middle. Valid as C and as CUDA.
 */
#pragma once
#include "math/vector.h"

typedef struct __attribute__((aligned(8))) {
    float ground_m, top_m; /* heights of the surface and of the shadow on it */
} ShadeCell;

typedef struct {
    ShadeCell *cells; /* NULL if nothing casts a shadow */
    int side;
    float scale_m;
} ShadeMap;

INLINE float shade_map_place(const ShadeMap *map, int cell) {
    const float across = (2 * (float)cell + 1) / (float)map->side - 1;
    return map->scale_m * across / (1 - fabsf(across));
}

INLINE float shade_map_cell(const ShadeMap *map, float at_m) {
    const float across = at_m / (fabsf(at_m) + map->scale_m);
    return clampf(0.5f * ((across + 1) * (float)map->side - 1), 0, (float)map->side - 1.001f);
}

INLINE ShadeCell shade_map_at(const ShadeMap *map, Vec3 at_m) {
    const float x = shade_map_cell(map, at_m.x);
    const float y = shade_map_cell(map, at_m.y);
    const float u = x - (float)(int)x;
    const float v = y - (float)(int)y;
    const ShadeCell *near = map->cells + ((int)y * map->side + (int)x);
    const ShadeCell *far = near + map->side;
    const ShadeCell cell = {
        mix(mix(near[0].ground_m, near[1].ground_m, u), mix(far[0].ground_m, far[1].ground_m, u),
            v),
        mix(mix(near[0].top_m, near[1].top_m, u), mix(far[0].top_m, far[1].top_m, u), v)};
    return cell;
}

/* The share of the light at a point of that height, with the shadow's edge `blur_m` wide. A point
 * under the ground is as the air just over it, so that neighbouring rays can be blended. */
INLINE float shade_map_light(const ShadeMap *map, Vec3 at_m, float height_m, float blur_m) {
    if (!map->cells) {
        return 1;
    }
    const ShadeCell cell = shade_map_at(map, at_m);
    return smoothstep(-2 * blur_m, 0, maxf(height_m, cell.ground_m) - cell.top_m);
}
