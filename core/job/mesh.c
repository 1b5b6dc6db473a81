/* Triangulates every piece of a terrain, has the maps painted on, and writes the files. */
#include "job/mesh.h"

#include "base/memory.h"
#include "job/mesh_maps.h"
#include "job/mesh_plan.h"
#include "job/report.h"
#include "mesh/solid.h"
#include "stack/stack.h"

#include <stdio.h>
#include <stdlib.h>

/* How far a solid's base lies under the lowest sample, as a share of the span: 2 mm in a print of
 * 100 mm. */
static const double BASE_SHARE = 0.02;

typedef struct {
    Job *job;
    MeshPlan plan;
    float *height_m, *plane;
    bool *voids;
    uint8_t *pixels;
    float base_m;
    Tin *tins; /* one for each piece */
} Meshing;

static Heights heights_of(const Meshing *meshing) {
    return (Heights){meshing->plan.grid, meshing->height_m, meshing->voids};
}

static bool voids_fetch(Meshing *meshing, const float *valid, Error *error) {
    const size_t cells = (size_t)grid_cells(meshing->plan.grid);
    size_t count = 0;
    device_download(meshing->job->device, meshing->plane, valid, sizeof(float) * cells);
    for (size_t i = 0; i < cells; i++) {
        count += meshing->plane[i] < 0.5f;
    }
    if (count == 0) {
        return true;
    }
    if (!meshing->plan.has_holes) {
        notice("%s: %zu cells of no-data were filled, since a solid has no holes",
               meshing->plan.request->path, count);
        return true;
    }
    meshing->voids = mesh_array_new(cells, sizeof(bool), error);
    for (size_t i = 0; i < cells && meshing->voids; i++) {
        meshing->voids[i] = meshing->plane[i] < 0.5f;
    }
    return meshing->voids;
}

/* All tiles stand on one base, which is under them however little the span is beside the heights.
 */
static void heights_measure(Meshing *meshing) {
    float low_m = meshing->height_m[0];
    float high_m = low_m;
    for (int i = 1; i < grid_cells(meshing->plan.grid); i++) {
        low_m = minf(low_m, meshing->height_m[i]);
        high_m = maxf(high_m, meshing->height_m[i]);
    }
    mesh_plan_set_relief(&meshing->plan, (double)high_m - (double)low_m);
    meshing->base_m = minf((float)((double)low_m - BASE_SHARE * mesh_plan_span_m(&meshing->plan)),
                           nextafterf(low_m, -INFINITY));
}

static bool heights_fetch(Meshing *meshing, const Terrain *terrain, Error *error) {
    Device *device = meshing->job->device;
    const size_t cells = (size_t)grid_cells(terrain->grid);
    const bool textured = meshing->plan.request->format->holds_texture;
    meshing->height_m = mesh_array_new(cells, sizeof(float), error);
    meshing->plane = mesh_array_new(cells, sizeof(float), error);
    meshing->pixels = textured ? mesh_array_new(cells, 3, error) : NULL;
    if (!meshing->height_m || !meshing->plane || (textured && !meshing->pixels) ||
        !device_finish(device, error)) {
        return false;
    }
    device_step(device, "triangulate mesh");
    device_download(device, meshing->height_m, terrain->fields[FIELD_HEIGHT],
                    sizeof(float) * cells);
    heights_measure(meshing);
    return !terrain->valid || voids_fetch(meshing, terrain->valid, error);
}

static bool pieces_triangulate(Meshing *meshing, Error *error) {
    const MeshPlan *plan = &meshing->plan;
    const MeshFormat *format = plan->request->format;
    const Heights heights = heights_of(meshing);
    TinRequest *requests = memory_new((size_t)plan->piece_count, sizeof *requests);
    for (int piece = 0; piece < plan->piece_count; piece++) {
        requests[piece] = piece_request(plan, piece);
    }
    meshing->tins = memory_new((size_t)plan->piece_count, sizeof(Tin));
    bool fine = tins_build(&heights, requests, plan->piece_count, mesh_plan_most_triangles(plan),
                           meshing->tins, error);
    free(requests);
    for (int piece = 0; piece < plan->piece_count && fine && format->check; piece++) {
        const Mesh *mesh = &meshing->tins[piece].mesh;
        fine = format->check(
            (MeshSize){mesh->vertex_count, mesh->triangle_count, plan->attribute_count}, error);
    }
    if (!fine) {
        mesh_plan_advise(error);
        error_locate(error, "%s", plan->request->path);
    }
    return fine;
}

/* A tile with nothing but no-data gets no file, since glTF has no empty mesh. */
static bool pieces_tell(const Meshing *meshing, Error *error) {
    const MeshPlan *plan = &meshing->plan;
    size_t triangles = 0;
    int empty_tiles = 0;
    for (int piece = 0; piece < plan->piece_count; piece += plan->levels) {
        triangles += meshing->tins[piece].mesh.triangle_count;
        empty_tiles += meshing->tins[piece].mesh.triangle_count == 0;
    }
    if (triangles == 0) {
        return FAIL_INPUT(error, "%s: no cell has heights at three corners, so there is no mesh",
                          plan->request->path);
    }
    if (empty_tiles > 0) {
        notice("%s: leaving out %d of the tiles, where no-data leaves no triangle",
               plan->request->path, empty_tiles);
    }
    if (!plan->request->has_max_error) {
        notice("%s: %zu triangles lie within %.4g m of the heights; --max-error changes that",
               plan->request->path, triangles, plan->max_error_m);
    }
    return true;
}

void mesh_facts_finish(cJSON *facts, const Job *job, Sea sea, const char *path) {
    if (sea.present) {
        cJSON_AddNumberToObject(facts, "sea_m", (double)sea.level_m);
    }
    job_add_recipe(job, facts, path);
}

static cJSON *facts_new(const Meshing *meshing, int piece, const char *path) {
    const MeshPlan *plan = &meshing->plan;
    const Preset *preset = &meshing->job->world->preset;
    const TinRequest tin = piece_request(plan, piece);
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "width", tin.window.width);
    cJSON_AddNumberToObject(facts, "height", tin.window.height);
    cJSON_AddNumberToObject(facts, "span_x_m", (tin.window.width - 1) * preset->frame_cell_x_m);
    cJSON_AddNumberToObject(facts, "span_y_m", (tin.window.height - 1) * preset->frame_cell_y_m);
    cJSON_AddNumberToObject(facts, "max_error_m", tin.max_error_m);
    cJSON_AddNumberToObject(facts, "level", piece % plan->levels);
    if (plan->request->tiling.columns) {
        json_put(facts, "tile_start", json_new_pair(tin.window.x, tin.window.y));
    }
    if (plan->request->format->is_solid) {
        cJSON_AddNumberToObject(facts, "base_m", (double)meshing->base_m);
    }
    mesh_facts_finish(facts, meshing->job, plan->grid.sea, path);
    return facts;
}

/* Engines group objects into levels by these endings. */
static void object_name(const MeshPlan *plan, int piece, char *name, size_t size) {
    const int columns = plan->request->tiling.columns;
    const int tile = piece / plan->levels;
    snprintf(name, size, "terrain");
    if (columns) {
        text_append(name, size, "_x%d_y%d", tile % columns, tile / columns);
    }
    if (plan->levels > 1) {
        text_append(name, size, "_LOD%d", piece % plan->levels);
    }
}

bool job_save_mesh(Job *job, const MeshFile *file, Error *error) {
    char hash[HASH_TEXT_SIZE];
    if (!mesh_write(job->batch, file, hash, error)) {
        return false;
    }
    outputs_add(job->outputs, file->path, hash);
    return true;
}

/* A vertex on every sample holds the whole colour map already. */
static bool piece_has_texture(const MeshPlan *plan, int piece) {
    const MeshFormat *format = plan->request->format;
    return format->holds_texture &&
           !(format->holds_vertex_data && piece_request(plan, piece).max_error_m == 0);
}

static bool piece_write(const Meshing *meshing, int piece, Bytes texture, Error *error) {
    const MeshPlan *plan = &meshing->plan;
    const Heights heights = heights_of(meshing);
    Tin *tin = &meshing->tins[piece];
    const bool finished = plan->request->format->is_solid
                              ? mesh_make_solid(&tin->mesh, meshing->base_m, error)
                              : tin_add_shading(tin, &heights, piece_picture(plan, piece), error);
    char *path = piece_path(plan, piece);
    char *first_path = piece % plan->levels ? piece_path(plan, piece - piece % plan->levels) : NULL;
    cJSON *facts = facts_new(meshing, piece, path);
    char name[64];
    object_name(plan, piece, name, sizeof name);
    char *summary = text_new("spans %.9g x %.9g m, within %.6g m",
                             cJSON_GetNumberValue(json_member(facts, "span_x_m")),
                             cJSON_GetNumberValue(json_member(facts, "span_y_m")),
                             piece_request(plan, piece).max_error_m);
    const MeshFile file = {.path = path,
                           .format = plan->request->format,
                           .mesh = &tin->mesh,
                           .name = name,
                           .summary = summary,
                           .facts = facts,
                           .texture = piece_has_texture(plan, piece) ? texture : (Bytes){0},
                           .texture_owner = first_path};
    const bool written = finished && job_save_mesh(meshing->job, &file, error);
    free(summary);
    cJSON_Delete(facts);
    free(first_path);
    free(path);
    tin_free(tin);
    return written;
}

static bool tile_write(const Meshing *meshing, int first, Error *error) {
    const MeshPlan *plan = &meshing->plan;
    const int last = first + plan->levels - 1;
    Bytes texture = {0};
    bool fine = !piece_has_texture(plan, last) ||
                mesh_texture_encode(meshing->pixels, plan->grid.width, piece_picture(plan, first),
                                    &texture, error);
    for (int piece = first; piece <= last && fine; piece++) {
        fine = piece_write(meshing, piece, texture, error);
    }
    free(texture.data);
    return fine;
}

static bool tiles_write(const Meshing *meshing, Error *error) {
    const MeshPlan *plan = &meshing->plan;
    bool fine = device_finish(meshing->job->device, error);
    device_step(meshing->job->device, REPORT_WRITE_STEP);
    for (int first = 0; first < plan->piece_count && fine; first += plan->levels) {
        fine = !meshing->tins[first].mesh.triangle_count || tile_write(meshing, first, error);
    }
    return fine;
}

static void meshing_free(Meshing *meshing) {
    for (int piece = 0; meshing->tins && piece < meshing->plan.piece_count; piece++) {
        tin_free(&meshing->tins[piece]);
    }
    free(meshing->tins);
    free(meshing->pixels);
    free(meshing->voids);
    free(meshing->plane);
    free(meshing->height_m);
}

bool job_write_mesh(Job *job, const Terrain *terrain, const MeshRequest *request, Error *error) {
    Meshing meshing = {.job = job};
    MeshPainting painting = {.job = job, .terrain = terrain, .request = request};
    if (!mesh_plan(job, terrain, request, &meshing.plan, error)) {
        return false;
    }
    if (!job->batch) {
        return mesh_paint(&painting, error);
    }
    bool fine = heights_fetch(&meshing, terrain, error) && pieces_triangulate(&meshing, error) &&
                pieces_tell(&meshing, error);
    painting.tins = meshing.tins;
    painting.tin_count = meshing.plan.piece_count;
    painting.plane = meshing.plane;
    painting.pixels = meshing.pixels;
    fine = fine && mesh_paint(&painting, error) && tiles_write(&meshing, error);
    meshing_free(&meshing);
    return fine;
}

bool terrain_mesh_make(Job *job, const void *request, Error *error) {
    MeshRequest mesh = *(const MeshRequest *)request;
    char *path = job_name_output(job, mesh.path, mesh.tiling, mesh.levels > 1, "mesh",
                                 mesh.format->extension, error);
    if (!path) {
        return false;
    }
    mesh.path = path;
    const Terrain terrain = stack_evaluate(job->device, &job->world->preset);
    const bool written = job_write_mesh(job, &terrain, &mesh, error);
    free(path);
    return written;
}
