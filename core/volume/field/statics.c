/* Cycles until the residual is small enough, or stops falling.
 *
 * The nonlinear form starts from Newton's field, boosted as a sphere's would be. Then each round
 * freezes μ, makes a V-cycle and takes a part of its step: Kačanov's iteration, damped. */
#include "volume/field/statics.h"

#include "volume/field/nodes_kernel.h"
#include "volume/field/nonlinear_kernel.h"

/* Rounding leaves about this residual, times the square of the grid's side. */
static const double ROUNDING = 2e-8;
/* A cycle that leaves more than this of the residual has met rounding. */
static const double LINEAR_STALL = 0.7, NONLINEAR_STALL = 0.95;
/* The true stiffness is from once to twice the frozen one, so this leaves a third at most. */
static const float DAMPING = 2.0f / 3;
/* Gravity counts as at least this much of the rim's, so that μ is never 0. */
static const float LEAST_GRAVITY = 1e-4f;

Statics statics_new(Device *device, int side, double asked, double usual, double a0) {
    Statics statics = {
        .grid = multigrid_new(device, side, a0 > 0), .asked = asked, .usual = usual, .a0 = a0};
    const NodeLattice lattice = statics.grid.tiers[0].lattice;
    statics.surround = surround_new(device, lattice, statics.grid.inset);
    if (a0 > 0) {
        statics.newton = nodes_new(device, lattice);
        statics.before = nodes_new(device, lattice);
    }
    return statics;
}

static double norm_of(const Statics *statics, const float *values) {
    const Multigrid *grid = &statics->grid;
    const double weight = statics->surround.weight;
    return nodes_norm(grid->device, grid->tiers[0].lattice, values,
                      weight > 0 ? weight / lattice_rows(grid->tiers[0].lattice) : 1, grid->sums);
}

void statics_load(Statics *statics, const float *source) {
    const Tier *tier = &statics->grid.tiers[0];
    const Inset inset = statics->grid.inset;
    RUN_GRID(statics->grid.device, nodes_load, inset.side, inset.side * inset.side,
             .lattice = tier->lattice, .inset = inset, .source = source, .load = tier->load);
    surround_weigh(&statics->surround, tier->load, statics->a0);
    statics->load_norm = norm_of(statics, tier->load);
}

static double spare_share(const Statics *statics) {
    const double norm = norm_of(statics, statics->grid.tiers[0].spare);
    return statics->load_norm > 0 ? norm / statics->load_norm : 0;
}

double statics_residual(const Statics *statics) {
    multigrid_residual(statics->grid.device, &statics->grid.tiers[0], false);
    return spare_share(statics);
}

void statics_imbalance(const Statics *statics, float *u) {
    Tier tier = statics->grid.tiers[0];
    const FarField *far = &statics->surround.far;
    const float reach = statics->surround.nests[0].end;
    const float newton = far->mass > 0 ? far->mass / reach : 1;
    const double gravity =
        (double)(newton / reach * (far->knee > 0 ? far_gain(far->knee, newton) : 1));
    tier.u = u;
    RUN_NODES(statics->grid.device, nonlinear_mu, tier.lattice, .scale = (float)(1 / gravity),
              .a0 = (float)clampd(statics->a0 / gravity, 1e-20, 1e20), .least = LEAST_GRAVITY,
              .u = u, .mu = tier.mu);
    multigrid_residual(statics->grid.device, &tier, true);
}

/* Notes the residual. A planner, which sees none, counts on a usual number of cycles. */
static bool is_done(Statics *statics, Solve *solve, double residual, bool is_nonlinear) {
    const double side = statics->grid.inset.side;
    const double wanted =
        statics->asked > 0 ? statics->asked : maxd(statics->usual, 2 * ROUNDING * side * side);
    const int back = is_nonlinear ? 3 : 1;
    const bool has_stalled =
        solve->count >= back && residual > (is_nonlinear ? NONLINEAR_STALL : LINEAR_STALL) *
                                               solve->residuals[solve->count - back];
    solve_note(solve, residual, 0);
    if (!device_is_live(statics->grid.device)) {
        return solve->count > 2 * back - 1;
    }
    const bool gives_up =
        !(residual <= wanted) && (has_stalled || solve->count == SOLVE_MOST_STEPS);
    const bool is_final = is_nonlinear == (statics->a0 > 0);
    if (gives_up && is_final && !statics->has_noticed && (statics->asked > 0 || !has_stalled)) {
        notice("field.residual: ψ stopped at a residual of %.2g after %d cycles, short of %g: %s; "
               "ask for %.1g or more",
               residual, solve->count, wanted,
               has_stalled ? "floats come no nearer on this grid" : "that is the most cycles",
               2 * residual);
        statics->has_noticed = true;
    }
    return gives_up || residual <= wanted;
}

static void linear_solve(Statics *statics, bool is_warm, Solve *solve) {
    multigrid_full(&statics->grid, statics->surround.rim, is_warm);
    while (!is_done(statics, solve, statics_residual(statics), false)) {
        multigrid_cycle(&statics->grid, false);
    }
}

static void nonlinear_round(Statics *statics) {
    Multigrid *grid = &statics->grid;
    Tier *finest = &grid->tiers[0];
    const int count = lattice_count(finest->lattice);
    for (const Tier *tier = finest + 1; tier < finest + grid->count; tier++) {
        RUN_NODES(grid->device, nonlinear_coarsen, tier->lattice, .fine = tier[-1].lattice,
                  .from = tier[-1].mu, .to = tier->mu);
    }
    device_copy(grid->device, statics->before, finest->u, count);
    multigrid_cycle(grid, true);
    RUN_LIST(grid->device, nonlinear_damp, count, .share = DAMPING, .before = statics->before,
             .u = finest->u);
}

/* A warm start keeps what the last field had beyond its boosted Newton's. */
static void nonlinear_solve(Statics *statics, bool is_warm, Solve *solve) {
    Device *device = statics->grid.device;
    Tier *tier = &statics->grid.tiers[0];
    const int count = lattice_count(tier->lattice);
    if (is_warm) {
        RUN_LIST(device, nonlinear_boost, count, .knee = statics->solved_knee, .keep = 1,
                 .share = -1, .newton = statics->newton, .u = tier->u);
    }
    Solve newtons = {0};
    nodes_swap(&tier->u, &statics->newton);
    linear_solve(statics, is_warm, &newtons);
    nodes_swap(&tier->u, &statics->newton);
    statics->solved_knee = statics->surround.far.knee;
    RUN_LIST(device, nonlinear_boost, count, .knee = statics->solved_knee, .keep = is_warm,
             .share = 1, .newton = statics->newton, .u = tier->u);
    statics_imbalance(statics, tier->u);
    do {
        nonlinear_round(statics);
        statics_imbalance(statics, tier->u);
    } while (!is_done(statics, solve, spare_share(statics), true));
}

void statics_solve(Statics *statics, bool is_warm, Solve *solve) {
    /* The rounding of a far greater field would swamp this one. */
    is_warm = is_warm && statics->surround.weight >= 0.25 * statics->solved_weight;
    statics->solved_weight = statics->surround.weight;
    if (statics->a0 > 0) {
        nonlinear_solve(statics, is_warm, solve);
    } else {
        linear_solve(statics, is_warm, solve);
    }
}

void statics_visit(Folio *folio, Statics *statics, const float *source) {
    const Tier *tier = &statics->grid.tiers[0];
    const int count = lattice_count(tier->lattice);
    folio_device_floats(folio, "nodes", tier->u, count);
    FOLIO_DOUBLES(folio, "solved_weight", statics->solved_weight);
    if (statics->a0 > 0) {
        folio_device_floats(folio, "newton", statics->newton, count);
        folio_bytes(folio, "solved_knee", &statics->solved_knee, sizeof statics->solved_knee);
    }
    if (folio_loads(folio)) {
        statics_load(statics, source);
    }
}
