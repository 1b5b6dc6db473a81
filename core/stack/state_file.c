/* Moves states between rasters and the pyramid. */
#include "stack/state_file.h"

#include "base/memory.h"
#include "grid/field.h"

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

typedef struct {
    const float *samples; /* on the host */
    Grid grid;
    float *values, *valid; /* `valid` is NULL for an extra plane, which has no voids */
} Upload;

static Upload upload_new(Device *device, const Plane *plane, Edges edges) {
    Upload upload = {plane->samples,
                     {.width = plane->width, .height = plane->height, .edges = edges},
                     NULL,
                     NULL};
    const int cells = grid_cells(upload.grid);
    upload.values = DEVICE_NEW(device, float, cells);
    device_upload(device, upload.values, plane->samples, plane_bytes(plane));
    if (!plane->name) {
        upload.valid = DEVICE_NEW(device, float, cells);
        field_find_voids(device, upload.values, upload.valid, cells);
    }
    return upload;
}

void snapshot_import(Device *device, const Snapshot *snapshot, float *plane, Grid grid) {
    const int mark = device_mark(device);
    const Plane source = plane_choose(snapshot->file, snapshot->plane_name, grid, true);
    const Upload upload = upload_new(device, &source, grid.edges);
    field_resample(device, plane, grid, upload.values, upload.grid);
    device_release(device, mark);
}

/* FIELD_COUNT stands for the voids. */
static void field_import(const Pass *passes, int count, int field, bool with_levels) {
    Device *device = passes->device;
    const int mark = device_mark(device);
    const char *name = field == FIELD_COUNT ? VALID_PLANE : FIELD_CHANNELS[field];
    Upload upload = {0};
    for (const Pass *pass = passes; pass < passes + count; pass++) {
        Terrain *terrain = pass->terrain;
        const Plane source = plane_choose(pass->files[0], name, terrain->grid, with_levels);
        float *to = field == FIELD_COUNT ? terrain->valid : terrain->fields[field];
        if (!source.samples || !to) {
            break;
        }
        const bool brings_voids = field == FIELD_HEIGHT && terrain->valid && !source.name;
        if (source.samples != upload.samples) {
            device_release(device, mark);
            upload = upload_new(device, &source, terrain->grid.edges);
            if (brings_voids) {
                field_bridge_voids(device, upload.values, upload.valid, upload.grid);
            }
        }
        if (brings_voids) {
            field_resample(device, terrain->valid, terrain->grid, upload.valid, upload.grid);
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

void state_import(const Pass *passes, int count, bool with_levels) {
    for (int field = 0; field <= FIELD_COUNT; field++) {
        field_import(passes, count, field, with_levels);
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
    const int top = pyramid_of(preset).count - 1;
    const bool with_levels = preset->draft.selection.keeps_levels;
    Plane *plane = *extras = memory_new(
        (size_t)(top + 1) * (size_t)(FIELD_COUNT + 1 + preset->snapshot_count), sizeof *plane);
    for (const Terrain *level = levels + (with_levels ? 0 : top); level <= levels + top; level++) {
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
                                    terrain_snapshot(level, slot), level->grid);
            }
        }
    }
    return (int)(plane - *extras);
}
