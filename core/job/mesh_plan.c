/* The errors, windows, names and sizes of a mesh's pieces. */
#include "job/mesh_plan.h"

#include "base/memory.h"
#include "base/path.h"
#include "job/mesh_maps.h"

#include <float.h>
#include <stdlib.h>

/* The default error is a share of the relief, so that gentle land keeps its forms. It is at most
 * half a pixel when the terrain lies across 2,000, and never so small as to trace a plain's noise.
 */
static const double RELIEF_SHARE = 1.0 / 200;
static const double MOST_SPAN_SHARE = 1.0 / 4000;
static const double LEAST_SPAN_SHARE = 1.0 / 40000;

/* On eroded ground this leaves each level about a quarter of the triangles before it. */
static const double ERROR_GROWTH = 3;

/* On the host: heights, voids, a map on its way, and the colours as pixels and as a PNG. */
enum { SAMPLE_BYTES = 2 * sizeof(float) + sizeof(bool) + 3 + 3 };

double mesh_plan_span_m(const MeshPlan *plan) {
    const Grid grid = plan->grid;
    return fmax((grid.width - 1) * (double)grid.cell_x_m,
                (grid.height - 1) * (double)grid.cell_y_m);
}

void mesh_plan_set_relief(MeshPlan *plan, double relief_m) {
    const MeshRequest *request = plan->request;
    const double span_m = mesh_plan_span_m(plan);
    plan->default_error_m =
        fmin(fmax(RELIEF_SHARE * relief_m, LEAST_SPAN_SHARE * span_m), MOST_SPAN_SHARE * span_m);
    plan->max_error_m = request->has_max_error ? request->max_error_m + 0 : plan->default_error_m;
}

/* No multiple of 0 is any coarser, so the level after it has the default. */
static double level_error_m(const MeshPlan *plan, int level) {
    double error_m = plan->max_error_m;
    for (int i = 0; i < level; i++) {
        error_m = error_m > 0 ? fmin(ERROR_GROWTH * error_m, DBL_MAX) : plan->default_error_m;
    }
    return error_m;
}

Window piece_picture(const MeshPlan *plan, int piece) {
    return tiling_window(plan->request->tiling, plan->grid.width, plan->grid.height,
                         piece / plan->levels);
}

/* Every level has the first one's seams, so that any two close. Tiles that abut would leave a cell
 * open between them, so each reaches one sample further east and south. */
TinRequest piece_request(const MeshPlan *plan, int piece) {
    Window window = piece_picture(plan, piece);
    if (plan->request->tiling.abut) {
        window.width = mini(window.width + 1, plan->grid.width - window.x);
        window.height = mini(window.height + 1, plan->grid.height - window.y);
    }
    return (TinRequest){.window = window,
                        .max_error_m = level_error_m(plan, piece % plan->levels),
                        .seam_error_m = plan->max_error_m};
}

char *mesh_level_path(const char *first, int level) {
    const char *extension = path_extension(first);
    return level == 0 ? text_new("%s", first)
                      : text_new("%.*s_LOD%d%s", (int)(extension - first), first, level, extension);
}

char *piece_path(const MeshPlan *plan, int piece) {
    char *first = tiling_name(plan->request->tiling, plan->request->path, piece / plan->levels);
    char *path = mesh_level_path(first, piece % plan->levels);
    free(first);
    return path;
}

/* A triangle is held twice while blocks are joined, and has half a vertex. */
static size_t triangle_bytes(const MeshPlan *plan) {
    const size_t shading = plan->request->format->is_solid ? 0 : 2 * sizeof(Vec3) + sizeof(Uv);
    const size_t vertex =
        sizeof(uint32_t) + sizeof(Vec3) + shading + sizeof(float) * (size_t)plan->attribute_count;
    return 2 * sizeof(Triangle) + vertex / 2;
}

size_t mesh_plan_most_triangles(const MeshPlan *plan) {
    const size_t free_bytes = host_available_bytes();
    const size_t grid_bytes = SAMPLE_BYTES * (size_t)grid_cells(plan->grid);
    return free_bytes > grid_bytes ? (free_bytes - grid_bytes) / triangle_bytes(plan) : 0;
}

void mesh_plan_advise(Error *error) {
    text_append(error->message, sizeof error->message,
                "; allow a larger --max-error, or give a smaller --size");
}

static bool shape_check(const MeshPlan *plan, Error *error) {
    const Grid grid = plan->grid;
    if (grid.width < 2 || grid.height < 2) {
        return FAIL_INPUT(error, "%dx%d samples span no area; a mesh needs at least 2 each way",
                          grid.width, grid.height);
    }
    if (!tiling_check(plan->request->tiling, grid.width, grid.height, error)) {
        return false;
    }
    const Window last = piece_request(plan, plan->piece_count - 1).window;
    return (last.width >= 2 && last.height >= 2) ||
           FAIL_INPUT(error, "tiles of %dx%d samples span no area; use fewer", last.width,
                      last.height);
}

static bool name_check(const MeshPlan *plan, Error *error) {
    return plan->piece_count == 1 || !file_is_stream(plan->request->path) ||
           FAIL_INPUT(error, "takes one mesh; with --lods or --tiles, name a file");
}

/* Only a mesh through every sample has a size that is known beforehand. */
static size_t sure_triangles(const MeshPlan *plan, Window window) {
    return plan->max_error_m == 0 && !plan->has_holes
               ? 2 * (size_t)(window.width - 1) * (size_t)(window.height - 1)
               : 0;
}

static bool size_check(const MeshPlan *plan, Error *error) {
    const MeshFormat *format = plan->request->format;
    const Window window = piece_request(plan, 0).window;
    const MeshSize size = {.vertices = (size_t)window.width * (size_t)window.height,
                           .triangles = sure_triangles(plan, window),
                           .attributes = plan->attribute_count};
    if (size.triangles && format->check && !format->check(size, error)) {
        mesh_plan_advise(error);
        return false;
    }
    return true;
}

static bool paths_check(const Job *job, const MeshPlan *plan, Error *error) {
    bool fine = true;
    for (int piece = 0; piece < plan->piece_count && fine; piece++) {
        char *path = piece_path(plan, piece);
        fine = job_claim(job, path, error);
        free(path);
    }
    return fine;
}

bool mesh_plan(Job *job, const Terrain *terrain, const MeshRequest *request, MeshPlan *plan,
               Error *error) {
    *plan = (MeshPlan){.request = request,
                       .grid = terrain->grid,
                       .levels = maxi(request->levels, 1),
                       .attribute_count = mesh_attribute_count(job->world, terrain, request),
                       .has_holes = terrain->valid && !request->format->is_solid};
    plan->piece_count = tiling_count(request->tiling) * plan->levels;
    mesh_plan_set_relief(plan, 0);
    if (!shape_check(plan, error) || !name_check(plan, error) || !size_check(plan, error)) {
        error_locate(error, "%s", request->path);
        return false;
    }
    const Window whole = {.width = plan->grid.width, .height = plan->grid.height};
    const size_t bytes = SAMPLE_BYTES * (size_t)grid_cells(plan->grid) +
                         triangle_bytes(plan) * sure_triangles(plan, whole);
    job_need_host_bytes(job, bytes);
    return job->batch || job->archives || paths_check(job, plan, error);
}
