/* Grids in space as NRRD files (teem.sourceforge.net/nrrd/format.html). man/volume-files.md says
 * what is read and what is written. */
#pragma once
#include "base/file.h"
#include "io/raster.h"
#include "math/precise.h"

enum { NRRD_MOST_SIDE = 16384, NRRD_MOST_CELLS = 1 << 30, NRRD_MOST_PARTS = RASTER_MAX_CHANNELS };

/* Owns all that it points to. */
typedef struct {
    int size[3];
    int parts; /* of a sample: 1 for a scalar, 3 for a vector */
    /* Each part's whole grid in turn, with the first axis fastest. NaN is no-data, and there are
     * no infinities. */
    float *samples;
    /* Sample (i, j, k) lies at origin + i steps[0] + j steps[1] + k steps[2]. The steps span space,
     * but may be of any lengths and directions. Those that a file leaves out are 1 along each
     * axis, and with no origin the grid's middle is at 0. */
    Vec3d origin_m, steps_m[3];
    bool states_steps;
    bool states_length_unit;       /* otherwise its lengths are taken as they stand */
    char *content, *unit, *recipe; /* what the samples are, their unit, and JSON; or NULL */
} Nrrd;

/* Whether these bytes begin as a NRRD does, or the name ends in .nrrd or .nhdr. `bytes` may be
 * NULL. */
bool nrrd_recognises(const char *path, const Bytes *bytes);

/* `nrrd_decode` takes the bytes of `path` from a caller that has read them already. Errors name
 * the file, and leave `nrrd` empty. */
bool nrrd_read(const char *path, Nrrd *nrrd, Error *error);
bool nrrd_decode(const char *path, const Bytes *bytes, Nrrd *nrrd, Error *error);
void nrrd_free(Nrrd *nrrd);

size_t nrrd_cell_count(const Nrrd *nrrd);

/* Covers dimensions and samples only, as raster_hash does. */
void nrrd_hash(const Nrrd *nrrd, char hash[HASH_TEXT_SIZE]);

/* So many slices along the last axis, one below another, with a channel for each part. It borrows
 * the samples, and is not to be freed. */
Raster nrrd_slices(const Nrrd *nrrd, int first, int count);

/* The samples of a file that is being written. */
typedef struct {
    /* One slice along the last axis, a part at a time; valid until the next call. Slices are asked
     * for in order, and for a stream all of them twice. */
    const float *(*slice)(void *context, int index);
    void *context;
} NrrdSource;

/* Adds floats to `batch`, as `layout` describes them; its own samples are not used. `hash`
 * receives what nrrd_hash will give for the file. */
bool nrrd_write(FileBatch *batch, const char *path, const Nrrd *layout, NrrdSource source,
                bool gzip, char hash[HASH_TEXT_SIZE], Error *error);
