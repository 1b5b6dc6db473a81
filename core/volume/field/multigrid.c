/* Cycles as in Trottenberg, Oosterlee and Schüller's Multigrid, on nodes. The smoother is Jacobi's
 * with Chebyshev's weights: it does as well as red-black sweeps, in half the passes over memory. */
#include "volume/field/multigrid.h"

#include "base/memory.h"
#include "math/precise.h"
#include "volume/field/multigrid_kernel.h"
#include "volume/field/nodes_kernel.h"
#include "volume/field/twice_kernel.h"

/* The margin keeps the rim away from mass at the grid's edge, and is where the field is handed to
 * the shells. */
enum { LEAST_MARGIN = 4, SIDES_A_MARGIN = 16 };
enum { DIRECT_MOST_LAST = 36, UNEVEN_EXTRA_TIERS = 2, BOTTOM_ROUNDS = 10 };

/* A smaller lattice stays in the cache, and has too few rows to share out in slabs. */
enum { TWICE_LEAST_LAST = 100 };

/* The reciprocals of the roots of the quartic that is least from 1/3 to 2, where the modes lie that
 * a coarser tier cannot hold. Together they leave a sixteenth of those. */
static const float BEFORE[] = {2.5203f, 0.5164f};
static const float AFTER[] = {1.1796f, 0.6731f};

NodeLattice multigrid_lattice(int side, bool is_uneven) {
    const int least = side + 2 * maxi(LEAST_MARGIN, side / SIDES_A_MARGIN);
    int step = 2;
    while (least > DIRECT_MOST_LAST * step) {
        step *= 2;
    }
    step <<= is_uneven ? UNEVEN_EXTRA_TIERS : 0;
    return lattice_of(maxi((least + step - 1) / step, 3) * step);
}

/* Sines are the seven-point stencil's own modes, and the gains are what undoes it for each. */
static void direct_prepare(Multigrid *grid) {
    const NodeLattice lattice = grid->tiers[grid->direct].lattice;
    const int last = lattice.last;
    float *sines = memory_new((size_t)lattice.plane, sizeof *sines);
    float *gains = memory_new((size_t)lattice_count(lattice), sizeof *gains);
    double bends[DIRECT_MOST_LAST];
    for (int n = 1; n < last; n++) {
        bends[n] = 2 - 2 * precise_cos(PRECISE_PI * n / last);
    }
    for (int z = 1; z < last; z++) {
        for (int y = 1; y < last; y++) {
            sines[z * lattice.pitch + y] =
                (float)(sqrt(2.0 / last) * precise_sin(PRECISE_PI * y * z / last));
            for (int x = 1; x < last; x++) {
                gains[lattice_index(lattice, x, y, z)] =
                    (float)(1 / (bends[x] + bends[y] + bends[z]));
            }
        }
    }
    grid->sines = nodes_table(grid->device, sines, sizeof *sines * (size_t)lattice.plane);
    grid->gains = nodes_table(grid->device, gains, sizeof *gains * (size_t)lattice_count(lattice));
    grid->modes = nodes_new(grid->device, lattice);
}

Multigrid multigrid_new(Device *device, int side, bool is_uneven) {
    const NodeLattice finest = multigrid_lattice(side, is_uneven);
    Multigrid grid = {.device = device, .inset = {side, (finest.last + 1 - side) / 2}, .direct = 1};
    while (finest.last >> grid.direct > DIRECT_MOST_LAST) {
        grid.direct++;
    }
    grid.count = grid.direct + 1 + (is_uneven ? UNEVEN_EXTRA_TIERS : 0);
    for (int k = 0; k < grid.count; k++) {
        Tier *tier = &grid.tiers[k];
        tier->lattice = lattice_of(finest.last >> k);
        tier->u = nodes_new(device, tier->lattice);
        tier->spare = nodes_new(device, tier->lattice);
        tier->load = nodes_new(device, tier->lattice);
        tier->mu = is_uneven ? nodes_new(device, tier->lattice) : NULL;
    }
    grid.sums = nodes_sums_new(device, finest);
    direct_prepare(&grid);
    return grid;
}

static void stencil_run(Device *device, const Kernel *kernel, const Tier *tier, float weight) {
    poisson_sweep_args args = {.lattice = tier->lattice,
                               .weight = weight,
                               .u = tier->u,
                               .load = tier->load,
                               .mu = tier->mu,
                               .to = tier->spare};
    const int rows = lattice_rows(tier->lattice);
    for (; args.first_row < rows; args.first_row += LAUNCH_MOST_ROWS) {
        device_run(device, kernel, &args, tier->lattice.pitch,
                   mini(rows - args.first_row, LAUNCH_MOST_ROWS));
    }
}

void multigrid_sweep(Device *device, Tier *tier, float weight, bool is_uneven) {
    stencil_run(device, is_uneven ? &uneven_sweep : &poisson_sweep, tier, weight);
    nodes_swap(&tier->u, &tier->spare);
}

static void sweeps_run(Device *device, Tier *tier, const float weights[2], bool is_uneven) {
    if (is_uneven || tier->lattice.last < TWICE_LEAST_LAST) {
        multigrid_sweep(device, tier, weights[0], is_uneven);
        multigrid_sweep(device, tier, weights[1], is_uneven);
        return;
    }
    RUN_LIST(device, poisson_sweep_twice, TWICE_SLABS * twice_slab_items(tier->lattice),
             .lattice = tier->lattice, .weights = {weights[0], weights[1]}, .u = tier->u,
             .load = tier->load, .to = tier->spare);
    nodes_swap(&tier->u, &tier->spare);
}

void multigrid_residual(Device *device, const Tier *tier, bool is_uneven) {
    stencil_run(device, is_uneven ? &uneven_residual : &poisson_residual, tier, 0);
}

/* Adds the solution for the load `from` to the direct tier's u. */
static void direct_solve(const Multigrid *grid, const float *from) {
    const Tier *tier = &grid->tiers[grid->direct];
    for (int pass = 0; pass < 6; pass++) {
        float *to = pass == 5 ? tier->u : pass % 2 ? tier->spare : grid->modes;
        RUN_LIST(grid->device, poisson_sines, lattice_count(tier->lattice),
                 .lattice = tier->lattice, .axis = pass % 3, .keep = pass == 5,
                 .sines = grid->sines, .gains = pass == 2 ? grid->gains : NULL, .from = from,
                 .to = to);
        from = to;
    }
}

static void tier_restrict(Device *device, const Tier *fine, const float *from, float weight) {
    const Tier *coarse = fine + 1;
    RUN_NODES(device, poisson_restrict, coarse->lattice, .fine = fine->lattice, .weight = weight,
              .from = from, .load = coarse->load, .u = coarse->u);
}

/* Both halfway stages fit in `spare`. */
static void tier_prolong(Device *device, const Tier *fine, bool adds) {
    const NodeLattice lattice = fine->lattice;
    const NodeLattice coarse = fine[1].lattice;
    float *widened = fine->spare;
    float *deepened = widened + lattice_rows(coarse) * lattice.pitch;
    RUN_ROWS(device, poisson_widen, lattice.pitch / 2, lattice_rows(coarse), .lattice = lattice,
             .coarse = coarse, .from = fine[1].u, .to = widened);
    RUN_ROWS(device, poisson_deepen, lattice.pitch, (coarse.last + 1) * (lattice.last + 1),
             .lattice = lattice, .coarse = coarse, .from = widened, .to = deepened);
    RUN_NODES(device, poisson_heighten, lattice, .coarse = coarse, .keep = adds, .from = deepened,
              .to = fine->u);
}

static void cycle_from(Multigrid *grid, int top, bool is_uneven) {
    Device *device = grid->device;
    const int bottom = is_uneven ? grid->count - 1 : grid->direct;
    for (int k = top; k < bottom; k++) {
        Tier *tier = &grid->tiers[k];
        if (k == top || is_uneven) {
            sweeps_run(device, tier, BEFORE, is_uneven);
        } else {
            multigrid_sweep(device, tier, BEFORE[1], false);
        }
        multigrid_residual(device, tier, is_uneven);
        tier_restrict(device, tier, tier->spare, is_uneven || k + 1 == bottom ? 0 : BEFORE[0]);
    }
    if (is_uneven) {
        for (int sweep = 0; sweep < 2 * BOTTOM_ROUNDS; sweep++) {
            multigrid_sweep(device, &grid->tiers[bottom], BEFORE[sweep % 2], true);
        }
    } else {
        direct_solve(grid, grid->tiers[bottom].load);
    }
    for (int k = bottom - 1; k >= top; k--) {
        tier_prolong(device, &grid->tiers[k], true);
        sweeps_run(device, &grid->tiers[k], AFTER, is_uneven);
    }
}

void multigrid_cycle(Multigrid *grid, bool is_uneven) {
    cycle_from(grid, 0, is_uneven);
}

void multigrid_full(Multigrid *grid, const float *rim, bool is_warm) {
    Device *device = grid->device;
    const Tier *finest = &grid->tiers[0];
    if (is_warm) {
        multigrid_residual(device, finest, false);
    }
    for (int k = 0; k < grid->direct; k++) {
        const Tier *tier = &grid->tiers[k];
        tier_restrict(device, tier, k == 0 && is_warm ? tier->spare : tier->load, 0);
    }
    for (int k = grid->direct; k >= 0; k--) {
        const Tier *tier = &grid->tiers[k];
        if (k < grid->direct) {
            tier_prolong(device, tier, k == 0 && is_warm);
        }
        RUN_RIM(device, nodes_rim, tier->lattice, .fine = finest->lattice, .stride = 1 << k,
                .rim = rim, .less = k > 0 && is_warm ? finest->u : NULL, .values = tier->u);
        if (k < grid->direct) {
            cycle_from(grid, k, false);
        } else {
            multigrid_residual(device, tier, false);
            direct_solve(grid, tier->spare);
        }
    }
}
