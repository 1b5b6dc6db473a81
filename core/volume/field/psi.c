/* Turns metres and seconds into the solvers' units and steps, and drives the one that is chosen. */
#include "volume/field/psi.h"

#include "base/memory.h"
#include "volume/field/nodes_kernel.h"
#include "volume/field/surround_kernel.h"
#include "volume/field/wave.h"

#include <stdlib.h>

/* A sweep leaves cos(π/n) of the slowest error on n spans, so after 4 n² of them e⁻²⁰ is left. */
enum { SETTLING_SWEEPS = 4 };

/* What is left at the usual residual is well below the grid's own error. A wave needs a smaller
 * one, since all that is left would ring ahead of its front. */
static const double USUAL_RESIDUAL = 3e-3, WAVE_RESIDUAL = 1e-4;

struct Psi {
    Device *device;
    PsiLaw law;
    Voxels voxels;
    const float *source;
    double time_s;
    Statics statics;
    History history;
    Wave wave;
    /* Jacobi's. The sweeps are since the last change. */
    int64_t frame, sweeps, sweeps_left;
};

Psi *psi_new(Device *device, const PsiLaw *law, Voxels voxels) {
    const PsiKeys *keys = &law->keys;
    const double a0 = keys->a0_m_s2 / (law->G * (double)voxels.cell_m);
    Psi *psi = memory_new(1, sizeof *psi);
    psi->device = device;
    psi->law = *law;
    psi->voxels = voxels;
    psi->statics = statics_new(device, voxels.side, keys->residual > 0 ? keys->residual : 0,
                               keys->solver == SOLVER_WAVE ? WAVE_RESIDUAL : USUAL_RESIDUAL,
                               a0 > 0 ? mind(a0, 1e30) : 0);
    if (keys->solver == SOLVER_WAVE) {
        psi->wave = wave_new(&psi->statics);
    }
    return psi;
}

void psi_free(Psi *psi) {
    free(psi);
}

static void shells_fill(const Psi *psi) {
    const Surround *surround = &psi->statics.surround;
    surround_fill(surround, &surround->far, surround->potentials, psi->statics.grid.tiers[0].u);
}

static void jacobi_begin(Psi *psi, Solve *solve) {
    const Tier *tier = &psi->statics.grid.tiers[0];
    RUN_RIM(psi->device, nodes_rim, tier->lattice, .fine = tier->lattice, .stride = 1,
            .rim = psi->statics.surround.rim, .values = tier->u);
    psi->sweeps = 0;
    psi->sweeps_left = (int64_t)SETTLING_SWEEPS * lattice_rows(tier->lattice);
    solve->is_swept = true;
    solve_note(solve, statics_residual(&psi->statics), 0);
}

/* The residual is noted each time that the sweeps have doubled. */
static void jacobi_sweep(Psi *psi, int64_t count) {
    for (; count > 0 && psi->sweeps_left > 0; count--) {
        multigrid_sweep(psi->device, &psi->statics.grid.tiers[0], 1, false);
        psi->sweeps_left--;
        psi->sweeps++;
        if ((psi->sweeps & (psi->sweeps - 1)) == 0) {
            solve_note(&psi->history.solves[psi->history.count - 1],
                       statics_residual(&psi->statics), psi->sweeps);
        }
    }
}

void psi_solve(Psi *psi, Voxels voxels, const float *source) {
    const PsiKeys *keys = &psi->law.keys;
    psi->voxels = voxels;
    psi->source = source;
    psi->time_s = 0;
    psi->frame = psi->sweeps_left = psi->wave.step = 0;
    psi->history.count = psi->history.left_out = 0;
    Solve *solve = history_begin(&psi->history, 0);
    statics_load(&psi->statics, source);
    if (keys->solver == SOLVER_JACOBI && keys->first_sweeps > 0) {
        const Tier *tier = &psi->statics.grid.tiers[0];
        device_fill(psi->device, tier->u, 0, lattice_count(tier->lattice));
        jacobi_begin(psi, solve);
        jacobi_sweep(psi, keys->first_sweeps);
        if (solve->sweeps[solve->count - 1] < psi->sweeps) {
            solve_note(solve, statics_residual(&psi->statics), psi->sweeps);
        }
    } else {
        statics_solve(&psi->statics, false, solve);
    }
    if (keys->solver == SOLVER_WAVE) {
        wave_rest(&psi->wave, &psi->statics);
    } else {
        shells_fill(psi);
    }
}

static int cells_between(float from_m, float to_m, Voxels voxels) {
    const float most = 2 * (float)voxels.side;
    return floor_to_int(clampf((to_m - from_m) / voxels.cell_m, -most, most) + 0.5f);
}

/* Nodes that come onto the lattice start from the field that was outside it. */
static void field_follow(Psi *psi, NodeAt moved) {
    Tier *tier = &psi->statics.grid.tiers[0];
    RUN_GRID(psi->device, surround_follow, tier->lattice.last + 1, lattice_rows(tier->lattice),
             .lattice = tier->lattice, .by = moved, .to = tier->spare, .view = psi_view(psi));
    nodes_swap(&tier->u, &tier->spare);
}

void psi_change(Psi *psi, Voxels voxels) {
    const Vec3 from_m = psi->voxels.center_m;
    const NodeAt moved = {cells_between(from_m.x, voxels.center_m.x, voxels),
                          cells_between(from_m.y, voxels.center_m.y, voxels),
                          cells_between(from_m.z, voxels.center_m.z, voxels)};
    const int farthest = maxi(maxi(abs(moved.x), abs(moved.y)), abs(moved.z));
    Statics *statics = &psi->statics;
    Solve *solve = history_begin(&psi->history, psi->time_s);
    psi->voxels = voxels;
    if (psi->law.keys.solver == SOLVER_WAVE) {
        wave_change(&psi->wave, statics, psi->source, moved, solve);
        return;
    }
    if (farthest > 0) {
        field_follow(psi, moved);
    }
    statics_load(statics, psi->source);
    if (psi->law.keys.solver == SOLVER_JACOBI) {
        jacobi_begin(psi, solve);
    } else {
        statics_solve(statics, farthest <= (statics->a0 > 0 ? 0 : voxels.side / 4), solve);
    }
    shells_fill(psi);
}

/* A time that is a whole number of them but for rounding counts as one. */
static int64_t whole_steps(double steps) {
    return (int64_t)clampd(steps * (1 + 1e-12), 0, 1e18);
}

void psi_advance(Psi *psi, double time_s, double fps) {
    psi->time_s = maxd(psi->time_s, time_s);
    if (psi->law.keys.solver == SOLVER_WAVE) {
        wave_advance(&psi->wave, &psi->statics,
                     whole_steps(time_s / psi_wave_step_s(&psi->law, psi->voxels)));
        return;
    }
    const int64_t frames = whole_steps(time_s * fps) - psi->frame;
    if (frames > 0 && psi->sweeps_left > 0) {
        jacobi_sweep(psi, frames < psi->sweeps_left ? frames * psi->law.keys.sweeps : frames);
        shells_fill(psi);
    }
    psi->frame += frames > 0 ? frames : 0;
}

bool psi_is_still(const Psi *psi) {
    return psi->sweeps_left == 0 && psi->wave.step >= psi->wave.rest_step;
}

PsiView psi_view(const Psi *psi) {
    const PsiLaw *law = &psi->law;
    const Surround *surround = &psi->statics.surround;
    const bool is_wave = law->keys.solver == SOLVER_WAVE;
    const double cell_m = (double)psi->voxels.cell_m;
    const double radius_m = law->body_radius_m;
    PsiView view = {
        .voxels = psi->voxels,
        .psi_per_potential = 2 / (law->c * law->c),
        .gm_m3_s2 = law->G * cell_m * cell_m * cell_m * (double)surround->far.mass,
        .center_m = vec3d_step(vec3_widened(psi->voxels.center_m),
                               vec3_widened(surround->far.center), cell_m),
        .nodes = is_wave ? psi->wave.now : psi->statics.grid.tiers[0].u,
        .shells = surround->shells,
        .far = is_wave ? psi->wave.fars[0] : surround->far,
        .cells_per_m = 1 / cell_m,
        .potential_unit = law->G * cell_m * cell_m,
        .body_radius_m = radius_m,
        .body_gm_m3_s2 = law->body_gm_m3_s2,
        .slope_cells_per_m = (float)(1 / cell_m),
    };
    view.slope_unit = (float)(view.psi_per_potential * law->G * cell_m);
    if (radius_m > 0) {
        view.body_per_m = (float)(1 / radius_m);
        view.body_slope =
            (float)mind(view.psi_per_potential * law->body_gm_m3_s2 / (radius_m * radius_m), 1e18);
    }
    for (int k = 0; k <= SHELLS; k++) {
        view.nests[k] = surround->nests[k];
    }
    return view;
}

cJSON *psi_history(const Psi *psi) {
    return history_json(&psi->history, PSI_SOLVERS[psi->law.keys.solver]);
}

void psi_visit(Folio *folio, Psi *psi, Voxels voxels) {
    psi->voxels = voxels;
    folio_prefix(folio, "field.");
    FOLIO_DOUBLES(folio, "time_s", psi->time_s);
    folio_count(folio, "frame", &psi->frame);
    folio_count(folio, "sweeps", &psi->sweeps);
    folio_count(folio, "sweeps_left", &psi->sweeps_left);
    folio_require(folio, psi->sweeps_left <= (int64_t)SETTLING_SWEEPS *
                                                 lattice_rows(psi->statics.grid.tiers[0].lattice));
    history_visit(folio, &psi->history);
    statics_visit(folio, &psi->statics, psi->source);
    if (psi->law.keys.solver == SOLVER_WAVE) {
        wave_visit(folio, &psi->wave, &psi->statics);
    } else if (folio_loads(folio)) {
        shells_fill(psi);
    }
}
