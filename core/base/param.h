/* Parameter tables. One table says how a JSON object becomes a struct, and drives its errors, its
 * help, the manual's reference and the resolved preset. */
#pragma once
#include "base/json.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { CURVE_MAX_POINTS = 16 };

typedef struct {
    int count;
    float x[CURVE_MAX_POINTS], y[CURVE_MAX_POINTS]; /* x rises */
} Curve;

typedef enum {
    PARAM_FLOAT,  /* float */
    PARAM_DOUBLE, /* double */
    PARAM_INT,    /* int */
    PARAM_BOOL,   /* bool */
    PARAM_SEED,   /* uint32_t */
    PARAM_CHOICE, /* an enum: the place of the word in `choices` */
    PARAM_TEXT,   /* const char *, which lives as long as the JSON */
    PARAM_PAIR,   /* double[2], from [x, y] or from one number, which leaves the second 0 */
    PARAM_TRIPLE, /* float[3] */
    PARAM_VECTOR, /* double[3], which a Vec3d also is */
    PARAM_COLOR,  /* float[3] in linear light, from "#rrggbb" (sRGB) or [r, g, b] (linear) */
    PARAM_CURVE,  /* Curve, from [[x, y], ...] */
    PARAM_OBJECT, /* cJSON *, for the owner to read */
    PARAM_LIST,   /* the same */
    PARAM_NESTED, /* either of those */
    PARAM_MASK,   /* either of those or a string, for mask_read */
    PARAM_PRESET, /* an object or a string */
} ParamType;

typedef struct {
    const char *name; /* NULL ends a table */
    size_t offset;
    ParamType type;
    /* As JSON. With none, the parameter may be left out: a float, double, triple or vector is then
     * NaN, and anything else zero or NULL. */
    const char *fallback;
    double low, high; /* for each number in the value */
    const char *unit;
    const char *help;
    const char *const *choices; /* NULL ends them */
    bool required;
} Param;

/* A row for the member of that name: PARAM(Noise, gain, PARAM_FLOAT, "0.5", 0, 1, "", "Help."). */
#define PARAM(Struct, member, type_, fallback_, low_, high_, unit_, ...)                           \
    {                                                                                              \
        .name = #member, .offset = offsetof(Struct, member), .type = (type_),                      \
        .fallback = (fallback_), .low = (low_), .high = (high_), .unit = (unit_),                  \
        .help = __VA_ARGS__                                                                        \
    }

/* For a float that has no fallback. */
static inline float given_or(float given, float otherwise) {
    return isnan(given) ? otherwise : given;
}

/* A table, and the struct that it fills. */
typedef struct {
    const Param *table;
    void *values;
} ParamBinding;

/* Reads `object` through the bindings, and refuses any key that none of them has. Adds the
 * fallbacks that it used to `object`, which then states everything, with keys and choices in the
 * tables' own case. `path` names the object in errors, as "layers[3]", and is empty at the top. */
bool params_read(const Json *json, cJSON *object, const char *path, const ParamBinding *bindings,
                 int binding_count, Error *error);

/* The member `key` of `parent`, added empty if it is missing, read through one table. */
bool params_read_member(const Json *json, cJSON *parent, const char *path, const char *key,
                        ParamBinding binding, Error *error);

/* What values it takes, in words: "a number from 0 to 1". */
void param_describe(const Param *param, char *text, size_t size);
