/* The lines in which the faces of closed shells pass through one another. */
#pragma once
#include "base/list.h"
#include "mesh/face.h"

/* How far before and behind a face the matter is looked for. */
#define PROBE_SLACKS 1.5

/* The faces of all shells, in one tree. */
typedef struct {
    Tree tree;
    int *owners;  /* the shell of each face, in the tree's order */
    bool *is_cut; /* likewise: whether it has any cut */
    double slack; /* places within it are the same */
} Overlap;

typedef struct {
    Vec3d from, to;
    int shell; /* that makes it */
} Cut;

typedef struct {
    Vec3d at, normal; /* of unit length */
} CutPlane;

/* Upright on a face, through a line in it, and facing to the line's left. */
CutPlane plane_along(Vec3d normal, Vec3d from, Vec3d to);

/* Keeps what lies more than the slack before the plane. False if next to nothing does. */
bool cut_clip(Cut *cut, const CutPlane *plane, double slack);

/* Fills `kept` with the part of a polygon that lies before the plane, and counts its corners: at
 * most twice as many. */
int polygon_clip(const Vec3d *corners, int count, const CutPlane *plane, Vec3d *kept);

/* Makes `cuts` a list of those within one face of the tree. */
void cuts_find(const Overlap *overlap, int index, List *cuts);
