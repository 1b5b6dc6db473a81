/* The curves of one layer or mask, as a preset writes them. man/curves.md has the forms. */
#pragma once
#include "base/param.h"

enum { MAX_CURVES = 64, MAX_CURVE_POINTS = 1024 };

typedef enum { COURSE_SMOOTH, COURSE_BEZIER, COURSE_STRAIGHT } Course;
extern const char *const COURSES[];

typedef struct {
    float east_m, north_m;
    float height_m; /* NaN if none is given */
} CurvePoint;

typedef struct {
    int first, count; /* its points */
    Course course;
    bool closed;
} CurveOutline;

typedef struct {
    cJSON *curve;
    Course course;
    bool closed;
    int count, point_count;
    CurveOutline outlines[MAX_CURVES];
    CurvePoint points[MAX_CURVE_POINTS];
} CurveSet;

/* Rows for the table of a struct whose first member is a CurveSet. */
#define CURVE_SET_PARAMS                                                                           \
    PARAM(CurveSet, curve, PARAM_LIST, NULL, 0, 0, "",                                             \
          "Points [east, north] or [east, north, height] in metres, or a list of such curves. "    \
          "One in a list may be an object with points and its own course or closed.",              \
          .required = true),                                                                       \
        PARAM(CurveSet, course, PARAM_CHOICE, "\"smooth\"", 0, 0, "",                              \
              "How a curve goes from point to point. With bezier, two handles stand between "      \
              "each two points.",                                                                  \
              .choices = COURSES),                                                                 \
        PARAM(CurveSet, closed, PARAM_BOOL, "false", 0, 0, "",                                     \
              "Whether a curve returns from its last point to its first.")

/* The keys of one curve that is written as an object. */
extern const Param OUTLINE_PARAMS[];

/* The `check` of such a struct: fills the outlines and the points. */
bool curve_set_read(const Json *json, cJSON *node, const char *path, void *params, Error *error);
