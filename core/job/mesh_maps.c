/* Computes each map, and keeps its values at the vertices. */
#include "job/mesh_maps.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/srgb.h"
#include "job/baking.h"
#include "job/report.h"
#include "terrain/maps/weights.h"

#include <stdlib.h>

enum { WEIGHTS_AT_ONCE = 8 };

static const char *const USUAL_MAPS[] = {"slope", "occlusion", "flow", "wear", "deposit"};

static int item_count(const MeshRequest *request) {
    if (!request->format->holds_vertex_data) {
        return 0;
    }
    return request->maps ? request->map_count : COUNT_OF(USUAL_MAPS);
}

static MeshMap item_at(const MeshRequest *request, int index) {
    return request->maps ? request->maps[index] : (MeshMap){.map = map_named(USUAL_MAPS[index])};
}

static bool is_weights(MeshMap item) {
    return item.map && map_is_weights(item.map);
}

static int item_planes(const World *world, const Terrain *terrain, MeshMap item) {
    if (is_weights(item)) {
        return weights_names(&world->colors).count;
    }
    if (!item.map) {
        return item.mask != NULL;
    }
    return item.map->content == RASTER_VALUES && (terrain->has_history || !item.map->needs_history);
}

int mesh_attribute_count(const World *world, const Terrain *terrain, const MeshRequest *request) {
    int count = 0;
    for (int i = 0; i < item_count(request); i++) {
        count += item_planes(world, terrain, item_at(request, i));
    }
    return count;
}

static void plane_fetch(const MeshPainting *painting, const float *plane) {
    device_step(painting->job->device, REPORT_WRITE_STEP);
    if (painting->plane) {
        device_download(painting->job->device, painting->plane, plane,
                        sizeof(float) * (size_t)grid_cells(painting->terrain->grid));
    }
}

/* glTF allows no NaN or infinity. Adding 0 takes the sign off a zero. */
static float value_at(const MeshPainting *painting, const Tin *tin, size_t vertex) {
    const float value = painting->plane[tin->samples[vertex]];
    return isfinite(value) ? value + 0 : 0;
}

static bool attribute_add(const MeshPainting *painting, const char *name, const float *plane,
                          Error *error) {
    plane_fetch(painting, plane);
    for (int i = 0; i < painting->tin_count; i++) {
        Tin *tin = &painting->tins[i];
        float *values = mesh_add_attribute(&tin->mesh, name, error);
        if (!values) {
            return false;
        }
        for (size_t vertex = 0; vertex < tin->mesh.vertex_count; vertex++) {
            values[vertex] = value_at(painting, tin, vertex);
        }
    }
    return true;
}

static bool weights_add(const MeshPainting *painting, Error *error) {
    Device *device = painting->job->device;
    const Colors *colors = &painting->job->world->colors;
    const WeightNames known = weights_names(colors);
    bool fine = true;
    for (int first = 0; first < known.count && fine; first += WEIGHTS_AT_ONCE) {
        const int mark = device_mark(device);
        const int count = mini(known.count - first, WEIGHTS_AT_ONCE);
        float *planes[MAX_WEIGHTS];
        device_step(device, "weights map");
        weights_make(device, painting->terrain, colors, first, count, planes);
        for (int i = 0; i < count && fine; i++) {
            char *name = text_new("weights_%s", known.names[first + i]);
            fine = attribute_add(painting, name, planes[i], error);
            free(name);
        }
        device_release(device, mark);
    }
    return fine;
}

/* One that has a map's name becomes NAME_mask. */
static bool mask_add(const MeshPainting *painting, const NamedMask *named, Error *error) {
    Device *device = painting->job->device;
    char *step = text_new("%s mask", named->name);
    char *name = text_new("%s%s", named->name, map_named(named->name) ? "_mask" : "");
    device_step(device, step);
    float *plane = DEVICE_NEW(device, float, grid_cells(painting->terrain->grid));
    mask_evaluate(device, named->mask, painting->terrain, plane);
    const bool added = attribute_add(painting, name, plane, error);
    free(name);
    free(step);
    return added;
}

static bool item_add(const MeshPainting *painting, MeshMap item, Error *error) {
    const Job *job = painting->job;
    if (item.mask) {
        return mask_add(painting, item.mask, error);
    }
    if (is_weights(item)) {
        return weights_add(painting, error);
    }
    const MapRequest map = map_make(job->device, job->world, painting->terrain, item.map);
    return attribute_add(painting, item.map->name, map.planes[0], error);
}

static void channel_to_pixels(const MeshPainting *painting, int channel) {
    const size_t cells = (size_t)grid_cells(painting->terrain->grid);
    SrgbTable srgb;
    srgb_fill_table(&srgb);
#pragma omp parallel for
    for (size_t i = 0; i < cells; i++) {
        painting->pixels[3 * i + (size_t)channel] = srgb_encode(&srgb, painting->plane[i]);
    }
}

static void channel_to_vertices(const MeshPainting *painting, const Tin *tin, int channel) {
    for (size_t vertex = 0; vertex < tin->mesh.vertex_count; vertex++) {
        Vec3 *color = &tin->mesh.colors[vertex];
        float *channels[] = {&color->x, &color->y, &color->z};
        *channels[channel] = saturate(value_at(painting, tin, vertex));
    }
}

static bool colors_add(const MeshPainting *painting, Error *error) {
    const Job *job = painting->job;
    const int colored = painting->request->format->holds_vertex_data ? painting->tin_count : 0;
    for (int i = 0; i < colored; i++) {
        Mesh *mesh = &painting->tins[i].mesh;
        mesh->colors = mesh_array_new(mesh->vertex_count, sizeof(Vec3), error);
        if (!mesh->colors) {
            return false;
        }
    }
    const MapRequest map = map_make(job->device, job->world, painting->terrain, map_named("color"));
    for (int channel = 0; channel < 3; channel++) {
        plane_fetch(painting, map.planes[channel]);
        if (painting->pixels) {
            channel_to_pixels(painting, channel);
        }
        for (int i = 0; i < colored; i++) {
            channel_to_vertices(painting, &painting->tins[i], channel);
        }
    }
    return true;
}

bool mesh_paint(const MeshPainting *painting, Error *error) {
    const Job *job = painting->job;
    const int mark = device_mark(job->device);
    bool fine = painting->request->format->is_solid || colors_add(painting, error);
    device_release(job->device, mark);
    for (int i = 0; i < item_count(painting->request) && fine; i++) {
        const MeshMap item = item_at(painting->request, i);
        if (item_planes(job->world, painting->terrain, item) > 0) {
            fine = item_add(painting, item, error);
            device_release(job->device, mark);
        }
    }
    return fine;
}
