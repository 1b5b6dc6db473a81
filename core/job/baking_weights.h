/* What baking.c and baking_weights.c take from each other. */
#pragma once
#include "job/baking.h"

/* Where voids are simply filled, they are coloured as any other ground. */
Terrain baking_terrain(const Baking *baking);
/* The device's step, as "slope map". */
void baking_begin_step(Device *device, const char *name, const char *kind);
/* An integer format spans 0 to 1 whatever they hold, so that the files can be compared. */
PlaneFile baking_shares(const Baking *baking, float *const *planes, int count);
/* As NAME-PART, a file for each. */
bool baking_write_apart(const Baking *baking, const char *name, const char *const *parts,
                        float *const *planes, int count, Error *error);

/* Writes the map `weights`; and how many files that takes. */
bool baking_write_weights(const Baking *baking, const MapType *type, Error *error);
int baking_weights_file_count(const Baking *baking, int material_count);
