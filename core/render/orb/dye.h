/* A map that colours a planet's tiles in place of their own albedo. Valid as C and as CUDA. */
#pragma once
#include "draw/axis.h"
#include "draw/color_scale.h"
#include "planet/maps_kernel.h"

typedef enum {
    DYE_NONE,
    DYE_SCALE,   /* one plane, along an axis */
    DYE_LINEAR,  /* three planes of linear light */
    DYE_ENCODED, /* or of sRGB as it is encoded */
    DYE_SHARES,  /* a plane for each material, whose colours are the scale's first stops */
} DyeKind;

typedef struct Dye {
    const struct MapType *map;
    DyeKind kind;
    Axis axis;
    ColorScale scale;
} Dye;

/* In linear light. */
INLINE Vec3 dye_color(const Dye *dye, float *const *planes, int i) {
    if (dye->kind == DYE_SCALE) {
        return color_decode(color_scale_at(&dye->scale, axis_share(dye->axis, planes[0][i])));
    }
    if (dye->kind == DYE_SHARES) {
        Vec3 sum = vec3_all(0);
        for (int k = 0; k < PLANET_MATERIALS; k++) {
            sum = vec3_step(sum, color_decode(dye->scale.stops[k]), planes[k][i]);
        }
        return sum;
    }
    const Vec3 color = vec3(planes[0][i], planes[1][i], planes[2][i]);
    return dye->kind == DYE_ENCODED ? color_decode(color) : color;
}
