/* A model to draw: triangles with materials and textures, at several levels of detail. It is in
 * host memory, in its file's own axes and units. */
#pragma once
#include "base/list.h"
#include "mesh/mesh.h"

enum { MAQUETTE_MOST_LEVELS = 8 };

typedef struct {
    Vec3 color;  /* linear; it multiplies the texture and the vertices' colours */
    Vec3 glow;   /* the light that it gives off, where 1 is as bright as white in the sun */
    float gloss; /* from 0 for matt to 1 for a mirror */
    /* sRGB and opacity, four bytes a texel, top row first; or NULL. It repeats. Coatings may
     * share them. */
    uint8_t *texels;
    int width, height;
} Coating;

typedef struct {
    Mesh mesh;          /* with normals and uvs */
    uint16_t *coatings; /* of each triangle */
    float error;        /* how far it may stray from the first level */
} MaquetteLevel;

/* Owns all that it points to. */
typedef struct {
    MaquetteLevel levels[MAQUETTE_MOST_LEVELS]; /* the finest first */
    int level_count;
    Coating *coatings;
    int coating_count;
    List paths; /* of char *: every file that it was read from */
} Maquette;

/* Adds coarser levels to one that has only its first. */
void maquette_simplify(Maquette *maquette);

void maquette_free(Maquette *maquette);
