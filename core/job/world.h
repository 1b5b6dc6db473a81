/* Everything that a command line says about what to build, loaded and checked. */
#pragma once
#include "job/atlas.h"
#include "job/region.h"
#include "job/star_files.h"
#include "orbit/script.h"
#include "orbit/system/charter.h"
#include "render/planet_scene.h"
#include "stack/preset.h"
#include "terrain/maps/color.h"

typedef struct BakeTarget BakeTarget;
typedef struct Kind Kind; /* in kind.h */

typedef enum { KIND_TERRAIN, KIND_PLANET, KIND_VOLUME, KIND_SYSTEM, KIND_COUNT } KindId;

/* What flags ask of a volume. Each is 0 or NULL unless it is given. */
typedef struct {
    const char *mesh_unit; /* these three are for an OBJ */
    double density_kg_m3, mass_kg;
    double time_s;
    const char *probe;
    bool blocky, has_near;
    double near_m[3];
    int detail;
    bool orbits; /* the command is orbit */
} VolumeRequest;

/* A flag that stands for a setting of the scene, as --path does. */
typedef struct {
    const char *name;
    char *assignment; /* NULL if it was not given */
} SceneFlag;

/* In the order that they apply. All but the inputs may be left zero. */
struct WorldRequest {
    const char *const *inputs; /* several are a mosaic */
    int input_count;
    ReadOptions read;
    Region region;
    bool fill_voids, deterrace;
    bool erodes;                 /* with the kind's own erosion, unless these name another: */
    const char *add_layers;      /* types, with commas between */
    const char *add_simulations; /* a preset */
    const char *look;            /* a preset */
    const char *const *sets;     /* PATH=VALUE */
    int set_count;
    const SceneFlag *scene_flags;
    int scene_flag_count;
    bool has_seed;
    uint32_t seed;
    SizeRequest size;
    const char *fit;
    const BakeTarget *target; /* whose legal size it then takes, for these tiles */
    Tiling tiling;
    Selection selection;
    Standpoint at;
    bool has_one_style; /* which outranks those of keyframes */
    bool is_unseen;     /* it will not be rendered, so its star catalogue is not read */
    const char *projection;
    TileSet tiles;
    bool wants_mesh;
    int threads;                 /* for the loading; 0 for all */
    const DeviceOptions *device; /* that will run it, for an early refusal; or NULL */
    VolumeRequest volume;
    const char *flag_only_for[KIND_COUNT]; /* one that was given, and that no other kind takes */
};

typedef struct {
    Preset preset;
    const Kind *kind;
    bool is_planet;
    Body body;       /* of a planet */
    Atlas atlas;     /* of a planet */
    Colors colors;   /* of a terrain */
    Cutout *cutouts; /* of a terrain */
    Design design;   /* of a volume, as the next two are */
    Script script;
    VolumeRequest asked;
    Charter charter; /* of a system */
    Scene scene;
    StarFiles stars; /* which the scene borrows, so a world must stay where it was loaded */
} World;

/* Free the world even if this fails. */
bool world_load(World *world, const WorldRequest *request, Error *error);
void world_free(World *world);

/* Whether its scene states a pace, so that no film is to be fitted to its run. */
bool world_is_paced(const World *world);

/* The halves of world_load. Between them the kind is known, and a size that was asked for may be
 * changed. */
bool world_open(World *world, const WorldRequest *request, Error *error);
bool world_resolve(World *world, const WorldRequest *request, Error *error);
