/* Reads a model from Wavefront OBJ, with the MTL files and the textures that it names. */
#pragma once
#include "mesh/maquette.h"

/* Gives its first level alone. Free it even if this fails. */
bool maquette_read(const char *path, Maquette *maquette, Error *error);
