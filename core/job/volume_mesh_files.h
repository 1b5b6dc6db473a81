/* The files of a volume's mesh: wholes or chunks, for each edit and level of detail. */
#pragma once
#include "job/mesh.h"
#include "volume/cubes/cubes.h"

#define EDIT_FIELD "{edit}"
#define CHUNK_FIELD "{chunk}"

/* One level of detail of the solid after some of its edits. */
typedef struct {
    Job *job;
    const MeshRequest *request;
    const Cubes *cubes;
    int level, edit_count;
} MeshStage;

/* Of its whole, or of its chunks' index. The caller frees it. */
char *mesh_stage_path(const MeshStage *stage);

/* The whole, which must have a triangle; or the chunks that are new, and their index. */
bool mesh_stage_write(const MeshStage *stage, Error *error);
