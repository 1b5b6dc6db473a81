/* Writes a planet as a globe. Each level of detail samples it afresh, so that none is aliased. */
#include "job/planet_files.h"

#include "base/memory.h"
#include "io/srgb.h"
#include "job/mesh_plan.h"
#include "planet/globe.h"

#include <stdlib.h>

/* On the host: a sample's vertex, height, plane, pixel, area, position, normal, UV and colour, and
 * its two triangles. */
enum { SAMPLE_BYTES = 3 * 4 + 3 + 4 * sizeof(Vec3) + sizeof(Uv) + 2 * sizeof(Triangle) };

enum { CHART_HEIGHT, CHART_COLOR, FIXED_CHARTS };

typedef struct {
    Job *job;
    const Planet *planet;
    const MeshRequest *request;
    MapChart *charts; /* those that every mesh needs, and then its attributes */
    char **names;     /* one for each of their planes */
    int chart_count, plane_count;
} Globing;

/* One level of detail, on the host. */
typedef struct {
    int cells;
    size_t samples;
    uint32_t *vertices;
    float *plane;
    Mesh mesh;
    Bytes texture;
} GlobeLevel;

static void chart_add(Globing *globing, MeshMap item) {
    const MapChart chart = chart_of(item);
    const int planes = chart_plane_count(&chart);
    const char *name = choice_item_name(item);
    globing->charts[globing->chart_count++] = chart;
    for (int p = 0; p < planes; p++) {
        globing->names[globing->plane_count++] =
            planes > 1 ? text_new("%s_%s", name, PLANET_MATERIAL_NAMES[p])
                       : text_new("%s%s", name, item.mask && planet_map(name) ? "_mask" : "");
    }
}

/* With no maps named, the one attribute is the height. */
static void charts_list(Globing *globing) {
    const MeshRequest *request = globing->request;
    const MeshMap height = {.map = planet_map("height")};
    const MeshMap *items = request->maps ? request->maps : &height;
    const int count = !request->format->holds_vertex_data ? 0
                      : request->maps                     ? request->map_count
                                                          : 1;
    globing->charts = memory_new(FIXED_CHARTS + (size_t)count, sizeof(MapChart));
    globing->names = memory_new(PLANET_MATERIALS + (size_t)count, sizeof(char *));
    globing->charts[globing->chart_count++].map = height.map;
    if (!request->format->is_solid) {
        globing->charts[globing->chart_count++].map = planet_map("color");
    }
    for (const MeshMap *item = items; item < items + count; item++) {
        if (!item->map || item->map->content == RASTER_VALUES || map_is_weights(item->map)) {
            chart_add(globing, *item);
        }
    }
}

/* Allocates the planes of the first `count` charts. */
static void globe_sample(const Globing *globing, int count, int cells) {
    Device *device = globing->job->device;
    const int reach = charts_reach(globing->charts, count);
    device_step(device, SAMPLING_STEP);
    for (int c = 0; c < count; c++) {
        chart_allocate(device, &globing->charts[c], (int)globe_sample_count(cells));
    }
    charts_draw(globing->planet, globing->charts, count, layout_of_globe(device, cells, reach),
                reach);
    device_step(device, "triangulate mesh");
}

static Globe globe_fetch(const Globing *globing, int cells, float *height_m) {
    device_download(globing->job->device, height_m, globing->charts[CHART_HEIGHT].planes[0],
                    sizeof(float) * globe_sample_count(cells));
    return (Globe){cells, globing->planet->body.radius_m, height_m};
}

static Globe globe_survey(const Globing *globing, int cells, float *height_m) {
    const int mark = device_mark(globing->job->device);
    globe_sample(globing, 1, cells);
    const Globe globe = globe_fetch(globing, cells, height_m);
    device_release(globing->job->device, mark);
    return globe;
}

/* Bisects for few cells that keep within --max-error of the samples that `cells` would have. */
static bool cells_reduce(const Globing *globing, int *cells, Error *error) {
    const size_t samples = globe_sample_count(*cells);
    float *heights_m = mesh_array_new(2 * samples, sizeof(float), error);
    if (!heights_m) {
        return false;
    }
    const Globe fine = globe_survey(globing, *cells, heights_m);
    for (int too_few = 0; *cells - too_few > 1 + *cells / 32;) {
        const Globe coarse = globe_survey(globing, (too_few + *cells) / 2, heights_m + samples);
        const bool is_near = globe_error_m(&coarse, &fine) <= globing->request->max_error_m;
        *(is_near ? cells : &too_few) = coarse.cells;
    }
    free(heights_m);
    return true;
}

/* Every `stride`th float of `to` is a vertex's. Where samples share one, the first has its say. */
static void plane_gather(const Globing *globing, const GlobeLevel *ball, const float *plane,
                         float *to, size_t stride) {
    device_download(globing->job->device, ball->plane, plane, sizeof(float) * ball->samples);
    for (size_t sample = ball->samples; sample-- > 0;) {
        to[stride * ball->vertices[sample]] = ball->plane[sample] + 0;
    }
}

static bool texture_make(GlobeLevel *ball, Error *error) {
    const Window whole = {.width = ball->cells + 1, .height = CUBE_FACES * (ball->cells + 1)};
    uint8_t *pixels = mesh_array_new(ball->samples, 3, error);
    SrgbTable srgb;
    srgb_fill_table(&srgb);
    for (size_t i = 0; pixels && i < 3 * ball->samples; i++) {
        pixels[i] = srgb_encode(&srgb, ((const float *)ball->mesh.colors)[i]);
    }
    const bool made =
        pixels && mesh_texture_encode(pixels, whole.width, whole, &ball->texture, error);
    free(pixels);
    return made;
}

static bool ball_paint(const Globing *globing, GlobeLevel *ball, Error *error) {
    Mesh *mesh = &ball->mesh;
    float *colors = mesh_array_new(mesh->vertex_count, sizeof(Vec3), error);
    mesh->colors = (Vec3 *)colors;
    if (!colors) {
        return false;
    }
    for (int p = 0; p < 3; p++) {
        plane_gather(globing, ball, globing->charts[CHART_COLOR].planes[p], colors + p, 3);
    }
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        colors[i] = saturate(colors[i]);
    }
    for (int c = FIXED_CHARTS; c < globing->chart_count; c++) {
        for (int p = 0; p < chart_plane_count(&globing->charts[c]); p++) {
            float *values = mesh_add_attribute(mesh, globing->names[mesh->attribute_count], error);
            if (!values) {
                return false;
            }
            plane_gather(globing, ball, globing->charts[c].planes[p], values, 1);
        }
    }
    return !mesh->uvs || texture_make(ball, error);
}

static bool ball_save(const Globing *globing, const GlobeLevel *ball, int level, Error *error) {
    const Planet *planet = globing->planet;
    const MeshRequest *request = globing->request;
    char *path = mesh_level_path(request->path, level);
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "radius_m", planet->body.radius_m);
    cJSON_AddNumberToObject(facts, "face_cells", ball->cells);
    cJSON_AddNumberToObject(facts, "level", level);
    if (request->has_max_error && level == 0) {
        cJSON_AddNumberToObject(facts, "max_error_m", request->max_error_m);
    }
    mesh_facts_finish(facts, globing->job, planet->sea, path);
    char *name = request->levels > 1 ? text_new("planet_LOD%d", level) : text_new("planet");
    char *summary = text_new("a globe of radius %.9g m", planet->body.radius_m);
    const MeshFile file = {.path = path,
                           .format = request->format,
                           .mesh = &ball->mesh,
                           .name = name,
                           .summary = summary,
                           .facts = facts,
                           .texture = ball->texture};
    device_step(globing->job->device, REPORT_WRITE_STEP);
    const bool saved = job_save_mesh(globing->job, &file, error);
    free(summary);
    free(name);
    cJSON_Delete(facts);
    free(path);
    return saved;
}

/* A format that has no colours at its vertices gets a texture, for which the faces must part. */
static bool ball_write(const Globing *globing, int cells, int level, Error *error) {
    const MeshFormat *format = globing->request->format;
    GlobeLevel ball = {.cells = cells, .samples = globe_sample_count(cells)};
    ball.vertices = mesh_array_new(ball.samples, sizeof(uint32_t), error);
    ball.plane = mesh_array_new(ball.samples, sizeof(float), error);
    bool fine = ball.vertices && ball.plane && device_finish(globing->job->device, error);
    if (fine) {
        device_step(globing->job->device, "triangulate mesh");
        const Globe globe = globe_fetch(globing, cells, ball.plane);
        fine = globe_mesh(&globe, format->holds_texture && !format->holds_vertex_data, &ball.mesh,
                          ball.vertices, error) &&
               (format->is_solid || ball_paint(globing, &ball, error)) &&
               ball_save(globing, &ball, level, error);
    }
    mesh_free(&ball.mesh);
    free(ball.texture.data);
    free(ball.plane);
    free(ball.vertices);
    return fine;
}

static bool globe_plan(const Globing *globing, int cells, Error *error) {
    const MeshRequest *request = globing->request;
    const MeshSize size = {globe_sample_count(cells), (size_t)(2 * CUBE_FACES * cells * cells),
                           globing->plane_count};
    job_need_host_bytes(globing->job,
                        size.vertices * (SAMPLE_BYTES + sizeof(float) * (size_t)size.attributes));
    const bool fine = (request->levels <= 1 || !file_is_stream(request->path) ||
                       FAIL_INPUT(error, "takes one mesh; with --lods, name a file")) &&
                      (request->format->holds_vertex_data || !request->format->holds_texture ||
                       CUBE_FACES * (cells + 1) <= RASTER_MAX_SIDE ||
                       FAIL_INPUT(error, "its texture would be over %d high; give a smaller --size",
                                  RASTER_MAX_SIDE));
    if (fine && !request->has_max_error && request->format->check &&
        !request->format->check(size, error)) {
        mesh_plan_advise(error);
    } else if (fine) {
        return job_claim(globing->job, request->path, error);
    }
    error_locate(error, "%s", request->path);
    return false;
}

bool job_write_globe(Job *job, const Planet *planet, const MeshRequest *request, Error *error) {
    const Atlas *atlas = &job->world->atlas;
    const int mark = device_mark(job->device);
    /* As many round the equator as the map has. */
    int cells = atlas->projection == PROJECTION_CUBE ? atlas->width : (atlas->width + 3) / 4;
    Globing globing = {.job = job, .planet = planet, .request = request};
    charts_list(&globing);
    bool fine = globe_plan(&globing, cells, error) && (!job->batch || !(request->max_error_m > 0) ||
                                                       cells_reduce(&globing, &cells, error));
    for (int level = 0; level < maxi(request->levels, 1) && fine; level++) {
        globe_sample(&globing, globing.chart_count, cells);
        fine = !job->batch || ball_write(&globing, cells, level, error);
        device_release(job->device, mark);
        cells = (cells + 1) / 2;
    }
    for (int p = 0; p < globing.plane_count; p++) {
        free(globing.names[p]);
    }
    free(globing.names);
    free(globing.charts);
    return fine;
}

bool planet_mesh_make(Job *job, const void *request, Error *error) {
    MeshRequest mesh = *(const MeshRequest *)request;
    char *path = job_name_output(job, mesh.path, mesh.tiling, mesh.levels > 1, "mesh",
                                 mesh.format->extension, error);
    mesh.path = path;
    Planet planet;
    planet_begin(&planet, job->device, &job->world->preset, &job->world->body);
    const bool written = job_write_globe(job, &planet, &mesh, error);
    planet_end(&planet);
    free(path);
    return written;
}
