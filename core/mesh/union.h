/* The solid that shells enclose together. A shell that lies within another and does not touch it is
 * a cavity, one within that is matter again, and shells that cross are joined. */
#pragma once
#include "mesh/shells.h"

typedef struct {
    /* The words of a tree. The solid is where its winding number is above 0. */
    float *closed;
    int closed_count;
    /* The same for the faces, and parts of faces, that are not buried. NULL if none is buried. */
    float *bare;
    int bare_count;
    double volume;
    double everted_volume; /* at least this much has a winding number below 0 */
    int cavities;
} Union;

Union union_make(const Shells *shells, float slack);
void union_free(Union *solid);
