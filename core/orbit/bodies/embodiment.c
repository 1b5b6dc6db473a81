/* Makes a guise on a device, and brings a volume's field to the host. */
#include "base/memory.h"
#include "orbit/bodies/guise.h"

#include <stdlib.h>

static void field_fetch(Embodiment *embodiment, Device *device) {
    const PsiView *view = &embodiment->view;
    const size_t nodes = (size_t)lattice_count(view->nests[0].lattice);
    const size_t shells = (size_t)SHELLS * SHELL_NODES;
    float *values = embodiment->host_values = memory_new(nodes + shells, sizeof *values);
    device_download(device, values, view->nodes, nodes * sizeof *values);
    device_download(device, values + nodes, view->shells, shells * sizeof *values);
    embodiment->host_view = *view;
    embodiment->host_view.nodes = values;
    embodiment->host_view.shells = values + nodes;
    embodiment->host_field = &embodiment->host_view;
}

void embodiment_begin(Embodiment *embodiment, Device *device, const Guise *guise) {
    *embodiment = (Embodiment){.guise = guise};
    if (guise->kind == GUISE_PLANET) {
        planet_begin(&embodiment->planet, device, &guise->preset, &guise->body);
        return;
    }
    volume_begin(&embodiment->volume, device, &guise->design, 0);
    volume_weigh(&embodiment->volume);
    volume_solve(&embodiment->volume);
    embodiment->view = psi_view(embodiment->volume.psi);
    if (device_is_live(device)) {
        field_fetch(embodiment, device);
    }
}

void embodiment_end(Embodiment *embodiment) {
    if (embodiment->guise && embodiment->guise->kind == GUISE_PLANET) {
        planet_end(&embodiment->planet);
    } else if (embodiment->guise) {
        volume_end(&embodiment->volume);
    }
    free(embodiment->host_values);
    *embodiment = (Embodiment){0};
}
