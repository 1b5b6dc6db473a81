/* Takes read options into a preset and out of it, so that a recipe reads its files as they were. */
#include "stack/file_options.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

const Param FILE_OPTION_PARAMS[] = {
    PARAM(FileOptions, neighbors, PARAM_LIST, NULL, 0, 0, "",
          "Further files, which make a mosaic with it."),
    PARAM(FileOptions, crop, PARAM_LIST, NULL, 0, 0, "samples",
          "The window to read, as [x, y, width, height] from the north-west."),
    PARAM(FileOptions, channel, PARAM_TEXT, NULL, 0, 0, "", "Its channel's name or band's number."),
    PARAM(FileOptions, input_format, PARAM_TEXT, NULL, 0, 0, "",
          "Its format, where the content does not tell."),
    PARAM(FileOptions, input_nodata, PARAM_TEXT, NULL, 0, 0, "",
          "The stored value that marks voids, in quotes; \"none\" turns the guessing off."),
    PARAM(FileOptions, input_size, PARAM_PAIR, NULL, 1, CANVAS_MAX_SIDE, "samples",
          "The size of a raw file."),
    PARAM(FileOptions, input_range_m, PARAM_PAIR, NULL, -1e7, 1e7, "m",
          "The heights that an integer file spans."),
    PARAM(FileOptions, cell_m, PARAM_FLOAT, NULL, 1e-4, 1e6, "m", "The size of the file's cells."),
    PARAM(FileOptions, piped_from, PARAM_OBJECT, NULL, 0, 0, "",
          "A record of the preset that made the heights on standard input."),
    {0},
};

static void text_put(cJSON *layer, const char *key, const char *text) {
    if (text) {
        cJSON_AddStringToObject(layer, key, text);
    }
}

void file_options_put(cJSON *layer, const ReadOptions *options) {
    const Window crop = options->crop;
    if (crop.width) {
        json_put(layer, "crop",
                 cJSON_CreateIntArray((const int[]){crop.x, crop.y, crop.width, crop.height}, 4));
    }
    text_put(layer, "channel", options->channel);
    text_put(layer, "input_format", options->format);
    if (options->nodata_rule != NODATA_GUESSED) {
        char *number = text_new("%.17g", options->nodata);
        text_put(layer, "input_nodata", options->nodata_rule == NODATA_NONE ? "none" : number);
        free(number);
    }
    if (options->width) {
        json_put(layer, "input_size", json_new_pair(options->width, options->height));
    }
    if (options->range_m.given) {
        json_put(layer, "input_range_m",
                 json_new_pair(options->range_m.low, options->range_m.high));
    }
    if (options->cell_m > 0) {
        cJSON_AddNumberToObject(layer, "cell_m", options->cell_m);
    }
}

bool file_options_equal(const cJSON *layer, const cJSON *other) {
    bool equal = true;
    for (const Param *param = FILE_OPTION_PARAMS; param->name; param++) {
        const cJSON *a = json_member(layer, param->name);
        const cJSON *b = json_member(other, param->name);
        equal &= a == b || cJSON_Compare(a, b, true);
    }
    return equal;
}

bool nodata_parse(const char *text, ReadOptions *options) {
    char *end;
    options->nodata = strtod(text, &end);
    options->nodata_rule = strcasecmp(text, "none") == 0 ? NODATA_NONE : NODATA_GIVEN;
    return options->nodata_rule == NODATA_NONE ||
           (end != text && !*end && isfinite(options->nodata));
}

static bool crop_get(const cJSON *list, Window *crop) {
    int *const numbers[] = {&crop->x, &crop->y, &crop->width, &crop->height};
    const cJSON *item = list->child;
    for (int i = 0; i < COUNT_OF(numbers); i++, item = item->next) {
        const double number = cJSON_GetNumberValue(item);
        if (!(number >= (i >= 2) && number <= CANVAS_MAX_SIDE && number == floor(number))) {
            return false;
        }
        *numbers[i] = (int)number;
    }
    return !item;
}

bool file_options_get(const FileOptions *keys, const cJSON *layer, ReadOptions *options,
                      Error *error) {
    const double *range_m = keys->input_range_m;
    *options = (ReadOptions){
        .format = keys->input_format,
        .channel = keys->channel,
        .as_heights = true,
        .width = (int)keys->input_size[0],
        .height = (int)keys->input_size[keys->input_size[1] > 0],
        .range_m = {range_m[0] != range_m[1], range_m[0], range_m[1]},
        .cell_m = isnan(keys->cell_m) ? 0 : json_member(layer, "cell_m")->valuedouble};
    if (keys->crop && !crop_get(keys->crop, &options->crop)) {
        return FAIL_INPUT(error, "\"crop\" must be [x, y, width, height] in whole samples");
    }
    return !keys->input_nodata || nodata_parse(keys->input_nodata, options) ||
           FAIL_INPUT(error, "\"input_nodata\" must be a number in quotes, or \"none\"");
}
