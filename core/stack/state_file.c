/* Moves states between rasters and the pyramid. */
#include "stack/state_file.h"

#include "base/memory.h"
#include "grid/field.h"
#include "grid/relax.h"
#include "grid/voids.h"
#include "stack/upload.h"

#include <string.h>

char *snapshot_name(const char *id, SnapshotOf of) {
    return text_new("%s of %s", of == SNAPSHOT_HEIGHT ? "height" : "change", id);
}

static bool is_size_of(const Plane *plane, Grid grid) {
    return plane->width == grid.width && plane->height == grid.height;
}

/* The grid's own size is best, then the smallest that is larger, and then the largest. */
static bool serves_better(const Plane *plane, const Plane *other, Grid grid) {
    if (!other->samples || is_size_of(plane, grid) || is_size_of(other, grid)) {
        return !other->samples || is_size_of(plane, grid);
    }
    const size_t wanted = sizeof(float) * (size_t)grid_cells(grid);
    return plane_bytes(other) < wanted
               ? plane_bytes(plane) >= plane_bytes(other)
               : plane_bytes(plane) >= wanted && plane_bytes(plane) <= plane_bytes(other);
}

/* Its samples are NULL if there is none, and its name if it is a channel. */
static Plane plane_choose(const Raster *file, const char *name, Grid grid, bool with_levels) {
    Plane best = {NULL, file->width, file->height, (float *)raster_channel(file, name)};
    for (int i = 0; i < file->extra_count && with_levels; i++) {
        const Plane *extra = &file->extras[i];
        best = strcmp(extra->name, name) == 0 && serves_better(extra, &best, grid) ? *extra : best;
    }
    return best;
}

void snapshot_import(Device *device, const Snapshot *snapshot, float *plane, Grid grid) {
    const int mark = device_mark(device);
    const Plane source = plane_choose(snapshot->file, snapshot->plane_name, grid, true);
    const Upload upload = upload_plane(device, &source, false, grid.edges);
    field_resample(device, plane, grid, upload.values, upload.grid);
    device_release(device, mark);
}

/* A terrain that cannot hold the file's voids is one that wants them filled. */
static Upload heights_mend(const Pass *pass, StateImport import) {
    Device *device = pass->device;
    const Upload upload = upload_heights(pass, 0, pass->terrain->grid.edges);
    if (import.terrace_m > 0) {
        relax_terraces(device, upload.values, upload.grid, import.terrace_m);
    }
    if (upload.valid && !pass->terrain->valid) {
        float *outside = DEVICE_NEW(device, float, grid_cells(upload.grid));
        voids_find_outside(device, outside, upload.valid, upload.grid);
        if (import.terrace_m > 0) { /* the rims have moved */
            voids_bridge(device, upload.values, upload.valid, upload.grid);
        }
        voids_fill(device, upload.values, upload.valid, outside, upload.grid);
    }
    return upload;
}

/* FIELD_COUNT stands for the voids. Only a channel can hold NaN, not an extra plane. */
static void field_import(const Pass *passes, int count, int field, StateImport import) {
    Device *device = passes->device;
    const int mark = device_mark(device);
    const char *name = field == FIELD_COUNT ? VALID_PLANE : FIELD_CHANNELS[field];
    Upload upload = {0};
    const float *uploaded = NULL;
    for (const Pass *pass = passes; pass < passes + count; pass++) {
        Terrain *terrain = pass->terrain;
        const Plane source = plane_choose(pass->files[0], name, terrain->grid, import.with_levels);
        float *to = field == FIELD_COUNT ? terrain->valid : terrain->fields[field];
        if (!source.samples || !to) {
            break;
        }
        if (source.samples != uploaded) {
            device_release(device, mark);
            upload = field == FIELD_HEIGHT && !source.name
                         ? heights_mend(pass, import)
                         : upload_plane(device, &source, !source.name, terrain->grid.edges);
            uploaded = source.samples;
        }
        if (field == FIELD_HEIGHT && terrain->valid && upload.valid) {
            field_resample(device, terrain->valid, terrain->grid, upload.valid, upload.grid);
            terrain->is_bridged = is_size_of(&source, terrain->grid) && import.terrace_m == 0;
        }
        field_resample(device, to, terrain->grid, upload.values, upload.grid);
        if (field != FIELD_HEIGHT && field != FIELD_COUNT) {
            /* Enlarging can undershoot 0. */
            field_scale(device, to, 1, 0, grid_cells(terrain->grid));
            terrain->has_history = true;
        }
    }
    device_release(device, mark);
}

void state_import(const Pass *passes, int count, StateImport import) {
    for (int field = 0; field <= FIELD_COUNT; field++) {
        field_import(passes, count, field, import);
    }
    for (const Pass *pass = passes; pass < passes + count; pass++) {
        pass->terrain->grid.sea = (Sea){pass->files[0]->has_sea, (float)pass->files[0]->sea_m};
    }
}

static Plane plane_of(char *name, float *samples, Grid grid) {
    return (Plane){name, grid.width, grid.height, samples};
}

int state_list_extras(const Preset *preset, const Terrain *result, const Terrain *levels,
                      Plane **extras) {
    const bool with_levels = levels != NULL;
    const int top = with_levels ? pyramid_of(preset).count - 1 : 0;
    levels = with_levels ? levels : result;
    Plane *plane = *extras = memory_new(
        (size_t)(top + 1) * (size_t)(FIELD_COUNT + 1 + preset->snapshot_count), sizeof *plane);
    for (const Terrain *level = levels; level <= levels + top; level++) {
        /* The channels hold the top level already, unless no-data has hidden some of it. */
        const bool wanted = with_levels && (level->valid || level->fields[FIELD_HEIGHT] !=
                                                                result->fields[FIELD_HEIGHT]);
        for (int f = 0; wanted && f < (level->has_history ? FIELD_COUNT : 1); f++) {
            *plane++ = plane_of(text_new("%s", FIELD_CHANNELS[f]), level->fields[f], level->grid);
        }
        if (wanted && level->valid) {
            *plane++ = plane_of(text_new(VALID_PLANE), level->valid, level->grid);
        }
        for (int slot = 0; slot < preset->snapshot_count; slot++) {
            const Snapshot *snapshot = &preset->snapshots[slot];
            if (snapshot->layer->index < preset->reached) {
                *plane++ = plane_of(snapshot_name(snapshot->layer->id, snapshot->of),
                                    terrain_snapshot(level, slot), level->snapshots.grid);
            }
        }
    }
    return (int)(plane - *extras);
}
