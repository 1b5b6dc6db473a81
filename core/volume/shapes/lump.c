/* The grid layer: densities from a NRRD. */
#include "base/digest.h"
#include "stack/file_facts.h"
#include "volume/sculptor.h"
#include "volume/shapes/lump_words.h"

#include <stdlib.h>
#include <string.h>

/* The cosine between two axes that still counts as a right angle. */
static const double MOST_SHEAR = 1e-3;
static const double LEAST_STEP_M = 1e-6, MOST_REACH_M = 2e9;

typedef struct {
    const char *file, *hash;
    double scale;
    float center_m[3];
    float density_scale, threshold_kg_m3;
    Substance material;
    float color[3];
} GridKeys;

typedef struct {
    Lump *lump;
    Piece piece;
} GridState;

static const Param PARAMS[] = {
    PARAM(GridKeys, file, PARAM_TEXT, NULL, 0, 0, "", "A NRRD of densities.", .required = true),
    PARAM(GridKeys, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the file had; another earns a warning."),
    PARAM(GridKeys, scale, PARAM_DOUBLE, "1", 1e-12, 1e12, "", "Multiplies the file's lengths."),
    PARAM(GridKeys, center_m, PARAM_TRIPLE, "[0, 0, 0]", -1e9, 1e9, "m",
          "Where the origin of the file's space lies."),
    PARAM(GridKeys, density_scale, PARAM_FLOAT, NULL, 1e-20, 1e20, "kg/m³",
          "What a sample of 1 stands for. Without it 1, or 1000 if the file says g/cm³."),
    PARAM(GridKeys, threshold_kg_m3, PARAM_FLOAT, NULL, 1e-20, 1e20, "kg/m³",
          "The density at the surface. Without it, half of the matter's median."),
    PARAM(GridKeys, material, PARAM_CHOICE, "\"rock\"", 0, 0, "", "Its look.",
          .choices = SUBSTANCE_NAMES),
    PARAM(GridKeys, color, PARAM_COLOR, NULL, 0, 0, "", "In place of the material's own."),
    {0}};

static bool grid_fetch(Draft *draft, const char *path, Nrrd *nrrd, Error *error) {
    if (!draft->grid.samples || strcmp(draft->input_path, path) != 0) {
        return nrrd_read(path, nrrd, error);
    }
    *nrrd = draft->grid;
    draft->grid = (Nrrd){0};
    return true;
}

/* Gives the piece its frame and its bounds, and `size_m` the steps. */
static bool piece_place(Piece *piece, const GridKeys *keys, const Nrrd *nrrd, CellBlock block,
                        Error *error) {
    Vec3d first_m = nrrd->origin_m;
    Vec3d last_m = nrrd->origin_m;
    Vec3d half_m = {0};
    Vec3 axes[3];
    float steps_m[3];
    for (int k = 0; k < 3; k++) {
        const Vec3d step = nrrd->steps_m[k];
        const double step_m = vec3d_length(step) * keys->scale;
        if (fabs(vec3d_dot(vec3d_unit(step), vec3d_unit(nrrd->steps_m[(k + 1) % 3]))) >
            MOST_SHEAR) {
            return FAIL_INPUT(error,
                              "its axes are not at right angles; resample it on ones that are");
        }
        first_m = vec3d_step(first_m, step, block.first[k] - 1);
        last_m = vec3d_step(last_m, step, block.last[k] + 1);
        half_m = vec3d_step(half_m, vec3d(fabs(step.x), fabs(step.y), fabs(step.z)),
                            keys->scale * (block.last[k] - block.first[k] + 2) / 2);
        if (step_m < LEAST_STEP_M ||
            vec3d_length(half_m) + keys->scale * vec3d_length(first_m) > 2 * MOST_REACH_M) {
            return FAIL_INPUT(
                error,
                "its cells are %g m, but must be %g m or more and lie within %g m of the "
                "origin; the layer's scale changes that",
                step_m, LEAST_STEP_M, MOST_REACH_M);
        }
        axes[k] = vec3d_narrowed(vec3d_unit(step));
        steps_m[k] = (float)step_m;
    }
    const Vec3d origin_m = vec3_widened(vec3_from(keys->center_m));
    const Vec3d middle_m = vec3d_step(origin_m, vec3d_add(first_m, last_m), keys->scale / 2);
    piece->center_m = vec3d_narrowed(vec3d_step(origin_m, first_m, keys->scale));
    piece->axes = (Axes){axes[0], axes[1], axes[2]};
    piece->size_m = vec3_from(steps_m);
    piece->bounds = cuboid_around(vec3d_narrowed(middle_m), vec3d_narrowed(half_m));
    return true;
}

static float unit_kg_m3(const char *unit) {
    return unit && strncasecmp(unit, "g/c", 3) == 0 ? 1000 : 1;
}

static bool samples_check(const Nrrd *nrrd, const char *name, float factor, float threshold_kg_m3,
                          Error *error) {
    size_t void_count = 0;
    float most = 0;
    for (size_t i = 0; i < nrrd_cell_count(nrrd); i++) {
        void_count += nrrd->samples[i] >= 0 ? 0 : 1;
        most = maxf(nrrd->samples[i], most);
    }
    const double most_kg_m3 = (double)most * (double)factor;
    if (most_kg_m3 * MOST_DENSITY_KG_M3 < 1) {
        return FAIL_INPUT(error, "holds no matter, since its greatest density is %g", most_kg_m3);
    }
    if (most_kg_m3 > MOST_DENSITY_KG_M3) {
        return FAIL_INPUT(error, "holds %g kg/m³, and the limit is %g", most_kg_m3,
                          MOST_DENSITY_KG_M3);
    }
    if (most_kg_m3 <= (double)threshold_kg_m3) {
        notice("%s: holds %g kg/m³ at most, so it has mass but no surface; lower threshold_kg_m3",
               name, most_kg_m3);
    }
    if (void_count) {
        notice("%s: %zu of its cells are negative or no-data, and count as empty", name,
               void_count);
    }
    return true;
}

static bool state_make(ShapeLayer *shape, const Nrrd *nrrd, const char *name, Error *error) {
    const GridKeys *keys = shape->params;
    GridState *state = shape->state;
    const float factor = given_or(keys->density_scale, unit_kg_m3(nrrd->unit));
    if (!nrrd_check_density(nrrd, error) ||
        !samples_check(nrrd, name, factor, keys->threshold_kg_m3, error)) {
        return false;
    }
    const CellBlock block = nrrd_matter_block(nrrd);
    const size_t words = lump_word_count(block);
    const size_t most = host_available_bytes() / (3 * 2 * sizeof(float));
    if (words / 2 > LUMP_MOST_CELLS || words / 2 > most) {
        return FAIL_INPUT(error, "its matter spans %zu cells, and there is room for %zu", words / 2,
                          most < LUMP_MOST_CELLS ? most : LUMP_MOST_CELLS);
    }
    Stuff stuff = {.material = keys->material};
    memcpy(stuff.color, keys->color, sizeof stuff.color);
    Piece *piece = &state->piece;
    *piece = piece_of(&stuff);
    if (!piece_place(piece, keys, nrrd, block, error)) {
        return false;
    }
    state->lump = lump_new(nrrd, block, piece->size_m, factor, keys->threshold_kg_m3);
    shape->bulk_words = words;
    piece->form = FORM_LUMP;
    piece->seed = shape->seed;
    piece->density_kg_m3 = 2 * state->lump->threshold_kg_m3;
    piece->size_m = vec3_sub(piece->bounds.high, piece->bounds.low);
    return true;
}

static uint64_t header_digest(const Nrrd *nrrd) {
    const Vec3d place_m[] = {nrrd->origin_m, nrrd->steps_m[0], nrrd->steps_m[1], nrrd->steps_m[2]};
    return digest_text(digest_bytes(0, place_m, sizeof place_m), nrrd->unit ? nrrd->unit : "");
}

static bool load(ShapeLayer *shape, Preset *preset, Error *error) {
    const Json *json = &preset->draft.json;
    const cJSON *file = json_member(shape->layer->node, "file");
    const char *path = preset_file_path(preset, file);
    Nrrd nrrd = {0};
    const bool is_read = grid_fetch(&preset->draft, path, &nrrd, error);
    const bool is_loaded = is_read && state_make(shape, &nrrd, file_input_name(path), error);
    if (is_loaded) {
        char hash[HASH_TEXT_SIZE];
        nrrd_hash(&nrrd, hash);
        preset_file_stamp(shape->layer->node, "hash", path, hash);
        file_facts_note(preset, file, header_digest(&nrrd));
    } else if (is_read) {
        error_locate(error, "%s", file_input_name(path));
    }
    if (!is_loaded && *json_source(json, file)) {
        json_locate(json, file, shape->layer->path, error);
    }
    nrrd_free(&nrrd);
    return is_loaded;
}

static void unload(ShapeLayer *shape) {
    free(((GridState *)shape->state)->lump);
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_join(before, ((const GridState *)shape->state)->piece.bounds);
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const GridState *state = shape->state;
    Piece piece = state->piece;
    piece.data = sculptor_reserve(sculptor, (int)shape->bulk_words);
    memcpy(sculptor->pool + piece.data, state->lump, shape->bulk_words * sizeof(float));
    sculptor->steepness = maxf(sculptor->steepness, LUMP_STEEPNESS);
    sculptor_add(sculptor, piece);
}

const ShapeType GRID_SHAPE = {.type = {.name = "grid",
                                       .help = "Densities from a file, cell by cell.",
                                       .example = "{ 'type': 'grid', 'file': 'density.nrrd' }",
                                       .params = PARAMS,
                                       .params_bytes = sizeof(GridKeys)},
                              .state_bytes = sizeof(GridState),
                              .load = load,
                              .unload = unload,
                              .bounds = bounds,
                              .add = add};
