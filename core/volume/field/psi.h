/* Solves for the field of a density grid, and keeps it as the density changes. */
#pragma once
#include "base/param.h"
#include "device/device.h"
#include "volume/field/psi_view.h"

typedef enum { SOLVER_MULTIGRID, SOLVER_JACOBI, SOLVER_WAVE } PsiSolver;

/* A preset's `field`. */
typedef struct {
    PsiSolver solver;
    double residual, a0_m_s2; /* NaN or 0 if they are not given */
    int sweeps, first_sweeps;
} PsiKeys;

extern const Param PSI_PARAMS[];
extern const char *const PSI_SOLVERS[];

typedef struct {
    double G, c;
    PsiKeys keys;
    /* A uniform ball whose top is the origin, and whose field is added; 0 for none. */
    double body_radius_m, body_gm_m3_s2;
} PsiLaw;

typedef struct Psi Psi;
typedef struct Folio Folio;

/* Refuses what cannot be run on that grid for so long. */
bool psi_law_check(const PsiLaw *law, Voxels voxels, double duration_s, Error *error);

/* The time of one of the wave's steps. */
double psi_wave_step_s(const PsiLaw *law, Voxels voxels);

/* Allocates all that it will need. */
Psi *psi_new(Device *device, const PsiLaw *law, Voxels voxels);
void psi_free(Psi *psi);

/* From nothing, at time 0. The source is in kg/m³, may be negative, and must stay in place. The
 * grid may lie elsewhere than before, by whole cells. */
void psi_solve(Psi *psi, Voxels voxels, const float *source);

/* The source has changed, and the grid may have moved by whole cells. Multigrid reconverges at
 * once from its last state, and the other solvers as time passes. */
void psi_change(Psi *psi, Voxels voxels);

/* Lets time pass up to `time_s`, in which Jacobi's sweeps come with each of `fps` frames a second.
 * The result is the same however the time is cut into calls. */
void psi_advance(Psi *psi, double time_s, double fps);

/* Whether psi_advance would now change nothing, up to the next change. It may not depend on what
 * is downloaded. */
bool psi_is_still(const Psi *psi);

/* Valid until the next of those calls. Its figures are 0 on a device that is not live. */
PsiView psi_view(const Psi *psi);

/* The solves since psi_solve and their residuals, for the report. The caller owns it. */
cJSON *psi_history(const Psi *psi);

/* It has been solved. The grid lies there, and its source is loaded already. */
void psi_visit(Folio *folio, Psi *psi, Voxels voxels);
