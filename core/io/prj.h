/* The .prj file that names the coordinate system of the grid beside it. */
#pragma once
#include "base/file.h"
#include "io/georeference.h"

/* Gives `place` the keys of the .prj that goes with `path`, if there is one, and returns the metres
 * in its unit of height. One that cannot be understood earns a notice. */
double prj_read(const char *path, Georeference *place);

/* Adds the .prj for `path` to the batch. `place` may be NULL. A system that cannot be spelt earns a
 * notice, as does an earlier .prj that is left standing. */
bool prj_write(FileBatch *batch, const char *path, const Georeference *place, Error *error);

/* `path` with another extension. The caller frees it. */
char *prj_name(const char *path, const char *extension);
