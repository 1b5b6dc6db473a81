/* The file "NAME.json" that describes a file whose format cannot describe itself. */
#pragma once
#include "io/description.h"

#define SIDECAR_ENDING ".json"

/* No sidecar is no error: `description` is then empty and `found` false. */
bool sidecar_read(const char *path, Description *description, bool *found, Error *error);

bool sidecar_write(FileBatch *batch, const char *path, const Raster *raster, const Storage *storage,
                   Error *error);
