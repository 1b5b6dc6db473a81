/* Lays a lattice over a map. */
#include "terrain/layers/lattice.h"

/* Keeps the count of points on a wrapping map within an int32_t, with room to look past an edge. */
static const float MOST_STEPS = 20000;
/* A shorter side than this many steps cannot be rounded to a slanting whole step. */
static const float LEAST_TURNED_STEPS = 1.5f;

static int32_t nearest(float value) {
    return floor_to_int(value + 0.5f);
}

static LatticePoint forward_of(LatticePoint step, int32_t shares) {
    return lattice_point(((int32_t)step.across % shares + shares) % shares,
                         ((int32_t)step.along % shares + shares) % shares);
}

/* With the map's sides at (a, b) and (c, d) in the lattice, its point (i, j) lies d i - c j shares
 * across the map and a j - b i along it, out of a d - b c. */
static void lattice_wrap(Lattice *lattice, float width_m, float height_m, bool turned) {
    const int32_t least = turned ? INT32_MIN : 1;
    const int32_t a = maxi(nearest(lattice->u_by_east * width_m), least);
    const int32_t b = nearest(lattice->v_by_east * width_m);
    const int32_t c = nearest(lattice->u_by_north * height_m);
    const int32_t d = maxi(nearest(lattice->v_by_north * height_m), least);
    const int32_t shares = a * d - b * c;
    lattice->u_by_east = (float)a / width_m;
    lattice->v_by_east = (float)b / width_m;
    lattice->u_by_north = (float)c / height_m;
    lattice->v_by_north = (float)d / height_m;
    lattice->u_step = lattice_point(d, -b);
    lattice->v_step = lattice_point(-c, a);
    lattice->u_forward = forward_of(lattice->u_step, shares);
    lattice->v_forward = forward_of(lattice->v_step, shares);
    lattice->shares = (uint32_t)shares;
    lattice->per_share = 1 / (float)shares;
}

Lattice lattice_over(Grid grid, LatticeShape shape, float spacing_m, uint32_t seed) {
    const float width_m = grid_side_x_m(grid);
    const float height_m = grid_side_y_m(grid);
    const bool wraps = grid.edges == EDGES_WRAP;
    spacing_m = maxf(spacing_m, grid_extent_m(grid) / MOST_STEPS);
    const bool turned = !wraps || minf(width_m, height_m) >= LEAST_TURNED_STEPS * spacing_m;
    const float angle = turned ? 2 * MATH_PI * hash_unit(hash1(seed, 3)) : 0;
    const float cosine = math_cos(angle) / spacing_m;
    const float sine = math_sin(angle) / spacing_m;
    /* The v axis of a triangular lattice leans 60° from its u axis. */
    const float rise = shape == LATTICE_TRIANGULAR ? 1 / HALF_SQRT3 : 1;
    const float lean = shape == LATTICE_TRIANGULAR ? 0.5f * rise : 0;
    Lattice lattice = {.u_at_0 = hash_unit(hash1(seed, 1)),
                       .u_by_east = cosine - lean * sine,
                       .u_by_north = -sine - lean * cosine,
                       .v_at_0 = hash_unit(hash1(seed, 2)),
                       .v_by_east = rise * sine,
                       .v_by_north = rise * cosine,
                       .u_step = {1, 0},
                       .v_step = {0, 1},
                       .u_forward = {1, 0},
                       .v_forward = {0, 1},
                       .seed = hash1(seed, 4)};
    if (wraps) {
        lattice_wrap(&lattice, width_m, height_m, turned);
    }
    return lattice;
}
