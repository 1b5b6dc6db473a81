/* Masks: a weight from 0 to 1 for each cell, written in a preset as man/masks.md describes. */
#pragma once
#include "stack/layer.h"

typedef struct Preset Preset;
typedef struct Mask Mask;

typedef struct {
    Device *device;
    const Terrain *terrain; /* any level of the pyramid */
    const void *params;
    uint32_t seed;
    float *values; /* to fill, one a cell */
} SourceRequest;

/* What a mask is a range of. With no range, values are clamped to 0 and 1 and used as they are.
 * The catalog lists NOISE_SOURCE and CURVE_SOURCE; the stack itself has maps, images and layers. */
struct MaskSource {
    const char *name; /* the key that selects it, which must be a row of `params` */
    const char *help;
    const char *example; /* a mask as JSON with ' for " */
    const Param *params; /* beside those of MASK_PARAMS */
    size_t params_bytes;
    /* As for a layer. May be NULL. */
    bool (*check)(const Json *json, cJSON *node, const char *path, void *params, Error *error);
    /* What it allocates is freed afterwards. NULL in a pointwise catalog. */
    void (*compute)(const SourceRequest *request);
};

/* The keys that every mask has. */
extern const Param MASK_PARAMS[];

/* The stack's own sources and then the catalog's, from 0; NULL after the last. */
const MaskSource *mask_source_at(const Catalog *catalog, int index);

/* Reads a mask for the finished terrain: a name, an object or a list, as a PARAM_MASK holds it.
 * Call it after preset_resolve and before the stack runs. `path` names the node in errors, and
 * `owner` is any text that sets its noise apart from other masks'. The preset owns the mask. */
const Mask *mask_read(Preset *preset, cJSON *node, const char *path, const char *owner,
                      Error *error);

typedef struct {
    const char *name; /* letters, digits, - and _ */
    const Mask *mask; /* Preset has a list of these: `named_masks` */
} NamedMask;

/* Fills `weights`, one a cell. A mask of an earlier layer finds it in `terrain->snapshots`. */
void mask_evaluate(Device *device, const Mask *mask, const Terrain *terrain, float *weights);

/* The first map in it that is all zero until a simulation has run, or NULL. */
const MapType *mask_history_map(const Mask *mask);

/* Whether it names a layer that made the input, whose file has not kept that layer's planes. */
bool mask_misses_layer(const Mask *mask);
