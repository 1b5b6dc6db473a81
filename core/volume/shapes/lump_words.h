/* Makes of a NRRD the words of a Lump. */
#pragma once
#include "io/nrrd.h"
#include "volume/shapes/lump.h"

enum { LUMP_MOST_CELLS = 1 << 29 };

/* A block of a file's cells. It is empty if `last` comes before `first`. */
typedef struct {
    int first[3], last[3];
} CellBlock;

/* Refuses what is no density, with the rest of a sentence about the file. */
bool nrrd_check_density(const Nrrd *nrrd, Error *error);

/* The least block that holds every sample above 0. */
CellBlock nrrd_matter_block(const Nrrd *nrrd);

/* Of that block, with one more cell all round. */
size_t lump_word_count(CellBlock block);

/* The caller frees it. A sample times `factor` is kg/m³. A threshold of NaN becomes half of the
 * matter's median density. */
Lump *lump_new(const Nrrd *nrrd, CellBlock block, Vec3 step_m, float factor, float threshold_kg_m3);
