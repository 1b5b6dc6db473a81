/* A model's coatings, from the MTL files and the pictures that its OBJ names. */
#pragma once
#include "io/mtl_read.h"
#include "io/obj_attire.h"
#include "mesh/maquette.h"

/* Gives the maquette a coating for faces without a material, and then one for each of the attire's,
 * and adds to its paths. `maps` has room for as many, and gets how each lays its texture, without
 * names. A file that is missing gets a notice. */
bool wardrobe_read(const char *obj_path, const ObjAttire *attire, Maquette *maquette, MtlMap *maps,
                   Error *error);
