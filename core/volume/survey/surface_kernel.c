/* On a body that spins at ω, with r the distance from its axis, the potential is -U - ω²r²/2, and
 * the gravity that is felt is ∇U + ω²r. The slope is its angle from the inward normal. */
#include "volume/survey/surface_kernel.h"

#include "device/dialect.h"
#include "math/bits.h"

enum { BISECTIONS = 14, WORD_BITS = 32 };

/* In cells. */
#define NORMAL_REACH 0.25f
#define LEAST_STRIDE 0.25f
#define BLUR 0.25f
#define KINK_REACH 1.25
#define ROUNDING 0.23

/* The solid as the grid weighs it, without the roughness that its gravity cannot know of. */
KERNEL_INLINE float ground_m(const Spinner *spinner, Vec3 at_m) {
    return sculpture_blurred_m(&spinner->sculpture, at_m, BLUR * spinner->view.voxels.cell_m);
}

KERNEL_INLINE Vec3 surface_between(const Spinner *spinner, Vec3 outside_m, Vec3 inside_m) {
    for (int k = 0; k < BISECTIONS; k++) {
        const Vec3 middle_m = vec3_mix(outside_m, inside_m, 0.5f);
        const bool is_inside = ground_m(spinner, middle_m) < 0;
        inside_m = is_inside ? middle_m : inside_m;
        outside_m = is_inside ? outside_m : middle_m;
    }
    return vec3_mix(outside_m, inside_m, 0.5f);
}

KERNEL_INLINE Vec3 axis_unit(int axis) {
    return vec3((float)(axis == 0), (float)(axis == 1), (float)(axis == 2));
}

/* Central differences: the four samples of sculpture_normal lean by a share of the curvature. */
KERNEL_INLINE Vec3d normal_at(const Spinner *spinner, Vec3 at_m, float reach_m) {
    Vec3 rise = vec3_all(0);
    for (int k = 0; k < 6; k++) {
        const Vec3 toward = vec3_scale(axis_unit(k / 2), k % 2 ? -1.0f : 1.0f);
        rise = vec3_step(rise, toward, ground_m(spinner, vec3_step(at_m, toward, reach_m)));
    }
    return vec3d_unit(vec3_widened(rise));
}

/* Along the normal, gravity has a kink at the surface: its rate of change jumps by some J. The grid
 * rounds that off by J × ROUNDING, and the mean of two readings KINK_REACH to either side falls
 * short by J × KINK_REACH / 2. The two together give the value at the tip. */
KERNEL_INLINE PsiReading surface_read(const PsiView *view, Vec3d at_m, Vec3d normal) {
    const double share = ROUNDING / (KINK_REACH / 2 - ROUNDING);
    PsiReading sharp = {0, {0, 0, 0}};
    for (int side = -1; side <= 1; side++) {
        const PsiReading reading = psi_read(
            view, vec3d_step(at_m, normal, side * KINK_REACH * (double)view->voxels.cell_m));
        sharp.potential += side ? 0 : reading.potential;
        sharp.gradient =
            vec3d_step(sharp.gradient, reading.gradient, side ? -share / 2 : 1 + share);
    }
    return sharp;
}

KERNEL_INLINE SurfacePoint surface_feel(const Spinner *spinner, Vec3 at_m) {
    const Vec3d place_m = vec3_widened(at_m);
    const Vec3d normal = normal_at(spinner, at_m, NORMAL_REACH * spinner->view.voxels.cell_m);
    const Vec3d arm_m = vec3d(place_m.x - spinner->center_m.x, place_m.y - spinner->center_m.y, 0);
    const PsiReading field = surface_read(&spinner->view, place_m, normal);
    const Vec3d felt = vec3d_step(field.gradient, arm_m, spinner->spin2_s2);
    const Vec3d down = vec3d_unit(felt);
    const float slope = math_atan2((float)vec3d_length(vec3d_cross(down, normal)),
                                   (float)(0 - vec3d_dot(down, normal)));
    const SurfacePoint point = {
        at_m,
        vec3d_narrowed(normal),
        0,
        vec3d_narrowed(felt),
        (float)vec3d_length(felt),
        (float)(-field.potential - 0.5 * spinner->spin2_s2 * vec3d_dot(arm_m, arm_m)),
        slope / RADIANS_PER_DEGREE};
    return point;
}

/* How far a ray from within goes before it passes one pair of walls. */
KERNEL_INLINE float wall_reach_m(float from_m, float along, float low_m, float high_m) {
    return maxf(along > 0 ? high_m - from_m : from_m - low_m, 0) / maxf(fabsf(along), 1e-9f);
}

/* From the box's wall inwards, by safe strides. Matter at the wall has no surface to find. */
RAGGED_KERNEL(relief_trace, 5000) {
    const Spinner *spinner = &a->spinner;
    const float step = 180 * RADIANS_PER_DEGREE / (float)a->height;
    const float latitude = step * (0.5f * (float)(a->height - 1) - (float)c.y);
    const float longitude = step * ((float)(c.x - a->height) + 0.5f);
    const Vec3 out = vec3(math_cos(latitude) * math_cos(longitude),
                          math_cos(latitude) * math_sin(longitude), math_sin(latitude));
    const Vec3 center_m = vec3d_narrowed(a->spinner.center_m);
    const Cuboid box = a->within;
    const float least_m = LEAST_STRIDE * a->spinner.view.voxels.cell_m;
    float radius_m = minf(minf(wall_reach_m(center_m.x, out.x, box.low.x, box.high.x),
                               wall_reach_m(center_m.y, out.y, box.low.y, box.high.y)),
                          wall_reach_m(center_m.z, out.z, box.low.z, box.high.z));
    float clear_m = -1;
    float distance_m = ground_m(spinner, vec3_step(center_m, out, radius_m));
    while (distance_m >= 0 && radius_m > 0) {
        clear_m = radius_m;
        radius_m = maxf(radius_m - maxf(distance_m / spinner->sculpture.steepness, least_m), 0);
        distance_m = ground_m(spinner, vec3_step(center_m, out, radius_m));
    }
    const bool is_found = distance_m < 0 && clear_m > 0;
    SurfacePoint point = {center_m, {0, 0, 0}, 0, {0, 0, 0}, 0, 0, 0};
    if (is_found) {
        point =
            surface_feel(&a->spinner, surface_between(spinner, vec3_step(center_m, out, clear_m),
                                                      vec3_step(center_m, out, radius_m)));
    }
    a->valid[c.i] = is_found ? 1.0f : 0.0f;
    a->planes[RELIEF_RADIUS][c.i] = vec3_length(vec3_sub(point.at_m, center_m));
    a->planes[RELIEF_POTENTIAL][c.i] = point.potential_j_kg;
    a->planes[RELIEF_GRAVITY][c.i] = point.strength_m_s2;
    a->planes[RELIEF_SLOPE][c.i] = point.slope_deg;
}

SCATTER_KERNEL(insides_mark, 40) {
    const int side = a->insides.side;
    const int x = i % side;
    const int row = i / side;
    if (a->density_kg_m3[i] > 0 &&
        ground_m(&a->spinner, voxels_place(a->spinner.view.voxels, x, row % side, row / side)) <
            0) {
        atomic_add_32(&a->insides.bits[row * a->insides.words_a_row + x / WORD_BITS],
                      1U << x % WORD_BITS);
    }
}

/* A row has three sets of edges for each of its words: along x, y and z. */
KERNEL_INLINE uint32_t edges_crossed(const Insides *insides, int row, int set) {
    const int side = insides->side;
    const int word = set / 3;
    const int axis = set % 3;
    const int at = row * insides->words_a_row + word;
    const uint32_t own = insides->bits[at];
    if (axis == 0) {
        const int edges = maxi(side - 1 - word * WORD_BITS, 0);
        return edges >= WORD_BITS ? own ^ (own >> 1 | insides->bits[at + 1] << (WORD_BITS - 1))
                                  : (own ^ own >> 1) & ((1U << edges) - 1);
    }
    const bool is_last = (axis == 1 ? row % side : row / side) == side - 1;
    return is_last ? 0 : own ^ insides->bits[at + insides->words_a_row * (axis == 1 ? 1 : side)];
}

SCATTER_KERNEL(crossings_count, 50) {
    int count = 0;
    for (int set = 0; set < 3 * a->insides.words_a_row; set++) {
        count += count_bits(edges_crossed(&a->insides, i, set));
    }
    a->counts[i] = count;
}

/* The last that has no more than so many crossings before it. */
KERNEL_INLINE int row_holding(const int64_t *before, int rows, int64_t crossing) {
    int low = 0;
    for (int high = rows; high - low > 1;) {
        const int middle = (low + high) / 2;
        low = before[middle] <= crossing ? middle : low;
        high = low == middle ? high : middle;
    }
    return low;
}

/* A patch of area A is crossed by A |n_k| / h² edges along the axis k. So if each stands for
 * h² |n_k|, those of the three axes come to A Σ n_k², which is A. */
SCATTER_KERNEL(crossings_feel, 4000) {
    const Insides *insides = &a->insides;
    const Voxels voxels = a->spinner.view.voxels;
    const int row = row_holding(a->before, voxels.side * voxels.side, a->first + i);
    int rank = (int)(a->first + i - a->before[row]);
    int set = 0;
    uint32_t edges = edges_crossed(insides, row, set);
    while (rank >= count_bits(edges)) {
        rank -= count_bits(edges);
        edges = edges_crossed(insides, row, ++set);
    }
    for (; rank > 0; rank--) {
        edges &= edges - 1;
    }
    const int bit = lowest_bit(edges);
    const int word = set / 3;
    const bool is_inside = insides->bits[row * insides->words_a_row + word] >> bit & 1;
    const Vec3 along = axis_unit(set % 3);
    const Vec3 from_m =
        voxels_place(voxels, word * WORD_BITS + bit, row % voxels.side, row / voxels.side);
    const Vec3 to_m = vec3_step(from_m, along, voxels.cell_m);
    SurfacePoint point =
        surface_feel(&a->spinner, surface_between(&a->spinner, is_inside ? to_m : from_m,
                                                  is_inside ? from_m : to_m));
    point.area_m2 = voxels.cell_m * voxels.cell_m * fabsf(vec3_dot(point.normal, along));
    a->points[i] = point;
}
