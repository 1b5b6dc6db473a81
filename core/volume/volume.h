/* A solid, its density grid and its field, on one device. */
#pragma once
#include "volume/sculptor.h"

typedef struct {
    Device *device;
    const Design *design;
    Sculptor sculptor;
    int first_edit; /* the pieces from this one on are edits */
    Cuboid first_bounds;
    Voxels voxels;        /* where the grid lies now */
    float *density_kg_m3; /* NULL until it is weighed */
    float *source;        /* the same, less a bubble's body */
    Psi *psi;             /* NULL until it is solved */
    int version;          /* from 1; it changes whenever the solid or the grid's place does */
} Volume;

/* Each of these three allocates, needs those before it, and may be the last. It stays where it is
 * begun. */
void volume_begin(Volume *volume, Device *device, const Design *design, int most_edits);
void volume_weigh(Volume *volume);
void volume_solve(Volume *volume);
void volume_end(Volume *volume);

/* These keep the density and the field up to date, as far as it has them. */
void volume_edit(Volume *volume, Piece piece);
void volume_move(Volume *volume, Vec3 center_m);

/* Undoes all of those, and solves from nothing again. */
void volume_restart(Volume *volume);

/* Of a solved one: its grid and its field. Loading takes the edits off its solid, and the caller
 * then gives the sculptor those that had been made. */
void volume_visit(Folio *folio, Volume *volume);

/* What things circle, once it is solved: the centre of mass, or that of a bubble's body. */
Vec3d volume_center_m(const Volume *volume);
