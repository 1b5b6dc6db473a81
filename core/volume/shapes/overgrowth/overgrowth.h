/* The keys of the overgrowth layer, and its kinds of plant. */
#pragma once
#include "volume/shapes/overgrowth/hanging.h"

enum { FLOWER_COLORS = 3 };

typedef struct {
    VineHabit habit; /* first, as its keys need */
    UpRule up;
    float center_m[3], low_m[3], high_m[3];
    float scale_m, density_kg_m3;
    int moss, stems, roots, dangling, ivy, vines, flowers;
    float moss_m, patch_m, stem_m, leaf_m, root_m, root_radius_m, sag, hang_m, flower_m;
    float moss_color[3], moss_tint[3], stem_color[3], leaf_color[3], leaf_tint[3], root_color[3];
    float ivy_color[3], ivy_tint[3];
    float flower_color[3], flower_color_2[3], flower_color_3[3], heart_color[3];
} Overgrowth;

typedef struct {
    Overgrowth keys; /* with every size settled */
    Habitat habitat;
    Growth growth;
    uint32_t seed;
} Garden;

/* Grows a layer on all that the sculptor has so far. */
Garden garden_grow(const ShapeLayer *shape, const Sculptor *sculptor);
void garden_free(Garden *garden);

/* The most knots and trims of one plant. */
enum {
    MOSS_PARTS = 12,
    STEM_PARTS = 76,
    ROOT_PARTS = 25,
    DANGLER_PARTS = 32,
    IVY_PARTS = 2 * STRAND_MOST_KNOTS,
    VINE_PARTS = 48,
    FLOWER_PARTS = 12
};

/* Between one leaf, branch or lump of a spiral and the next. */
#define SPIRAL_ANGLE 2.39996f

/* A flower's head has this many of its own widths to itself, from its middle. */
#define FLOWER_ROOM 0.56f

/* Each tries one place, and adds nothing and returns false if that does not suit. */
bool moss_plant(Garden *garden, uint32_t luck);
bool stem_plant(Garden *garden, uint32_t luck);
bool dangler_plant(Garden *garden, uint32_t luck);
bool vine_plant(Garden *garden, uint32_t luck);
bool root_plant(Garden *garden, uint32_t luck);
bool ivy_plant_on_post(Garden *garden, uint32_t luck);
bool ivy_plant_on_root(Garden *garden, int root, uint32_t luck);

/* Last of all, since they keep clear of the rest. */
void flowers_plant(Garden *garden, uint32_t luck);

/* From -1 to 1, in patches `patch_m` wide. Each kind of plant has its own. */
float garden_patch(const Garden *garden, int kind, Vec3 at_m);

/* Between two colours, and a little lighter or darker by chance. */
Vec3 color_varied(const float color[3], const float tint[3], float share, uint32_t luck);

/* One leaf of ivy on a strand, which turns its face `outward` and hangs its tip. */
void ivy_leaf_add(Garden *garden, int strand, Vec3 at_m, Vec3 outward, float size, uint32_t luck);
