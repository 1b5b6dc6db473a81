/* The second sweep follows one plane behind the first, whose results never reach memory. */
#include "volume/field/twice_kernel.h"

#include "device/gang.h"
#include "volume/field/nodes_kernel.h"

typedef poisson_sweep_twice_args Args;

/* Where an item's work begins, and the plane before which it ends. */
typedef struct {
    int in_row, y, z, end;
} Slab;

KERNEL_INLINE Slab slab_of(NodeLattice lattice, int item) {
    const int slab = item / twice_slab_items(lattice);
    const int within = item % twice_slab_items(lattice);
    const Slab found = {
        within % twice_row_items(lattice), within / twice_row_items(lattice) * TWICE_ROWS,
        slab * (lattice.last + 1) / TWICE_SLABS, (slab + 1) * (lattice.last + 1) / TWICE_SLABS};
    return found;
}

KERNEL_INLINE bool is_within(NodeLattice lattice, int at) {
    return (unsigned)at - 1 < (unsigned)lattice.last - 1;
}

/* Only the rim has neighbours off the lattice, and it does not heed them. */
KERNEL_INLINE int row_start(NodeLattice lattice, int y, int z) {
    return lattice_index(lattice, 0, clampi(y, 0, lattice.last), clampi(z, 0, lattice.last));
}

#if defined(__CUDACC__)

/* A thread's column of one plane, with two more rows at either end. */
typedef struct {
    float of[TWICE_ROWS + 4];
} Comb;

KERNEL_INLINE Comb comb_read(const Args *a, const float *values, Slab slab, int z, int margin) {
    const float *plane = values + row_start(a->lattice, 0, z);
    Comb comb = ZEROED;
    UNROLL
    for (int n = 2 - margin; n < TWICE_ROWS + 2 + margin; n++) {
        comb.of[n] = plane[(unsigned)row_start(a->lattice, slab.y + n - 2, 0)];
    }
    return comb;
}

KERNEL_INLINE Comb comb_swept(const Args *a, const Comb planes[3], const Comb *load, Slab slab,
                              float weight, int margin) {
    Comb swept = ZEROED;
    UNROLL
    for (int n = 2 - margin; n < TWICE_ROWS + 2 + margin; n++) {
        const float here = planes[1].of[n];
        const NodeStar star = {
            here,
            {__shfl_up_sync(UINT32_MAX, here, 1), planes[1].of[n - 1], planes[0].of[n]},
            {__shfl_down_sync(UINT32_MAX, here, 1), planes[1].of[n + 1], planes[2].of[n]}};
        swept.of[n] =
            node_swept(star, load->of[n], is_within(a->lattice, slab.y + n - 2) ? weight : 0);
    }
    return swept;
}

KERNEL_INLINE void slab_sweep(const Args *a, Slab slab) {
    const NodeLattice lattice = a->lattice;
    const int lane = slab.in_row % TWICE_LANES;
    const int x = slab.in_row / TWICE_LANES * TWICE_COLUMNS + lane - 2;
    const bool is_own = lane >= 2 && lane < TWICE_COLUMNS + 2 && x < lattice.pitch;
    const float inner = one_if(is_within(lattice, x));
    const float *u = a->u + clampi(x, 0, lattice.pitch - 1);
    const float *load = a->load + clampi(x, 0, lattice.pitch - 1);
    Comb before[3] = {comb_read(a, u, slab, slab.z - 2, 2), comb_read(a, u, slab, slab.z - 1, 2),
                      comb_read(a, u, slab, slab.z, 2)};
    Comb loads[2] = {ZEROED, comb_read(a, load, slab, slab.z - 1, 1)};
    Comb between[3] = ZEROED;
    for (int z = slab.z - 1; z <= slab.end; z++) {
        const Comb next = comb_read(a, u, slab, z + 2, 2);
        const Comb next_load = comb_read(a, load, slab, z + 1, 1);
        between[0] = between[1];
        between[1] = between[2];
        between[2] = comb_swept(a, before, &loads[1], slab,
                                is_within(lattice, z) ? inner * a->weights[0] : 0, 1);
        const Comb after = comb_swept(a, between, &loads[0], slab,
                                      is_within(lattice, z - 1) ? inner * a->weights[1] : 0, 0);
        UNROLL
        for (int n = 0; n < TWICE_ROWS; n++) {
            if (is_own && z > slab.z && slab.y + n <= lattice.last) {
                a->to[lattice_index(lattice, x, slab.y + n, z - 1)] = after.of[n + 2];
            }
        }
        before[0] = before[1];
        before[1] = before[2];
        before[2] = next;
        loads[0] = loads[1];
        loads[1] = next_load;
    }
}

#else

/* One item does whole rows for several warps, and the rest do nothing. */
enum {
    BAND_ROWS = 4 * TWICE_ROWS,
    PIECE_COLUMNS = 160,
    PIECE_PITCH = PIECE_COLUMNS + 2 * PACK_MOST
};

/* A piece of the band in one plane, with a node more all round. */
typedef float BandPlane[BAND_ROWS + 2][PIECE_PITCH];

/* `rows` are the row itself, and those before and after it in y and then in z. */
KERNEL_INLINE void row_sweep(const Args *a, float *to, const float *const rows[5],
                             const float *load, float weight, int left, int count) {
    const float *u = rows[0], *north = rows[1], *south = rows[2], *under = rows[3], *over = rows[4];
    EACH_IN_GANG (k, count) {
        to[k] = node_swept(
            (NodeStar){u[k], {u[k - 1], north[k], under[k]}, {u[k + 1], south[k], over[k]}},
            load[k], is_within(a->lattice, left + k) ? weight : 0);
    }
}

KERNEL_INLINE float row_weight(const Args *a, int sweep, int y, int z) {
    return is_within(a->lattice, y) && is_within(a->lattice, z) ? a->weights[sweep] : 0;
}

KERNEL_INLINE void piece_sweep(const Args *a, Slab slab, int left, int count) {
    const NodeLattice lattice = a->lattice;
    const int rows = mini(BAND_ROWS, lattice.last + 1 - slab.y);
    BandPlane planes[3];
    for (int z = slab.z - 1; z <= slab.end; z++) {
        for (int n = 0; n < rows + 2; n++) {
            const int start = row_start(lattice, slab.y + n - 1, z) + left - 1;
            const float *u = a->u + start;
            /* The rows are too short for the processor to foresee. */
            const int next = row_start(lattice, slab.y + n - 1, z + 1) + left;
            for (int k = 0; k < count; k += PACK_MOST) {
                gang_prefetch(a->u + (next + lattice.plane + k));
                gang_prefetch(a->load + (next + k));
                gang_prefetch(a->to + (start + k));
            }
            row_sweep(a, planes[(z + 3) % 3][n],
                      (const float *[]){u, u - lattice.pitch, u + lattice.pitch, u - lattice.plane,
                                        u + lattice.plane},
                      a->load + start, row_weight(a, 0, slab.y + n - 1, z), left - 1,
                      (count + 2 + PACK_MOST / 2 - 1) & -(PACK_MOST / 2));
        }
        for (int n = 1; n <= rows && z > slab.z; n++) {
            const int start = row_start(lattice, slab.y + n - 1, z - 1) + left;
            const float *u = planes[(z + 2) % 3][n] + 1;
            row_sweep(a, a->to + start,
                      (const float *[]){u, u - PIECE_PITCH, u + PIECE_PITCH,
                                        planes[(z + 1) % 3][n] + 1, planes[z % 3][n] + 1},
                      a->load + start, row_weight(a, 1, slab.y + n - 1, z - 1), left, count);
        }
    }
}

KERNEL_INLINE void slab_sweep(const Args *a, Slab slab) {
    for (int left = 0; slab.in_row == 0 && slab.y % BAND_ROWS == 0 && left < a->lattice.pitch;
         left += PIECE_COLUMNS) {
        piece_sweep(a, slab, left, mini(PIECE_COLUMNS, a->lattice.pitch - left));
    }
}

#endif

GANG_KERNEL(poisson_sweep_twice, 60) {
    for (int item = first; item < first + count; item += TWICE_LANES) {
        slab_sweep(a, slab_of(a->lattice, item));
    }
}
