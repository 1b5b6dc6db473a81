/* A scene's `style`, and the names of the styles. */
#pragma once
#include "base/param.h"

typedef struct Style Style;

/* A checked name. Left zero, it is the scene's, and photo if that is zero too. */
typedef struct {
    const Style *style;
    int map; /* for map:NAME, its place in TERRAIN_MAPS */
} StyleChoice;

typedef struct {
    const char *name;
    StyleChoice choice; /* what the name stands for */
} SceneStyle;

extern const Param STYLE_PARAMS[];

bool style_parse(const char *name, StyleChoice *choice, Error *error);

/* Checks what the table has read from `node`, and fills in the choice. */
bool style_settle(const Json *json, const cJSON *node, SceneStyle *style, Error *error);
