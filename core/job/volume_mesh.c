/* Meshes a volume at each level of detail, through its edits if the name asks for them. */
#include "job/volume_products.h"

#include "base/memory.h"
#include "job/showing.h"
#include "job/volume_files.h"
#include "job/volume_mesh_files.h"

#include <stdlib.h>
#include <string.h>

/* About --near, a cell is no wider than its distance over this. Each later level halves it. */
enum { NEAR_REACH = 3 * CHUNK_CELLS };

/* On the host, with half a vertex: in its patch, in the welded mesh, and while that is made. */
enum { TRIANGLE_BYTES = 6 + 22 + 12 + 18 + 8 };

/* Of an edge, the most that rounding may take from each end. */
static const float MOST_MARGIN = 1.0f / 8;

typedef struct {
    Job *job;
    const MeshRequest *request;
    const Volume *volume;
    cJSON *stages;   /* for the report */
    int solid_count; /* of the stages that had triangles */
} VolumeMeshing;

static CubesStyle style_of(const VolumeMeshing *meshing, int level) {
    const VolumeRequest *asked = &meshing->job->world->asked;
    const Voxels voxels = meshing->volume->voxels;
    const bool is_shaded = !meshing->request->format->is_solid;
    const int detail = asked->detail ? asked->detail : voxels.side;
    const Trellis even = trellis_over(voxels, ((detail - 1) >> level) + 1);
    return (CubesStyle){.trellis = asked->has_near
                                       ? trellis_focused(even, asked->near_m, NEAR_REACH >> level)
                                       : even,
                        .trim = {.normals = is_shaded && !asked->blocky, .colors = is_shaded},
                        .is_blocky = asked->blocky};
}

/* A closed mesh has about half as many vertices as triangles. */
static void limit_set(const MeshRequest *request, Cubes *cubes) {
    const MeshFormat *format = request->format;
    const size_t room = host_available_bytes() / TRIANGLE_BYTES + 1;
    size_t fits = 0;
    for (size_t step = (size_t)1 << 31; step > 0; step /= 2) {
        const size_t more = fits + step;
        Error unused;
        if (!format->check || strstr(request->path, CHUNK_FIELD) ||
            format->check((MeshSize){more / 2, more, 0}, &unused)) {
            fits = more;
        }
    }
    cubes->most_triangles = room < fits ? room : fits;
    cubes->limiter = room < fits ? "the memory that is free" : "this format";
}

static void stage_report(VolumeMeshing *meshing, const MeshStage *stage, bool is_first) {
    const Cubes *cubes = stage->cubes;
    int changed = cubes->emptied_count;
    for (int i = 0; i < cubes->patch_count; i++) {
        changed += cubes->patches[i].is_new;
    }
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(meshing->stages, row);
    cJSON_AddNumberToObject(row, "level", stage->level);
    cJSON_AddNumberToObject(row, "edits", stage->edit_count);
    cJSON_AddNumberToObject(row, "triangles", (double)cubes->triangle_count);
    cJSON_AddNumberToObject(row, "chunks", cubes->patch_count);
    cJSON_AddNumberToObject(row, "chunks_built", is_first ? (double)cubes->marched_count : 0);
    cJSON_AddNumberToObject(row, "chunks_rebuilt", is_first ? 0 : (double)cubes->marched_count);
    cJSON_AddNumberToObject(row, "chunks_changed", is_first ? 0 : changed);
}

static bool empty_refuse(const MeshStage *stage, Error *error) {
    const Trellis *trellis = &stage->cubes->style.trellis;
    return FAIL_INPUT(
        error,
        "%s: there is no mesh, since no cell of %.4g m has matter at its centre; build "
        "a shape within the grid, or raise --detail for a thin one",
        stage->request->path, (double)trellis->cell_m);
}

/* A whole with no triangle gets no file, since glTF has no empty mesh. */
static bool stage_finish(VolumeMeshing *meshing, const MeshStage *stage, bool is_last,
                         Error *error) {
    const Cubes *cubes = stage->cubes;
    meshing->solid_count += cubes->patch_count > 0;
    if (is_last && !meshing->solid_count) {
        return empty_refuse(stage, error);
    }
    if (is_last && stage->level == 0 && cubes->patch_count && cubes->patches[0].chunk.level > 0) {
        notice("--near is far from the surface, whose finest cells are %d times those of --detail",
               1 << cubes->patches[0].chunk.level);
    }
    if (cubes->patch_count || strstr(stage->request->path, CHUNK_FIELD)) {
        return mesh_stage_write(stage, error);
    }
    char *path = mesh_stage_path(stage);
    notice("%s: left out, since no cell has matter at its centre", path);
    free(path);
    return true;
}

static bool stage_check(const MeshStage *stage, Error *error) {
    char *path = mesh_stage_path(stage);
    const bool fine = job_check_volume_path(stage->job, path, error);
    free(path);
    return fine;
}

static bool level_write(VolumeMeshing *meshing, int level, Error *error) {
    Job *job = meshing->job;
    const Volume *volume = meshing->volume;
    const int last = volume->sculptor.count - volume->first_edit;
    const int first = strstr(meshing->request->path, EDIT_FIELD) ? 0 : last;
    Cubes cubes = {.style = style_of(meshing, level)};
    limit_set(meshing->request, &cubes);
    bool fine = true;
    for (int edits = first; edits <= last && fine; edits++) {
        const MeshStage stage = {job, meshing->request, &cubes, level, edits};
        if (!stage_check(&stage, error)) {
            fine = false;
            break;
        }
        fine = cubes_update(&cubes, &volume->sculptor, volume->first_edit + edits, error);
        if (!fine && error->kind == ERROR_INPUT) {
            text_append(error->message, sizeof error->message, "; lower --detail%s",
                        cubes.style.trellis.reach ? "" : ", or give --near X,Y,Z");
            error_locate(error, "%s", meshing->request->path);
        }
        stage_report(meshing, &stage, edits == first);
        fine = fine && (!job->batch || (device_finish(job->device, error) &&
                                        stage_finish(meshing, &stage, edits == last, error)));
    }
    cubes_free(&cubes);
    return fine;
}

static bool request_check(const VolumeMeshing *meshing, Error *error) {
    const MeshRequest *request = meshing->request;
    const Trellis trellis = style_of(meshing, 0).trellis;
    if (request->has_max_error) {
        return FAIL_INPUT(error,
                          "a volume's mesh takes --detail N, for N cells across its grid, in "
                          "place of --max-error");
    }
    if (request->levels > 1 && file_is_stream(request->path) && !meshing->job->archives) {
        return FAIL_INPUT(error, "%s: takes one mesh; with --lods, name a file", request->path);
    }
    if (trellis_margin(&trellis) > MOST_MARGIN) {
        return FAIL_INPUT(error,
                          "%s: cells of %.3g m are too fine for a mesh's floats so far from the "
                          "origin; lower --detail, or move the volume nearer",
                          request->path, (double)trellis.cell_m);
    }
    return true;
}

bool job_write_volume_mesh(Job *job, Showing *showing, const MeshRequest *request, Error *error) {
    VolumeMeshing meshing = {job, request, &showing->volume, cJSON_CreateArray(), 0};
    bool fine = request_check(&meshing, error);
    for (int level = 0; level < maxi(request->levels, 1) && fine; level++) {
        fine = level_write(&meshing, level, error);
    }
    job_report(job, "meshes", meshing.stages);
    return fine;
}

bool volume_mesh_make(Job *job, const void *request, Error *error) {
    const World *world = job->world;
    MeshRequest mesh = *(const MeshRequest *)request;
    char *path = job_name_output(job, mesh.path, (Tiling){0}, mesh.levels > 1, "mesh",
                                 mesh.format->extension, error);
    if (!path) {
        return false;
    }
    mesh.path = path;
    const Script *script = &world->script;
    const bool takes_all =
        world->asked.time_s == 0 && script->edit_count && strstr(path, EDIT_FIELD);
    Showing showing;
    showing_begin(&showing, job->device, world, takes_all ? NEEDS_ALL_EDITS : NEEDS_SHAPES);
    const double time_s =
        takes_all ? script->edits[script->edit_count - 1].time_s : world->asked.time_s;
    bool written = showing_reaches(&showing, time_s, error);
    story_seek(&showing.story, written ? time_s : 0);
    written = written && job_write_volume_mesh(job, &showing, &mesh, error);
    showing_end(&showing, job);
    free(path);
    return written;
}
