/* The keys of a material, and their checks. */
#include "terrain/maps/paint.h"

#include "base/array.h"
#include "base/memory.h"
#include "stack/preset.h"
#include "terrain/maps/ramp.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Param PAINT_PARAMS[] = {
    PARAM(Paint, name, PARAM_TEXT, NULL, 0, 0, "",
          "Its plane in the weights map, shared by all of that name. Default: material-1 and on."),
    PARAM(Paint, color, PARAM_COLOR, NULL, 0, 1, "", "One colour. Or give a ramp or an image."),
    PARAM(Paint, ramp, PARAM_LIST, NULL, 0, 0, "",
          "Colours, evenly spaced, or stops such as [800, \"#b5651d\"] at values of the map."),
    PARAM(Paint, image, PARAM_TEXT, NULL, 0, 0, "",
          "A PNG to take the ramp from: left to right, or bottom to top if it is tall."),
    PARAM(Paint, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the image had; another earns a warning."),
    PARAM(Paint, map, PARAM_TEXT, NULL, 0, 0, "", "The map that drives the ramp. Default: height."),
    PARAM(Paint, from, PARAM_FLOAT, NULL, -1e15, 1e15, "",
          "The map's value where the ramp starts. Default: the first stop's, or the map's least."),
    PARAM(Paint, to, PARAM_FLOAT, NULL, -1e15, 1e15, "",
          "The map's value where it ends. Default: the last stop's, or the map's greatest."),
    PARAM(Paint, repeat, PARAM_BOOL, "false", 0, 0, "", "Repeats the ramp beyond its ends."),
    PARAM(Paint, sharpness, PARAM_FLOAT, "0", 0, 1, "", "From even blends to hard bands."),
    PARAM(Paint, jitter, PARAM_FLOAT, "0", 0, 1e15, "",
          "The most that noise adds to the map's value or takes from it, in the map's unit."),
    PARAM(Paint, jitter_feature_m, PARAM_FLOAT, "1000", 0.01, 1e7, "m", "The size of that noise."),
    PARAM(Paint, roughness, PARAM_FLOAT, NULL, 0, 1, "",
          "In pictures, from smooth sand to crags. Default: craggy where it is steep."),
    PARAM(Paint, opacity, PARAM_FLOAT, "1", 0, 1, "", "How much it hides of what lies under it."),
    PARAM(Paint, mask, PARAM_MASK, NULL, 0, 0, "", "Where it lies. Default: everywhere."),
    {0}};

const char PAINT_EXAMPLE[] =
    "{ 'name': 'strata', 'ramp': ['#a8623c', '#d2ab7e', '#7d4532'], 'from': 0, 'to': 150, "
    "'repeat': true, 'sharpness': 0.6, 'jitter': 20, "
    "'mask': { 'map': 'slope', 'from': 35, 'fade': 10 } }";

/* It becomes the name of a channel or of a file. */
static bool name_is_plain(const char *name) {
    for (const char *c = name; *c; c++) {
        if (!isalnum((unsigned char)*c) && *c != '-' && *c != '_') {
            return false;
        }
    }
    return *name && strlen(name) < PAINT_NAME_SIZE;
}

/* A colour, a ramp or an image that was set over another is the one that is meant. */
static bool rivals_check(const Json *json, const cJSON *node, const char *path, Error *error) {
    enum { WAYS = 3 };
    static const char *const KEYS[] = {"color", "ramp", "image", "map", "from", "to"};
    const cJSON *later = NULL;
    for (int i = 0; i < WAYS; i++) {
        const cJSON *way = json_member(node, KEYS[i]);
        later = way && json_source(json, way) != json_source(json, node) ? way : later;
    }
    char rivals[64] = "";
    const int count = !later ? 0 : later == json_member(node, "color") ? COUNT_OF(KEYS) : WAYS;
    for (int i = 0; i < count; i++) {
        const cJSON *rival = json_member(node, KEYS[i]);
        if (rival && rival != later) {
            text_append(rivals, sizeof rivals, "%s\"%s\"", *rivals ? ", " : "", KEYS[i]);
        }
    }
    return !*rivals ||
           FAIL_AT(json, later, path, error,
                   "\"%s\" cannot join the %s of \"%s\"; set %s to null too", later->string, rivals,
                   json_text(node, "name"), strchr(rivals, ',') ? "each" : "that");
}

static bool keys_check(const Json *json, const cJSON *node, const char *path, const Paint *paint,
                       Error *error) {
    const bool plain = !isnan(paint->color[0]);
    if (!name_is_plain(paint->name)) {
        return FAIL_AT(json, json_member(node, "name"), path, error,
                       "a material's name has 1 to %d letters, digits, - and _",
                       PAINT_NAME_SIZE - 1);
    }
    if (!rivals_check(json, node, path, error)) {
        return false;
    }
    if (plain + !!paint->ramp + !!paint->image != 1) {
        return FAIL_AT(json, node, path, error,
                       "a material has exactly one of \"color\", \"ramp\" and \"image\"");
    }
    if (plain && (paint->map || !isnan(paint->from) || !isnan(paint->to))) {
        return FAIL_AT(json, node, path, error,
                       "\"map\", \"from\" and \"to\" drive a ramp; to say where a colour lies, put "
                       "them in its \"mask\"");
    }
    return paint->from != paint->to ||
           FAIL_AT(json, node, path, error, "\"from\" and \"to\" are the same");
}

static bool driver_find(const Preset *preset, const cJSON *node, const char *path, Paint *paint,
                        Error *error) {
    const Json *json = &preset->draft.json;
    paint->driver = catalog_map(preset->catalog, paint->map ? paint->map : "height", error);
    if (!paint->driver) {
        json_locate(json, json_member(node, "map"), path, error);
        return false;
    }
    json_respell(cJSON_GetStringValue(json_member(node, "map")), paint->driver->name);
    return paint->driver->content == RASTER_VALUES ||
           FAIL_AT(json, node, path, error, "\"%s\" has several channels, and a ramp needs one",
                   paint->driver->name);
}

bool paint_read(Preset *preset, cJSON *node, int index, Paint *paint, Error *error) {
    const Json *json = &preset->draft.json;
    char path[48];
    char text[64];
    snprintf(path, sizeof path, "colors.materials[%d]", index);
    if (cJSON_IsObject(node) && !json_member(node, "name")) {
        snprintf(text, sizeof text, "material-%d", index + 1);
        cJSON_AddStringToObject(node, "name", text);
    }
    if (!params_read(json, node, path, &(ParamBinding){PAINT_PARAMS, paint}, 1, error) ||
        !keys_check(json, node, path, paint, error)) {
        return false;
    }
    if (!paint->ramp && !paint->image) {
        paint->first = paint->last = vec3_from(paint->color);
    } else if (!driver_find(preset, node, path, paint, error) ||
               !ramp_read(preset, node, path, paint, error)) {
        return false;
    }
    snprintf(text, sizeof text, "%s.mask", path);
    paint->where = paint->mask ? mask_read(preset, paint->mask, text, paint->name, error) : NULL;
    return paint->where || !paint->mask;
}

void paint_free(Paint *paint) {
    free(paint->sums);
}
