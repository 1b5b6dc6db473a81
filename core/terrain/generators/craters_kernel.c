/* With t the distance in radii, a crater is a parabolic bowl within t = 1 and ejecta that thin as
 * t⁻³ beyond (McGetchin et al. 1973). The rim stands about a quarter of the depth above the ground,
 * and past the complex diameter the depth grows only as its power 0.3 (Pike 1977). */
#include "terrain/generators/craters_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"
#include "math/smooth.h"

enum { MOST_NEAR = 9 };

#define RIM_SHARE 0.27f
#define COMPLEX_DEPTH_EXPONENT 0.3f

typedef struct {
    float east_m, north_m; /* from its middle to the cell */
    float radius_m, age;
    uint32_t hash;
    float fade; /* to 0 one step of the lattice away, which wrapping can make less than the reach */
} Crater;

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
            /* The share of craters that are larger, which the power law turns into a size. */
            const float rarity = mix(a->rarest, 1, hash_unit(hash1(hash, 1)));
            const Offset offset = lattice_metres(l, u, v);
            const Crater crater = {offset.east,
                                   offset.north,
                                   0.5f * a->smallest_m * math_pow(rarity, -1 / a->exponent),
                                   hash_unit(hash1(hash, 2)),
                                   hash,
                                   smoothstep(1, 0.75f, length2(u, v))};
            int at = count++;
            for (; at > 0 && craters[at - 1].age < crater.age; at--) {
                craters[at] = craters[at - 1];
            }
            craters[at] = crater;
        }
    }
    return count;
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

#define RAYS 5.0f /* about a sixth of how many ridges of ejecta point away from a crater */

KERNEL_INLINE float rays_at(Crater crater, float t, float cells) {
    const float seen = smoothstep(RAYS, 3 * RAYS, cells) * smoothstep(1, 1.5f, t);
    if (seen == 0) {
        return 0;
    }
    const float scale = RAYS * fmaf(0.25f, t, 1) / (t * crater.radius_m);
    return seen * noise_perlin(crater.hash, scale * crater.east_m, scale * crater.north_m);
}

/* A crater's state. All but the rubble, which is noise, run from 0 to 1. */
typedef struct {
    float complexity, wear, rubble;
} CraterState;

/* The profiles give the height over the ground, as a share of the depth. */
KERNEL_INLINE float ejecta_at(Crater crater, CraterState state, float t, float cells) {
    const float beyond = maxf(t, 0.6f);
    const float thickness =
        RIM_SHARE / (beyond * beyond * beyond) * smoothstep(CRATER_REACH, 1.2f, t);
    const float rough = fmaf(0.6f, rays_at(crater, t, cells), 0.3f * state.rubble);
    return thickness * fmaf(1 - state.wear, rough, 1);
}

/* In radii. */
#define FLOOR_RADIUS 0.5f
#define PEAK_RADIUS 0.36f
#define PEAK_RUBBLE 0.13f
/* In depths. */
#define LOWEST_PEAK 0.4f
#define HIGHEST_PEAK 0.75f
#define WALL_RUBBLE 0.03f
#define FLOOR_RUBBLE 0.03f
#define TERRACE_STEP 0.055f

#define TERRACES 3

KERNEL_INLINE float bowl_at(Crater crater, CraterState state, float t) {
    const float floor_t = FLOOR_RADIUS * state.complexity;
    const float up = maxf(t - floor_t, 0) / (1 - floor_t);
    const float slumped = 4 * up * maxf(1 - up, 0) * (1 - state.wear);
    /* A complex crater's wall has slumped, and is straighter. */
    const float wall = up * mix(up, sqrtf(sqrtf(up)), state.complexity);
    float share = RIM_SHARE - 1 + fmaf(WALL_RUBBLE * slumped, state.rubble, wall);
    if (state.complexity > 0) {
        const float terraces = math_sin(fmaf(2 * MATH_PI * TERRACES, up, 4 * state.rubble));
        const float mound = smoothstep(PEAK_RADIUS, -0.05f, fmaf(PEAK_RUBBLE, state.rubble, t));
        const float peak = mound * mix(LOWEST_PEAK, HIGHEST_PEAK, hash_unit(hash1(crater.hash, 3)));
        share += state.complexity * fmaf(TERRACE_STEP * slumped, terraces, peak);
    }
    return share;
}

/* Wear fills the floor, rounds the rim away and lowers what is left. */
KERNEL_INLINE float profile_at(Crater crater, CraterState state, float t, float cells) {
    const float wear = state.wear;
    const float filled =
        smooth_max(bowl_at(crater, state, t), (RIM_SHARE - 1) * (1 - 0.4f * wear), 0.4f * wear);
    const float rounding = maxf(mix(0.02f, 1.2f, wear * wear), 1 / cells);
    const float hummocks = FLOOR_RUBBLE * state.complexity * state.rubble;
    return smooth_min(filled + hummocks, ejecta_at(crater, state, t, cells), rounding) *
           (1 - 0.8f * wear * wear);
}

#define WEAR_RATE 8.0f
#define COMPLEX_WEAR 0.25f /* a large crater lasts longer */
#define SCALLOPS 0.07f     /* of the radius */

RAGGED_KERNEL(craters_strike, 400) {
    Crater craters[MOST_NEAR];
    const int count = craters_find(a, c, craters);
    const float cell_m = grid_cell_most_m(a->grid);
    const float surface_age = a->surface_age[c.i];
    for (int n = 0; n < count; n++) {
        const Crater crater = craters[n];
        const float round = length2(crater.east_m, crater.north_m) / crater.radius_m;
        const float cells = crater.radius_m / cell_m;
        /* Where a younger and larger crater has been, this one is gone. */
        const float left = crater.fade * smoothstep(-AGE_BLUR, AGE_BLUR, surface_age - crater.age) *
                           smoothstep(UNSEEN_CRATER_CELLS, SEEN_CRATER_CELLS, 2 * cells);
        if (round >= CRATER_REACH || left == 0) {
            continue;
        }
        const float size = 2 * crater.radius_m / a->complex_m;
        const float complexity = smoothstep(0.8f, 1.4f, size);
        const float worn =
            WEAR_RATE * a->wear * a->wear * crater.age * mix(1, COMPLEX_WEAR, complexity);
        const CraterState state = {complexity, worn / (1 + worn), a->rubble[c.i]};
        const float t =
            round * fmaf(SCALLOPS * a->scallops[c.i], smoothstep(CRATER_REACH, 1, round), 1);
        const float depth_m =
            a->depth * a->complex_m * (size > 1 ? math_pow(size, COMPLEX_DEPTH_EXPONENT) : size);
        const float erased = left * smoothstep(1.3f, 0.8f, t);
        float height_m = a->height_m[c.i];
        if (erased > 0) {
            const float lean = mix(1, smoothstep(0.3f, 1.1f, t), complexity);
            height_m = mix(height_m, struck_plane_m(a, c, crater, lean), erased);
            a->sediment_m[c.i] *= 1 - erased;
            a->snow_m[c.i] *= 1 - erased;
        }
        a->height_m[c.i] = fmaf(left * depth_m, profile_at(crater, state, t, cells), height_m);
        const float buried = left * smoothstep(2, 1, t);
        a->surface_age[c.i] = minf(a->surface_age[c.i], mix(ORIGINAL_AGE, crater.age, buried));
    }
}
