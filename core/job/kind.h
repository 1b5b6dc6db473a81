/* The kinds of preset, and what each command does with one. */
#pragma once
#include "job/job.h"

struct Kind {
    const char *name;
    int dimensions; /* of its grid; 0 if it has none */
    const Catalog *(*catalog)(void);
    /* Fills in what --set may want to change. May be NULL. */
    bool (*complete)(Draft *draft, Error *error);
    /* Adds the layers that `erode` runs unless it is told of others. */
    bool (*add_erosion)(Draft *draft, Error *error);
    /* Gives the edited draft its meaning. */
    bool (*resolve)(World *world, const WorldRequest *request, Error *error);
    /* Before the scene is read, which may be NULL, and after. */
    void (*scene_complete)(World *world, const WorldRequest *request);
    bool (*scene_check)(const World *world, const WorldRequest *request, Error *error);
    /* Lends it the cache. False, or NULL, if it has nothing to keep there. */
    bool (*take_cache)(World *world, Cache *cache);
    /* For a HeightsRequest, a MapsRequest, a MeshRequest, a PictureRequest and an OrbitRequest. */
    JobWork *heights, *maps, *mesh, *pictures, *orbit;
    /* What `bench` times: every layer and map, with nothing written. Returns the samples. */
    double (*exercise)(Device *device, const World *world);
    int bench_size; /* the usual one for that */
};

extern const Kind TERRAIN_KIND, PLANET_KIND, VOLUME_KIND, SYSTEM_KIND;

/* By KindId. */
extern const Kind *const KINDS[KIND_COUNT];

/* That of a preset's JSON. One that it misspells counts as a terrain, whose reading refuses it. */
const Kind *kind_of(const cJSON *root);

/* Names a layer that only the other catalog has as "a layer of" its `owners`. */
bool foreign_layers_refuse(const Draft *draft, const Catalog *own, const Catalog *other,
                           const char *owners, Error *error);

/* The scene_check of a terrain and of a planet. */
bool ground_scene_check(const World *world, const WorldRequest *request, Error *error);

/* Each does what the world's kind does. */
JobWork heights_make, maps_make, mesh_make, picture_make, orbit_make;
