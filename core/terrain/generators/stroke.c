/* Reads strokes. */
#include "terrain/generators/stroke.h"

#include "base/param_type.h"

#include <stdio.h>

static const char *const BRUSHES[] = {"raise", "lower", "flatten", "smooth", NULL};

const Param STROKE_PARAMS[] = {
    PARAM(Stroke, brush, PARAM_CHOICE, "\"raise\"", 0, 0, "", "What it does.", .choices = BRUSHES),
    PARAM(Stroke, points, PARAM_LIST, NULL, 0, 0, "", "Where it goes.", .required = true),
    PARAM(Stroke, radius_m, PARAM_FLOAT, "300", 0.01, 1e8, "m", "How far it reaches."),
    PARAM(Stroke, strength, PARAM_FLOAT, "1", 0, 1, "", "How much of its effect is kept."),
    PARAM(Stroke, falloff, PARAM_FLOAT, "1", 0, 1, "", "The share of the radius that fades."),
    PARAM(Stroke, height_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "How far it moves ground, or to where."),
    {0},
};

static const Param COORDINATES = {.type = PARAM_PAIR, .low = -1e8, .high = 1e8};

static bool stroke_check(const Json *json, cJSON *node, const char *path, Error *error) {
    Stroke stroke = {0};
    if (!cJSON_IsObject(node)) {
        return FAIL_AT(
            json, node, path, error,
            "a stroke is an object, as in { \"brush\": \"raise\", \"points\": [[0, 0]] }");
    }
    if (!params_read(json, node, path, &(ParamBinding){STROKE_PARAMS, &stroke}, 1, error)) {
        return false;
    }
    if (!stroke.points->child) {
        return FAIL_AT(json, stroke.points, path, error, "points needs at least one [east, north]");
    }
    int place = 0;
    for (cJSON *point = stroke.points->child; point; point = point->next, place++) {
        double pair[2];
        if (!cJSON_IsArray(point) || !param_convert(&COORDINATES, point, pair)) {
            return FAIL_AT(json, point, path, error,
                           "points[%d] must be [east, north], within %g m of the middle", place,
                           COORDINATES.high);
        }
    }
    return true;
}

bool strokes_check(const Json *json, cJSON *list, const char *path, Error *error) {
    int place = 0;
    for (cJSON *node = list->child; node; node = node->next) {
        char stroke_path[256];
        snprintf(stroke_path, sizeof stroke_path, "%s.strokes[%d]", path, place++);
        if (!stroke_check(json, node, stroke_path, error)) {
            return false;
        }
    }
    return true;
}

Stroke stroke_of(cJSON *node) {
    Stroke stroke = {.height_m = NAN};
    for (const Param *key = STROKE_PARAMS; key->name; key++) {
        cJSON *value = json_member(node, key->name);
        if (value) {
            param_convert(key, value, (char *)&stroke + key->offset);
        }
    }
    return stroke;
}

Offset stroke_point(const cJSON *point) {
    return (Offset){(float)point->child->valuedouble, (float)point->child->next->valuedouble};
}
