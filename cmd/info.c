/* tellus info. */
#include "base/memory.h"
#include "base/path.h"
#include "command.h"
#include "io/mosaic.h"
#include "io/summary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* NULL if there is none that can be read. */
static cJSON *recipe_of(const Raster *raster) {
    Json json = {0};
    Error error;
    cJSON *recipe = raster->recipe
                        ? json_parse(&json, "", raster->recipe, strlen(raster->recipe), &error)
                        : NULL;
    json_free(&json);
    return recipe;
}

/* What is not known is null. */
static void add_known(cJSON *root, const char *key, double value, bool known) {
    cJSON_AddItemToObject(root, key, known ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

static void print_json(const Raster *raster, RasterSummary summary, const char *hash) {
    const bool has_data = summary.nodata_cells < (int64_t)raster_cell_count(raster);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "width", raster->width);
    cJSON_AddNumberToObject(root, "height", raster->height);
    add_known(root, "min_m", summary.min, has_data);
    add_known(root, "max_m", summary.max, has_data);
    add_known(root, "mean_m", summary.mean, has_data);
    cJSON_AddNumberToObject(root, "nodata_cells", (double)summary.nodata_cells);
    add_known(root, "cell_x_m", raster->cell_x_m, raster->cell_x_m > 0);
    add_known(root, "cell_y_m", raster->cell_y_m, raster->cell_y_m > 0);
    add_known(root, "sea_m", raster->sea_m, raster->has_sea);
    cJSON_AddBoolToObject(root, "georeferenced", raster->georeference != NULL);
    cJSON *channels = cJSON_AddArrayToObject(root, "channels");
    for (int i = 0; i < raster->channel_count; i++) {
        cJSON_AddItemToArray(channels, cJSON_CreateString(raster->channels[i].name));
    }
    cJSON_AddStringToObject(root, "hash", hash);
    cJSON *recipe = recipe_of(raster);
    cJSON_AddItemToObject(root, "recipe", recipe ? recipe : cJSON_CreateNull());
    command_print_json(root);
}

static void print_text(const Raster *raster, RasterSummary summary, const char *hash) {
    printf("size      %d x %d\n", raster->width, raster->height);
    printf("range     %.7g to %.7g, mean %.7g\n", summary.min, summary.max, summary.mean);
    printf("no-data   %" PRId64 " cells\n", summary.nodata_cells);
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
    printf("hash      %s\n", hash);
    cJSON *recipe = recipe_of(raster);
    if (recipe) {
        printf("recipe    ");
        command_print_json(recipe);
    }
}

/* A mesh is described by its sidecar, and a target's sidecar is JSON itself. */
static bool is_known_by_sidecar(const char *path) {
    return strcasecmp(path_extension(path), ".json") == 0 || mesh_format_find(NULL, path);
}

static cJSON *sidecar_fetch(const char *path, Error *error) {
    char *name = text_new("%s%s", path, mesh_format_find(NULL, path) ? ".json" : "");
    Json json = {0};
    Bytes bytes;
    cJSON *root = file_read(name, JSON_MAX_BYTES, &bytes, error)
                      ? json_parse(&json, name, bytes.data, bytes.size, error)
                      : NULL;
    if (root && !json_member(root, "recipe")) {
        error_set(error, ERROR_INPUT, "%s: is no sidecar that Tellus wrote", name);
        cJSON_Delete(root);
        root = NULL;
    }
    json_free(&json);
    free(bytes.data);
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
    Raster raster;
    const bool read = raster_read(path, &options->world.read, &raster, error);
    *recipe = recipe_of(&raster);
    raster_free(&raster);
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

static int run(Options *options, Error *error) {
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
    Raster raster = {0};
    ReadOptions read = options->world.read;
    read.as_heights = true;
    if (!raster_read_mosaic(options->words, options->word_count, &read, &raster, error)) {
        return (int)error->kind;
    }
    char hash[HASH_TEXT_SIZE];
    raster_hash(&raster, hash);
    (options->json ? print_json : print_text)(&raster, raster_summarise(&raster), hash);
    raster_free(&raster);
    return 0;
}

const Command INFO_COMMAND = {
    .name = "info",
    .usage = "FILE...",
    .help = "Show a file's size, range, scale and hash, and the recipe that made it.",
    .flags = FLAGS_READ | FLAGS_JSON | FLAGS_INFO,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
