/* A scene's `style`, and the names of the styles. */
#pragma once
#include "base/param.h"

typedef struct Style Style;

/* A checked name. Left zero, it is the scene's, and photo if that is zero too. */
typedef struct {
    const Style *style;
    const char
        *map; /* for map:NAME: the name in the terrain's list of maps, or else the planet's */
} StyleChoice;

enum { MOST_PIGMENTS = 16, PIGMENT_TONES = 6 };

/* One of a scene's own for the style pixel, in linear light. */
typedef struct {
    float albedo[3];
    float tones[PIGMENT_TONES][3]; /* from its outline to its rim */
} Pigment;

/* What is NaN or 0 is chosen to suit the picture. */
typedef struct {
    const char *name;
    StyleChoice choice; /* what the name stands for */
    float clay[3], backdrop[3], sky[3];
    float haze;
    float shading;
    bool legend;
    float map_min, map_max;
    float contour_m;
    int levels;
    int pixel_size;
    float clouds;
    cJSON *pigments;
    Pigment palette[MOST_PIGMENTS]; /* what that list holds */
    int pigment_count;
} SceneStyle;

extern const Param STYLE_PARAMS[], PIGMENT_PARAMS[];

bool style_parse(const char *name, StyleChoice *choice, Error *error);

/* Of a name that has passed style_parse. */
StyleChoice style_named(const char *name);

/* Checks what the table has read from `node`, and fills in the choice. */
bool style_settle(const Json *json, const cJSON *node, SceneStyle *style, Error *error);
