/* The mean density of a cell, by an octree that divides a cube until each boundary in it is nearly
 * flat. The share of a cube behind a plane is exact (Scardovelli and Zaleski 2000), and the plane
 * is put at the distance's mean over the cube, which Simpson's rule gives for any quadric. */
#include "volume/sampling_kernel.h"

#include "device/dialect.h"

enum { DEEPEST = 4, PROBES = 7 };

/* How far a boundary may depart from a plane: in sides of its cube if all forms are exact, and in
 * cells if they are rough. */
#define FLATNESS 0.025f
#define ROUGH_FLATNESS 0.05f
/* In cells. */
#define BLUR 0.25f
#define HALF_DIAGONAL 0.87f

/* A signed distance at the middle of a cube, and its sums over the corners by Walsh's functions. */
typedef struct {
    float middle, mean;
    Vec3 slope, twist;
    float least, most;
} Fit;

KERNEL_INLINE Fit fit_begin(float middle) {
    const Fit fit = {middle, 0, {0, 0, 0}, {0, 0, 0}, middle, middle};
    return fit;
}

KERNEL_INLINE void fit_add(Fit *fit, Vec3 corner, float value) {
    fit->mean += 0.125f * value;
    fit->slope = vec3_step(fit->slope, corner, 0.25f * value);
    fit->twist =
        vec3_step(fit->twist, vec3(corner.y * corner.z, corner.z * corner.x, corner.x * corner.y),
                  0.125f * value);
    fit->least = minf(fit->least, value);
    fit->most = maxf(fit->most, value);
}

KERNEL_INLINE float fit_bend(const Fit *fit) {
    return maxf(fabsf(fit->mean - fit->middle), largest_part(part_sizes(fit->twist)));
}

/* Whether the boundary may pass through the cube, between its samples if not at them. */
KERNEL_INLINE bool fit_is_near(const Fit *fit) {
    return fit->least < fit_bend(fit) && fit->most > -fit_bend(fit);
}

/* Whether the cube must be divided. Of exact forms, even a slight bend with no change of sign is
 * looked into, for it may be a thin plate. */
KERNEL_INLINE bool fit_is_crooked(const Fit *fit, float side_m, float cell_m, bool is_exact) {
    const bool is_crossed = fit->least < 0 && fit->most > 0;
    return fit_bend(fit) >
           (is_exact ? FLATNESS * (is_crossed ? side_m : 0.05f * side_m) : ROUGH_FLATNESS * cell_m);
}

KERNEL_INLINE float cubed_above(float value) {
    return value > 0 ? value * value * value : 0;
}

/* The share of the cube in which the distance is negative. */
KERNEL_FUNCTION float fit_share(const Fit *fit) {
    if (fit->least >= 0 || fit->most <= 0) {
        return fit->least < 0 ? 1.0f : 0;
    }
    const Vec3 sizes = part_sizes(fit->slope);
    const float sum = maxf(sizes.x + sizes.y + sizes.z, 1e-6f * (fit->most - fit->least)) + 1e-30f;
    const float mean = (2 * fit->middle + fit->mean) / 3;
    /* The plane is a x + b y + c z = cut in a unit cube, with a <= b <= c and a + b + c = 1. */
    const float cut = maxf(0.5f - fabsf(mean) / sum, 0);
    const float a = maxf(least_part(sizes) / sum, 1e-6f);
    const float c = maxf(largest_part(sizes) / sum, 1.0f / 3);
    const float b = maxf(1 - a - c, a);
    const float corners = cubed_above(cut - b) + cubed_above(cut - c);
    const float lesser = cut >= a + b ? (cut - 0.5f * (a + b)) / c
                         : cut < a    ? cubed_above(cut) / (6 * a * b * c)
                                      : (3 * cut * (cut - a) + a * a - corners / a) / (6 * b * c);
    return mean > 0 ? lesser : 1 - lesser;
}

typedef struct {
    float density_kg_m3;
    bool is_settled;
} Weighing;

KERNEL_INLINE Weighing cube_weigh(const Sculpture *s, Vec3 middle_m, float side_m, float cell_m) {
    const float near_m = HALF_DIAGONAL * side_m * s->steepness;
    const Matter middle =
        pieces_matter(s->pieces, s->count, s->pool, middle_m, BLUR * cell_m, 4 * near_m);
    const bool may_differ = middle.seam_m < (middle.distance_m <= -near_m ? near_m : 2 * near_m);
    Weighing weighing = {middle.distance_m < 0 ? middle.density_kg_m3 : 0, true};
    if (middle.distance_m >= near_m || (middle.distance_m <= -near_m && !may_differ)) {
        return weighing;
    }
    Fit solid = fit_begin(middle.distance_m);
    Fit same = fit_begin(-middle.seam_m);
    float other_kg_m3 = middle.other_kg_m3;
    float sampled_kg_m3 = 4 * weighing.density_kg_m3;
    float filled = middle.distance_m < 0 ? 4.0f : 0;
    for (int k = 0; k < 8; k++) {
        const Vec3 corner = vec3(k & 1 ? 1.0f : -1.0f, k & 2 ? 1.0f : -1.0f, k & 4 ? 1.0f : -1.0f);
        const Matter matter =
            pieces_matter(s->pieces, s->count, s->pool, vec3_step(middle_m, corner, 0.5f * side_m),
                          BLUR * cell_m, 4 * near_m);
        const bool differs = matter.density_kg_m3 != middle.density_kg_m3;
        other_kg_m3 = differs ? matter.density_kg_m3 : other_kg_m3;
        fit_add(&solid, corner, matter.distance_m);
        fit_add(&same, corner, minf(matter.seam_m, 4 * near_m) * (differs ? 1.0f : -1.0f));
        sampled_kg_m3 += matter.distance_m < 0 ? matter.density_kg_m3 : 0;
        filled += matter.distance_m < 0 ? 1.0f : 0;
    }
    const bool has_surface = fit_is_near(&solid);
    const bool has_seam = may_differ && fit_is_near(&same) && (has_surface || solid.least < 0);
    const float share = fit_share(&solid);
    const float own = has_seam ? fit_share(&same) : 1;
    const bool has_both = share > 0 && share < 1 && own < 1;
    weighing.density_kg_m3 =
        share *
        (has_both ? sampled_kg_m3 / filled : own * middle.density_kg_m3 + (1 - own) * other_kg_m3);
    const bool is_exact = s->steepness == 1;
    weighing.is_settled = !(has_surface && fit_is_crooked(&solid, side_m, cell_m, is_exact)) &&
                          !(has_seam && fit_is_crooked(&same, side_m, cell_m, is_exact)) &&
                          !(has_both && side_m > (is_exact ? 0.2f : 0.6f) * cell_m);
    /* A crown's leaves are not weighed one by one. */
    weighing.is_settled |= s->pieces[maxi(middle.piece, 0)].form == FORM_TREES &&
                           (!has_seam || side_m < 0.3f * cell_m);
    return weighing;
}

/* No plane fits the least cube at an edge or in a foil. Points along a slanting line, from a
 * random start, are right on average. */
KERNEL_INLINE float cube_probe(const Sculpture *s, Vec3 middle_m, float side_m, float cell_m,
                               uint32_t luck) {
    const Vec3 start = {hash_unit(luck), hash_unit(hash1(luck, 1)), hash_unit(hash1(luck, 2))};
    float sum = 0;
    for (int k = 0; k < PROBES; k++) {
        const Vec3 on = vec3_step(start, vec3(1, 2, 3), (float)k / PROBES);
        const Vec3 off = {on.x - floorf(on.x) - 0.5f, on.y - floorf(on.y) - 0.5f,
                          on.z - floorf(on.z) - 0.5f};
        const Matter matter = pieces_matter(s->pieces, s->count, s->pool,
                                            vec3_step(middle_m, off, side_m), BLUR * cell_m, 0);
        sum += matter.distance_m < 0 ? matter.density_kg_m3 : 0;
    }
    return sum / PROBES;
}

/* Without the last edits that cannot reach the cell, so that it is the same as before them. */
KERNEL_INLINE Sculpture sculpture_about(Sculpture sculpture, Cuboid cell) {
    bool is_far = true;
    while (sculpture.count > 0 && is_far) {
        const Piece *last = &sculpture.pieces[sculpture.count - 1];
        is_far = piece_is_simple(last) &&
                 !cuboids_meet(cuboid_grown(last->bounds, 2 * last->smooth_m), cell);
        sculpture.count -= is_far;
    }
    return sculpture;
}

/* Walks the octree without a stack: `passed` counts the finest cubes done, in Morton's order. */
RAGGED_KERNEL(cells_weigh, 60) {
    const int x = a->first_x + c.x % a->columns;
    const int y = a->first_y + c.x / a->columns;
    const int z = a->first_z + c.y;
    const float cell_m = a->voxels.cell_m;
    const Vec3 middle_m = voxels_place(a->voxels, x, y, z);
    const Sculpture sculpture =
        sculpture_about(a->sculpture, cuboid_around(middle_m, vec3_all(0.5f * cell_m)));
    double sum = 0;
    int level = DEEPEST;
    for (int passed = 0; passed < 1 << 3 * DEEPEST;) {
        Vec3 first = vec3_all(0);
        for (int bit = level; bit < DEEPEST; bit++) {
            const int octant = passed >> 3 * bit;
            first = vec3_step(
                first,
                vec3((float)(octant & 1), (float)(octant >> 1 & 1), (float)(octant >> 2 & 1)),
                (float)(1 << bit));
        }
        const float side = (float)(1 << level) / (1 << DEEPEST);
        const Vec3 off = vec3_step(vec3_all(0.5f * side - 0.5f), first, 1.0f / (1 << DEEPEST));
        const Vec3 at_m = vec3_step(middle_m, off, cell_m);
        Weighing weighing = cube_weigh(&sculpture, at_m, side * cell_m, cell_m);
        if (!weighing.is_settled && level == 0) {
            weighing.density_kg_m3 = cube_probe(&sculpture, at_m, side * cell_m, cell_m,
                                                hash2((uint32_t)passed, x + 1024 * z, y));
        }
        if (weighing.is_settled || level == 0) {
            sum += (double)(weighing.density_kg_m3 * side * side * side);
            passed += 1 << 3 * level;
            while (level < DEEPEST && passed % (8 << 3 * level) == 0) {
                level++;
            }
        } else {
            level--;
        }
    }
    a->density_kg_m3[voxels_index(a->voxels, x, y, z)] = (float)sum;
}
