/* tellus info. */
#include "base/encoding.h"
#include "base/json_file.h"
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "io/mosaic.h"
#include "io/summary.h"
#include "sampled.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* NULL if there is none that can be read. */
static cJSON *recipe_of(const char *text) {
    Json json = {0};
    Error error;
    cJSON *recipe = text ? json_parse(&json, "", text, strlen(text), &error) : NULL;
    json_free(&json);
    return recipe;
}

/* What is not known is null. */
static void add_known(cJSON *root, const char *key, double value, bool known) {
    cJSON_AddItemToObject(root, key, known ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

static void add_range(cJSON *root, RasterSummary summary, size_t cells) {
    const bool has_data = summary.nodata_cells < (int64_t)cells;
    add_known(root, "min_m", summary.min, has_data);
    add_known(root, "max_m", summary.max, has_data);
    add_known(root, "mean_m", summary.mean, has_data);
    cJSON_AddNumberToObject(root, "nodata_cells", (double)summary.nodata_cells);
}

/* Takes `root` over. */
static void finish_json(cJSON *root, const char *hash, const char *recipe_text) {
    cJSON_AddStringToObject(root, "hash", hash);
    cJSON *recipe = recipe_of(recipe_text);
    cJSON_AddItemToObject(root, "recipe", recipe ? recipe : cJSON_CreateNull());
    command_print_json(root);
}

static void print_range(RasterSummary summary) {
    printf("range     %.7g to %.7g, mean %.7g\n", summary.min, summary.max, summary.mean);
    printf("no-data   %" PRId64 " cells\n", summary.nodata_cells);
}

static void finish_text(const char *hash, const char *recipe_text) {
    printf("hash      %s\n", hash);
    cJSON *recipe = recipe_of(recipe_text);
    if (recipe) {
        printf("recipe    ");
        command_print_json(recipe);
    }
}

static void print_json(const Raster *raster, RasterSummary summary, const char *hash) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "width", raster->width);
    cJSON_AddNumberToObject(root, "height", raster->height);
    add_range(root, summary, raster_cell_count(raster));
    add_known(root, "cell_x_m", raster->cell_x_m, raster->cell_x_m > 0);
    add_known(root, "cell_y_m", raster->cell_y_m, raster->cell_y_m > 0);
    add_known(root, "sea_m", raster->sea_m, raster->has_sea);
    cJSON_AddBoolToObject(root, "georeferenced", raster->georeference != NULL);
    cJSON *channels = cJSON_AddArrayToObject(root, "channels");
    for (int i = 0; i < raster->channel_count; i++) {
        cJSON_AddItemToArray(channels, cJSON_CreateString(raster->channels[i].name));
    }
    finish_json(root, hash, raster->recipe);
}

static void print_text(const Raster *raster, RasterSummary summary, const char *hash) {
    printf("size      %d x %d\n", raster->width, raster->height);
    print_range(summary);
    if (raster->cell_x_m > 0) {
        printf("cell      %.7g x %.7g m%s\n", raster->cell_x_m, raster->cell_y_m,
               raster->georeference ? ", georeferenced" : "");
        printf("extent    %.7g x %.7g m\n", raster->cell_x_m * raster->width,
               raster->cell_y_m * raster->height);
    }
    if (raster->has_sea) {
        printf("sea       %.7g m\n", raster->sea_m);
    }
    for (int i = 0; i < raster->channel_count; i++) {
        printf("%s%s%s", i ? " " : "channels  ", raster->channels[i].name,
               i + 1 < raster->channel_count ? "" : "\n");
    }
    finish_text(hash, raster->recipe);
}

static cJSON *triple_new(Vec3d v) {
    return cJSON_CreateDoubleArray((const double[]){v.x, v.y, v.z}, 3);
}

static void grid_print_json(const Nrrd *grid, RasterSummary summary, const char *hash) {
    static const char *const SIZES[] = {"width", "height", "depth"};
    static const char *const CELLS[] = {"cell_x_m", "cell_y_m", "cell_z_m"};
    cJSON *root = cJSON_CreateObject();
    for (int axis = 0; axis < 3; axis++) {
        cJSON_AddNumberToObject(root, SIZES[axis], grid->size[axis]);
    }
    cJSON_AddNumberToObject(root, "components", grid->parts);
    add_range(root, summary, nrrd_cell_count(grid));
    cJSON *steps = cJSON_CreateArray();
    for (int axis = 0; axis < 3; axis++) {
        add_known(root, CELLS[axis], vec3d_length(grid->steps_m[axis]), grid->states_steps);
        cJSON_AddItemToArray(steps, triple_new(grid->steps_m[axis]));
    }
    cJSON_AddItemToObject(root, "origin_m", triple_new(grid->origin_m));
    cJSON_AddItemToObject(root, "steps_m", steps);
    json_put(root, "content",
             grid->content ? cJSON_CreateString(grid->content) : cJSON_CreateNull());
    json_put(root, "unit", grid->unit ? cJSON_CreateString(grid->unit) : cJSON_CreateNull());
    finish_json(root, hash, grid->recipe);
}

static void grid_print_text(const Nrrd *grid, RasterSummary summary, const char *hash) {
    const int *size = grid->size;
    printf("size      %d x %d x %d\n", size[0], size[1], size[2]);
    if (grid->content) {
        printf("content   %s%s%s\n", grid->content, grid->unit ? ", in " : "",
               grid->unit ? grid->unit : "");
    }
    if (grid->parts > 1) {
        printf("vectors   of %d components; the range is of their lengths\n", grid->parts);
    }
    print_range(summary);
    if (grid->states_steps) {
        const char *unit = grid->states_length_unit ? " m" : ", in no stated unit";
        const Vec3d cell = vec3d(vec3d_length(grid->steps_m[0]), vec3d_length(grid->steps_m[1]),
                                 vec3d_length(grid->steps_m[2]));
        const Vec3d origin = grid->origin_m;
        printf("cell      %.7g x %.7g x %.7g%s\n", cell.x, cell.y, cell.z, unit);
        printf("extent    %.7g x %.7g x %.7g%s\n", cell.x * size[0], cell.y * size[1],
               cell.z * size[2], unit);
        printf("origin    %.7g, %.7g, %.7g%s\n", origin.x, origin.y, origin.z, unit);
    }
    finish_text(hash, grid->recipe);
}

/* Puts each vector's length in place of its first part. */
static void lengths_take(Nrrd *grid) {
    const size_t cells = nrrd_cell_count(grid);
    for (size_t cell = 0; cell < cells && grid->parts > 1; cell++) {
        double sum = 0;
        for (size_t part = 0; part < (size_t)grid->parts; part++) {
            const double value = (double)grid->samples[part * cells + cell];
            sum += value * value;
        }
        grid->samples[cell] = (float)sqrt(sum);
    }
}

/* These are the file's own words. JSON has escapes for controls, and a terminal obeys them. */
static void names_make_safe(Sampled *file, bool as_json) {
    void (*const make_safe)(char *text) = as_json ? text_mend : text_disarm;
    for (int i = 0; i < file->raster.channel_count; i++) {
        make_safe(file->raster.channels[i].name);
    }
    if (file->grid.content) {
        make_safe(file->grid.content);
    }
    if (file->grid.unit) {
        make_safe(file->grid.unit);
    }
}

static void sampled_print(Sampled *file, bool as_json) {
    char hash[HASH_TEXT_SIZE];
    names_make_safe(file, as_json);
    const Raster flat = sampled_flat(file);
    if (file->grid.samples) {
        nrrd_hash(&file->grid, hash);
        lengths_take(&file->grid);
        (as_json ? grid_print_json : grid_print_text)(&file->grid, raster_summarise(&flat), hash);
    } else {
        raster_hash(&flat, hash);
        (as_json ? print_json : print_text)(&flat, raster_summarise(&flat), hash);
    }
}

/* A mesh is described by its sidecar, and a target's sidecar is JSON itself. */
static bool is_known_by_sidecar(const char *path) {
    return strcasecmp(path_extension(path), ".json") == 0 || mesh_format_find(NULL, path);
}

static cJSON *sidecar_fetch(const char *path, Error *error) {
    char *name = text_new("%s%s", path, mesh_format_find(NULL, path) ? ".json" : "");
    Json json = {0};
    cJSON *root = json_file_read(&json, name, error);
    if (root && !json_member(root, "recipe")) {
        error_set(error, ERROR_INPUT, "%s: is no sidecar that Tellus wrote", name);
        cJSON_Delete(root);
        root = NULL;
    }
    json_free(&json);
    free(name);
    return root;
}

static bool recipe_fetch(const Options *options, cJSON **recipe, Error *error) {
    const char *path = options->words[0];
    if (is_known_by_sidecar(path)) {
        cJSON *root = sidecar_fetch(path, error);
        *recipe = cJSON_DetachItemFromObjectCaseSensitive(root, "recipe");
        cJSON_Delete(root);
        return *recipe != NULL;
    }
    Sampled file;
    const bool read = sampled_read(path, &options->world.read, &file, error);
    *recipe = recipe_of(file.grid.samples ? file.grid.recipe : file.raster.recipe);
    sampled_free(&file);
    return read;
}

static bool recipe_print(const Options *options, Error *error) {
    const char *path = options->words[0];
    cJSON *recipe = NULL;
    if (options->word_count > 1) {
        return FAIL_INPUT(error, "--recipe is for one file");
    }
    if (!recipe_fetch(options, &recipe, error)) {
        return false;
    }
    if (!cJSON_IsObject(recipe)) {
        cJSON_Delete(recipe);
        return FAIL_INPUT(error,
                          "%s: holds no recipe; Tellus did not write it, or its sidecar is gone",
                          file_input_name(path));
    }
    if (json_member(cJSON_GetArrayItem(json_member(recipe, "layers"), 0), "piped_from")) {
        notice("this preset reads heights from standard input; its \"piped_from\" made them");
    }
    recipe_move(recipe, path, "-");
    command_print_json(recipe);
    return true;
}

static bool mosaic_read(const Options *options, const ReadOptions *read, Raster *raster,
                        Error *error) {
    for (int i = 0; i < options->word_count; i++) {
        if (nrrd_recognises(options->words[i], NULL)) {
            return FAIL_INPUT(error, "%s: a NRRD is no tile of a mosaic; give one at a time",
                              options->words[i]);
        }
    }
    return raster_read_mosaic(options->words, options->word_count, read, raster, error);
}

static bool is_kind_name(const char *name) {
    bool is_one = false;
    for (KindId id = 0; id < KIND_COUNT; id++) {
        is_one |= strcasecmp(name, KINDS[id]->name) == 0;
    }
    return is_one;
}

/* A preset has a kind, layers or bodies, or extends another. A sidecar may name layers too. */
static bool is_meant_as_preset(const cJSON *root) {
    const char *kind = cJSON_GetStringValue(cJSON_GetObjectItem(root, "kind"));
    return cJSON_IsObject(root) && !json_member(root, "recipe") &&
           (cJSON_HasObjectItem(root, "layers") || cJSON_HasObjectItem(root, "bodies") ||
            cJSON_HasObjectItem(root, "extends") || (kind && is_kind_name(kind)));
}

static bool other_json_tell(const char *path, bool *is_other, Error *error) {
    Json json = {0};
    cJSON *root = json_file_read(&json, path, error);
    const bool is_read = root;
    *is_other = !is_meant_as_preset(root);
    cJSON_Delete(root);
    json_free(&json);
    return is_read;
}

static bool kind_print(const Options *options, Error *error) {
    const char *path = options->words[0];
    if (options->word_count > 1 || options->recipe || options->json) {
        return FAIL_INPUT(error, "--kind is for one file, and takes neither --recipe nor --json");
    }
    bool is_other = false;
    Draft draft = {0};
    const bool is_known = (strcasecmp(path_extension(path), ".json") != 0 ||
                           other_json_tell(path, &is_other, error)) &&
                          (is_other || draft_load(&draft, &path, 1, &options->world.read, error));
    if (is_known) {
        puts(is_other ? "none" : kind_of(draft.root)->name);
    }
    draft_free(&draft);
    return is_known;
}

static int run(Options *options, Error *error) {
    if (options->kind) {
        return kind_print(options, error) ? 0 : (int)error->kind;
    }
    if (options->recipe) {
        return recipe_print(options, error) ? 0 : (int)error->kind;
    }
    if (options->word_count == 1 && is_known_by_sidecar(options->words[0])) {
        cJSON *root = sidecar_fetch(options->words[0], error);
        if (root) {
            command_print_json(root);
        }
        return (int)error->kind;
    }
    Sampled file = {0};
    ReadOptions read = options->world.read;
    read.as_heights = true;
    const bool is_read = options->word_count == 1
                             ? sampled_read(options->words[0], &read, &file, error)
                             : mosaic_read(options, &read, &file.raster, error);
    if (is_read) {
        sampled_print(&file, options->json);
    }
    sampled_free(&file);
    return is_read ? 0 : (int)error->kind;
}

const Command INFO_COMMAND = {
    .name = "info",
    .usage = "FILE...",
    .help = "Show a file's size, range, scale and hash, and the recipe that made it.",
    .flags = FLAGS_READ | FLAGS_JSON | FLAGS_INFO,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
