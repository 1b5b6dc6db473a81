/* What a volume's preset says of its matter, its grid and its field, read and checked. */
#pragma once
#include "volume/field/psi.h"
#include "volume/shape.h"

/* The much larger body that a bubble lies on. Its top is the origin. */
typedef struct {
    double radius_m;
    float density_kg_m3;
    float color[3];
    bool follows;
} BubbleBody;

typedef struct {
    int size;
    float extent_m, center_m[3];
    double G, c;
    double spin_period_s;
    cJSON *field, *bubble;
    /* For core/orbit to read. */
    cJSON *edits, *walker, *particles, *breeze, *attractor;
    double duration_s, tick_s;
} DesignKeys;

typedef struct {
    DesignKeys keys;
    ShapeLayer *shapes; /* those that run */
    int shape_count;
    Cuboid bounds; /* of all matter before any edit, but for a bubble's body; may be empty */
    Voxels voxels; /* where the grid lies at first */
    PsiLaw law;
    bool is_bubble;
    BubbleBody body;
} Design;

extern const Param DESIGN_PARAMS[], BUBBLE_PARAMS[];

/* Resolves the preset, whose draft is ready, and loads its shapes' files. The design points into
 * it. Free the design first, even if this fails. */
bool design_read(Design *design, Preset *preset, Error *error);
void design_free(Design *design);

/* A ball that holds the matter, or the grid if there is none. */
typedef struct {
    Vec3d center_m;
    double radius_m;
} Around;

Around design_around(const Design *design);

/* What holds all matter after that layer. */
Cuboid shape_bounds(const ShapeLayer *shape, Cuboid before);
