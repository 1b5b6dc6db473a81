/* What tellus info says of a raster or a grid, as text or as JSON. */
#include "base/encoding.h"
#include "command.h"
#include "io/summary.h"
#include "sampled.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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

static void print_range(RasterSummary summary) {
    printf("range     %.7g to %.7g, mean %.7g\n", summary.min, summary.max, summary.mean);
    printf("no-data   %" PRId64 " cells\n", summary.nodata_cells);
}

static cJSON *raster_describe(const Raster *raster, RasterSummary summary) {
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
    return root;
}

static void raster_print(const Raster *raster, RasterSummary summary) {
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
}

static cJSON *triple_new(Vec3d v) {
    return cJSON_CreateDoubleArray((const double[]){v.x, v.y, v.z}, 3);
}

static cJSON *grid_describe(const Nrrd *grid, RasterSummary summary) {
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
    return root;
}

static void grid_print(const Nrrd *grid, RasterSummary summary) {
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

/* Takes `root` and `recipe`, which may be NULL, over. */
static void json_finish(cJSON *root, const char *hash, cJSON *recipe) {
    cJSON_AddStringToObject(root, "hash", hash);
    cJSON_AddItemToObject(root, "recipe", recipe ? recipe : cJSON_CreateNull());
    command_print_json(root);
}

static void text_finish(const char *hash, cJSON *recipe) {
    printf("hash      %s\n", hash);
    if (recipe) {
        printf("recipe    ");
        command_print_json(recipe);
    }
}

void sampled_print(Sampled *file, bool as_json) {
    char hash[HASH_TEXT_SIZE];
    names_make_safe(file, as_json);
    const bool is_grid = file->grid.samples;
    const Raster flat = sampled_flat(file);
    if (is_grid) {
        nrrd_hash(&file->grid, hash);
        lengths_take(&file->grid);
    } else {
        raster_hash(&flat, hash);
    }
    const RasterSummary summary = raster_summarise(&flat);
    if (as_json) {
        json_finish(is_grid ? grid_describe(&file->grid, summary) : raster_describe(&flat, summary),
                    hash, sampled_recipe(file));
        return;
    }
    if (is_grid) {
        grid_print(&file->grid, summary);
    } else {
        raster_print(&flat, summary);
    }
    text_finish(hash, sampled_recipe(file));
}
