/* A checked preset: its size, its layers with their parameters, and the files they read. */
#pragma once
#include "stack/draft.h"
#include "stack/file_options.h"
#include "stack/mask.h"

enum { PRESET_FORMAT = 1, MAX_GROUP_DEPTH = 8, MAX_SNAPSHOTS = 64 };

/* The keys of a layer that reads a file. */
typedef struct {
    const char *file, *hash;
    FileOptions options; /* of a layer's first file, for both */
    const char *path;    /* from the working folder */
    Raster raster;       /* empty unless the layer counts and the run needs it */
    bool has_voids;
} LayerFile;

typedef struct Layer Layer;

struct Layer {
    const char *type, *id;
    bool enabled;
    Blend blend;
    float opacity;
    cJSON *mask, *rain_mask, *hardness_mask, *uplift_mask;

    cJSON *node;
    char *path;         /* of the node, for errors */
    const Layer *group; /* that holds it, or NULL */
    int index, end;     /* in the preset's list; a group's layers lie between the two */
    bool counts;        /* is enabled and not frozen, even if it lies past --until */
    bool runs;
    const LayerType *kind;
    void *params;
    const Mask *where, *controls[CONTROL_COUNT]; /* each may be NULL */
    LayerFile files[MAX_LAYER_FILES];
};

typedef enum { SNAPSHOT_HEIGHT, SNAPSHOT_CHANGE } SnapshotOf;

/* What is kept of a layer because a mask names it. */
typedef struct {
    const Layer *layer;
    SnapshotOf of;
    /* If the layer does not run, a state file may hold what it once gave. Otherwise NULL. */
    const Raster *file;
    const char *plane_name;
} Snapshot;

typedef enum { FIT_STRETCH, FIT_CROP, FIT_PAD } Fit;

typedef struct {
    int format, kind;
    const char *description;
    uint32_t seed;
    double size[2], extent_m[2];
    Fit fit;
    bool fill_voids;
    int base_size;
    Edges edges;
    cJSON *layers, *masks, *colors, *scene;
    const char *extends;
} Settings;

typedef struct NamedFile NamedFile;
typedef struct Resume Resume;
typedef struct Cache Cache;
typedef struct CheckpointStore CheckpointStore;

struct Preset {
    const Catalog *catalog;
    Draft draft; /* its JSON now states every value */
    Settings settings;
    int width, height;                     /* of the whole ground */
    Window frame;                          /* what the outputs show of that */
    double cell_x_m, cell_y_m;             /* of the ground */
    double frame_cell_x_m, frame_cell_y_m; /* the same, but square if it is cropped or padded */
    double shape;  /* height over width in samples, free of this size's rounding */
    Layer *layers; /* first to last, each group before its layers */
    int layer_count;
    int reached;         /* layers from this one on lie past --until */
    const Layer *freeze; /* the one that stands in for all above it, or NULL */
    NamedMask *named_masks;
    int named_mask_count;
    Snapshot snapshots[MAX_SNAPSHOTS];
    int snapshot_count;
    const Raster *place; /* the file whose ground this terrain covers, or NULL */
    Mask *masks;         /* all that it owns, */
    NamedFile *files;    /* and all that it names */
    bool is_resized;     /* a size was asked for, so a file past the limit may be reduced */
    Resume *resume;      /* from preset_resume, or NULL */
    CheckpointStore *checkpoints; /* lent, or NULL */
    Cache *cache;                 /* lent to a planet, or NULL */
};

/* The keys at the top of a preset of any kind, and those that a terrain adds. */
extern const Param PRESET_PARAMS[], SETTINGS_PARAMS[];
extern const Param LAYER_PARAMS[], CONTROL_PARAMS[CONTROL_COUNT];

/* The keys that a type of layer has for its controls, and for one of its files. */
typedef struct {
    Param table[16];
    char hash_key[48];
} FileKeys;

void control_keys_make(Param table[CONTROL_COUNT + 1], const LayerType *kind);
void file_keys_make(FileKeys *keys, const LayerType *kind, int which);

/* --size: a width and a height, or the longer side and 0, or both 0 to keep the preset's. */
typedef struct {
    int width, height;
} SizeRequest;

/* Reads `preset->draft`, with all else zero. Free the preset even if this fails. */
bool preset_resolve(Preset *preset, const Catalog *catalog, SizeRequest size, Error *error);

/* The same but for the size, for a kind that has keys of its `own` in place of a terrain's. */
bool preset_resolve_stack(Preset *preset, const Catalog *catalog, ParamBinding own, Error *error);

/* And for one that has neither layers nor masks. */
bool preset_resolve_bare(Preset *preset, const ParamBinding own[2], Error *error);

/* Gives a resolved preset another size over the same ground. */
bool preset_resize(Preset *preset, SizeRequest size, Error *error);

/* Whether its fit crops or pads it, if only by a part of a cell. */
bool preset_is_framed(const Preset *preset);

/* The JSON that rebuilds it, naming files as seen from the file `owner`. The caller frees it. */
char *preset_recipe(const Preset *preset, const char *owner);

/* The same with its simulations turned off. */
char *preset_recipe_uneroded(const Preset *preset, const char *owner);

/* Makes the recipe that the file `owner` holds name its files as `reader` would. */
void recipe_move(cJSON *recipe, const char *owner, const char *reader);

/* The path, from the working folder, of the file that a string in the preset names. The preset owns
 * it, and its recipes will give the name anew. */
const char *preset_file_path(Preset *preset, const cJSON *name);

/* Whether that is one of its height files or images; and whether it is its text, or one that it
 * extends or borrows from. */
bool preset_names_file(const Preset *preset, const char *path);
bool preset_is_from(const Preset *preset, const char *path);

/* Puts that file's hash into `object`, with a notice if another was there. */
void preset_file_stamp(cJSON *object, const char *key, const char *path, const char *hash);

/* The same with the hash of its raster. */
void preset_file_hash(cJSON *object, const char *key, const char *path, const Raster *raster);

/* In a group or not. Failing, it suggests an id. */
const Layer *preset_layer(const Preset *preset, const char *id, Error *error);

/* The place of that snapshot in the preset's list, or -1 if no mask names it. */
int preset_snapshot_slot(const Preset *preset, const Layer *layer, SnapshotOf of);

void preset_free(Preset *preset);

/* The sides of a grid of that shape and that longer side. */
void shape_sides(double shape, int longer, int *width, int *height);

/* For the reading of a preset alone. */
bool size_settle(Preset *preset, SizeRequest size, Error *error);
bool layers_read(Preset *preset, Error *error);
bool layers_select(Preset *preset, Error *error);
bool layer_is_inherited(const Layer *layer); /* it stands in for one of the input's recipe */
Snapshot snapshot_of(const Preset *preset, const Layer *layer, SnapshotOf of);
bool layer_file_load(Preset *preset, Layer *layer, int which, Error *error);
void layers_free(Preset *preset);
void preset_files_free(Preset *preset);
