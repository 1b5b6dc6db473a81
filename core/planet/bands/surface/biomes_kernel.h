/* The four steps of the biomes layer, which pass their work on in planes of one value a site. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/surface/warmth.h"

/* Sums of noise with mean 0. Each weighs the same octaves in its own way. */
typedef enum {
    MOTTLE_WOODS,    /* where trees stand */
    MOTTLE_TURF,     /* where low plants do */
    MOTTLE_DAMP,     /* doublings of the moisture */
    MOTTLE_LEAF,     /* doublings of the plants' brightness */
    MOTTLE_TONE,     /* and of the ground's */
    MOTTLE_HUE,      /* the kind of rock and soil */
    MOTTLE_CURRENTS, /* warm and cold ones */
    MOTTLE_BUMPS,    /* metres */
    MOTTLE_BLADES,   /* metres */
    MOTTLES
} Mottle;

typedef enum {
    PATCH_WOODS_LOST = MOTTLES, /* the variance of the octaves that have faded out */
    PATCH_TURF_LOST,
    PATCH_BEDS,   /* the kind of rock that crops out at this height */
    PATCH_WET,    /* the logarithm to base 2 of the rain over what could evaporate */
    PATCH_SILT,   /* from -1 on ridges to 2 beside rivers */
    PATCH_SUMMER, /* degrees Celsius */
    PATCH_TREES,  /* the share of the places for one that have a tree, a shrub or a tussock */
    PATCH_SHRUBS,
    PATCH_TUFTS,
    PATCH_TREE_LIGHT, /* its brightness over the mean */
    PATCH_SHRUB_LIGHT,
    PATCH_TUFT_LIGHT,
    PATCH_COUNT
} Patch;

typedef struct {
    float *of[PATCH_COUNT];
} Patches;

#define FREEZING_K 273.15f
#define TREE_LINE_C 9.0f    /* of the summer */
#define TREE_COVER 0.9f     /* of its place, that a tree shades */
#define PLANT_OVERLAP 0.16f /* of a plant, that others hide where every place is taken */

enum { MOTTLE_MOST_OCTAVES = 26 };

typedef struct {
    double size_m;
    float weights[MOTTLES];
} MottleOctave;

typedef struct {
    Sites sites;
    Patches patches;
    double radius_m;
    uint32_t seed;
    int count;
    MottleOctave octaves[MOTTLE_MOST_OCTAVES];
    float woods_variance, turf_variance;
} biomes_mottle_args;

typedef struct {
    Sites sites;
    Patches patches;
    Warmth warmth;
    float even_rain_m;     /* is added, in place of a climate's */
    float metres_a_kelvin; /* of the climate's lapse, or 0 without one */
    float life;
} biomes_zone_args;

/* Turns the shares of places into the shares of ground that the plants cover. */
typedef struct {
    Sites sites;
    Patches patches;
    double radius_m;
    float canopy_m;
    uint32_t seed;
} biomes_plant_args;

typedef struct {
    Sites sites;
    Patches patches;
} biomes_paint_args;

extern const Kernel biomes_mottle, biomes_zone, biomes_plant, biomes_paint;
