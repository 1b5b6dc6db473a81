/* Makes of a mesh the words that model_distance_m reads. */
#pragma once
#include "mesh/mesh.h"
#include "volume/shapes/model.h"

typedef struct {
    float *words; /* the owner's to free */
    int word_count;
    double volume_m3;
} Model;

/* Mends the mesh, with notices and errors that call it `name`. It uses the mesh up, but leaves it
 * to be freed. One of its units is `scale_m`. */
bool model_make(Mesh *mesh, const char *name, double scale_m, Model *model, Error *error);

/* In the frame of those axes, about the mesh's origin. */
Cuboid model_bounds(const Model *model, const Axes *axes);

/* Makes the distance exact at least so far from the surface, in a copy of a model's words. */
void model_widen_exact(float *words, float reach_m);
