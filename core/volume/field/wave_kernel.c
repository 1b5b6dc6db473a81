#include "volume/field/wave_kernel.h"

#include "device/dialect.h"
#include "volume/field/nodes_kernel.h"

/* Ripples a cell or two long hardly travel, so they would never leave. This damps them, and keeps
 * within the limit of stability, 12 (courant² + 2 viscosity) < 4. */
#define VISCOSITY 0.03f

RAGGED_KERNEL(wave_changes, 3) {
    const int side = a->inset.side;
    const int margin = a->inset.margin;
    const int place[] = {c.x, c.y % side, c.y / side};
    const int i =
        lattice_index(a->lattice, margin + place[0], margin + place[1], margin + place[2]);
    if (a->load[i] != FOUR_PI * a->source[c.i]) {
        UNROLL
        for (int axis = 0; axis < 3; axis++) {
            atomic_min_64(a->least + axis, (uint64_t)place[axis]);
            atomic_min_64(a->least + 3 + axis, (uint64_t)(side - 1 - place[axis]));
        }
    }
}

RAGGED_KERNEL(wave_shift, 3) {
    const int row = a->first_row + c.y;
    const int last = a->lattice.last;
    const int i = lattice_index(a->lattice, clampi(c.x + a->by.x, 0, last),
                                clampi(lattice_row_y(a->lattice, row) + a->by.y, 0, last),
                                clampi(lattice_row_z(a->lattice, row) + a->by.z, 0, last));
    a->to[row * a->lattice.pitch + c.x] = a->from[i] - a->less[i];
}

/* Leapfrog for u_tt/c² = ∇·(μ ∇u) + 4πρ. The source has the sign that the static field needs. */
GRID_KERNEL(wave_step) {
    const int row = a->first_row + c.y;
    const int i = row * a->lattice.pitch + c.x;
    const float bend = lattice_laplacian(a->lattice, a->now, i);
    const float change = (a->now[i] - a->before[i]) +
                         WAVE_COURANT * WAVE_COURANT * (a->load[i] + a->stiffness * bend) +
                         VISCOSITY * (bend - lattice_laplacian(a->lattice, a->before, i));
    a->next[i] = node_flushed(a->now[i] + change * lattice_is_inner(a->lattice, c.x, row));
}

/* A node of the rim, and the nearest within it. */
typedef struct {
    int outer, inner;
    Vec3 place;
    float radius, rise; /* from the middle, and how much farther that is than the inner one */
} RimLink;

KERNEL_INLINE Vec3 node_place(int x, int y, int z, float middle) {
    return vec3((float)x - middle, (float)y - middle, (float)z - middle);
}

KERNEL_INLINE RimLink rim_link(NodeLattice lattice, float middle, Cell c) {
    const int last = lattice.last;
    const NodeAt at = rim_node(lattice, c.y / (last + 1), c.x, c.y % (last + 1));
    const NodeAt in = {clampi(at.x, 1, last - 1), clampi(at.y, 1, last - 1),
                       clampi(at.z, 1, last - 1)};
    const Vec3 place = node_place(at.x, at.y, at.z, middle);
    const float radius = vec3_length(place);
    const RimLink link = {lattice_index(lattice, at.x, at.y, at.z),
                          lattice_index(lattice, in.x, in.y, in.z), place, radius,
                          radius - vec3_length(node_place(in.x, in.y, in.z, middle))};
    return link;
}

/* The rise of r u across the link, over r. It is 0 for a static point mass in the middle. */
KERNEL_INLINE float link_leak(const RimLink *link, const float *u) {
    return (u[link->outer] - u[link->inner]) + link->rise / link->radius * u[link->inner];
}

RAGGED_KERNEL(wave_leaks, 20) {
    const RimLink link = rim_link(a->lattice, a->middle, c);
    a->leaks[c.i] = link_leak(&link, a->u);
}

/* Each change comes in while its front passes: from the nearest of its cells to the farthest. */
KERNEL_INLINE float fronts_read(const Fronts *fronts, const float *records, int i, Vec3 place) {
    float value = records[fronts->records[0] + i];
    for (int k = 0; k < fronts->count; k++) {
        const Cuboid box = fronts->sources[k];
        const float nearest = cuboid_gap_m(box, place);
        const float farthest = vec3_length(vec3(maxf(place.x - box.low.x, box.high.x - place.x),
                                                maxf(place.y - box.low.y, box.high.y - place.y),
                                                maxf(place.z - box.low.z, box.high.z - place.z)));
        value += smoothstep(nearest, farthest + 1, fronts->gone[k]) *
                 (records[fronts->records[k + 1] + i] - records[fronts->records[k] + i]);
    }
    return value;
}

/* Bayliss and Turkel's first condition, (∂t + c ∂r)(r u) = 0, centred as Mur's is. It is applied to
 * what differs from the static field, which is therefore where it settles. */
RAGGED_KERNEL(wave_rim, 40) {
    const int side = a->lattice.last + 1;
    if (rim_owns(a->lattice, c.y / side, c.x, c.y % side)) {
        const RimLink link = rim_link(a->lattice, a->middle, c);
        const float excess =
            link_leak(&link, a->now) - fronts_read(&a->fronts, a->leaks, c.i, link.place);
        const float inner_change =
            (1 - link.rise / link.radius) * (a->next[link.inner] - a->now[link.inner]);
        const float courant = WAVE_COURANT * a->speed / link.rise;
        a->next[link.outer] = a->now[link.outer] +
                              ((courant - 1) * inner_change - 2 * courant * excess) / (1 + courant);
    }
}

SCATTER_KERNEL(wave_outside, 20) {
    const Flock *flock = a->flocks + i / PACK_MOST;
    const int k = i % PACK_MOST;
    a->potentials[i] =
        fronts_read(&a->fronts, a->records, i, vec3(flock->x[k], flock->y[k], flock->z[k]));
}
