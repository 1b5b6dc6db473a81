/* Makes closed shells of a mesh as people save one. */
#pragma once
#include "mesh/face.h"

/* Each shell is closed and faces outwards, though shells may cross or hold each other. */
typedef struct {
    Face *faces;
    int *owners; /* the shell of each face */
    int face_count, count;
    int holes;               /* that were closed */
    int sheets, sheet_faces; /* that were left out, since they enclose nothing */
    bool is_branched;        /* some edge has more than two faces */
} Shells;

/* Uses the mesh up, but leaves it to be freed. Places within `slack` are the same. It fails, with
 * the rest of a sentence about the mesh, if that has one side or no volume. Free them even then. */
bool shells_make(Mesh *mesh, float slack, Shells *shells, Error *error);
void shells_free(Shells *shells);
