/* Brings results from the device into files. */
#include "grid/voids.h"
#include "job/job.h"
#include "job/report.h"

#include <stdlib.h>
#include <string.h>

static void host_needs(Job *job, size_t bytes) {
    job->host_bytes = bytes > job->host_bytes ? bytes : job->host_bytes;
}

static bool raster_save(Job *job, const char *path, const Raster *raster,
                        const WriteOptions *options, Error *error) {
    char hash[HASH_TEXT_SIZE];
    if (!device_finish(job->device, error)) {
        return false;
    }
    device_step(job->device, REPORT_WRITE_STEP);
    if (!raster_write(job->batch, path, raster, options, hash, error)) {
        return false;
    }
    cJSON *output = cJSON_CreateObject();
    cJSON_AddStringToObject(output, "path", path);
    cJSON_AddStringToObject(output, "hash", hash);
    cJSON_AddItemToArray(job->outputs, output);
    return true;
}

/* A writer reads a CPU's planes where they lie, which keeps it from adding to the peak. */
static bool lends_planes(const Job *job) {
    return strcmp(device_record(job->device).kind, "cpu") == 0;
}

static bool plane_fetch(const Job *job, const Terrain *terrain, float *plane, const char *name,
                        Raster *raster, Error *error) {
    const int cells = grid_cells(terrain->grid);
    if (terrain->valid) {
        float *marked = DEVICE_NEW(job->device, float, cells);
        voids_set(job->device, marked, plane, terrain->valid, NAN, cells);
        plane = marked;
    }
    if (!job->batch) {
        return true;
    }
    if (!raster_add_channel(raster, name, error)) {
        return false;
    }
    Channel *channel = &raster->channels[raster->channel_count - 1];
    if (lends_planes(job)) {
        free(channel->samples);
        channel->samples = plane;
    } else {
        device_download(job->device, channel->samples, plane, sizeof(float) * (size_t)cells);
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

bool job_write_planes(Job *job, const Terrain *terrain, const Sheet *sheet, Error *error) {
    const Preset *preset = &job->world->preset;
    const int mark = device_mark(job->device);
    Raster raster = {
        .width = terrain->grid.width, .height = terrain->grid.height, .content = sheet->content};
    /* A writer may hold a second copy. */
    size_t bytes = 2 * sizeof(float) * raster_cell_count(&raster) * (size_t)sheet->plane_count;
    for (int i = 0; i < sheet->extra_count; i++) {
        bytes += plane_bytes(&sheet->extras[i]);
    }
    host_needs(job, bytes);
    bool fine = format_check(sheet->write.format, sheet->content, sheet->plane_count, error);
    fine = fine && file_check_writable(sheet->path, error);
    device_step(job->device, REPORT_WRITE_STEP);
    for (int i = 0; i < sheet->plane_count && fine; i++) {
        fine = plane_fetch(job, terrain, sheet->planes[i], sheet->names[i], &raster, error);
    }
    for (int i = 0; i < sheet->extra_count && fine && job->batch; i++) {
        fine = extra_fetch(job, &sheet->extras[i], &raster, error);
    }
    if (fine && job->batch) {
        fine = !preset->place || raster_place_like(&raster, preset->place, error);
        raster.cell_x_m = preset->cell_x_m;
        raster.cell_y_m = preset->cell_y_m;
        raster.has_sea = terrain->grid.sea.present;
        raster.sea_m = (double)terrain->grid.sea.level_m;
        raster.recipe = preset_recipe(preset, sheet->path);
        fine = fine && raster_save(job, sheet->path, &raster, &sheet->write, error);
    }
    raster.channel_count = lends_planes(job) ? 0 : raster.channel_count;
    raster_free(&raster);
    device_release(job->device, mark);
    return fine;
}

bool job_write_picture(Job *job, const char *path, const uint8_t *pixels, int width, int height,
                       Error *error) {
    Raster raster = {.width = width, .height = height};
    const size_t bytes = 3 * raster_cell_count(&raster);
    host_needs(job, bytes);
    if (!job->batch) {
        return file_check_writable(path, error);
    }
    device_step(job->device, REPORT_WRITE_STEP);
    bool fine = raster_add_pixels(&raster, error);
    if (fine) {
        device_download(job->device, raster.pixels, pixels, bytes);
        fine = raster_save(job, path, &raster,
                           &(WriteOptions){.format = format_choose("png", path, error)}, error);
    }
    raster_free(&raster);
    return fine;
}
