/* Times the field's solve: its moments, boundary, cycles and shells, without the sampling. */
#include "job/bench_parts.h"
#include "volume/volume.h"

double psi_run(const Trial *trial) {
    const Design *design = &trial->world->design;
    Volume volume;
    volume_begin(&volume, trial->device, design, 0);
    volume_weigh(&volume);
    volume.psi = psi_new(trial->device, &design->law, volume.voxels);
    trial_start_clock(trial);
    volume_solve(&volume);
    volume_end(&volume);
    return voxels_count(design->voxels);
}
