/* Brings a volume's grids from the device to a NRRD, some slices at a time. */
#include "job/volume_files.h"

#include "base/decimal.h"
#include "base/memory.h"
#include "io/nrrd.h"
#include "volume/survey/soundings.h"

#include <stdlib.h>

enum { SLAB_CELLS = 1 << 22 };

static const struct {
    const char *content, *unit;
    int parts;
} GRIDS[] = {[VOLUME_DENSITY] = {"density", "kg/m^3", 1},
             [VOLUME_PSI] = {"psi", NULL, 1},
             [VOLUME_GRAVITY] = {"gravity", "m/s^2", 3}};

typedef struct {
    const Volume *volume;
    VolumeMap map;
    int slices; /* at a time */
    size_t slice_words;
    float *on_device, *on_host;
} Slab;

static const float *slice_fetch(void *context, int index) {
    const Slab *slab = context;
    const Volume *volume = slab->volume;
    if (index % slab->slices == 0) {
        const int count = mini(slab->slices, volume->voxels.side - index);
        const float *from = slab->on_device;
        if (slab->map == VOLUME_DENSITY) {
            from = volume->density_kg_m3 + (size_t)index * slab->slice_words;
        } else {
            device_step(volume->device, "sample field");
            cells_sound(volume, slab->map == VOLUME_GRAVITY, index, count, slab->on_device);
        }
        device_step(volume->device, REPORT_WRITE_STEP);
        device_download(volume->device, slab->on_host, from,
                        sizeof(float) * slab->slice_words * (size_t)count);
    }
    return slab->on_host + (size_t)(index % slab->slices) * slab->slice_words;
}

static Nrrd layout_new(const Job *job, Voxels voxels, VolumeMap map, const char *path) {
    const double cell_m = (double)voxels.cell_m;
    const double time_s = job->world->asked.time_s;
    char time[DECIMAL_TEXT_SIZE];
    return (Nrrd){.size = {voxels.side, voxels.side, voxels.side},
                  .parts = GRIDS[map].parts,
                  .origin_m = vec3d_step(vec3_widened(voxels.center_m), vec3d(1, 1, 1),
                                         -0.5 * (voxels.side - 1) * cell_m),
                  .steps_m = {{cell_m, 0, 0}, {0, cell_m, 0}, {0, 0, cell_m}},
                  .content = time_s > 0 ? text_new("%s at %s s", GRIDS[map].content,
                                                   decimal_print(time, time_s))
                                        : text_new("%s", GRIDS[map].content),
                  .unit = GRIDS[map].unit ? text_new("%s", GRIDS[map].unit) : NULL,
                  .recipe = preset_recipe(&job->world->preset, path)};
}

static bool slabs_write(Job *job, Slab *slab, const char *path, bool gzip, Error *error) {
    Nrrd layout = layout_new(job, slab->volume->voxels, slab->map, path);
    char hash[HASH_TEXT_SIZE];
    slab->on_host = memory_new(slab->slice_words * (size_t)slab->slices, sizeof(float));
    const bool written =
        device_finish(job->device, error) &&
        nrrd_write(job->batch, path, &layout, (NrrdSource){slice_fetch, slab}, gzip, hash, error);
    if (written) {
        outputs_add(job->outputs, path, hash);
    }
    free(slab->on_host);
    nrrd_free(&layout);
    return written;
}

bool job_write_grid(Job *job, const Volume *volume, VolumeMap map, const char *path, bool gzip,
                    Error *error) {
    const int side = volume->voxels.side;
    const int mark = device_mark(job->device);
    Slab slab = {.volume = volume,
                 .map = map,
                 .slices = mini(SLAB_CELLS / (side * side), side),
                 .slice_words = (size_t)side * (size_t)side * (size_t)GRIDS[map].parts};
    job_need_host_bytes(job, sizeof(float) * slab.slice_words * (size_t)(slab.slices + 1));
    if (map != VOLUME_DENSITY) {
        slab.on_device = DEVICE_NEW(job->device, float, slab.slice_words *(size_t)slab.slices);
        for (int first = 0; first < side && !job->batch; first += slab.slices) {
            cells_sound(volume, map == VOLUME_GRAVITY, first, slab.slices, slab.on_device);
        }
    }
    const bool written = !job->batch || slabs_write(job, &slab, path, gzip, error);
    device_release(job->device, mark);
    return written;
}
