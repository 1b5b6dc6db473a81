/* The inside of a Mask, for the files that read and evaluate one. */
#pragma once
#include "stack/preset.h"

struct Mask {
    float from, to, fade, strength; /* from and to are NaN where the preset leaves them out */
    bool invert;
    const MaskSource *source;
    void *params; /* of a catalog's source; the stack's own keep theirs in the mask */
    uint32_t seed;

    /* The keys of the stack's own sources, and what they turn out to name. */
    const char *map, *image, *hash, *layer;
    SnapshotOf of;
    cJSON *mask, *any, *all;
    const MapType *map_type;
    Raster picture;
    int snapshot;
    const Mask **parts;
    int part_count;

    /* Of the mask with all its parts. */
    int terms;
    const MapType *history_map;
    bool misses_layer;
    const Layer *last_layer; /* of those that it names, the one that ends last */
    uint64_t digest;

    Mask *next; /* in the preset's list of all that it owns */
};

extern const MaskSource ANY_SOURCE, ALL_SOURCE;

/* Reads the named masks and then those of each layer, once the layers have been read. */
bool masks_read(Preset *preset, Error *error);
void masks_free(Preset *preset);
