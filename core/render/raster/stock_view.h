/* The models as kernels see them, and the filtering of their textures. Valid as C and as CUDA. */
#pragma once
#include "math/precise.h"

enum { TEXTURE_MOST_TAPS = 4 };

typedef struct {
    Vec3 at, normal, color;
    float u, v;
} StockVertex;

typedef struct {
    uint32_t corners[3];
    uint32_t coating;
} StockTriangle;

/* Each level of its texture follows the one before, and has half its sides, rounded down. */
typedef struct {
    uint64_t first_texel;
    Vec3 color, glow;
    float gloss;
    int width, height; /* 0 if it has no texture */
    int is_cut;        /* some of its texels are not opaque */
} StockCoating;

typedef struct {
    const StockVertex *vertices;
    const StockTriangle *triangles;
    const StockCoating *coatings;
    const uint32_t *texels; /* sRGB and opacity, red in the lowest byte */
    const float *linear;    /* of each level of sRGB */
} StockView;

typedef struct {
    Vec3 color;
    float opacity;
} Texel;

/* A place in a texture, and how it moves from a sample to those beside it and below it. */
typedef struct {
    double u, v;
    float across_u, across_v, down_u, down_v;
} Footprint;

INLINE int texture_halved(int side) {
    return maxi(side / 2, 1);
}

INLINE Texel texel_added(Texel sum, Texel texel, float weight) {
    const Texel added = {vec3_step(sum.color, texel.color, weight),
                         sum.opacity + texel.opacity * weight};
    return added;
}

/* Its colour is times its opacity, so that what is cut away leaves no fringe. */
INLINE Texel texel_decoded(const float *linear, uint32_t bytes) {
    const float opacity = (float)(int32_t)(bytes >> 24) * (1.0f / 255);
    const Vec3 color =
        vec3(linear[bytes & 255], linear[bytes >> 8 & 255], linear[bytes >> 16 & 255]);
    const Texel texel = {vec3_scale(color, opacity), opacity};
    return texel;
}

INLINE Texel texture_bilinear(const StockView *stock, const StockCoating *coating, int level,
                              float u, float v) {
    const uint32_t *texels = stock->texels + coating->first_texel;
    int width = coating->width;
    int height = coating->height;
    for (; level > 0 && width + height > 2; level--) {
        texels += width * height;
        width = texture_halved(width);
        height = texture_halved(height);
    }
    const float x = (u - floorf(u)) * (float)width - 0.5f;
    const float y = (v - floorf(v)) * (float)height - 0.5f;
    const int left = floor_to_int(x);
    const int top = floor_to_int(y);
    Texel sum = ZEROED;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int column = left + (k & 1);
        const int row = top + (k >> 1);
        const float weight = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
        const int index = (row < 0        ? height - 1
                           : row < height ? row
                                          : 0) *
                              width +
                          (column < 0       ? width - 1
                           : column < width ? column
                                            : 0);
        sum = texel_added(sum, texel_decoded(stock->linear, texels[index]), weight);
    }
    return sum;
}

/* Between two levels (Williams 1983), at a few places along the footprint's longer side. */
INLINE Texel texture_filtered(const StockView *stock, const StockCoating *coating, Footprint foot) {
    const float width = (float)coating->width;
    const float height = (float)coating->height;
    const float across = length2(foot.across_u * width, foot.across_v * height);
    const float down = length2(foot.down_u * width, foot.down_v * height);
    const float longer = maxf(maxf(across, down), 1);
    const float shorter = maxf(maxf(minf(across, down), 1), longer / TEXTURE_MOST_TAPS);
    const int taps = mini(floor_to_int(longer / shorter + 0.7f), TEXTURE_MOST_TAPS);
    const float level = maxf(math_log2(shorter), 0);
    const int finer = floor_to_int(level);
    const float coarse = level - (float)finer;
    Texel sum = ZEROED;
    ROLLED
    for (int n = 0; n < (coarse > 0 ? 2 * taps : taps); n++) {
        const float along = ((float)(n % taps) + 0.5f) / (float)taps - 0.5f;
        const float u =
            (float)(foot.u - floor(foot.u)) + along * (across > down ? foot.across_u : foot.down_u);
        const float v =
            (float)(foot.v - floor(foot.v)) + along * (across > down ? foot.across_v : foot.down_v);
        sum = texel_added(sum, texture_bilinear(stock, coating, finer + n / taps, u, v),
                          (n < taps ? 1 - coarse : coarse) / (float)taps);
    }
    sum.color = vec3_scale(sum.color, 1 / maxf(sum.opacity, 1e-6f));
    return sum;
}
