/* The keys of a preset's `field`, and which of them go together. */
#include "volume/field/psi.h"
#include "volume/field/wave_kernel.h"

const char *const PSI_SOLVERS[] = {"multigrid", "jacobi", "wave", NULL};

const Param PSI_PARAMS[] = {
    PARAM(PsiKeys, solver, PARAM_CHOICE, "\"multigrid\"", 0, 0, "",
          "How ψ follows an edit: at once, by a few sweeps each frame, or as a wave at c.",
          .choices = PSI_SOLVERS),
    PARAM(
        PsiKeys, residual, PARAM_DOUBLE, NULL, 1e-12, 1, "",
        "Where multigrid stops, as a share of the source. Without it, below the grid's own error."),
    PARAM(PsiKeys, a0_m_s2, PARAM_DOUBLE, NULL, 0, 1e6, "m/s²",
          "Solves the nonlinear form, μ(x) = x/(1 + x) with x = g/a0. The theory has 1.2e-10."),
    PARAM(PsiKeys, sweeps, PARAM_INT, "8", 1, 100000, "", "Jacobi's sweeps in each frame."),
    PARAM(PsiKeys, first_sweeps, PARAM_INT, "0", 0, 10000000, "",
          "Jacobi starts from nothing with so many sweeps. With 0, from multigrid's solution."),
    {0}};

static const double WAVE_MOST_STEPS = 1e6;

double psi_wave_step_s(const PsiLaw *law, Voxels voxels) {
    return (double)WAVE_COURANT * (double)voxels.cell_m / law->c;
}

bool psi_law_check(const PsiLaw *law, Voxels voxels, double duration_s, Error *error) {
    const PsiKeys *keys = &law->keys;
    if (keys->a0_m_s2 > 0 && law->body_radius_m > 0) {
        return FAIL_INPUT(error, "field.a0_m_s2: nonlinear fields do not add, so a bubble's body "
                                 "cannot be added to the grid's; leave out a0_m_s2 or bubble");
    }
    if (keys->a0_m_s2 > 0 && keys->solver == SOLVER_JACOBI) {
        return FAIL_INPUT(error, "field.a0_m_s2: Jacobi's sweeps solve only the linear form; leave "
                                 "it out, or set field.solver to multigrid or wave");
    }
    const double steps = duration_s / psi_wave_step_s(law, voxels);
    if (keys->solver == SOLVER_WAVE && steps > WAVE_MOST_STEPS) {
        return FAIL_INPUT(error,
                          "field.solver: at c = %g m/s a wave takes %.2g steps in %g s on cells of "
                          "%g m, and the most is %.0f; set c to %.2g or less, or use multigrid",
                          law->c, steps, duration_s, (double)voxels.cell_m, WAVE_MOST_STEPS,
                          0.9 * law->c * WAVE_MOST_STEPS / steps);
    }
    return true;
}
