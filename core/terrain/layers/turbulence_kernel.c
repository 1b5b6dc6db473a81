/* Each kind takes out its octave's mean, so that one can fade without the ground sinking, and is
 * scaled to lie mostly within ±1. */
#include "terrain/layers/turbulence_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"

KERNEL_INLINE LatticePlace place_of(const Turbulence *a, Cell c, float east_m, float north_m,
                                    int back) {
    const Vec3 place = grid_place(a->grid, (float)c.x, (float)c.y, 0);
    return lattice_locate(&a->lattice, place.x + east_m, place.y + north_m, back);
}

#define SIMPLEX_SCALE 10.0f

/* (3/4 - r²)⁴ × gradient · offset, at a step of (u, v) from a corner. */
KERNEL_INLINE float simplex_corner(uint32_t hash, float u, float v) {
    const float x = fmaf(0.5f, v, u);
    const float y = HALF_SQRT3 * v;
    const float near = maxf(0.75f - fmaf(x, x, y * y), 0);
    return near * near * near * near *
           fmaf(lattice_random(hash, 0), x, lattice_random(hash, 1) * y);
}

/* Perlin 2001. Of the four corners of a rhombus, the one outside the place's triangle adds 0. */
GRID_KERNEL(simplex_add) {
    const Lattice *l = &a->lattice;
    const LatticePlace p = place_of(a, c, 0, 0, 0);
    const LatticePoint next = lattice_next_u(l, p.point);
    const float noise = simplex_corner(lattice_hash(l, p.point), p.u, p.v) +
                        simplex_corner(lattice_hash(l, next), p.u - 1, p.v) +
                        simplex_corner(lattice_hash(l, lattice_next_v(l, p.point)), p.u, p.v - 1) +
                        simplex_corner(lattice_hash(l, lattice_next_v(l, next)), p.u - 1, p.v - 1);
    a->sum[c.i] = fmaf(a->amplitude * SIMPLEX_SCALE, noise, a->sum[c.i]);
}

/* A value, and its rise over one step of the lattice along each axis. */
typedef struct {
    float value, u, v;
} Sloping;

/* Plain gradient noise is 0 at every point of the lattice, so its creases would show them all. */
#define CORNER_LIFT 0.3f
#define SLOPING_SCALE 1.3f

KERNEL_INLINE Sloping sloping_corner(uint32_t hash, float u, float v) {
    const float by_u = SLOPING_SCALE * lattice_random(hash, 0);
    const float by_v = SLOPING_SCALE * lattice_random(hash, 1);
    const Sloping plane = {fmaf(by_u, u, fmaf(by_v, v, CORNER_LIFT * lattice_random(hash, 2))),
                           by_u, by_v};
    return plane;
}

/* Fades from one to the other as t goes from 0 to 1 along the axis (by_u, by_v). */
KERNEL_INLINE Sloping sloping_mix(Sloping from, Sloping to, float t, float by_u, float by_v) {
    const float share = noise_fade(t);
    const float rise = 30 * t * t * (1 - t) * (1 - t) * (to.value - from.value);
    const Sloping mixed = {mix(from.value, to.value, share),
                           fmaf(rise, by_u, mix(from.u, to.u, share)),
                           fmaf(rise, by_v, mix(from.v, to.v, share))};
    return mixed;
}

/* Gradient noise of deviation about 0.3, with its slope turned to the east (u) and north (v). */
KERNEL_INLINE Sloping sloping_noise(const Turbulence *a, Cell c, float east_m, float north_m) {
    const Lattice *l = &a->lattice;
    const LatticePlace p = place_of(a, c, east_m, north_m, 0);
    const LatticePoint next = lattice_next_u(l, p.point);
    const Sloping near =
        sloping_mix(sloping_corner(lattice_hash(l, p.point), p.u, p.v),
                    sloping_corner(lattice_hash(l, next), p.u - 1, p.v), p.u, 1, 0);
    const Sloping far = sloping_mix(
        sloping_corner(lattice_hash(l, lattice_next_v(l, p.point)), p.u, p.v - 1),
        sloping_corner(lattice_hash(l, lattice_next_v(l, next)), p.u - 1, p.v - 1), p.u, 1, 0);
    const Sloping n = sloping_mix(near, far, p.v, 0, 1);
    const Sloping turned = {n.value, a->spacing_m * fmaf(n.u, l->u_by_east, n.v * l->v_by_east),
                            a->spacing_m * fmaf(n.u, l->u_by_north, n.v * l->v_by_north)};
    return turned;
}

#define CREASE_MEAN 0.225f /* of |noise| */
#define CREASE_SCALE 1.8f

/* |noise|: round hills between sharp creases. */
GRID_KERNEL(billow_add) {
    const float crease = fabsf(sloping_noise(a, c, 0, 0).value);
    a->sum[c.i] = fmaf(a->amplitude * CREASE_SCALE, crease - CREASE_MEAN, a->sum[c.i]);
}

#define WORLEY_MEAN 0.43f
#define WORLEY_SCALE 1.7f

/* The distance to the nearest of scattered points, one to a square of the lattice (Worley 1996). */
GRID_KERNEL(worley_add) {
    const Lattice *l = &a->lattice;
    const LatticePlace p = place_of(a, c, 0, 0, 1);
    LatticePoint row = p.point;
    float least = 1; /* any point beyond the nine squares is at least this far */
    UNROLL
    for (int j = 0; j < 3; j++) {
        LatticePoint point = row;
        UNROLL
        for (int i = 0; i < 3; i++) {
            const uint32_t hash = lattice_hash(l, point);
            const float u = fmaf(0.5f, lattice_random(hash, 0), (float)i - 0.5f) - p.u;
            const float v = fmaf(0.5f, lattice_random(hash, 1), (float)j - 0.5f) - p.v;
            least = minf(least, fmaf(u, u, v * v));
            point = lattice_next_u(l, point);
        }
        row = lattice_next_v(l, row);
    }
    a->sum[c.i] = fmaf(a->amplitude * WORLEY_SCALE, sqrtf(least) - WORLEY_MEAN, a->sum[c.i]);
}

/* Adds the slope of noise² / 2. Fine octaves count for less than in the published forms, where each
 * strains the next as much as the first does, and the ground ends up marbled. */
KERNEL_INLINE void slope_gather(const Turbulence *a, Cell c, float amplitude, Sloping n) {
    const float share = amplitude * sqrtf(a->amplitude) * n.value;
    a->slope_east[c.i] = fmaf(share, n.u, a->slope_east[c.i]);
    a->slope_north[c.i] = fmaf(share, n.v, a->slope_north[c.i]);
}

#define SWISS_SCALE 2.2f
#define SWISS_WARP 0.15f /* of the feature, at a slope of 1 */
#define SWISS_LEAST_WEIGHT 0.6f

/* Swiss turbulence (de Carpentier 2012): ridges, -|noise|. Each octave is fetched from up the
 * slope of those before it, which draws its forms out down the flanks, and is weaker in valleys. */
GRID_KERNEL(swiss_add) {
    const float reach_m = SWISS_WARP * a->feature_m;
    const Sloping n =
        sloping_noise(a, c, reach_m * a->slope_east[c.i], reach_m * a->slope_north[c.i]);
    const float amplitude = a->amplitude * a->weights[c.i];
    const float sum = fmaf(amplitude * SWISS_SCALE, CREASE_MEAN - fabsf(n.value), a->sum[c.i]);
    a->sum[c.i] = sum;
    slope_gather(a, c, -amplitude, n);
    a->weights[c.i] *= clampf(fmaf(0.8f, sum, 1), SWISS_LEAST_WEIGHT, 1);
}

#define SQUARE_MEAN 0.076f /* of noise² */
#define JORDAN_SCALE 3.2f
#define JORDAN_WARP 0.09f /* of the feature, at a slope of 1 */
#define JORDAN_PLAIN_WEIGHT 0.15f
#define JORDAN_HILL_WEIGHT 1.7f

/* Jordan turbulence (de Carpentier 2012): noise², with each octave shifted along the slope of those
 * before it, and damped on level ground. Here high ground is not damped, which would ring hilltops.
 */
GRID_KERNEL(jordan_add) {
    const float east = a->slope_east[c.i];
    const float north = a->slope_north[c.i];
    const float reach_m = -JORDAN_WARP * a->feature_m;
    const Sloping n = sloping_noise(a, c, reach_m * east, reach_m * north);
    const float amplitude = a->amplitude * a->weights[c.i];
    const float sum =
        fmaf(amplitude * JORDAN_SCALE, fmaf(n.value, n.value, -SQUARE_MEAN), a->sum[c.i]);
    const float hilly = fmaf(1.5f, sum, 0.4f) + length2(east, north);
    a->sum[c.i] = sum;
    slope_gather(a, c, amplitude, n);
    a->weights[c.i] = mix(JORDAN_PLAIN_WEIGHT, JORDAN_HILL_WEIGHT, smoothstep(0, 1, hilly));
}
