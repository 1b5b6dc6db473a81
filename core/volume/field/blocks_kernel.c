#include "volume/field/blocks_kernel.h"

#include "device/pack.h"

/* A block's series serves from this many of its sides away. */
#define OPENING 2.5f

/* The cells of a leaf along an axis. */
typedef struct {
    int first, end;
    float middle, unit;
} Run;

KERNEL_INLINE Run leaf_run(BlockLayout layout, int leaf) {
    const int first = leaf * layout.leaf_cells - layout.overhang;
    const Run run = {maxi(first, 0), mini(first + layout.leaf_cells, layout.inset.side),
                     (float)first + 0.5f * (float)(layout.leaf_cells - 1),
                     1 / (float)(LEAVES_A_SIDE * layout.leaf_cells)};
    return run;
}

KERNEL_INLINE void run_powers(Run run, int cell, float powers[TOP_DEGREE + 1]) {
    powers[0] = 1;
    UNROLL
    for (int n = 0; n < TOP_DEGREE; n++) {
        powers[n + 1] = powers[n] * (((float)cell - run.middle) * run.unit);
    }
}

KERNEL_INLINE int column_sum(int b, int c) {
    return term_at(b, c, 0);
}

PACK_KERNEL(blocks_columns, 100) {
    const BlockLayout layout = a->layout;
    const int margin = layout.inset.margin;
    const int x = first % layout.column_pitch;
    const Run across = leaf_run(layout, first / layout.column_pitch % LEAVES_A_SIDE);
    const Run up = leaf_run(layout, first / layout.column_pitch / LEAVES_A_SIDE);
    float sums[COLUMN_SUMS][PACK] = ZEROED;
    for (int z = up.first; z < up.end; z++) {
        float lines[TOP_DEGREE + 2][PACK] = ZEROED;
        float powers[TOP_DEGREE + 1];
        for (int y = across.first; y < across.end; y++) {
            const float *row =
                a->load + lattice_index(a->lattice, margin + x, margin + y, margin + z);
            run_powers(across, y, powers);
            EACH_IN_PACK (k) {
                EACH_POWER (b) {
                    lines[b][k] += powers[b] * row[k];
                }
                lines[TOP_DEGREE + 1][k] += fabsf(row[k]);
            }
        }
        run_powers(up, z, powers);
        EACH_IN_PACK (k) {
            EACH_POWER (n) {
                EACH_POWER (b) {
                    if (b + n <= TOP_DEGREE) {
                        sums[column_sum(b, n)][k] += powers[n] * lines[b][k];
                    }
                }
            }
            sums[COLUMN_SUMS - 1][k] += lines[TOP_DEGREE + 1][k];
        }
    }
    UNROLL
    for (int sum = 0; sum < COLUMN_SUMS; sum++) {
        EACH_IN_PACK (k) {
            a->columns[sum * columns_count(layout) + first + k] = sums[sum][k] * (1 / FOUR_PI);
        }
    }
}

KERNEL_INLINE int morton_spread(int bits) {
    return (bits & 1) | (bits & 2) << 2 | (bits & 4) << 4 | (bits & 8) << 6;
}

SCATTER_KERNEL(blocks_leaves, 300) {
    const NodeAt leaf = {i % LEAVES_A_SIDE, i / LEAVES_A_SIDE % LEAVES_A_SIDE,
                         i / (LEAVES_A_SIDE * LEAVES_A_SIDE)};
    const Run along = leaf_run(a->layout, leaf.x);
    const int count = columns_count(a->layout);
    MassBlock block = ZEROED;
    for (int x = along.first; x < along.end; x++) {
        const float *column = a->columns + i / LEAVES_A_SIDE * a->layout.column_pitch + x;
        float powers[TOP_DEGREE + 1];
        run_powers(along, x, powers);
        EACH_TERM (p, q, r, TOP_DEGREE) {
            block.moments.of[term_at(p, q, r)] += powers[p] * column[column_sum(q, r) * count];
        }
        block.weight += column[(COLUMN_SUMS - 1) * count];
    }
    const Vec3 middle =
        vec3(along.middle, leaf_run(a->layout, leaf.y).middle, leaf_run(a->layout, leaf.z).middle);
    block.center = vec3_scale(vec3_sub(middle, vec3_all(0.5f * (float)(a->layout.inset.side - 1))),
                              along.unit);
    block.series = moments_series(&block.moments);
    a->blocks[blocks_above(LEAF_DEPTH) + morton_spread(leaf.x) + 2 * morton_spread(leaf.y) +
              4 * morton_spread(leaf.z)] = block;
}

SCATTER_KERNEL(blocks_join, 1500) {
    const int index = blocks_above(a->depth) + i;
    const MassBlock *children = a->blocks + 8 * index + 1;
    MassBlock block = ZEROED;
    block.center = vec3_mix(children[0].center, children[7].center, 0.5f);
    for (int k = 0; k < 8; k++) {
        Terms moments = children[k].moments;
        moments_move(&moments, vec3_sub(children[k].center, block.center));
        EACH_TERM (p, q, r, TOP_DEGREE) {
            block.moments.of[term_at(p, q, r)] += moments.of[term_at(p, q, r)];
        }
        block.weight += children[k].weight;
    }
    block.series = moments_series(&block.moments);
    a->blocks[index] = block;
}

/* The series' polynomial alone. It is not fused, which would be ten times as slow in portable C. */
KERNEL_INLINE float series_value(const Terms *series, float x, float y, float z) {
    float whole = 0;
    float sheet = 0;
    float line = 0;
    EACH_TERM (a, b, c, TOP_DEGREE) {
        const float coefficient = series->of[term_at(a, b, c)];
        line = a + b + c == TOP_DEGREE ? coefficient : line * x + coefficient;
        if (a == 0) {
            sheet = b + c == TOP_DEGREE ? line : sheet * y + line;
        }
        if (a == 0 && b == 0) {
            whole = c == TOP_DEGREE ? sheet : whole * z + sheet;
        }
    }
    return whole;
}

/* Barnes and Hut's walk, without a stack. The flock's box decides what is opened, so a place's sum
 * is the same whether its flock is taken together or not. */
PACK_KERNEL(blocks_sum, 100) {
    const Flock *flock = a->flocks + first / PACK_MOST;
    const int lane = first % PACK_MOST;
    const Vec3 low = vec3_scale(flock->low, a->per_cell);
    const Vec3 high = vec3_scale(flock->high, a->per_cell);
    float x[PACK];
    float y[PACK];
    float z[PACK];
    float sums[PACK] = ZEROED;
    EACH_IN_PACK (k) {
        x[k] = flock->x[lane + k] * a->per_cell;
        y[k] = flock->y[lane + k] * a->per_cell;
        z[k] = flock->z[lane + k] * a->per_cell;
    }
    int index = 0;
    float near = OPENING;
    do {
        const MassBlock *block = a->blocks + index;
        const Vec3 center = block->center;
        const Vec3 gap =
            vec3_sub(center, vec3(clampf(center.x, low.x, high.x), clampf(center.y, low.y, high.y),
                                  clampf(center.z, low.z, high.z)));
        const bool is_open = block->weight > 0 && index < blocks_above(LEAF_DEPTH) &&
                             vec3_dot(gap, gap) < near * near;
        if (is_open) {
            index = 8 * index + 1;
            near *= 0.5f;
        } else {
            if (block->weight > 0) {
                EACH_IN_PACK (k) {
                    const float dx = x[k] - center.x;
                    const float dy = y[k] - center.y;
                    const float dz = z[k] - center.z;
                    const float inverse2 = 1 / (dx * dx + dy * dy + dz * dz);
                    sums[k] += sqrtf(inverse2) * series_value(&block->series, dx * inverse2,
                                                              dy * inverse2, dz * inverse2);
                }
            }
            while (index > 0 && index % 8 == 0) {
                index = index / 8 - 1;
                near *= 2;
            }
            index += index > 0;
        }
    } while (index > 0);
    EACH_IN_PACK (k) {
        a->potentials[first + k] = sums[k] * a->per_cell;
    }
}
