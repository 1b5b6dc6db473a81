/* A checked terrain preset: its size, its layers with their parameters, and the files they read. */
#pragma once
#include "stack/blend_kernel.h"
#include "stack/draft.h"

enum { PRESET_FORMAT = 1, MAX_MASKS = 8 };

typedef struct {
    const char *map;
    float from, to, fade;
    bool invert;
    const MapType *type;
} Mask;

/* The keys of a layer that reads a file. */
typedef struct {
    const char *file, *hash;
    double input_size[2], input_range_m[2];
    float cell_m;
    char *path; /* from the working folder */
    Raster raster;
    bool has_voids;
} LayerFile;

typedef struct {
    const char *type, *id;
    bool enabled;
    Blend blend;
    float opacity;
    cJSON *mask;

    const LayerType *kind;
    void *params;
    Mask masks[MAX_MASKS];
    int mask_count;
    LayerFile file;
} Layer;

typedef struct {
    int format, kind;
    const char *description;
    uint32_t seed;
    double size[2], extent_m[2];
    int base_size;
    Edges edges;
    cJSON *layers, *colors, *scene;
    const char *extends;
} Settings;

typedef struct {
    Draft draft; /* its JSON now states every value */
    Settings settings;
    int width, height;
    double cell_x_m, cell_y_m;
    double shape; /* height over width in samples, free of this size's rounding */
    Layer *layers;
    int layer_count;
    const Raster *place; /* the file whose ground this terrain covers, or NULL */
} Preset;

extern const Param SETTINGS_PARAMS[], LAYER_PARAMS[], MASK_PARAMS[], FILE_PARAMS[];

/* --size: a width and a height, or the longer side and 0, or both 0 to keep the preset's. */
typedef struct {
    int width, height;
} SizeRequest;

/* Reads `preset->draft`, with all else zero. Free the preset even if this fails. */
bool preset_resolve(Preset *preset, const Catalog *catalog, SizeRequest size, Error *error);

/* The JSON that rebuilds it, naming files as seen from the file `owner`. The caller frees it. */
char *preset_recipe(const Preset *preset, const char *owner);

void preset_free(Preset *preset);

/* The sides of a grid of that shape and that longer side. */
void shape_sides(double shape, int longer, int *width, int *height);

/* For preset.c. */
bool layer_read(Draft *draft, const Catalog *catalog, cJSON *node, int index, Layer *layer,
                Error *error);
void layer_free(Layer *layer);
