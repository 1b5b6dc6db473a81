/* What the reader and the writer of NRRD files share. */
#pragma once
#include "io/nrrd.h"
#include "io/samples.h"

#define NRRD_MAGIC "NRRD000"
#define NRRD_RECIPE_KEY "tellus_recipe"
#define NRRD_HASH_KEY "tellus_hash"

typedef enum { NRRD_SIGNED, NRRD_UNSIGNED, NRRD_FLOATING } NrrdNumber;
typedef enum { NRRD_RAW, NRRD_GZIP, NRRD_TEXT } NrrdEncoding;

/* How the samples are stored. */
typedef struct {
    NrrdNumber number;
    int sample_bytes;
    NrrdEncoding encoding;
    bool is_big_endian;
    size_t run; /* how many samples of one part follow one another */
    size_t header_bytes;
    char *data_file;                      /* or NULL; the caller's to free */
    int64_t skipped_lines, skipped_bytes; /* -1 bytes: the samples are the last in the file */
} NrrdStorage;

/* Fills in all but the samples. Its errors name the file. */
bool nrrd_header_parse(const char *name, const Bytes *bytes, Nrrd *nrrd, NrrdStorage *storage,
                       Error *error);

/* The hash takes slices in order, each a part at a time. */
RowHash nrrd_hash_begin(const Nrrd *nrrd);
