/* What a type of layer tells the stack, and what the stack tells it. */
#pragma once
#include "base/param.h"
#include "io/raster.h"
#include "stack/blend_kernel.h"
#include "stack/terrain.h"

/* Masks that steer a simulation from within, under the keys rain_mask, hardness_mask, uplift_mask.
 */
typedef enum {
    CONTROL_RAIN,     /* the share of the rain or snow that falls */
    CONTROL_HARDNESS, /* 0 where ground wears as usual, and 1 where it does not wear at all */
    CONTROL_UPLIFT,   /* the share of the uplift */
    CONTROL_COUNT
} Control;

enum { MAX_LAYER_FILES = 2 };

/* A key that names a height file. The first of a layer's brings the key hash and those of
 * FileOptions, and the second KEY_hash. Samples are NaN where there is no data. */
typedef struct {
    const char *key; /* NULL for none */
    const char *help;
    bool optional;
    bool covers; /* the whole terrain, and so lends it a size, an extent, a place and voids */
    bool (*check)(const Raster *file, Error *error); /* refuses one that does not suit; or NULL */
} FileKey;

typedef struct Keeper Keeper; /* in keeper.h */

/* One run of one layer on one level of the pyramid. The base comes first. */
typedef struct {
    Device *device;
    Terrain *terrain; /* the layer changes this; the stack applies mask, blend and opacity */
    void *params;     /* kept from level to level, so the base can leave statistics in it */
    uint32_t seed;
    const Raster *files[MAX_LAYER_FILES]; /* NULL for one that the preset leaves out */
    bool has_voids[MAX_LAYER_FILES];
    /* From 0 to 1 by cell, or NULL if none is given. Made anew for each level to use up. */
    float *controls[CONTROL_COUNT];
    /* On the base these are NULL and 0. Above it, a simulation finds its coarser result already
     * enlarged into `terrain`, and has only the fine forms left to make. */
    const Terrain *coarser;
    float doublings; /* log2 of this level's size over the coarser one's: above 0, at most 1.5 */
    Grid base;       /* of the first level that it runs on */
    Keeper *keeper;  /* of a simulation's checkpoints, or NULL */
} Pass;

typedef struct {
    const char *name;
    const char *help;
    const char *example; /* a layer as JSON with ' for ", for the manual and the tests */
    const Param *params;
    size_t params_bytes;
    Blend blend;    /* unless the preset names one */
    bool generates; /* ignores the state before it, and under "replace" starts a new one */
    bool uses_base; /* takes statistics from the base level */
    bool simulates; /* builds each level on its own coarser result */
    /* The FIELD_BITs of what it never changes, which a mask then need not copy. */
    unsigned keeps;
    bool controls[CONTROL_COUNT];
    FileKey files[MAX_LAYER_FILES];
    /* Refuses what the table alone cannot, such as a bad list of points. May be NULL. Parameters
     * are copied bytewise, so they own no memory; the JSON that they point into outlives them. */
    bool (*check)(const Json *json, cJSON *node, const char *path, void *params, Error *error);
    void (*run)(const Pass *pass);
    /* In place of `run`, for a generator that makes all levels from one upload. */
    void (*run_levels)(const Pass *passes, int count);
} LayerType;

typedef struct MapType MapType;

typedef struct {
    Device *device;
    const MapType *type;
    const Terrain *terrain;
    const void *colors; /* the job's reading of the preset's "colors"; NULL for a mask */
    float *planes[3];
} MapRequest;

/* How a map of one plane is spread over the levels of an integer format. */
typedef enum {
    SPREAD_OWN,       /* from its least value to its greatest */
    SPREAD_SHARES,    /* from 0 to 1 */
    SPREAD_SIGNED,    /* with 0 in the middle */
    SPREAD_LOGARITHM, /* its logarithm to the base 10, from least to greatest */
} Spread;

/* A picture or a field derived from a terrain. Those with one plane also serve as masks. */
struct MapType {
    const char *name;
    const char *help;
    void (*compute)(const MapRequest *request);
    RasterContent content; /* one plane for RASTER_VALUES, and otherwise three */
    Field field;           /* for a map that is a field of the state */
    Spread spread;
    bool needs_history;
    /* For a map of a planet: how many samples away it looks, and its MapRule. */
    int reach;
    const void *rule;
};

typedef struct MaskSource MaskSource; /* in mask.h */

typedef struct {
    const LayerType *const *layers;   /* ends with NULL */
    const MapType *maps;              /* ends with a NULL name */
    const MaskSource *const *sources; /* ends with NULL */
    bool is_pointwise;                /* its masks see one place at a time, and no earlier layer */
    bool is_unblended;                /* its layers have no blend, opacity or mask */
} Catalog;

/* Any case will do. Failing, each suggests a name. */
const LayerType *catalog_layer(const Catalog *catalog, const char *name, Error *error);
const MapType *catalog_map(const Catalog *catalog, const char *name, Error *error);
