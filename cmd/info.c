/* tellus info. */
#include "command.h"
#include "io/mosaic.h"
#include "io/summary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static int run(Options *options, Error *error) {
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
    .flags = FLAGS_READ | FLAGS_JSON,
    .least_words = 1,
    .most_words = MAX_WORDS,
    .run = run};
