/* Brings results from the device into files. */
#include "base/memory.h"
#include "base/path.h"
#include "grid/voids.h"
#include "io/codec.h"
#include "io/georeference.h"
#include "job/job.h"
#include "job/report.h"

#include <stdlib.h>
#include <string.h>

/* How much may wait in the outbox. On the CPU that adds to the device's own peak. */
static const size_t CPU_WAITING_BYTES = (size_t)128 << 20;
static const size_t GPU_WAITING_BYTES = (size_t)1 << 30;

void job_need_host_bytes(Job *job, size_t bytes) {
    job->host_bytes = bytes > job->host_bytes ? bytes : job->host_bytes;
}

void job_add_recipe(const Job *job, cJSON *object, const char *path) {
    char *recipe = preset_recipe(&job->world->preset, path);
    cJSON_AddItemToObject(object, "recipe", cJSON_Parse(recipe));
    free(recipe);
}

bool job_is_on_cpu(const Job *job) {
    return strcmp(device_record(job->device).kind, "cpu") == 0;
}

static size_t most_waiting(const Job *job) {
    if (device_record(job->device).threads == 1) {
        return 0;
    }
    return job_is_on_cpu(job) ? CPU_WAITING_BYTES : GPU_WAITING_BYTES;
}

bool job_flush(Job *job, Error *error) {
    if (!job->outbox.first) {
        return true;
    }
    if (!device_finish(job->device, error)) {
        outbox_empty(&job->outbox);
        return false;
    }
    device_step(job->device, REPORT_WRITE_STEP);
    return outbox_send(&job->outbox, device_record(job->device).threads, error);
}

static bool plane_fetch(const Job *job, float *plane, const char *name, Parcel *parcel,
                        Error *error) {
    Raster *raster = &parcel->raster;
    if (!raster_add_channel(raster, name, error)) {
        return false;
    }
    Channel *channel = &raster->channels[raster->channel_count - 1];
    if (parcel->borrowed) {
        free(channel->samples);
        channel->samples = plane;
    } else {
        device_download(job->device, channel->samples, plane,
                        sizeof(float) * raster_cell_count(raster));
    }
    return true;
}

static bool extra_fetch(const Job *job, const Plane *extra, Raster *raster, Error *error) {
    float *samples = raster_add_extra(raster, extra->name, extra->width, extra->height, error);
    if (samples) {
        device_download(job->device, samples, extra->samples, plane_bytes(extra));
    }
    return samples;
}

static bool wants_mask(const Terrain *terrain, const PlaneFile *file) {
    return terrain->valid && (file->voids == VOIDS_KEPT ? file->write.format->is_integer
                                                        : file->voids == VOIDS_MASKED);
}

static bool samples_fetch(const Job *job, const Terrain *terrain, const PlaneFile *file,
                          float *const *planes, Parcel *parcel, Error *error) {
    Raster *raster = &parcel->raster;
    bool fine = true;
    for (int i = 0; i < file->plane_count && fine; i++) {
        fine = plane_fetch(job, planes[i], file->names[i], parcel, error);
    }
    for (int i = 0; i < file->extra_count && fine; i++) {
        fine = extra_fetch(job, &file->extras[i], raster, error);
    }
    if (fine && wants_mask(terrain, file)) {
        const size_t cells = raster_cell_count(raster);
        parcel->valid = parcel->borrowed ? terrain->valid : memory_new(cells, sizeof(float));
        if (!parcel->borrowed) {
            device_download(job->device, parcel->valid, terrain->valid, cells * sizeof(float));
        }
    }
    return fine;
}

/* The frame's cells differ from the ground's by a stretch about its middle. */
static void place_square(const Preset *preset, Raster *raster) {
    const double stretch_x = preset->frame_cell_x_m / preset->cell_x_m;
    const double stretch_y = preset->frame_cell_y_m / preset->cell_y_m;
    if (raster->georeference && (stretch_x != 1 || stretch_y != 1)) {
        georeference_regrid(raster->georeference,
                            (Regrid){.corner_x = 0.5 * raster->width * (1 - stretch_x),
                                     .corner_y = 0.5 * raster->height * (1 - stretch_y),
                                     .stretch_x = stretch_x,
                                     .stretch_y = stretch_y});
    }
}

/* The terrain covers the preset's frame, as a rule with a sample for each of its cells. */
static bool raster_frame(const Preset *preset, Raster *raster, Error *error) {
    Raster ground = {.width = preset->width, .height = preset->height};
    if (preset->place && !raster_place_like(&ground, preset->place, error)) {
        return false;
    }
    raster->georeference = ground.georeference;
    if (raster->width != ground.width || raster->height != ground.height) {
        raster_reframe(raster, ground.width, ground.height, preset->frame);
    }
    place_square(preset, raster);
    raster->cell_x_m = preset->frame_cell_x_m * ((double)preset->frame.width / raster->width);
    raster->cell_y_m = preset->frame_cell_y_m * ((double)preset->frame.height / raster->height);
    return true;
}

static bool raster_describe(const Preset *preset, const Terrain *terrain, const PlaneFile *file,
                            Raster *raster, Error *error) {
    if (!(file->place ? raster_place_like(raster, file->place, error)
                      : raster_frame(preset, raster, error))) {
        return false;
    }
    raster->has_sea = terrain->grid.sea.present;
    raster->sea_m = (double)terrain->grid.sea.level_m;
    raster->recipe =
        (file->is_uneroded ? preset_recipe_uneroded : preset_recipe)(preset, file->path);
    return true;
}

/* A writer reads a CPU's planes where they lie, unless they are to wait for others. */
static bool planes_post(Job *job, const Terrain *terrain, const PlaneFile *file,
                        float *const *planes, Error *error) {
    const size_t bytes = sizeof(float) * (size_t)grid_cells(terrain->grid) *
                         (size_t)(file->plane_count + wants_mask(terrain, file));
    const bool waits = file->is_one_of_many && job->outbox.bytes + bytes < most_waiting(job);
    Parcel parcel = {.batch = job->batch,
                     .outputs = job->outputs,
                     .path = text_new("%s", file->path),
                     .raster = {.width = terrain->grid.width,
                                .height = terrain->grid.height,
                                .content = file->content},
                     .write = file->write,
                     .borrowed = !waits && job_is_on_cpu(job),
                     .tiling = file->tiling};
    parcel.write.hushes_mask = file->is_one_of_many || file->tiling.columns;
    if (!samples_fetch(job, terrain, file, planes, &parcel, error) ||
        !raster_describe(&job->world->preset, terrain, file, &parcel.raster, error)) {
        parcel_free(&parcel);
        return false;
    }
    if (parcel.write.hushes_mask && parcel.valid && !job->has_told_of_masks) {
        notice("%s: no-data%s is filled here and where else it cannot be kept; it is black in the "
               ".mask.png beside each",
               file->path, job->world->preset.settings.fit == FIT_PAD ? " or padding" : "");
        job->has_told_of_masks = true;
    }
    outbox_add(&job->outbox, parcel);
    return waits || job_flush(job, error);
}

static bool planes_check(const Job *job, const Terrain *terrain, const PlaneFile *file,
                         Error *error) {
    char *first = tiling_name(file->tiling, file->path, 0);
    const bool fine =
        format_check(file->write.format, file->content, file->plane_count, error) &&
        write_options_check(&file->write, error) &&
        tiling_check(file->tiling, terrain->grid.width, terrain->grid.height, error) &&
        job_claim(job, first, error);
    free(first);
    return fine;
}

bool job_write_planes(Job *job, const Terrain *terrain, const PlaneFile *file, Error *error) {
    const int mark = device_mark(job->device);
    const int cells = grid_cells(terrain->grid);
    /* A writer may hold a second copy. */
    size_t bytes = 2 * sizeof(float) * (size_t)cells * (size_t)file->plane_count;
    for (int i = 0; i < file->extra_count; i++) {
        bytes += plane_bytes(&file->extras[i]);
    }
    job_need_host_bytes(job, bytes + (file->is_one_of_many ? 2 * CPU_WAITING_BYTES : 0));
    device_step(job->device, REPORT_WRITE_STEP);
    float *planes[RASTER_MAX_CHANNELS];
    const bool marks = terrain->valid && file->voids == VOIDS_KEPT && !wants_mask(terrain, file);
    for (int i = 0; i < file->plane_count; i++) {
        planes[i] = marks ? DEVICE_NEW(job->device, float, cells) : file->planes[i];
        if (marks) {
            voids_set(job->device, planes[i], file->planes[i], terrain->valid, NAN, cells);
        }
    }
    const bool fine = planes_check(job, terrain, file, error) &&
                      (!job->batch || planes_post(job, terrain, file, planes, error));
    device_release(job->device, mark);
    return fine;
}

bool job_write_picture(Job *job, const char *path, const uint8_t *pixels, int width, int height,
                       Error *error) {
    Parcel parcel = {.batch = job->batch,
                     .outputs = job->outputs,
                     .raster = {.width = width, .height = height},
                     .write.format = &PNG_FORMAT};
    const size_t bytes = 3 * raster_cell_count(&parcel.raster);
    job_need_host_bytes(job, bytes);
    if (!job->batch) {
        return job_claim(job, path, error);
    }
    device_step(job->device, REPORT_WRITE_STEP);
    if (!raster_add_pixels(&parcel.raster, error)) {
        return false;
    }
    device_download(job->device, parcel.raster.pixels, pixels, bytes);
    parcel.path = text_new("%s", path);
    outbox_add(&job->outbox, parcel);
    return job_flush(job, error);
}

void job_begin_archive(Job *job) {
    job->archives = true;
    if (job->batch) {
        file_batch_spool(job->batch);
    }
}

char *job_name_output(Job *job, const char *path, Tiling tiling, bool several, const char *stem,
                      const char *suffix, Error *error) {
    if (!(tiling.columns || several) || !path_is_standard(path)) {
        return tiling_pattern(tiling, path, error);
    }
    job_begin_archive(job);
    return text_new("%s%s.%s", stem, tiling.columns ? TILE_NAME_ENDING : "", suffix);
}
