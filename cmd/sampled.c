/* Reads the bytes once, since they may come from a pipe, and then sees what they are. */
#include "sampled.h"

#include <string.h>

static bool grid_decode(const char *path, const Bytes *bytes, const ReadOptions *options,
                        Nrrd *grid, Error *error) {
    if (options->format || options->channel || options->crop.width || options->width ||
        options->nodata_rule != NODATA_GUESSED || options->range_m.given || options->cell_m > 0) {
        return FAIL_INPUT(error,
                          "%s: is a NRRD, which takes none of --crop, --channel, --cell-m and the "
                          "--input flags",
                          file_input_name(path));
    }
    return nrrd_decode(path, bytes, grid, error);
}

bool sampled_read(const char *path, const ReadOptions *options, Sampled *file, Error *error) {
    *file = (Sampled){0};
    Bytes bytes;
    const bool read = file_map(path, RASTER_MAX_FILE_BYTES, &bytes, error) &&
                      (nrrd_recognises(path, &bytes)
                           ? grid_decode(path, &bytes, options, &file->grid, error)
                           : raster_decode(path, &bytes, options, &file->raster, error));
    bytes_free(&bytes);
    return read;
}

void sampled_free(Sampled *file) {
    raster_free(&file->raster);
    nrrd_free(&file->grid);
}

Raster sampled_flat(const Sampled *file) {
    return file->grid.samples ? nrrd_slices(&file->grid, 0, file->grid.size[2]) : file->raster;
}

cJSON *sampled_recipe(const Sampled *file) {
    const char *text = file->grid.samples ? file->grid.recipe : file->raster.recipe;
    Json json = {0};
    Error error;
    cJSON *recipe = text ? json_parse(&json, "", text, strlen(text), &error) : NULL;
    json_free(&json);
    return recipe;
}
