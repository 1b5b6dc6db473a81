/* What follows from a MeshRequest before any height is known. A piece is one level of one tile:
 * one file. Pieces count through the levels of each tile in turn. */
#pragma once
#include "job/mesh.h"
#include "mesh/tin.h"

typedef struct {
    const MeshRequest *request;
    Grid grid;
    int levels, piece_count, attribute_count;
    double max_error_m; /* of the first level */
    double default_error_m;
    bool has_holes;
} MeshPlan;

/* Refuses a bad request, and one that is sure not to fit. States the job's host memory. */
bool mesh_plan(Job *job, const Terrain *terrain, const MeshRequest *request, MeshPlan *plan,
               Error *error);

/* Settles the default error, which until then is the least that it may be. */
void mesh_plan_set_relief(MeshPlan *plan, double relief_m);

/* The longer of the two. */
double mesh_plan_span_m(const MeshPlan *plan);

/* How many triangles, with all that goes with them, the memory now free would hold. */
size_t mesh_plan_most_triangles(const MeshPlan *plan);

/* Ends an error about size with the ways to a smaller mesh. */
void mesh_plan_advise(Error *error);

/* The samples that the piece's texture, and its tile of any map, has. */
Window piece_picture(const MeshPlan *plan, int piece);

TinRequest piece_request(const MeshPlan *plan, int piece);

/* The caller frees it. */
char *piece_path(const MeshPlan *plan, int piece);
