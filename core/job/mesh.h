/* Writes a terrain as a mesh, in tiles and levels of detail. man/meshes.md describes the files. */
#pragma once
#include "io/mesh_format.h"
#include "job/job.h"

/* A map or a named mask that becomes a vertex attribute. `weights` becomes one for each material,
 * and the other maps of three planes are passed over. */
typedef struct {
    const MapType *map;
    const NamedMask *mask; /* in place of a map */
} MeshMap;

typedef struct {
    const char *path; /* as tiling_pattern gives it; later levels get _LOD1 and on */
    const MeshFormat *format;
    bool has_max_error; /* otherwise it follows from the terrain's relief and span */
    double max_error_m;
    int levels; /* 0 is 1 */
    Tiling tiling;
    const MeshMap *maps; /* NULL for a few usual ones */
    int map_count;
} MeshRequest;

/* For a JobWork to call in both of its runs. It releases the device memory that it takes. */
bool job_write_mesh(Job *job, const Terrain *terrain, const MeshRequest *request, Error *error);

/* Evaluates the stack and writes a MeshRequest. */
JobWork terrain_mesh_make;

/* What the meshes of all kinds share. Adds the sea and the recipe for the sidecar of `path`. */
void mesh_facts_finish(cJSON *facts, const Job *job, Sea sea, const char *path);

/* Writes it, and lists it among the job's outputs. */
bool job_save_mesh(Job *job, const MeshFile *file, Error *error);

/* The name of a level of detail, from that of the first. The caller frees it. */
char *mesh_level_path(const char *first, int level);
