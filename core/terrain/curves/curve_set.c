/* Reads curves, and says which point is wrong. */
#include "terrain/curves/curve_set.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

const char *const COURSES[] = {"smooth", "bezier", "straight", NULL};

static const double FARTHEST_M = 1e8;
static const double TALLEST_M = 1e6;

/* One curve as an object. What it leaves out is as for the whole set. */
typedef struct {
    cJSON *points;
    Course course;
    bool closed;
} Written;

const Param OUTLINE_PARAMS[] = {
    PARAM(Written, points, PARAM_LIST, NULL, 0, 0, "", "Where it goes.", .required = true),
    PARAM(Written, course, PARAM_CHOICE, NULL, 0, 0, "", "How it goes from point to point.",
          .choices = COURSES),
    PARAM(Written, closed, PARAM_BOOL, NULL, 0, 0, "", "Whether it returns to its first point."),
    {0},
};

static bool point_read(const cJSON *node, CurvePoint *point) {
    float numbers[3] = {0, 0, NAN};
    int count = 0;
    for (const cJSON *item = cJSON_IsArray(node) ? node->child : NULL; item; item = item->next) {
        if (count == 3 || !cJSON_IsNumber(item) ||
            fabs(item->valuedouble) > (count < 2 ? FARTHEST_M : TALLEST_M)) {
            return false;
        }
        numbers[count++] = (float)item->valuedouble;
    }
    *point = (CurvePoint){numbers[0], numbers[1], numbers[2]};
    return count >= 2;
}

static bool count_check(const Json *json, const Written *written, const char *path, Error *error) {
    const int count = cJSON_GetArraySize(written->points);
    if (written->course == COURSE_BEZIER) {
        return (count >= 3 && count % 3 == !written->closed) ||
               FAIL_AT(json, written->points, path, error,
                       "has %d points, but with two handles between each two %s", count,
                       written->closed ? "a closed bezier curve has 3, 6, 9, ..."
                                       : "a bezier curve has 4, 7, 10, ...");
    }
    return count >= 2 + written->closed ||
           FAIL_AT(json, written->points, path, error, "%s points or more, and this has %d",
                   written->closed ? "a closed curve needs 3" : "a curve needs 2", count);
}

static bool outline_read(const Json *json, cJSON *node, const char *path, CurveSet *set,
                         Error *error) {
    Written written = {.points = node, .course = set->course, .closed = set->closed};
    if ((!cJSON_IsArray(node) &&
         !params_read(json, node, path, &(ParamBinding){OUTLINE_PARAMS, &written}, 1, error)) ||
        !count_check(json, &written, path, error)) {
        return false;
    }
    if (set->count == MAX_CURVES ||
        set->point_count + cJSON_GetArraySize(written.points) > MAX_CURVE_POINTS) {
        return FAIL_AT(json, node, path, error,
                       "one layer or mask may have %d curves and %d points", MAX_CURVES,
                       MAX_CURVE_POINTS);
    }
    CurveOutline *outline = &set->outlines[set->count++];
    *outline = (CurveOutline){
        .first = set->point_count, .course = written.course, .closed = written.closed};
    for (const cJSON *item = written.points->child; item; item = item->next, outline->count++) {
        CurvePoint *point = &set->points[set->point_count++];
        if (!point_read(item, point)) {
            return FAIL_AT(json, item, path, error,
                           "point %d must be [east, north] or [east, north, height], in metres "
                           "within %g, and %g for the height",
                           outline->count, FARTHEST_M, TALLEST_M);
        }
        if (written.course == COURSE_BEZIER && outline->count % 3 && !isnan(point->height_m)) {
            return FAIL_AT(json, item, path, error, "point %d is a handle, which takes no height",
                           outline->count);
        }
    }
    return true;
}

bool curve_set_read(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    (void)node;
    CurveSet *set = params;
    const cJSON *first = set->curve->child;
    const bool several =
        cJSON_IsObject(first) || (cJSON_IsArray(first) && cJSON_IsArray(first->child));
    bool fine = true;
    for (cJSON *curve = several ? set->curve->child : set->curve; curve && fine;
         curve = several ? curve->next : NULL) {
        char *inner =
            several ? text_new("%s.curve[%d]", path, set->count) : text_new("%s.curve", path);
        fine = outline_read(json, curve, inner, set, error);
        free(inner);
    }
    return fine;
}
