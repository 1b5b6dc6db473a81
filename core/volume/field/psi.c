/* PLACEHOLDER: a point mass at the grid's centre. */
#include "volume/field/psi.h"

#include "base/memory.h"
#include "grid/reduce.h"

#include <stdlib.h>

const Param PSI_PARAMS[] = {{0}};

struct Psi {
    Device *device;
    PsiLaw law;
    PsiView view;
    const float *source;
};

bool psi_law_check(const PsiLaw *law, Voxels voxels, double duration_s, Error *error) {
    (void)law, (void)voxels, (void)duration_s, (void)error;
    return true;
}

Psi *psi_new(Device *device, const PsiLaw *law, Voxels voxels) {
    Psi *psi = memory_new(1, sizeof *psi);
    *psi =
        (Psi){device, *law, {.voxels = voxels, .psi_per_potential = 2 / (law->c * law->c)}, NULL};
    return psi;
}

void psi_free(Psi *psi) {
    free(psi);
}

void psi_solve(Psi *psi, Voxels voxels, const float *source) {
    psi->source = source;
    psi_change(psi, voxels);
}

void psi_change(Psi *psi, Voxels voxels) {
    const double h = (double)voxels.cell_m;
    psi->view.voxels = voxels;
    psi->view.center_m = vec3_widened(voxels.center_m);
    psi->view.gm_m3_s2 =
        psi->law.G * h * h * h * field_sum(psi->device, psi->source, voxels_count(voxels));
}

void psi_advance(Psi *psi, double time_s, double fps) {
    (void)psi, (void)time_s, (void)fps;
}

bool psi_is_still(const Psi *psi) {
    return psi;
}

PsiView psi_view(const Psi *psi) {
    return psi->view;
}

cJSON *psi_history(const Psi *psi) {
    (void)psi;
    return cJSON_CreateObject();
}
