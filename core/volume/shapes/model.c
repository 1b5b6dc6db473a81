/* The mesh layer: a shape model from a file. */
#include "base/digest.h"
#include "io/obj_read.h"
#include "volume/sampling.h"
#include "volume/shapes/model_words.h"
#include "volume/survey/mass.h"

#include <stdlib.h>
#include <string.h>

/* What mending and measuring need at their peak. */
enum { BYTES_A_TRIANGLE = 240 };

/* On a finer grid the cells hold a stated mass closely enough as they are. */
enum { MOST_BALANCED_SIDE = 256 };

static const float LEAST_SIZE_M = 1e-4f, MOST_REACH_M = 1e9f;

static const char *const UNIT_NAMES[] = {"m", "km", "cm", "mm", NULL};
static const double UNITS_M[] = {1, 1000, 0.01, 0.001};

typedef struct {
    Stuff stuff;
    const char *file, *hash;
    int unit;
    double scale, mass_kg;
    float center_m[3], rotation_deg[3];
} MeshKeys;

typedef struct {
    Model model;
    Piece piece;
} MeshState;

static const Param PARAMS[] = {
    STUFF_PARAMS,
    PARAM(MeshKeys, file, PARAM_TEXT, NULL, 0, 0, "", "An OBJ, or a plate table.",
          .required = true),
    PARAM(MeshKeys, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    PARAM(MeshKeys, unit, PARAM_CHOICE, "\"m\"", 0, 0, "", "Of the file's coordinates.",
          .choices = UNIT_NAMES),
    PARAM(MeshKeys, scale, PARAM_DOUBLE, "1", 1e-12, 1e12, "", "Multiplies them."),
    PARAM(MeshKeys, center_m, PARAM_TRIPLE, "[0, 0, 0]", -1e9, 1e9, "m",
          "Where the file's origin lies."),
    PARAM(MeshKeys, rotation_deg, PARAM_TRIPLE, "[0, 0, 0]", -360, 360, "deg",
          "Turns about X, then Y, then Z, through that origin. [90, 0, 0] stands a Y-up file up."),
    PARAM(MeshKeys, mass_kg, PARAM_DOUBLE, NULL, 1e-12, 1e45, "kg",
          "Of the whole model. It takes the place of the density."),
    {0}};

static bool mesh_fetch(Draft *draft, const char *path, Mesh *mesh, Error *error) {
    if (draft->model.triangle_count && strcmp(draft->input_path, path) == 0) {
        *mesh = draft->model;
        draft->model = (Mesh){0};
        return true;
    }
    Bytes bytes = {0};
    const bool is_read =
        file_map(path, OBJ_MOST_BYTES, &bytes, error) && obj_decode(path, &bytes, mesh, error);
    bytes_free(&bytes);
    return is_read;
}

static bool memory_check(const Mesh *mesh, const char *name, Error *error) {
    const size_t needed = mesh->triangle_count * BYTES_A_TRIANGLE;
    const size_t available = host_available_bytes();
    return needed <= available ||
           FAIL_INPUT(error, "%s: its %zu triangles need %zu MiB, and %zu are free; simplify it",
                      name, mesh->triangle_count, needed >> 20, available >> 20);
}

static bool piece_make(const ShapeLayer *shape, const char *name, Error *error) {
    const MeshKeys *keys = shape->params;
    MeshState *state = shape->state;
    Piece *piece = &state->piece;
    *piece = piece_of(&keys->stuff);
    piece->form = FORM_MODEL;
    piece->seed = shape->seed;
    piece->center_m = vec3_from(keys->center_m);
    piece->axes = axes_rotated(keys->rotation_deg);
    const Cuboid own = model_bounds(&state->model, &piece->axes);
    piece->bounds =
        (Cuboid){vec3_add(own.low, piece->center_m), vec3_add(own.high, piece->center_m)};
    piece->size_m = vec3_sub(own.high, own.low);
    const Vec3 reach = vec3_greatest(own.high, vec3_scale(own.low, -1));
    const float size_m = maxf(maxf(piece->size_m.x, piece->size_m.y), piece->size_m.z);
    if (!(size_m >= LEAST_SIZE_M && maxf(maxf(reach.x, reach.y), reach.z) <= MOST_REACH_M)) {
        return FAIL_INPUT(error,
                          "%s: is %g m across, but must be %g m or more and lie within %g m of its "
                          "origin; check its unit",
                          name, (double)size_m, (double)LEAST_SIZE_M, (double)MOST_REACH_M);
    }
    if (isnan(keys->mass_kg)) {
        return true;
    }
    const double density_kg_m3 = keys->mass_kg / state->model.volume_m3;
    piece->density_kg_m3 = (float)mind(density_kg_m3, MOST_DENSITY_KG_M3);
    return (density_kg_m3 <= MOST_DENSITY_KG_M3 && density_kg_m3 * MOST_DENSITY_KG_M3 >= 1) ||
           FAIL_INPUT(error,
                      "%s: %g kg in its %g m³ is %g kg/m³, which no matter has; check its unit",
                      name, keys->mass_kg, state->model.volume_m3, density_kg_m3);
}

static bool load(ShapeLayer *shape, Preset *preset, Error *error) {
    const MeshKeys *keys = shape->params;
    MeshState *state = shape->state;
    const Json *json = &preset->draft.json;
    cJSON *node = shape->layer->node;
    const cJSON *file = json_member(node, "file");
    const char *path = preset_file_path(preset, file);
    const char *name = file_input_name(path);
    Mesh mesh = {0};
    bool is_loaded =
        mesh_fetch(&preset->draft, path, &mesh, error) && memory_check(&mesh, name, error);
    char hash[DIGEST_TEXT_SIZE];
    digest_print(hash, is_loaded ? mesh_digest(&mesh) : 0);
    is_loaded = is_loaded &&
                model_make(&mesh, name, UNITS_M[keys->unit] * keys->scale, &state->model, error) &&
                piece_make(shape, name, error);
    mesh_free(&mesh);
    if (is_loaded) {
        shape->bulk_words = (size_t)state->model.word_count;
        preset_file_stamp(node, "hash", path, hash);
    } else if (*json_source(json, file)) {
        json_locate(json, file, shape->layer->path, error);
    }
    return is_loaded;
}

static void unload(ShapeLayer *shape) {
    free(((MeshState *)shape->state)->model.words);
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return piece_bounds_after(&((const MeshState *)shape->state)->piece, before);
}

/* A rounded join takes its shape from distances as great as its width. */
static float widest_join_m(const ShapeLayer *shape, const Design *design) {
    float widest_m = 0;
    for (; shape < design->shapes + design->shape_count; shape++) {
        const cJSON *width = json_member(shape->layer->node, "smooth_m");
        widest_m = maxf(widest_m, cJSON_IsNumber(width) ? (float)width->valuedouble : 0);
    }
    return widest_m;
}

/* What the grid would hold of the piece alone. 0 on a device that is not live. */
static double piece_weigh(Device *device, Voxels voxels, Piece piece, const Model *model) {
    const int mark = device_mark(device);
    Piece *on_device = DEVICE_NEW(device, Piece, 1);
    float *words = DEVICE_NEW(device, float, model->word_count);
    float *density_kg_m3 = DEVICE_NEW(device, float, voxels_count(voxels));
    device_upload(device, on_device, &piece, sizeof piece);
    device_upload(device, words, model->words, (size_t)model->word_count * sizeof *words);
    const Sculpture alone = {.pieces = on_device, .pool = words, .count = 1, .steepness = 1};
    sculpture_sample(device, &alone, voxels, voxels_bounds(voxels), density_kg_m3);
    const double mass_kg = mass_measure(device, voxels, density_kg_m3).mass_kg;
    device_release(device, mark);
    return mass_kg;
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const MeshState *state = shape->state;
    const MeshKeys *keys = shape->params;
    const Voxels voxels = sculptor->design->voxels;
    Piece piece = state->piece;
    if (!isnan(keys->mass_kg) && piece.op == OP_BUILD && voxels.side <= MOST_BALANCED_SIDE &&
        cuboid_holds(voxels_bounds(voxels), piece.bounds)) {
        const double held_kg = piece_weigh(sculptor->device, voxels, piece, &state->model);
        piece.density_kg_m3 *= held_kg > keys->mass_kg / 2 ? (float)(keys->mass_kg / held_kg) : 1;
    }
    piece.data = sculptor_reserve(sculptor, state->model.word_count);
    float *words = sculptor->pool + piece.data;
    memcpy(words, state->model.words, (size_t)state->model.word_count * sizeof *words);
    model_widen_exact(words, widest_join_m(shape, sculptor->design));
    sculptor_add(sculptor, piece);
}

const ShapeType MESH_SHAPE = {
    .type = {.name = "mesh",
             .help = "A shape model from a file, mended and closed.",
             .example =
                 "{ 'type': 'mesh', 'file': 'eros.obj', 'unit': 'km', 'density_kg_m3': 2670 }",
             .params = PARAMS,
             .params_bytes = sizeof(MeshKeys)},
    .state_bytes = sizeof(MeshState),
    .load = load,
    .unload = unload,
    .bounds = bounds,
    .add = add};
