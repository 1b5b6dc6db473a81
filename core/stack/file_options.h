/* How a layer's file is to be read: as keys of the layer, and as the options that they stand for.
 */
#pragma once
#include "base/param.h"
#include "io/format.h"

typedef struct {
    cJSON *neighbors, *crop, *piped_from;
    const char *channel, *input_format, *input_nodata;
    double input_size[2], input_range_m[2];
    float cell_m;
} FileOptions;

extern const Param FILE_OPTION_PARAMS[];

/* Adds the keys for those options that are given. */
void file_options_put(cJSON *layer, const ReadOptions *options);

/* The reverse. The options point into the layer's JSON, which also has `cell_m` to its last bit. */
bool file_options_get(const FileOptions *keys, const cJSON *layer, ReadOptions *options,
                      Error *error);

/* Whether two layers read their files alike. */
bool file_options_equal(const cJSON *layer, const cJSON *other);

/* "none", or a number. */
bool nodata_parse(const char *text, ReadOptions *options);
