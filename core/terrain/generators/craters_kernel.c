/* With t the distance in radii, a crater is a parabolic bowl within t = 1 and ejecta that thin as
 * t⁻³ beyond (McGetchin et al. 1973). The rim stands a fifth of the depth above the ground, and
 * past the complex diameter the depth grows only as its power 0.3 (Pike 1977). */
#include "terrain/generators/craters_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"
#include "math/smooth.h"

enum { MOST_NEAR = 9 };

#define RIM_SHARE 0.22f
#define COMPLEX_DEPTH_EXPONENT 0.3f
#define AGE_BLUR 0.1f /* craters this near in age share the ground that they both reach */

typedef struct {
    float east_m, north_m; /* from its middle to the cell */
    float radius_m, age;
    uint32_t hash;
} Crater;

/* The inverse of the power law's distribution. */
KERNEL_INLINE float diameter_of(const craters_strike_args *a, float unit) {
    const float fewest = math_pow(a->smallest_m / a->largest_m, a->exponent);
    return a->smallest_m * math_pow(mix(fewest, 1, unit), -1 / a->exponent);
}

/* Lists those that reach the cell, the oldest first. */
KERNEL_INLINE int craters_find(const craters_strike_args *a, Cell c, Crater *craters) {
    const Lattice *l = &a->lattice;
    const Vec3 place = grid_place(a->grid, (float)c.x, (float)c.y, 0);
    const LatticePlace p = lattice_locate(l, place.x, place.y, 1);
    int count = 0;
    LatticePoint row = p.point;
    for (int j = 0; j < 3; j++, row = lattice_next_v(l, row)) {
        LatticePoint point = row;
        for (int i = 0; i < 3; i++, point = lattice_next_u(l, point)) {
            const uint32_t hash = lattice_hash(l, point);
            const float u = p.u - fmaf(0.5f, lattice_random(hash, 0), (float)i - 0.5f);
            const float v = p.v - fmaf(0.5f, lattice_random(hash, 1), (float)j - 0.5f);
            if (fmaf(u, u, v * v) >= 1 || hash_unit(hash1(hash, 0)) >= a->chance) {
                continue;
            }
            const Offset offset = lattice_metres(l, u, v);
            const Crater crater = {offset.east, offset.north,
                                   0.5f * diameter_of(a, hash_unit(hash1(hash, 1))),
                                   hash_unit(hash1(hash, 2)), hash};
            int at = count++;
            for (; at > 0 && craters[at - 1].age < crater.age; at--) {
                craters[at] = craters[at - 1];
            }
            craters[at] = crater;
        }
    }
    return count;
}

/* Three octaves, each of which fades out when it is finer than the cells. */
KERNEL_FUNCTION float texture_at(uint32_t seed, float x, float y, float cells_in_unit) {
    float sum = 0;
    float amplitude = 1;
    for (int o = 0; o < 4 && cells_in_unit > 1; o++) {
        const float noise = noise_perlin(hash1(seed, o), x + 0.37f, y + 0.59f);
        sum = fmaf(amplitude * smoothstep(1, 2, cells_in_unit), noise, sum);
        const float turned = fmaf(1.6f, x, 1.2f * y);
        y = fmaf(1.6f, y, -1.2f * x);
        x = turned;
        amplitude *= 0.5f;
        cells_in_unit *= 0.5f;
    }
    return sum;
}

/* Bilinear, at an offset from the cell. */
KERNEL_FUNCTION float before_at(const craters_strike_args *a, Cell c, float east_m, float north_m) {
    const Grid grid = a->grid;
    const float x = clampf((float)c.x + east_m / grid.cell_x_m, -1e6f, 1e6f);
    const float y = clampf((float)c.y - north_m / grid.cell_y_m, -1e6f, 1e6f);
    const int i = (int)floorf(x);
    const int j = (int)floorf(y);
    const float *z = a->before_m;
    return mix(mix(z[grid_index(grid, i, j)], z[grid_index(grid, i + 1, j)], x - (float)i),
               mix(z[grid_index(grid, i, j + 1)], z[grid_index(grid, i + 1, j + 1)], x - (float)i),
               y - (float)j);
}

#define SAMPLED_RING 0.8f /* in radii */

/* The plane through the ground that the crater struck, at the cell. A large one's floor is level.
 */
KERNEL_INLINE float struck_plane_m(const craters_strike_args *a, Cell c, Crater crater,
                                   float lean) {
    const float ring_m = SAMPLED_RING * crater.radius_m;
    const float east = before_at(a, c, ring_m - crater.east_m, -crater.north_m);
    const float west = before_at(a, c, -ring_m - crater.east_m, -crater.north_m);
    const float north = before_at(a, c, -crater.east_m, ring_m - crater.north_m);
    const float south = before_at(a, c, -crater.east_m, -ring_m - crater.north_m);
    const float rise_m =
        fmaf(east - west, crater.east_m, (north - south) * crater.north_m) / (2 * ring_m);
    return fmaf(lean, rise_m, 0.25f * ((east + west) + (north + south)));
}

/* Over the ground, as a share of the depth. */
KERNEL_INLINE float profile_at(Crater crater, float t, float complexity, float wear, float cells) {
    const float x = crater.east_m / crater.radius_m;
    const float y = crater.north_m / crater.radius_m;
    const float fresh = 1 - wear;
    const float rubble = texture_at(crater.hash + 1, 6 * x, 6 * y, cells / 6);
    /* Ejecta are drawn out into ridges that point away from the crater. */
    const float ray = 5 * (1 + 0.25f * t) / maxf(t, 0.5f);
    const float rays = t > 1 ? texture_at(crater.hash + 2, ray * x, ray * y, cells / 5) : 0;
    const float beyond = maxf(t, 0.6f);
    const float thickness =
        RIM_SHARE / (beyond * beyond * beyond) * smoothstep(CRATER_REACH, 1.2f, t);
    const float ejecta =
        thickness * fmaf(fresh, fmaf(0.6f * rays, smoothstep(1, 1.6f, t), 0.2f * rubble), 1);

    const float floor_t = 0.55f * complexity;
    const float up = maxf(t - floor_t, 0) / (1 - floor_t);
    const float terraces =
        complexity * fresh * 0.035f * math_sin(fmaf(6 * MATH_PI, up, 5 * rubble));
    const float wall = mix(up * up, up * sqrtf(up), complexity) +
                       4 * up * maxf(1 - up, 0) * fmaf(0.05f * fresh, rubble, terraces);
    const float mound = smoothstep(0.3f, 0, fmaf(0.16f, rubble, t));
    const float peak = complexity * mound * mix(0.2f, 0.55f, hash_unit(hash1(crater.hash, 3)));
    const float inner = RIM_SHARE - 1 + wall + fmaf(0.02f * complexity, rubble, peak);
    /* Wear fills the floor, and rounds the rim away. */
    const float filled = smooth_max(inner, (RIM_SHARE - 1) * (1 - 0.5f * wear), 0.4f * wear);
    const float rounding = maxf(mix(0.03f, 1.0f, wear), 1 / cells);
    return smooth_min(filled, ejecta, rounding) * (1 - 0.65f * wear);
}

RAGGED_KERNEL(craters_strike, 150) {
    Crater craters[MOST_NEAR];
    const int count = craters_find(a, c, craters);
    const float cell_m = maxf(a->grid.cell_x_m, a->grid.cell_y_m);
    const float surface_age = a->surface_age[c.i];
    for (int n = 0; n < count; n++) {
        const Crater crater = craters[n];
        const float round = length2(crater.east_m, crater.north_m) / crater.radius_m;
        const float cells = crater.radius_m / cell_m;
        /* Where a younger and larger crater has been, this one is gone. */
        const float left = smoothstep(-AGE_BLUR, AGE_BLUR, surface_age - crater.age) *
                           smoothstep(UNSEEN_CRATER_CELLS, SEEN_CRATER_CELLS, 2 * cells);
        if (round >= CRATER_REACH || left == 0) {
            continue;
        }
        const float size = 2 * crater.radius_m / a->complex_m;
        const float complexity = smoothstep(0.8f, 1.6f, size);
        const float wear = a->wear * sqrtf(crater.age) * mix(1, crater.age, complexity);
        const float scallops = texture_at(crater.hash, 1.5f * crater.east_m / crater.radius_m,
                                          1.5f * crater.north_m / crater.radius_m, cells / 1.5f);
        const float t = round * fmaf(mix(0.07f, 0.12f, complexity) * scallops,
                                     smoothstep(CRATER_REACH, 1, round), 1);
        const float depth_m =
            a->depth * a->complex_m * minf(size, math_pow(size, COMPLEX_DEPTH_EXPONENT));
        const float erased = left * smoothstep(1.35f, 0.7f, t);
        float height_m = a->height_m[c.i];
        if (erased > 0) {
            const float lean = mix(1, smoothstep(0.3f, 1.1f, t), complexity);
            height_m = mix(height_m, struck_plane_m(a, c, crater, lean), erased);
            a->sediment_m[c.i] *= 1 - erased;
            a->snow_m[c.i] *= 1 - erased;
        }
        a->height_m[c.i] =
            fmaf(left * depth_m, profile_at(crater, t, complexity, wear, cells), height_m);
        const float buried = left * smoothstep(2, 1, t);
        a->surface_age[c.i] =
            minf(a->surface_age[c.i],
                 mix(mix(ORIGINAL_AGE, 1, minf(8 * buried, 1)), crater.age, buried));
    }
}
