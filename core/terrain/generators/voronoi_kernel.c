/* The Voronoi diagram of a jittered triangular lattice. Distances are in steps of the lattice. */
#include "terrain/generators/voronoi_kernel.h"

#include "device/dialect.h"

enum { SEARCH = 2, SIDE = 2 * SEARCH + 1, SITES = SIDE * SIDE };

#define MOST_JITTER 0.45f
#define USUAL_CENTER_DISTANCE 0.75f /* the farthest, in most cells */
#define USUAL_BORDER_DISTANCE 0.5f

/* A cell's centre, as seen from the place. */
typedef struct {
    float x, y, squared;
    uint32_t hash;
} VoronoiSite;

/* Returns the nearest. */
KERNEL_INLINE VoronoiSite sites_find(const voronoi_fill_args *a, Cell c, VoronoiSite *sites) {
    const Vec3 place = grid_place(a->grid, (float)c.x, (float)c.y, 0);
    const LatticePlace p = lattice_locate(&a->lattice, place.x, place.y, SEARCH);
    const float jitter = MOST_JITTER * a->jitter;
    LatticePoint row = p.point;
    int nearest = 0;
    for (int j = 0; j < SIDE; j++, row = lattice_next_v(&a->lattice, row)) {
        LatticePoint point = row;
        for (int i = 0; i < SIDE; i++, point = lattice_next_u(&a->lattice, point)) {
            const float u = (float)(i - SEARCH) + 0.5f - p.u;
            const float v = (float)(j - SEARCH) + 0.5f - p.v;
            VoronoiSite *site = &sites[j * SIDE + i];
            site->hash = lattice_hash(&a->lattice, point);
            site->x = fmaf(jitter, lattice_random(site->hash, 0), fmaf(0.5f, v, u));
            site->y = fmaf(jitter, lattice_random(site->hash, 1), HALF_SQRT3 * v);
            site->squared = fmaf(site->x, site->x, site->y * site->y);
            nearest = site->squared < sites[nearest].squared ? j * SIDE + i : nearest;
        }
    }
    return sites[nearest];
}

KERNEL_INLINE float block_height_m(const voronoi_fill_args *a, VoronoiSite site) {
    const uint32_t hash = hash_mix(site.hash);
    const float rise = fmaf(lattice_random(hash, 0), site.x, lattice_random(hash, 1) * site.y);
    const float level = a->value == VORONOI_CELLS ? hash_unit(hash_mix(hash)) : 0;
    return fmaf(a->tilt_m * (1 / MATH_SQRT2), rise, a->relief_m * level);
}

/* The border with site s lies (|s|² - |n|²) / 2|s - n| away, n being the nearest. Blocks are mixed
 * by the numerator alone, which does not jump where another site becomes the nearest. */
RAGGED_KERNEL(voronoi_fill, 150) {
    VoronoiSite sites[SITES];
    const VoronoiSite nearest = sites_find(a, c, sites);
    float border = 1;
    float sum_m = 0;
    float total = 0;
    for (int s = 0; s < SITES; s++) {
        const float excess = 0.5f * (sites[s].squared - nearest.squared);
        if (a->value == VORONOI_BORDER) {
            const float apart = length2(sites[s].x - nearest.x, sites[s].y - nearest.y);
            border = apart > 0 ? minf(border, excess / apart) : border;
        }
        if (excess < a->bevel) {
            const float weight = (1 - excess / a->bevel) * (1 - excess / a->bevel);
            sum_m = fmaf(weight, block_height_m(a, sites[s]), sum_m);
            total += weight;
        }
    }
    const float share = a->value == VORONOI_CENTER ? sqrtf(nearest.squared) / USUAL_CENTER_DISTANCE
                        : a->value == VORONOI_BORDER ? border / USUAL_BORDER_DISTANCE
                                                     : 0;
    a->height_m[c.i] = fmaf(a->relief_m, share, sum_m / total);
}
